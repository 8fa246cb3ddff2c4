"""Declares what the solver reports. It is kept apart from the solver, so that the bot's process never loads Numba."""

from dataclasses import dataclass
from enum import StrEnum
from itertools import chain

from engine.reasons.reason import Mention, Reason
from engine.rules.game import Game
from engine.rules.moves import Line, cost_of
from engine.rules.spots import Spot, follow

SHOWN_SLIPS = 3  # a review shows this many, and works hardest at them


class Verdict(StrEnum):
    WINNABLE = "winnable"
    LOST = "lost"  # the solver says this only by proof
    UNKNOWN = "unknown"


class Difficulty(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


@dataclass(frozen=True)
class Solution:
    verdict: Verdict
    line: Line = ()  # every move of the win, in the order that tapping with autoplay makes them
    optimal: bool = False

    @property
    def cost(self) -> int:
        return cost_of(self.line)


@dataclass(frozen=True)
class Par:
    """A par as players are told it. One that is not proven may yet fall, and so is always written as ≤30."""

    moves: int
    is_proven: bool

    def __str__(self) -> str:
        return str(self.moves) if self.is_proven else f"≤{self.moves}"


@dataclass(frozen=True)
class Rating:
    """What the solver found for a deal, from its opening position."""

    game: str
    deal: int
    solution: Solution

    @property
    def par(self) -> int | None:
        return self.solution.cost if self.solution.verdict is Verdict.WINNABLE else None

    @property
    def stated_par(self) -> Par | None:
        return None if self.par is None else Par(self.par, self.solution.optimal)

    @property
    def is_final(self) -> bool:
        return self.solution.optimal or self.solution.verdict is Verdict.LOST


@dataclass(frozen=True)
class Slip:
    """A turn that could have been better."""

    turns: int  # This many turns came before it, so `Game.rewind(turns)` takes it back.
    better: Solution  # This win starts before the turn, and begins with `lead_in` and then `instead`.
    extra_cost: int | None  # The best win found after the turn costs this much more. None means that the game is lost.
    proven: bool  # The extra cost is exact, or this very turn lost the game and not perhaps a later one.
    instead: Line = ()  # This is the better decision. It is a safe move only if safe moves alone win.
    lead_in: Line = ()  # With autoplay off, these safe moves come before `instead`.
    came_next: bool = False  # The player's next turn was `instead`.
    twin: Mention | None = None  # If the turn sent the wrong copy of a card home, this is the right one.
    needless: Line = ()  # The turn made these paid moves, and `better` never does.
    reason: Reason | None = None

    @property
    def marked(self) -> Line:
        """The better move for a review to name and mark. It is empty if the player need only skip their own."""
        return () if self.came_next and self.needless and not self.twin else self.instead

    @property
    def later_twin(self) -> Mention | None:
        """The right twin, if it goes home only after the better move, and the player could not tell so otherwise."""
        if not self.twin or self.lead_in or self.instead[-1][:2] == (self.twin.spot.card, self.twin.spot.place):
            return None
        is_to_blame = not self.reason or self.reason.card == self.twin
        return self.twin if self.came_next or is_to_blame else None

    def spots_before(self, game: Game) -> tuple[Spot, ...]:
        """Finds the cards that a review names, in the position where `instead` is played."""
        spots = self.reason.spots if self.reason else ()
        if (twin := self.later_twin) and twin.spot not in spots:
            spots += (twin.spot,)
        return follow(spots, game.rewind(self.turns).position, self.lead_in)

    def spots_now(self, game: Game) -> tuple[Spot, ...]:
        """Finds the reason's cards in the game's current position, leaving out any that have gone home."""
        moves = tuple(chain.from_iterable(game.steps[self.turns + 1 :]))
        return follow(self.reason.spots if self.reason else (), game.rewind(self.turns).position, moves)


@dataclass(frozen=True)
class Advice:
    solution: Solution  # this is for the game's current position
    slip: Slip | None = None  # in a lost game, the turn after the last position known to be winnable


class Reach(StrEnum):
    """Whether a puzzle's target can still be met."""

    YES = "yes"
    NO = "no"  # the solver says this only by proof
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Ruling:
    reach: Reach
    line: Line = ()  # a win from here that meets the target, if there is one
    slip: Slip | None = None  # the turn that missed the target, unless time ran out before it was found
