"""The modes in which a game can be played. Each is one class, and is listed here."""

from data.games import Kind, SavedGame
from play.core import Core
from play.modes.base import Mode
from play.modes.daily import Daily
from play.modes.lesson import Lesson
from play.modes.match import InMatch
from play.modes.practice import Practice
from play.modes.puzzle import InPuzzle
from play.modes.shared import Shared
from play.modes.tournament import InTournament

MODES: dict[Kind | None, type[Mode]] = {
    None: Practice,
    Kind.LESSON: Lesson,
    Kind.SHARED: Shared,
    Kind.MATCH: InMatch,
    Kind.TOURNAMENT: InTournament,
    Kind.PUZZLE: InPuzzle,
}


async def mode_of(saved: SavedGame, core: Core) -> Mode:
    return await (Daily if saved.day else MODES[saved.kind]).load(saved, core) or Practice()
