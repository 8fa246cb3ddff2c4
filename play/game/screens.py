"""The screens that `perform` returns. A screen holds all that is said and offered, and a front end presents it."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from engine.results.findings import Difficulty, Par
from engine.rules.base import Rules
from engine.rules.moves import Line
from engine.rules.position import Position
from engine.rules.seats import Seats
from engine.rules.spots import Spot
from play.answers import Slow
from play.game.open_game import OpenGame
from play.notices import Lane, Notice
from play.offers import Act, Offer


@dataclass(frozen=True, kw_only=True)
class _Screen:
    later: Slow["Screen | None"] | None = None  # Its result takes this screen's place, unless the player acts first.
    is_awaited: bool = False  # The screen promises that result, so the player must be told if it fails.


@dataclass(frozen=True)
class _Board(_Screen):
    opened: OpenGame
    offers: tuple[Offer, ...] = field(default=(), kw_only=True)
    lanes: tuple[Lane, ...] = field(default=(), kw_only=True)

    @property
    def difficulty(self) -> Difficulty | None:
        return self.opened.saved.difficulty if self.opened.mode.is_graded else None

    @property
    def controls(self) -> dict[Act, bool]:
        """Returns the acts that always keep their places, and whether each can be used now."""
        opened, is_open = self.opened, not self.opened.saved.outcome
        return {
            Act.UNDO: is_open and opened.game.turns > 0,
            Act.REDO: is_open and bool(opened.game.undone),
            Act.HINT: is_open and opened.has_help,
        }

    @property
    def menu(self) -> list[Offer]:
        return [*self.opened.mode.menu(self.opened), Offer(Act.NEW), Offer(Act.DAILY)]


@dataclass(frozen=True)
class Playing(_Board):
    notice: Notice
    marked: Line = ()  # A hint or a lesson points to this move.

    def saying(self, notice: Notice) -> "Playing":
        return replace(self, notice=notice)

    def until(self, notice: Notice, later: Slow["Screen | None"]) -> "Playing":
        return replace(self, notice=notice, later=later, is_awaited=True)


@dataclass(frozen=True)
class Missed(_Board):
    """The puzzle can no longer be solved, so no moves are offered."""

    why: tuple[Notice, ...]
    named: tuple[Spot, ...]  # These are the cards that `why` speaks of.
    lines: tuple[Notice, ...]


@dataclass(frozen=True)
class Ended(_Board):
    headline: Notice
    lines: tuple[Notice, ...]
    is_celebrated: bool
    story: tuple[Notice, ...] = ()  # This is what Share tells others.


Board = Playing | Missed | Ended


@dataclass(frozen=True)
class _OverBoard(_Screen):
    board: Board  # The game looks like this behind the screen.

    @property
    def opened(self) -> OpenGame:
        return self.board.opened


@dataclass(frozen=True)
class Asking(_OverBoard):
    question: Notice
    yes: Offer  # It carries the revision that the question is about.


@dataclass(frozen=True)
class Declined(_OverBoard):
    """Nothing was played."""

    why: Notice


@dataclass(frozen=True)
class Waiting(_OverBoard):
    """Another game or a review is on its way."""

    notice: Notice


@dataclass(frozen=True)
class Choosing(_OverBoard):
    new_games: list[Offer]
    open_games: dict[Offer, str]  # Each has its name.


class Finding(NamedTuple):
    """A finding is a move that could have been better, with the position to show for it."""

    notice: Notice
    position: Position
    seats: Seats
    moves_made: int
    better: Line
    named: tuple[Spot, ...]  # These are the cards that its reason speaks of.
    retry: Offer
    is_worst: bool


class Recording(NamedTuple):
    """A recording is a line of play from the deal, to be watched."""

    caption: Notice
    rules: Rules
    deal: int
    steps: tuple[Line, ...]
    par: Par | None
    is_praised: bool = True


@dataclass(frozen=True)
class Reviewing(_OverBoard):
    summary: Notice
    findings: list[Finding]
    more: Notice | None  # It counts the findings that are left out.
    recordings: dict[Act, Recording]  # Each is under the act that shows it alone.


@dataclass(frozen=True)
class Watching(_OverBoard):
    recording: Recording
    is_own: bool  # It is the game itself, which anyone who saw the board may watch, and not a solution.


@dataclass(frozen=True)
class Sharing(_OverBoard):
    story: tuple[Notice, ...]


@dataclass(frozen=True)
class SharingPuzzle(_OverBoard):
    post: int


@dataclass(frozen=True)
class Challenging(_OverBoard):
    match: int
    attempt: Board


@dataclass(frozen=True)
class Rematching(_OverBoard):
    lobby: int
    is_new: bool


Posting = Sharing | SharingPuzzle | Challenging | Rematching  # Each of these sends a message to the channel.
Screen = Board | Asking | Declined | Waiting | Choosing | Reviewing | Watching | Posting


async def current(opened: OpenGame) -> Board:
    """Returns the board as it stands. A hint stays on it until the game moves on."""
    board = await opened.mode.board(opened)
    if lanes := await opened.mode.lanes(opened):
        board = replace(board, lanes=lanes)
    hinted = opened.player.core.shown_hints.get((opened.saved.id, opened.player.id))
    if not (hinted and hinted.opened.saved.revision == opened.saved.revision) or opened.is_everyones:
        return board
    return replace(hinted, opened=opened, later=board.later) if isinstance(board, Playing) else board


def keep_hint(hinted: Playing) -> Playing:
    opened = hinted.opened
    opened.player.core.shown_hints[opened.saved.id, opened.player.id] = hinted
    return hinted


async def ask(opened: OpenGame, question: Notice, offer: Offer) -> Asking:
    return Asking(await current(opened), question, offer._replace(confirmed=True, revision=opened.saved.revision))
