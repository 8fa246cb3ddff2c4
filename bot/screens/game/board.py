"""A game's message has a heading, what is said, the picture, and then the controls or the ending."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot import ui
from bot.buttons import actions
from bot.names import is_visible, plain
from bot.reply import BoardOf, Reply
from bot.screens.game import controls, offers
from bot.screens.match import lanes
from language import tr
from play.game.open_game import OpenGame
from play.game.screens import Asking, Board, Ended, Missed, Playing
from play.notices import Notice
from play.offers import Act, Offer
from play.profile import Preferences
from render import text
from render.board import draw_board
from render.notices import Voice
from render.scene import Scene
from render.wording import ASSISTED, DIFFICULTIES, moves_and_par

LONGEST_NAME = 20  # A line with a name of this length still fits a phone.
VOICES = {
    is_text_board: Voice(ui.countdown, partial(plain, longest=2 * LONGEST_NAME), is_text_board=is_text_board)
    for is_text_board in (False, True)
}
# A second tap must not hit these, or a move, just after they appear.
GUARDED = Act.TRY_AGAIN, Act.REMATCH, Act.SHARE
# These leave a game that can still be played, so they stand beside the words that say why, away from its moves.
WAYS_OUT = Offer(Act.REMATCH), Offer(Act.NEXT_ROUND)


def playing(board: Playing) -> Reply:
    # The moves that follow Go back are a new screen, so those on a stuck board do not count as having appeared.
    has_moves = Offer(Act.GO_BACK) not in board.offers
    way_out = next((offer for offer in board.offers if offer in WAYS_OUT), None)
    below = controls.for_board(replace(board, offers=tuple(offer for offer in board.offers if offer != way_out)))
    return framed(board, [board.notice], below, has_moves=has_moves, beside=way_out)


def missed(board: Missed) -> Reply:
    opened = board.opened
    lines = [ui.text(say(opened, *board.lines))] if board.lines else []
    return framed(board, board.why, [*offers.rows(opened, board.offers), *lines])


def ended(board: Ended) -> Reply:
    opened = board.opened
    words = say(opened, board.headline, *board.lines)
    offered = [offer for offer in board.offers if offer.act is not Act.SHARE or opened.player.may_post]
    pairs = [offered[first : first + 2] for first in range(0, len(offered), 2)]
    rows = [row for pair in pairs for row in offers.rows(opened, pair)]
    return framed(board, [], [ui.text(f"### 🎉 {words}" if board.is_celebrated else words), *rows])


def asking(screen: Asking) -> Reply:
    opened = screen.opened
    buttons = [ui.button(tr("Keep playing"), actions.BACK(opened), ui.PRIMARY), offers.button(opened, screen.yes)]
    return framed(screen.board, [], [ui.text(say(opened, screen.question)), ui.row(buttons)])


def framed(
    board: Board,
    said: Sequence[Notice],
    below: Sequence[ui.Part],
    *,
    has_moves: bool = False,
    beside: Offer | None = None,
) -> Reply:
    """The heading, what is said and the position come first, since a phone may not show the end of a message."""
    opened, heading = board.opened, _heading(board)
    words = [say(opened, *said)] if said else []
    if board.lanes:
        written = (lanes.written(lane, LONGEST_NAME, in_words=opened.preferences.text_board) for lane in board.lanes)
        words.append("\n".join(f"-# {line}" for line in written))
    top = [ui.text(each) for each in (heading, *words)]
    if beside:
        top[1] = ui.section(words[0], offers.button(opened, beside))
    if opened.player.core.table_url:
        top[0] = ui.section(heading, ui.button(tr("Table"), actions.TABLE(opened)))
    elif not beside:
        top = [ui.text("\n".join([heading, *words]))]
    guarded = [offer.act for offer in board.offers if offer.act in GUARDED] + [Act.MOVE] * has_moves
    return of_game(opened, [*top, show(_scene(board), opened.preferences), *below], guarded)


def of_game(opened: OpenGame, parts: Sequence[ui.Part], guarded: Sequence[Act] = ()) -> Reply:
    saved, player = opened.saved, opened.player
    subject = BoardOf(saved.id, saved.revision, player, player.id if opened.is_own_copy else None, guarded)
    return Reply(parts, opened.is_private, replace=True, subject=subject)


def say(opened: OpenGame, *lines: Notice) -> str:
    return "\n".join(map(VOICES[opened.preferences.text_board].say, lines))


def show(scene: Scene, preferences: Preferences) -> ui.Part:
    if preferences.text_board:
        return ui.text(text.text_board(scene))
    return ui.Picture(draw_board(scene), text.alt_text(scene), in_words=lambda: text.text_board(scene))


def _scene(board: Board) -> Scene:
    opened, game = board.opened, board.opened.game
    scene = Scene(
        game.rules,
        game.position,
        opened.moves_made,
        opened.par,
        last=game.steps[-1] if game.turns else (),
        hint=board.marked if isinstance(board, Playing) else (),
        named=board.named if isinstance(board, Missed) else (),
        four_colours=opened.preferences.four_colours,
        no_undo=opened.saved.is_unaided,
        is_praised=opened.par_to_grade_by is not None,
        puzzle_start=opened.mode.puzzle_start,
    )
    if isinstance(board, Ended) and opened.saved.won and not board.is_celebrated:
        # An empty board is always drawn as a victory, so show where the play began.
        game = game.rewind(game.positions().index(scene.puzzle_start) if scene.puzzle_start else 0)
        scene = replace(scene, position=game.position, last=())
    return scene.seated(game.deal, game.moves)


def _heading(board: Board) -> str:
    """What changes from tap to tap has a line to itself, and so never makes a line wrap."""
    opened = board.opened
    fixed = [plain(opened.name, LONGEST_NAME)] if opened.name else []
    fixed.append(opened.subtitle)
    if board.difficulty:
        fixed.append(DIFFICULTIES[board.difficulty]())
    changing = moves_and_par(opened.moves_made, opened.par)
    if opened.saved.assisted:
        changing += f" · {ASSISTED}"
    title = plain(opened.mode.given_name) if is_visible(opened.mode.given_name) else opened.title
    return f"**{title}**\n-# {' · '.join(fixed)}\n-# {changing}"
