"""Putting moves that are typed in the reader's language into English, by the templates that wrote them.

The text comes in lower case. What has been put into English is in capitals, so that nothing translates it again.
"""

import re
from collections.abc import Callable
from functools import partial

from engine.pasted import any_of, pattern_of, synonyms, tidied
from engine.rules import cards
from engine.rules.cards import RANK_FACES, SUIT_SYMBOLS
from engine.rules.fans import CELLS
from engine.typed import labels
from language import per_language, tr_as

Step = Callable[[str], str]

_CARD = rf"(?<![a-z])(?i:(?:10|[2-9atjqk])(?:[{SUIT_SYMBOLS}]|[cshd](?![a-z])))"
_NUMBER = r"(?<![0-9])[0-9]{1,2}(?![0-9])"
_FIELDS = (
    dict.fromkeys(("card", "onto"), _CARD)
    | dict.fromkeys(("cards", "move"), _CARD + r"[0-9A-Z .↑↓♣♠♥♦]{0,40}")
    | dict.fromkeys(("pile", "target", "fan", "count"), _NUMBER)
)


def into_english(tidied_text: str) -> str:
    for step in _steps():
        tidied_text = step(tidied_text)
    return " ".join(tidied_text.lower().split())


@per_language()
def _steps() -> list[Step]:
    meanings = {run.template(): "{card}" for run in (labels.THE_RUN, labels.RUN)}
    meanings |= {label.template(): label.english for label in labels.MOVES}
    meanings |= {labels.PARKING.template(count): labels.PARKING.many for count in range(CELLS, 0, -1)}
    return [*_names(), *(_step(template, english) for template, english in meanings.items()), _words()]


def _step(template: str, english: str) -> Step:
    return partial(pattern_of(template, _FIELDS).sub, lambda found: english.format_map(found).upper())


def _names() -> list[Step]:
    """Cards by name become cards as they are shown."""
    ranks = {face.lower(): face for face in RANK_FACES}
    ranks |= {tidied(cards.rank_name(rank)): face for rank, face in enumerate(RANK_FACES, 1)}
    suits = {tidied(cards.suit_name(suit)): symbol for suit, symbol in enumerate(SUIT_SYMBOLS)}
    rank = rf"(?<![0-9]){any_of(ranks)}(?![0-9])"
    fields = {"first": rank, "rank": rank, "suit": any_of(suits)}

    def shown(found: re.Match[str]) -> str:
        ends = [found[end] for end in ("first", "rank") if end in found.groupdict()]
        return " THROUGH ".join(ranks[end] + suits[found["suit"]] for end in ends)

    names = cards.SWEEP_NAME, cards.SHORT_SWEEP_NAME, cards.NAME, cards.SHORT_NAME
    return [partial(pattern_of(name.template(), fields).sub, shown) for name in names]


def _words() -> Step:
    """Whatever is left is taken word by word."""
    lists = {
        # Note: Each "typed" entry lists, with commas, words or phrases that a player may type for the same thing.
        # Give as many as are natural, in every inflection. English, case and accents need no entry.
        # The words of this first list are skipped: give every article too.
        "": tr_as("typed in a move", "the, please, move, put, card, run, pile, fan"),
        "cell": tr_as("typed in a move", "reserve, cell, cells"),
        "home": tr_as("typed in a move", "home, foundation"),
        "up": tr_as("typed in a move", "up"),
        "down": tr_as("typed in a move", "down"),
        "empty": tr_as("typed in a move", "empty, space"),
        "from": tr_as("typed in a move", "from"),
        "to": tr_as("typed in a move", "to, on, onto"),
        # Note: Between two moves.
        "then": tr_as("typed in a move", "then, and"),
        # Note: Before a card, to send it to a cell.
        "park": tr_as("typed in a move", "park"),
    }
    english = {word: meaning for meaning, listed in lists.items() for word in synonyms(listed)}
    pattern = re.compile(f"(?P<card>{_CARD})|{any_of(english)}")  # a card comes first, since a or as may be a word too
    return partial(pattern.sub, lambda found: found["card"] or english[found[0]])
