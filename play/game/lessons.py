"""Each family's lesson is a guided win of one small deal. `render/lesson.py` has a sentence for each tap."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from data import deals
from data.games import Kind
from engine.results.findings import Rating, Solution, Verdict
from engine.rules.base import Rules
from engine.rules.catalogue import FREECELL, MINI_BUFFALO_BILL, MINI_FREECELL, MINI_WILDFLOWER
from engine.rules.game import Game
from engine.rules.moves import Line, parse_line
from engine.rules.position import Position
from play.game import starting
from play.game.open_game import OpenGame
from play.player import Player


class Step(NamedTuple):
    tap: str  # This is the tap as its script writes it.
    rest: Line  # These moves of the tap are still to be made.


@dataclass(frozen=True)
class Script:
    rules: Rules
    deal: int
    taps: str  # Semicolons separate them. Together they win in the fewest moves.
    well_known: Rules | None = None  # A player who knows this game already can skip to it from the first step.

    @cached_property
    def won(self) -> Game:
        game = Game.start(self.rules, self.deal)
        for tap in self.taps.split(";"):
            game = game.play(parse_line(tap))
        return game

    @cached_property
    def steps(self) -> dict[Position, Step]:
        """The steps include the middle of each dig, because the table digs one card at a time."""
        steps = {}
        for position, tap in zip(self.won.positions(), self.taps.split(";"), strict=False):
            line = parse_line(tap)
            for made in range(len(line)):
                steps[position.after(line[:made])] = Step(tap, line[made:])
        return steps


_GARDEN = Script(MINI_WILDFLOWER, 5390, "3S-5-4;3C-5-up;5H-r-5;4H-6-5;2S-6-4;3D-3-up;4D-2-up;2H-2-5;7C-3-2")
_FANS = Script(
    MINI_BUFFALO_BILL,
    1920,
    "AH-5-up;5H-6-r 2H-6-up;3H-1-up;9H-4-r 4H-4-up;KH-3-down;5H-r-up;QH-2-down;8H-1-r JH-1-down",
)
_FREECELL = Script(MINI_FREECELL, 218, "3C-3-up;4D-2-5;3S-2-5;6S-3-r;5S-6-r;5S-r-6;7H-1-r;4D-5-3", well_known=FREECELL)
SCRIPTS = {type(script.rules): script for script in (_GARDEN, _FANS, _FREECELL)}


async def begin(player: Player, rules: Rules) -> OpenGame:
    """Starts the lesson of that game's family."""
    script = SCRIPTS[type(rules)]
    solution = Solution(Verdict.WINNABLE, script.won.moves, optimal=True)
    await deals.add(player.db.write, Rating(script.rules.id, script.deal, solution))
    return await starting.begin(player, Game.start(script.rules, script.deal), private=True, kind=Kind.LESSON)


def step_at(game: Game) -> Step | None:
    """Returns None if the game has left the lesson's path."""
    return SCRIPTS[type(game.rules)].steps.get(game.position)


def skipped_for(game: Game) -> Rules | None:
    """Returns the game for which the player is offered to leave the lesson now, if any."""
    return None if game.turns else SCRIPTS[type(game.rules)].well_known
