"""Phrases that every front end shares. This loads neither NumPy nor Pillow."""

import re
from enum import Enum

from engine.results.findings import Difficulty
from engine.rules.cards import DECK, SUIT_SYMBOLS
from language import Phrase, Plural, tr

# For a number that stands by itself, as in a list of facts.
UNDOS = Plural("{count} undo", "{count} undos")
TURNS = Plural("{count} turn", "{count} turns")
PLAYERS = Plural("{count} player", "{count} players")
ASSISTED = Phrase("assisted")
DIFFICULTIES = {Difficulty.EASY: Phrase("Easy"), Difficulty.MEDIUM: Phrase("Medium"), Difficulty.HARD: Phrase("Hard")}
_CARDS = {str(card): card for card in DECK}


class Grade(Enum):
    """How fine a win is."""

    WON = 1
    CLOSE = 2
    PERFECT = 3

    @property
    def headline(self) -> str:
        return _HEADLINES[self]()


_HEADLINES = {
    Grade.WON: Phrase("You won!"),
    Grade.CLOSE: Phrase("Close to par!"),
    Grade.PERFECT: Phrase("A perfect game!"),
}


def grade_of(cost: int, par: int | None) -> Grade:
    """A longer game has more room for slips, so close is 1 over a par of 3, and up to 6 over a par of 25."""
    if par is None or cost > par + 1 + par // 5:
        return Grade.WON
    return Grade.CLOSE if cost > par else Grade.PERFECT


def duration(seconds: int) -> str:
    minutes, seconds = divmod(seconds, 60)
    hours, minutes = divmod(minutes, 60)
    if hours:
        return tr("{hours}h {minutes:02}m", hours=hours, minutes=minutes)
    return tr("{minutes}m {seconds:02}s", minutes=minutes, seconds=seconds)


def against_par(cost: int, par: int) -> str:
    """As in golf: par, 1 over par, 2 under par."""
    if cost == par:
        return tr("par")
    return tr("{gap} over par", gap=cost - par) if cost > par else tr("{gap} under par", gap=par - cost)


def score_line(cost: int, par: int | None) -> str:
    if par is None:
        return tr("Score {score}", score=cost)
    if cost == par:
        return tr("Score {score} (par)", score=cost)
    if cost > par:
        return tr("Score {score} ({gap} over par {par})", score=cost, gap=cost - par, par=par)
    return tr("Score {score} ({gap} under par {par})", score=cost, gap=par - cost, par=par)


def cards_spelled_out(sentence: str) -> str:
    """For a screen reader: 10 of hearts for 10♥."""
    return re.sub(rf"(10|[2-9AJQK])[{SUIT_SYMBOLS}]", lambda card: _CARDS[card[0]].name, sentence)
