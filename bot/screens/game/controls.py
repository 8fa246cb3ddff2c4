"""The rows beneath a board in play: the steady controls, a row for each kind of move, and a drop-down for the rest.

There are always as many rows, so that no button moves under a second tap.
"""

from collections.abc import Sequence
from typing import Any

from discord.ui import Button

from bot import emoji, ui
from bot.buttons import actions
from bot.screens.game import offers
from bot.screens.game.packing import Row
from engine.rules.moves import Line, cost_of
from language import tr
from play.game.open_game import OpenGame
from play.game.screens import Playing
from play.offers import Offer
from render import text
from render.emoji import deck_for
from render.families import family_of
from render.parts.words import named_move

TEXT_BOARD_ROWS = 5


def options(opened: OpenGame, decisions: Sequence[Line]) -> list[tuple[str, str]]:
    words, game = text.spoken if opened.preferences.text_board else text.label, opened.game
    return [(words(game.rules, game.position, line), actions.PLAY(opened, line)) for line in decisions]


def _too_long(opened: OpenGame) -> list[tuple[str, str]]:
    """A player who looks for such a move is told why it has no button."""
    rules, position = opened.game.rules, opened.game.position
    lines: list[Line] = [(move,) for move in rules.runs_too_long(position)]
    labels = text.button_labels(rules, position, lines, aloud=opened.preferences.text_board)
    return [
        # Note: In a drop-down. {move} is such as 9♥→10♠. At most 25 letters beside it.
        (tr("{move} (the run is too long)", move=label), actions.TRY(opened, line))
        for line, label in zip(lines, labels, strict=True)
    ]


def for_board(board: Playing) -> list[ui.Component]:
    opened = board.opened
    steady = [offers.button(opened, Offer(act), disabled=not can) for act, can in board.controls.items()]
    steady.append(ui.button(tr("Menu"), actions.MENU(opened)))
    taps = _taps(opened, board.marked)
    # Spoken labels are too long to keep to rows of their own.
    idle = () if opened.preferences.text_board else family_of(opened.game.rules).words.idle_rows(opened.game.rules)
    rows, left_out = _fill(board, taps, len(idle))
    order = {key: index for index, key in enumerate([*taps, *board.offers])}
    shown = [steady]
    for number, row in enumerate(rows):
        if row.buttons:
            shown.append([row.buttons[key] for key in sorted(row.buttons, key=order.__getitem__)])
        elif idle:
            shown.append([ui.button(idle[number], f"idle:{number}", disabled=True)])
    # A full list leaves out the moves that are least often wanted.
    listed = options(opened, sorted(left_out[: ui.MAX_OPTIONS - 1], key=order.__getitem__))
    listed = [*listed, *_too_long(opened)][: ui.MAX_OPTIONS - 1]
    return [
        *map(ui.row, shown),
        *ui.selects(tr("More moves"), [*listed, (tr("All moves…"), actions.ALL_MOVES(opened))]),
    ]


def _taps(opened: OpenGame, marked: Line) -> dict[Line, str]:
    """Returns each tap with its label, in the order of showing. A sweep comes after the move that begins it."""
    rules, position, aloud = opened.game.rules, opened.game.position, opened.preferences.text_board
    sweeps = {sweep[:1]: sweep for sweep in rules.sweeps(position)}
    taps = [tap for decision in rules.decisions(position) for tap in (decision, sweeps.get(decision)) if tap]
    if marked and marked not in taps:
        taps.append(marked)
    labels = dict(zip(taps, text.button_labels(rules, position, taps, aloud=aloud), strict=True))
    for sweep in sweeps.values():
        if opened.autoplay and sweep != marked and rules.is_automatic(position, sweep):
            del labels[sweep]
    return labels


def _fill(board: Playing, taps: dict[Line, str], own_rows: int) -> tuple[list[Row[Line | Offer]], list[Line]]:
    """Puts the taps that are most often wanted in their own rows, then others in empty rows. Returns the rest too."""
    opened, marked = board.opened, board.marked
    rules, position = opened.game.rules, opened.game.position
    rows: list[Row[Line | Offer]] = [Row() for _ in range(own_rows or TEXT_BOARD_ROWS)]
    for offer in board.offers:
        any(row.take(offer, offers.button(opened, offer)) for row in rows)
    rarities = {tap: -1 if tap == marked else rules.rarity(position, tap) for tap in taps}
    wanted = sorted((tap for tap in taps if rarities[tap] is not None), key=lambda tap: rarities[tap] or 0)

    def place(tap: Line, among: Sequence[Row[Line | Offer]]) -> bool:
        if not any(row.has_room for row in among):
            return False
        button = _button(opened, tap, taps[tap], is_marked=tap == marked)
        return any(row.take(tap, button) for row in among)

    homeless, words = [], family_of(rules).words
    for tap in wanted:
        own = [rows[words.row_of(rules, named_move(tap))]] if own_rows else rows
        if not place(tap, [*own, *rows] if tap == marked else own):
            homeless.append(tap)
    homeless += [tap for tap in taps if rarities[tap] is None]
    idle = [row for row in rows if not row.buttons]
    return rows, [tap for tap in homeless if not place(tap, idle)]


def _button(opened: OpenGame, tap: Line, label: str, *, is_marked: bool) -> Button[Any]:
    play, preferences = actions.PLAY(opened, tap), opened.preferences
    if is_marked:
        return ui.button(f"💡 {label}", play, ui.PRIMARY)
    style = ui.PLAIN if cost_of(tap) else ui.GOOD
    if preferences.text_board:
        return ui.button(label, play, style)
    deck = deck_for(opened.game.rules, preferences.four_colours)
    return emoji.card_button(label, play, style, named_move(tap).card, deck)
