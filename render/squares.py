"""A daily's squares, as emoji and in words."""

from collections.abc import Sequence

from engine.squares import Square
from render.wording import counted

EMOJI = {Square.BEST: "🟩", Square.COSTLY: "🟨", Square.UNPROVEN: "⬛"}  # middling, light and dark
MOST_SHOWN = 24  # with what follows them, two lines on a phone


def in_a_row(squares: Sequence[Square]) -> str:
    row = "".join(EMOJI[square] for square in squares[:MOST_SHOWN])
    return f"{row}+{len(squares) - MOST_SHOWN}" if len(squares) > MOST_SHOWN else row


def in_words(squares: Sequence[Square]) -> str:
    costly = [str(number) for number, square in enumerate(squares, 1) if square is Square.COSTLY]
    best, unproven = squares.count(Square.BEST), squares.count(Square.UNPROVEN)
    totals = f"Of {counted(len(squares), 'paid move')}: {best} best, {len(costly)} costly, {unproven} unproven."
    return f"{totals} Costly: move {', '.join(costly[:MOST_SHOWN])}." if costly else totals
