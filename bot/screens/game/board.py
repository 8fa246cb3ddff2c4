"""A game's message: its heading, what is said, the picture, and the controls or the ending."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot import ui
from bot.buttons import actions
from bot.names import plain
from bot.reply import BoardOf, Later, Reply, waiting
from bot.screens.game import controls, offers
from language import speaking, tr
from play.answers import Slow
from play.game import acts, standing
from play.game.open_game import OpenGame
from play.game.situation import Situation
from play.notices import Notice
from play.profile import Preferences
from render import text
from render.board import draw_board
from render.notices import Voice
from render.scene import Scene
from render.wording import ASSISTED, DIFFICULTIES

LONGEST_NAME = 20  # so that a line with a name in it fits a phone
_VOICES = {
    is_text_board: Voice(ui.countdown, partial(plain, longest=2 * LONGEST_NAME), is_text_board=is_text_board)
    for is_text_board in (False, True)
}


async def present(situation: Situation) -> Reply:
    """In answer to a player, who may need a copy of a shared board too."""
    reply = draw(situation)
    if aside := await acts.aside(situation.opened):
        return replace(reply, also=[replace(draw(aside), replace=False)])
    return reply


async def current(opened: OpenGame) -> Reply:
    return draw(await standing.of(opened))


async def beside(opened: OpenGame, private: Reply) -> Reply:
    """The board is the answer, so that there is a fresh token to keep it up to date with. The rest follows."""
    return replace(await current(opened), also=[replace(private, replace=False)])


async def new_message(begun: OpenGame | Situation | Slow[OpenGame | Situation], *, private: bool = True) -> Reply:
    """If the game takes a while to deal, its message must be `private` or not from the start."""
    if isinstance(begun, Slow):
        return waiting(tr("Finding a deal, and proving that it can be won…"), begun, new_message, private)
    return replace(await present(begun if isinstance(begun, Situation) else await standing.of(begun)), replace=False)


def draw(situation: Situation) -> Reply:
    with speaking(situation.opened.language):
        return _draw(situation)


def _draw(situation: Situation) -> Reply:
    opened = situation.opened
    if situation.ending:
        headline, *lines = situation.ending
        opening = f"### 🎉 {say(opened, headline)}" if opened.saved.won else say(opened, headline)
        words = "\n".join([opening, *(say(opened, line) for line in lines)])
        pairs = [situation.offers[first : first + 2] for first in range(0, len(situation.offers), 2)]
        rows = [row for pair in pairs for row in offers.rows(opened, pair)]
        return replace(framed(situation, [ui.text(words), *rows]), later=_later(situation))
    if situation.question:
        buttons = [
            ui.button(tr("Keep playing"), actions.BACK(opened), ui.PRIMARY),
            offers.button(opened, situation.offers[0]),
        ]
        return framed(situation, [ui.text(say(opened, situation.question)), ui.row(buttons)])
    if situation.remarks:
        words = "\n".join(say(opened, remark) for remark in situation.remarks)
        return framed(situation, [ui.text(words), *offers.rows(opened, situation.offers)])
    return replace(framed(situation, controls.for_board(situation)), later=_later(situation))


def framed(situation: Situation, below: Sequence[ui.Part]) -> Reply:
    """The heading, the notice and the position come first, since a phone may not show the end of a message."""
    opened, heading = situation.opened, _heading(situation)
    said = [say(opened, situation.notice)] if situation.notice and not situation.ending else []
    if opened.player.core.table_url:
        top = [ui.section(heading, ui.button(tr("Table"), actions.TABLE(opened))), *map(ui.text, said)]
    else:
        top = [ui.text("\n".join([heading, *said]))]
    return of_game(opened, [*top, show(scene_of(situation), opened.preferences), *below])


def of_game(opened: OpenGame, parts: Sequence[ui.Part]) -> Reply:
    saved = opened.saved
    subject = None if opened.is_own_copy else BoardOf(saved.id, saved.revision, opened.player, opened.is_everyones)
    return Reply(parts, opened.is_private, replace=True, subject=subject)


def say(opened: OpenGame, notice: Notice) -> str:
    return _VOICES[opened.preferences.text_board].say(notice)


def show(scene: Scene, preferences: Preferences) -> ui.Part:
    if preferences.text_board:
        return ui.text(text.text_board(scene))
    return ui.Picture(draw_board(scene), text.alt_text(scene), in_words=lambda: text.text_board(scene))


def scene_of(situation: Situation) -> Scene:
    opened, game = situation.opened, situation.opened.game
    return Scene(
        game.rules,
        game.position,
        opened.score,
        opened.par,
        last=game.steps[-1] if game.turns else (),
        hint=situation.marked,
        named=situation.named,
        four_colours=opened.preferences.four_colours,
        no_undo=opened.saved.is_unaided,
        is_praised=opened.par_to_grade_by is not None,
    )


def _heading(situation: Situation) -> str:
    """What changes from tap to tap has a line to itself, and so never makes one wrap."""
    opened, saved = situation.opened, situation.opened.saved
    fixed = [plain(opened.name, LONGEST_NAME)] if opened.name else []
    fixed.append(opened.which)
    if situation.difficulty:
        fixed.append(DIFFICULTIES[situation.difficulty]())
    changing = [tr("Score {score}", score=opened.score)]
    if opened.par is not None:
        changing.append(tr("Par {par}", par=opened.par))
    if saved.assisted:
        changing.append(ASSISTED())
    return f"**{opened.title}**\n-# {' · '.join(fixed)}\n-# {' · '.join(changing)}"


def _later(situation: Situation) -> Later | None:
    if not (slow := situation.later):
        return None

    async def work() -> Reply | None:
        news = await slow.wait()
        return draw(news) if news else None

    return Later(work, instead=(lambda why: draw(situation.failed(why))) if situation.is_awaited else None)
