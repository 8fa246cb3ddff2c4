"""A guided first win for each family: a small fixed deal, with a sentence for each tap."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from data import deals
from data.games import Kind
from engine.catalogue import MINI_BUFFALO_BILL, MINI_WILDFLOWER
from engine.findings import Rating, Solution, Verdict
from engine.game import Game
from engine.moves import Line, parse_line
from engine.position import Position
from engine.rules import Rules
from play.game import starting
from play.game.modes import Lesson
from play.game.sitting import Sitting
from play.player import Player

OFF_THE_PATH = "That is allowed too. Play on your own way, or tap Undo to return to the lesson."


class Guidance(NamedTuple):
    sentence: str
    decision: Line = ()


@dataclass(frozen=True)
class Script:
    rules: Rules
    deal: int
    taps: dict[str, str]  # the sentence for each, in order. Together they make par, and prove it

    @cached_property
    def won(self) -> Game:
        game = Game.start(self.rules, self.deal)
        for tap in self.taps:
            game = game.play(parse_line(tap))
        return game

    @cached_property
    def guidance(self) -> dict[Position, Guidance]:
        steps = zip(self.won.positions(), self.taps.items(), strict=False)
        return {position: Guidance(sentence, parse_line(tap)) for position, (tap, sentence) in steps}


_GARDEN = Script(
    MINI_WILDFLOWER,
    5390,
    {
        "3S-5-4": "To win, send every card home: free the 3♣ by putting the 3♠ on a card one rank higher.",
        "3C-5-up": "Each suit goes home in order from its ace, so the 3♣ can follow the 2♣.",
        "5H-r-5": "Any reserve card can be played, and on a pile any suit will do: put the 5♥ on the 6♠.",
        "4H-6-5": "Cards of one suit in order move as one, so take the 4♥ and the 3♥ onto the 5♥.",
        "2S-6-4": "Move the 2♠ off the A♦, and cards that you cannot need go home by themselves.",
        "3D-3-up": "Going home is free, while any other move adds 1 to your score: send the 3♦.",
        "4D-2-up": "The lowest score is best, and par is the lowest possible: send the 4♦ for free.",
        "2H-2-5": "Put the 2♥ on the 3♥ to free the A♥, which will empty its pile.",
        "7C-3-2": "An empty pile takes any card, so move the 7♣ there, and you have won.",
    },
)
_FANS = Script(
    MINI_BUFFALO_BILL,
    1920,
    {
        "AH-5-up": "To win, send every card home: one row goes up from the ace, so start with the A♥.",
        "5H-6-r 2H-6-up": "Only a fan's top card is free, so park the 5♥ in a cell to reach the 2♥.",
        "3H-1-up": "Going home is free, while each card that you park adds 1 to your score: send the 3♥.",
        "9H-4-r 4H-4-up": "There are only eight cells, and nothing goes back on a fan: park the 9♥ for the 4♥.",
        "KH-3-down": "Every card has a twin, since a second row goes down from the king: start it with the K♥.",
        "5H-r-up": "A parked card leaves its cell only for home, and now the 5♥ is wanted.",
        "QH-2-down": "You choose which twin goes which way: send this Q♥ down.",
        "8H-1-r JH-1-down": "Par is the lowest possible score: park the 8♥ for the J♥, and you have won at par.",
    },
)
SCRIPTS = {type(script.rules): script for script in (_GARDEN, _FANS)}


async def begin(player: Player, rules: Rules, *, private: bool = True) -> Sitting:
    """The lesson of that game's family."""
    script = SCRIPTS[type(rules)]
    solution = Solution(Verdict.WINNABLE, script.won.moves, optimal=True)
    await deals.add(player.db.write, Rating(script.rules.id, script.deal, solution))
    return await starting.begin(player, Game.start(script.rules, script.deal), private=private, kind=Kind.LESSON)


def guide(sitting: Sitting) -> Guidance | None:
    """What to say on a lesson's board, and the move to mark."""
    if not isinstance(sitting.mode, Lesson):
        return None
    return SCRIPTS[type(sitting.game.rules)].guidance.get(sitting.game.position, Guidance(OFF_THE_PATH))
