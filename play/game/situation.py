"""A game as a player has it now: the one value that chat and the table present."""

from dataclasses import dataclass, replace

from engine.results.findings import Difficulty
from engine.rules.cards import Card
from engine.rules.moves import Line
from play.answers import Slow
from play.game.modes import InPuzzle
from play.game.open_game import OpenGame
from play.game.review import Review
from play.notices import Notice, Say
from play.offers import Act, Offer


@dataclass(frozen=True)
class Situation:
    opened: OpenGame
    notice: Notice | None = None  # a game in play always has one
    marked: Line = ()
    offers: tuple[Offer, ...] = ()  # beside the notice, after the ending, or as the yes to the question
    named: tuple[Card, ...] = ()  # by a reason among the remarks
    remarks: tuple[Notice, ...] = ()  # on why there is no use in playing on, which take the place of the moves
    question: Notice | None = None
    ending: tuple[Notice, ...] = ()  # its headline first
    review: Review | None = None
    later: Slow["Situation | None"] | None = None  # takes this one's place, unless the player acts first
    is_awaited: bool = False  # the notice promises what comes later, which otherwise comes only if there is news

    @property
    def difficulty(self) -> Difficulty | None:
        return self.opened.saved.difficulty if self.opened.mode.is_graded else None

    @property
    def controls(self) -> dict[Act, bool]:
        """Those that keep their places, and whether each can be used."""
        opened, is_open = self.opened, not self.ending
        return {
            Act.UNDO: is_open and opened.game.turns > 0,
            Act.REDO: is_open and bool(opened.game.undone),
            Act.HINT: is_open and not opened.mode.is_racing,
        }

    @property
    def menu(self) -> list[Offer]:
        opened, acts = self.opened, [Act.NEW, Act.DAILY]
        if isinstance(opened.mode, InPuzzle):
            return [Offer(Act.PUZZLE), Offer(Act.NEW), Offer(Act.DAILY)]
        if not (self.ending or opened.mode.is_racing):
            acts.append(Act.STOP_COACH if opened.is_coached else Act.COACH)
        if not self.ending and opened.may_end:
            acts += [Act.RESTART, Act.GIVE_UP] if opened.game.turns else [Act.GIVE_UP]
        return [Offer(act) for act in acts]

    def saying(self, notice: Notice) -> "Situation":
        return replace(self, notice=notice)

    def until(self, notice: Notice, later: Slow["Situation | None"]) -> "Situation":
        return replace(self, notice=notice, later=later, is_awaited=True)

    def failed(self, why: str) -> "Situation":
        """What to show if the awaited work comes to nothing."""
        return replace(self, notice=Say.REFUSED(why=why), later=None, is_awaited=False)
