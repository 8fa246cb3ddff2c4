"""The message of a game in play: picture, steady controls, then a button for each decision."""

from collections.abc import Sequence

from bot import ui
from bot.actions import action_id
from bot.calendar import day_name
from bot.features.lesson import FIRST_WORDS
from data.games import SavedGame
from data.players import Preferences
from engine.findings import Verdict
from engine.game import Game
from engine.moves import Line, format_line
from engine.plans import next_decision
from engine.rules import Status
from render import text
from render.board import draw_board
from render.scene import Scene

# A message holds 40 components, and up to 9 go on the rest of the board.
MOST_BUTTONS, BUTTONS_BESIDE_SELECTS = 21, 18
TURNS_WITH_FIRST_WORDS = 3


def board_id(saved: SavedGame, name: str, *arguments: object) -> str:
    return action_id(name, saved.id, saved.revision, *arguments)


def title(saved: SavedGame) -> str:
    rules = saved.game.rules
    return f"Daily {rules.name}" if saved.day else rules.name


def show(scene: Scene, preferences: Preferences) -> ui.Part:
    if preferences.text_board:
        return ui.text(text.text_board(scene))
    return ui.Picture(draw_board(scene), text.alt_text(scene))


def describe(saved: SavedGame, decision: Line, *, brief: bool = False) -> str:
    words = text.spoken if saved.preferences.text_board else text.button_label if brief else text.label
    return words(saved.game.rules, saved.game.position, decision)


def framed(saved: SavedGame, name: str, below: Sequence[ui.Part], hint: Line = ()) -> ui.Reply:
    """The heading and the position, above anything."""
    game, cost = saved.game, saved.game.cost
    facts = [
        f"Score {cost}",
        None if saved.par is None else f"Par {saved.par}",
        day_name(saved.day) if saved.day else f"Deal {game.deal}",
        saved.difficulty and saved.difficulty.capitalize(),
    ]
    heading = f"**{title(saved)}** · {ui.plain(name)}{' · assisted' if saved.assisted else ''}"
    scene = Scene(game.rules, game.position, cost, saved.par, game.steps[-1], hint, saved.preferences.four_colours)
    parts = [ui.text(f"{heading}\n-# {' · '.join(filter(None, facts))}"), show(scene, saved.preferences), *below]
    return ui.Reply(parts, saved.private, replace=True, board_of=saved.id)


def in_play(
    saved: SavedGame, name: str, notice: str = "", hint: Line = (), offer: ui.Component | None = None
) -> ui.Reply:
    game = saved.game
    decisions = game.rules.decisions(game.position)
    if not offer and not saved.preferences.autoplay and game.rules.finish(game.position):
        offer = ui.button("Finish", board_id(saved, "finish"), ui.GOOD)
    controls = [
        ui.button("Undo", board_id(saved, "undo"), ui.PLAIN if decisions else ui.PRIMARY, disabled=not game.turns),
        ui.button("Redo", board_id(saved, "redo"), disabled=not game.undone),
        ui.button("Hint", board_id(saved, "hint")),
        ui.button("Menu", board_id(saved, "menu")),
        *filter(None, [offer]),
    ]
    is_new = saved.first and game.turns < TURNS_WITH_FIRST_WORDS and not hint
    situation = _warning(saved, decisions) or (FIRST_WORDS[type(game.rules)] if is_new else "")
    notices = "\n".join(filter(None, [notice, situation]))
    # Words come last, so that no button shifts under a finger when they change.
    below = [*ui.rows(controls, 5), *_choices(saved, decisions, hint), *([ui.text(notices)] if notices else [])]
    return framed(saved, name, below, hint)


def question(saved: SavedGame, name: str, asked: str, yes: str, confirmed: str) -> ui.Reply:
    buttons = [
        ui.button("Keep playing", board_id(saved, "board"), ui.PRIMARY),
        ui.button(yes, board_id(saved, confirmed), ui.DANGER),
    ]
    return framed(saved, name, [ui.text(asked), *ui.rows(buttons)])


def turn_name(game: Game, turns: int) -> str:
    """The turn that followed that many others, as in: turn 12, 7♥→8♠."""
    before = game.rewind(turns).position
    chosen = next_decision(game.rules, before, game.steps[turns + 1])
    return f"turn {turns + 1}, **{text.label(game.rules, before, chosen)}**"


def move_options(saved: SavedGame, decisions: Sequence[Line], *, brief: bool = False) -> list[tuple[str, str]]:
    return [(describe(saved, line, brief=brief), board_id(saved, "play", format_line(line))) for line in decisions]


def _choices(saved: SavedGame, decisions: list[Line], hint: Line) -> list[ui.Component]:
    count = len(decisions) if len(decisions) <= MOST_BUTTONS else BUTTONS_BESIDE_SELECTS
    shown, overflow = decisions[:count], decisions[count:]
    if hint in overflow:
        overflow.remove(hint)
        overflow.insert(0, shown.pop())
        shown.append(hint)
    buttons = [
        ui.button(f"💡 {label}", play, ui.PRIMARY)
        if decision == hint
        else ui.button(label, play, ui.GOOD if all(move.goes_home for move in decision) else ui.PLAIN)
        for decision, (label, play) in zip(shown, move_options(saved, shown, brief=True), strict=True)
    ]
    return ui.rows(buttons) + ui.selects("More moves", move_options(saved, overflow))


def _warning(saved: SavedGame, decisions: list[Line]) -> str:
    game = saved.game
    if not decisions:
        if game.status is Status.LOST:
            return "**No legal move is left, so this game is lost.** Undo, or tap Hint to see where it went wrong."
        return "**No card that is wanted can be reached: a dead end.** Undo, or tap Hint to see where it went wrong."
    if saved.verdict is Verdict.LOST:
        return "⚠️ **This deal cannot be won:** the solver has proved it. The menu has a new game."
    if saved.verdict is Verdict.UNKNOWN:
        return "-# The solver could not tell whether this deal can be won."
    return ""
