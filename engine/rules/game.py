from dataclasses import dataclass, replace
from itertools import accumulate, chain

from engine.errors import Refusal
from engine.rules.base import Rules, Status
from engine.rules.moves import Line, cost_of
from engine.rules.position import Position
from language import number, tr

MAX_MOVES = 3000


@dataclass(frozen=True)
class Game:
    """A game is a deal and what was played in it. A step is one tap with all that followed from it.

    The first step is whatever played itself on the deal, perhaps nothing, and is never undone.
    """

    rules: Rules
    deal: int
    steps: tuple[Line, ...]
    undone: tuple[Line, ...]  # the steps that Redo can play again, with the next one first
    undos: int
    position: Position  # this is worked out from the deal and the steps

    @classmethod
    def start(cls, rules: Rules, deal: int, *, autoplay: bool = True) -> "Game":
        return cls.restore(rules, deal, (rules.safe_moves(rules.deal(deal)) if autoplay else (),))

    @classmethod
    def restore(
        cls, rules: Rules, deal: int, steps: tuple[Line, ...], undone: tuple[Line, ...] = (), undos: int = 0
    ) -> "Game":
        return cls(rules, deal, steps, undone, undos, rules.deal(deal).after(chain.from_iterable(steps)))

    @property
    def moves(self) -> Line:
        return tuple(chain.from_iterable(self.steps))

    @property
    def cost(self) -> int:
        return cost_of(chain.from_iterable(self.steps))

    @property
    def status(self) -> Status:
        return self.rules.status(self.position)

    @property
    def turns(self) -> int:
        """The number of steps that the player has made, and so can undo."""
        return len(self.steps) - 1

    def move_number(self, turns: int) -> int:
        """Numbers the turn that follows that many turns, as players and the squares count: from 1, by paid moves.

        A turn that only sends cards home has the number of the paid move that would come next.
        """
        return cost_of(chain.from_iterable(self.steps[1 : turns + 1])) + 1

    def positions(self) -> list[Position]:
        """Lists the position before the first turn, and then the position after each turn."""
        return list(accumulate(self.steps, Position.after, initial=self.rules.deal(self.deal)))[1:]

    def play(self, line: Line, *, autoplay: bool = True) -> "Game":
        """Plays a line as one turn, together with any autoplay that follows it."""
        if sum(map(len, self.steps)) + len(line) > MAX_MOVES:
            most = number(MAX_MOVES)
            raise Refusal(
                tr("A game holds at most {most} moves. Undo some, restart, or start another game.", most=most)
            )
        position = self.rules.replay(self.position, line)
        followers = self.rules.autoplay(position) if autoplay else ()
        step = line + followers
        undone = self.undone[1:] if self.undone[:1] == (step,) else ()
        return replace(self, steps=(*self.steps, step), undone=undone, position=position.after(followers))

    def rewind(self, turns: int) -> "Game":
        """Goes back to the position after that many turns. Each turn taken back counts as an undo."""
        if not 0 <= turns < self.turns:
            raise Refusal(tr("There is nothing to undo."))
        kept, dropped = self.steps[: turns + 1], self.steps[turns + 1 :]
        return Game.restore(self.rules, self.deal, kept, dropped + self.undone, self.undos + len(dropped))

    def undo(self) -> "Game":
        return self.rewind(self.turns - 1)

    def redo(self) -> "Game":
        if not self.undone:
            raise Refusal(tr("There is nothing to redo."))
        return self.play(self.undone[0], autoplay=False)
