"""Phrases that every front end shares. This loads neither NumPy nor Pillow."""

import re
from enum import Enum

from engine.cards import DECK, SUIT_SYMBOLS

_CARD_NAMES = {str(card): card.name for card in DECK}


class Grade(Enum):
    """How fine a win is."""

    WON = 1
    CLOSE = 2
    PERFECT = 3

    @property
    def headline(self) -> str:
        return _HEADLINES[self]


_HEADLINES = {Grade.WON: "You won!", Grade.CLOSE: "Close to par!", Grade.PERFECT: "A perfect game!"}


def grade_of(cost: int, par: int | None) -> Grade:
    """A longer game has more room for slips, so close is 1 over a par of 3, and up to 6 over a par of 25."""
    if par is None or cost > par + 1 + par // 5:
        return Grade.WON
    return Grade.CLOSE if cost > par else Grade.PERFECT


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def ordinal(place: int) -> str:
    endings = {1: "st", 2: "nd", 3: "rd"} if place % 100 not in (11, 12, 13) else {}
    return f"{place:,}{endings.get(place % 10, 'th')}"


def duration(seconds: int) -> str:
    minutes, seconds = divmod(seconds, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}h {minutes:02}m" if hours else f"{minutes}m {seconds:02}s"


def against_par(cost: int, par: int) -> str:
    """As in golf: par, 1 over par, 2 under par."""
    return "par" if cost == par else f"{abs(cost - par)} {'over' if cost > par else 'under'} par"


def score_line(cost: int, par: int | None) -> str:
    if par is None:
        return f"Score {cost}"
    gap = against_par(cost, par)
    return f"Score {cost} ({gap})" if cost == par else f"Score {cost} ({gap} {par})"


def cards_spelled_out(sentence: str) -> str:
    """For a screen reader: 10 of hearts for 10♥."""
    return re.sub(rf"(10|\w)[{SUIT_SYMBOLS}]", lambda card: _CARD_NAMES[card[0]], sentence)
