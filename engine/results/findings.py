"""What the solver reports. Apart from it, so that the bot's own process never loads Numba."""

from dataclasses import dataclass
from enum import StrEnum
from itertools import chain

from engine.reasons.explaining import Reason
from engine.rules.game import Game
from engine.rules.moves import Line, Move, cost_of
from engine.rules.spots import Spot, follow

SHOWN_SLIPS = 3  # a review shows this many, and works hardest at them


class Verdict(StrEnum):
    WINNABLE = "winnable"
    LOST = "lost"  # only ever by proof
    UNKNOWN = "unknown"


class Difficulty(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


@dataclass(frozen=True)
class Solution:
    verdict: Verdict
    line: Line = ()  # if winnable: every move to the win, in the order that tapping with autoplay makes them
    optimal: bool = False

    @property
    def cost(self) -> int:
        return cost_of(self.line)


@dataclass(frozen=True)
class Rating:
    """A deal, solved from its opening position."""

    game: str
    deal: int
    solution: Solution

    @property
    def par(self) -> int | None:
        return self.solution.cost if self.solution.verdict is Verdict.WINNABLE else None

    @property
    def is_final(self) -> bool:
        return self.solution.optimal or self.solution.verdict is Verdict.LOST


@dataclass(frozen=True)
class Slip:
    """A turn that could have been better."""

    turns: int  # played before it, so Game.rewind(turns) takes it back
    better: Solution  # a win from the position before it, which begins with `lead_in` and `instead`
    extra_cost: int | None  # over `better`, of the best win found after it; None if it is proven lost after it
    proven: bool  # extra_cost is exact; or, if lost, this very turn lost the game and not perhaps a later one
    instead: Line = ()  # the decision to play instead: never a safe move, unless those alone win
    lead_in: Line = ()  # safe moves to make before `instead`; only ever with autoplay off
    came_next: bool = False  # the player's next turn was `instead`, so the fault is in `twin`, `needless` or the order
    twin: Move | None = None  # if the turn sent the wrong copy home: the right one, from where it lay, perhaps covered
    needless: Line = ()  # the turn's paid moves that `better` never makes
    reason: Reason | None = None  # if one was found

    def spots_before(self, game: Game) -> tuple[Spot, ...]:
        """Finds the reason's cards in the position where `instead` is played, which a review shows."""
        return self._spots_after(game, self.lead_in)

    def spots_now(self, game: Game) -> tuple[Spot, ...]:
        """Finds the reason's cards in the game's current position, leaving out any that have gone home."""
        return self._spots_after(game, tuple(chain.from_iterable(game.steps[self.turns + 1 :])))

    def _spots_after(self, game: Game, moves: Line) -> tuple[Spot, ...]:
        position, spots = game.rewind(self.turns).position, self.reason.spots if self.reason else ()
        return tuple(filter(None, (follow(spot, position, moves) for spot in spots)))


@dataclass(frozen=True)
class Advice:
    solution: Solution  # of the game's current position
    slip: Slip | None = None  # if that is lost: the turn after the last position known to be winnable


class Reach(StrEnum):
    """Whether a puzzle's target can still be met."""

    YES = "yes"
    NO = "no"  # only ever by proof
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Ruling:
    reach: Reach
    line: Line = ()  # if it can: a win from here that does
    slip: Slip | None = None  # if it cannot: the turn that missed it, unless time ran out
