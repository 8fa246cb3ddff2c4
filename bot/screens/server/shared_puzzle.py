"""The public message of a puzzle that someone has shared."""

from bot import ui
from bot.buttons import actions
from bot.names import plain
from bot.reply import PostOf, Reply
from bot.screens.game import board
from engine.results.findings import Par
from language import speaking, tr
from play.profile import Preferences
from play.puzzle.notices import Goal, SolvedBy
from play.server.posted_boards import PostedPuzzle
from render.scene import Scene


def post(posted: PostedPuzzle) -> Reply:
    puzzle, start, say = posted.puzzle, posted.puzzle.game.position, board.VOICES[False].say
    scene = Scene(puzzle.rules, start, par=Par(puzzle.target, is_proven=True), puzzle_start=start)
    with speaking(posted.language):
        heading = [f"### {tr('{game} puzzle', game=puzzle.rules.name)}", say(Goal(puzzle.target))]
        below = [say(SolvedBy(posted.solvers)) if posted.solvers else tr("Nobody here has solved it yet.")]
        if posted.poster is None:
            below.append(tr("-# Trying it does not change your rating."))
        else:
            below.append(tr("-# Shared by {name}. Trying it does not change your rating.", name=plain(posted.poster)))
        parts = [
            ui.text("\n".join(heading)),
            board.show(scene.seated(puzzle.deal, puzzle.game.moves), Preferences()),
            ui.text("\n".join(below)),
            ui.row([ui.button(tr("Try it"), actions.TRY_PUZZLE(posted.id), ui.PRIMARY)]),
        ]
        return Reply(parts, private=False, subject=PostOf(posted.id))
