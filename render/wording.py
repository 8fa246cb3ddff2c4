"""Holds the phrases that every front end shares. This module loads neither NumPy nor Pillow."""

import re
from enum import Enum

from engine.results.findings import Difficulty, Par
from engine.rules.cards import DECK, SUIT_SYMBOLS
from language import Phrase, Plural, plural, tr

# These are for a number that stands by itself, as in a list of facts.
UNDOS = Plural("{count} undo", "{count} undos")
MOVES = Plural("{count} move", "{count} moves")
PLAYERS = Plural("{count} player", "{count} players")
ASSISTED = Phrase("assisted")
DIFFICULTIES = {Difficulty.EASY: Phrase("Easy"), Difficulty.MEDIUM: Phrase("Medium"), Difficulty.HARD: Phrase("Hard")}
_CARDS = {str(card): card for card in DECK}


class Grade(Enum):
    """How good a win is, compared with par."""

    WON = 1
    CLOSE = 2
    PERFECT = 3


def grade_of(cost: int, par: int | None) -> Grade:
    """A longer game has more room for slips, so close is 1 over a par of 3, and up to 6 over a par of 25."""
    if par is None or cost > par + 1 + par // 5:
        return Grade.WON
    return Grade.CLOSE if cost > par else Grade.PERFECT


def praise(cost: int, par: Par | None) -> str:
    """A par that is not proven is only the solver's best win, so matching it may not be perfect."""
    grade = grade_of(cost, par.moves if par else None)
    if not par or grade is Grade.WON:
        return tr("You won!")
    if par.is_proven:
        return tr("A perfect game!") if grade is Grade.PERFECT else tr("Close to par!")
    if grade is Grade.CLOSE:
        # Note: This and the next two are on the ribbon of a win, in at most 24 letters. The bot speaks of its best win.
        return tr("Close to my best!")
    return tr("You beat my best!") if cost < par.moves else tr("You matched my best!")


def duration(seconds: int) -> str:
    minutes, seconds = divmod(seconds, 60)
    hours, minutes = divmod(minutes, 60)
    if hours and minutes:
        return tr("{hours} h {minutes} min", hours=hours, minutes=minutes)
    if hours:
        return plural("{count} hour", "{count} hours", hours)
    if minutes and seconds:
        return tr("{minutes} min {seconds} s", minutes=minutes, seconds=seconds)
    if minutes:
        return plural("{count} minute", "{count} minutes", minutes)
    return plural("{count} second", "{count} seconds", seconds)


def moves_and_par(cost: int, par: Par | None) -> str:
    return tr("Moves {moves}", moves=cost) if par is None else tr("Moves {moves} · Par {par}", moves=cost, par=par)


def cards_spelled_out(sentence: str) -> str:
    """Spells out each card for a screen reader, so that 10♥ becomes "10 of hearts"."""
    return re.sub(rf"(10|[2-9AJQK])[{SUIT_SYMBOLS}]", lambda card: _CARDS[card[0]].name, sentence)
