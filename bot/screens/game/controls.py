"""The rows beneath a board in play: the steady controls, a row for each kind of move, and a drop-down for the rest."""

from collections.abc import Sequence

from bot import emoji, ui
from bot.buttons import actions
from bot.screens.game.packing import Row
from engine.moves import Line, cost_of
from play.game.sitting import Sitting
from render import text
from render.families import family_of
from render.parts.layout import is_mini
from render.parts.words import named_move

MOVE_ROWS = 6  # the drop-down included
OFFER: Line = ()  # its key in a row, as it makes no move


def describe(sitting: Sitting, decision: Line) -> str:
    words = text.spoken if sitting.preferences.text_board else text.label
    return words(sitting.game.rules, sitting.game.position, decision)


def options(sitting: Sitting, decisions: Sequence[Line]) -> list[tuple[str, str]]:
    return [(describe(sitting, line), actions.PLAY(sitting, line)) for line in decisions]


def for_board(
    sitting: Sitting, decisions: list[Line], hint: Line, offer: ui.Component | None, *, has_notice: bool = False
) -> list[ui.Component]:
    """`offer` is a button that the situation calls for, such as Rewind. It ends the first row of moves.

    A notice above the picture, which a hint or an offer brings too, takes the room of a row, except in a Mini.
    """
    game = sitting.game
    steady = [
        ui.button("Undo", actions.UNDO(sitting), ui.PLAIN if decisions else ui.PRIMARY, disabled=not game.turns),
        ui.button("Redo", actions.REDO(sitting), disabled=not game.undone),
        ui.button("Hint", actions.HINT(sitting), disabled=not sitting.mode.allows_help),
        ui.button("Menu", actions.MENU(sitting)),
    ]
    if not (taps := _taps(sitting, decisions, hint)):
        return [ui.row(steady), *ui.rows([offer] if offer else [])]
    is_cramped = bool(has_notice or hint or offer) and not is_mini(game.rules)
    return [ui.row(steady), *_moves(sitting, taps, hint, offer, MOVE_ROWS - is_cramped)]


def _taps(sitting: Sitting, decisions: list[Line], hint: Line) -> dict[Line, str]:
    """With their labels, in the order in which they are shown: each sweep comes after the move that begins it."""
    rules, position, aloud = sitting.game.rules, sitting.game.position, sitting.preferences.text_board
    sweeps = {sweep[:1]: sweep for sweep in rules.sweeps(position)}
    taps = [tap for decision in decisions for tap in (decision, sweeps.get(decision)) if tap]
    if hint and hint not in taps:
        taps.append(hint)
    labels = dict(zip(taps, text.button_labels(rules, position, taps, aloud=aloud), strict=True))
    for sweep in sweeps.values():
        if sitting.autoplay and sweep != hint and rules.is_automatic(position, sweep):
            del labels[sweep]
    return labels


def _moves(
    sitting: Sitting, taps: dict[Line, str], hint: Line, offer: ui.Component | None, most_rows: int
) -> list[ui.Component]:
    rules = sitting.game.rules
    # Spoken labels are too long to keep to rows of their own.
    idle = () if sitting.preferences.text_board else family_of(rules).words.idle_rows(rules)
    filled = _fill(sitting, taps, hint, offer, len(idle))
    rows = {number: row.buttons for number, row in enumerate(filled) if row.buttons or number < len(idle)}

    def left_out() -> list[Line]:
        placed = {tap for buttons in rows.values() for tap in buttons}
        return [tap for tap in taps if tap not in placed]

    def worth(number: int) -> tuple[bool, bool, bool, int]:
        return hint in rows[number] or OFFER in rows[number], number < len(idle), bool(rows[number]), -number

    while len(rows) + bool(rest := left_out()) > most_rows:
        del rows[min(rows, key=worth)]
    order = {tap: index for index, tap in enumerate([*taps, OFFER])}
    shown = [
        [buttons[tap] for tap in sorted(buttons, key=order.__getitem__)]
        or [ui.button(idle[number], f"idle:{number}", disabled=True)]  # so that the rows beneath keep their places
        for number, buttons in rows.items()
    ]
    return [*map(ui.row, shown), *_drop_down(sitting, rest)]


def _fill(
    sitting: Sitting, taps: dict[Line, str], hint: Line, offer: ui.Component | None, own_rows: int
) -> list[Row[Line]]:
    """The taps that are most often wanted go first, each to its own row or else to a spare row beneath those."""
    rules, position = sitting.game.rules, sitting.game.position
    rows: list[Row[Line]] = [Row() for _ in range(MOVE_ROWS)]
    row_of, spare = family_of(rules).words.row_of, rows[own_rows:]
    if offer:
        rows[0].take(OFFER, offer)
    rarities = {tap: rank for tap in taps if (rank := -1 if tap == hint else rules.rarity(position, tap)) is not None}
    for tap in sorted(rarities, key=rarities.__getitem__):
        button = _button(sitting, tap, taps[tap], tap == hint)
        for row in [rows[row_of(rules, tap[-1])], *spare] if own_rows else spare:
            if row.take(tap, button):
                break
    return rows


def _button(sitting: Sitting, tap: Line, label: str, is_hinted: bool) -> ui.Component:
    play, preferences = actions.PLAY(sitting, tap), sitting.preferences
    if is_hinted:
        return ui.button(f"💡 {label}", play, ui.PRIMARY)
    button = ui.button(label, play, ui.PLAIN if cost_of(tap) else ui.GOOD)
    return button if preferences.text_board else emoji.with_card(button, named_move(tap).card, preferences.four_colours)


def _drop_down(sitting: Sitting, taps: list[Line]) -> list[ui.Component]:
    if len(taps) <= ui.MAX_OPTIONS:
        return ui.selects("More moves", options(sitting, taps))
    listed = options(sitting, taps[: ui.MAX_OPTIONS - 1])
    return ui.selects("More moves", [*listed, ("All moves…", actions.ALL_MOVES(sitting))])
