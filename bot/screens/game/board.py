"""The message of a game in play: what the player must know, the picture, and the controls."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

from discord import ComponentType

from bot import ui
from bot.buttons import actions
from bot.buttons.ids import BoardAction
from bot.names import plain
from bot.reply import BoardOf, Later, Reply
from bot.screens.game import controls
from engine.findings import Verdict
from engine.moves import Line
from play.answers import Slow
from play.game import lessons, starting, stuck
from play.game.modes import Shared
from play.game.sitting import Outdated, Sitting, unchanged
from play.profile import Preferences
from render import advice, text
from render.board import draw_board
from render.lesson import first_words
from render.scene import Scene
from render.wording import cards_spelled_out

Value = TypeVar("Value")
LONGEST_NAME = 20  # so that the heading keeps to three lines on a phone
OPENING_TURNS = 3  # for which words about the deal or the game stay on the board


def show(scene: Scene, preferences: Preferences) -> ui.Part:
    if preferences.text_board:
        return ui.text(text.text_board(scene))
    return ui.Picture(draw_board(scene), text.alt_text(scene), in_words=lambda: text.text_board(scene))


def scene_of(sitting: Sitting, hint: Line = ()) -> Scene:
    saved, game, colours = sitting.saved, sitting.game, sitting.preferences.four_colours
    return Scene(game.rules, game.position, game.cost, saved.par, game.steps[-1], hint, colours, saved.is_unaided)


def framed(sitting: Sitting, said: str, below: Sequence[ui.Part], hint: Line = ()) -> Reply:
    """The heading, what must be said and the position, above anything. A phone may not show the end of a message."""
    saved, scene = sitting.saved, scene_of(sitting, hint)
    facts = [
        _whose(sitting),
        f"Score {scene.cost}",
        None if saved.par is None else f"Par {saved.par}",
        sitting.which,
        saved.difficulty.capitalize() if saved.difficulty and sitting.mode.is_graded else None,
        "assisted" * saved.assisted,
    ]
    heading = f"**{sitting.title}**\n-# {' · '.join(filter(None, facts))}"
    if sitting.player.core.table_url:
        top = [_beside(heading, ui.button("Table", actions.TABLE(sitting))), *([ui.text(said)] if said else [])]
    else:
        top = [ui.text(f"{heading}\n{said}" if said else heading)]
    return of_game(sitting, [*top, show(scene, sitting.preferences), *below])


def of_game(sitting: Sitting, parts: Sequence[ui.Part]) -> Reply:
    saved = sitting.saved
    return Reply(parts, saved.private, replace=True, subject=BoardOf(saved.id, saved.revision, sitting.player))


def in_play(sitting: Sitting, notice: str = "", hint: Line = (), offer: ui.Component | None = None) -> Reply:
    """What is said fits two lines on a phone, so the weightiest thing stands alone."""
    saved, game, is_stuck = sitting.saved, sitting.game, stuck.is_stuck(sitting)
    again = partial(in_play, notice=notice, hint=hint, offer=offer)
    if saved.verdict is Verdict.LOST:
        notice = f"{advice.STUCK if is_stuck is True else ''} {advice.ABOUT_THE_DEAL[saved.verdict]}".strip()
    elif is_stuck is True and not (notice.startswith("⏳") or (notice and offer)):
        notice, offer = advice.STUCK_BY_PLAY, _go_back(sitting)
    elif not notice and (guidance := lessons.guide(sitting)):
        notice, hint = f"🌱 {guidance.sentence}", guidance.decision
        notice = cards_spelled_out(notice) if sitting.preferences.text_board else notice
    elif not notice and game.turns < OPENING_TURNS:
        notice = _opening_words(sitting)
    below = controls.for_board(
        sitting, game.rules.decisions(game.position), hint, offer or _offer(sitting), has_notice=bool(notice)
    )
    reply = framed(sitting, notice, below, hint)

    async def is_rated() -> bool:
        await starting.check_deal(sitting).wait()
        return True

    if not saved.verdict:
        return replace(reply, later=_quietly(sitting, is_rated, again))
    if isinstance(is_stuck, Slow) and not hint:
        return replace(reply, later=_quietly(sitting, is_stuck.wait, again))
    return reply


def question(sitting: Sitting, asked: str, yes: str, confirmed: BoardAction[()]) -> Reply:
    buttons = [
        ui.button("Keep playing", actions.BACK(sitting), ui.PRIMARY),
        ui.button(yes, confirmed(sitting), ui.DANGER),
    ]
    return framed(sitting, "", [ui.text(asked), *ui.rows(buttons)])


def thinking(sitting: Sitting, notice: str, slow: Slow[Value], then: Callable[[Value], Awaitable[Reply]]) -> Reply:
    """The board now, still playable, and then with the solver's answer."""

    async def work() -> Reply:
        try:
            return await then(await slow.wait())
        except Outdated:
            return in_play(sitting, "-# This game has moved on elsewhere. Any tap brings this board up to date.")

    def instead(why: str) -> Reply:
        return replace(in_play(sitting, why), later=None)

    return replace(in_play(sitting, notice), later=Later(work, instead))


def _quietly(sitting: Sitting, has_news: Callable[[], Awaitable[bool]], again: Callable[[Sitting], Reply]) -> Later:
    """Nothing shows that the solver is at work, and nothing changes unless it finds something out."""

    async def work() -> Reply | None:
        try:
            return again(await unchanged(sitting)) if await has_news() else None
        except Outdated:
            return None

    return Later(work)


def _beside(words: str, button: ui.Component) -> ui.Component:
    return {"type": ComponentType.section.value, "components": [ui.text(words)], "accessory": button}


def _go_back(sitting: Sitting) -> ui.Component:
    return ui.button("Go back", actions.GO_BACK(sitting), ui.PRIMARY)


def _whose(sitting: Sitting) -> str:
    if not isinstance(sitting.mode, Shared):
        return plain(sitting.player.name, LONGEST_NAME)
    movers = sitting.mode.movers
    return f"Last move by {plain(movers[0].name or '', LONGEST_NAME)}" if movers else "Anyone here can move"


def _opening_words(sitting: Sitting) -> str:
    saved = sitting.saved
    if saved.verdict is Verdict.UNKNOWN and not saved.assisted:
        return f"-# {advice.ABOUT_THE_DEAL[saved.verdict]}"
    return first_words(saved.game.rules, text_board=sitting.preferences.text_board) if saved.first else ""


def _offer(sitting: Sitting) -> ui.Component | None:
    saved, game = sitting.saved, sitting.game
    if not sitting.autoplay and game.rules.finish(game.position):
        return ui.button("Finish", actions.FINISH(sitting), ui.GOOD)
    if saved.first and game.turns < OPENING_TURNS and sitting.mode.offers_lesson:
        return ui.button("Learn", actions.LESSON(game.rules), ui.GOOD)
    return None
