"""Writes a daily's squares as emoji and in words."""

from collections.abc import Sequence

from engine.results.squares import Square
from language import plural, tr

EMOJI = {Square.BEST: "🟩", Square.COSTLY: "🟨", Square.UNPROVEN: "⬛"}  # they differ in brightness too
MOST_SHOWN = 24  # with the words after them, these fill two lines on a phone


def in_a_row(squares: Sequence[Square]) -> str:
    row = "".join(EMOJI[square] for square in squares[:MOST_SHOWN])
    return f"{row}+{len(squares) - MOST_SHOWN}" if len(squares) > MOST_SHOWN else row


def in_words(squares: Sequence[Square]) -> str:
    costly = [str(number) for number, square in enumerate(squares, 1) if square is Square.COSTLY]
    best, unproven = squares.count(Square.BEST), squares.count(Square.UNPROVEN)
    totals = plural(
        "Of {count} move: {best} best, {costly} wasteful, {unproven} unknown.",
        "Of {count} moves: {best} best, {costly} wasteful, {unproven} unknown.",
        len(squares),
        best=best,
        costly=len(costly),
        unproven=unproven,
    )
    # Note: {numbers} is one move's number or several, as in "3, 7, 8".
    wasteful = tr("Wasteful: move {numbers}.", numbers=", ".join(costly[:MOST_SHOWN]))
    return f"{totals} {wasteful}" if costly else totals
