"""A language that is English in other letters and 40% longer, so that any real English stands out."""

import re
import string
from functools import cache

import pytest
from babel.messages import Catalog
from babel.messages.pofile import write_po

from engine.rules.catalogue import GAMES
from language import catalogue, language_for
from language.update import extracted

LOCALE = "el"  # whose days and lists have no Latin letters either
LONGER, PADDING = 1.4, "ь"
_LETTERS = "абцдефгнійклмпорясзтувшхчж"
_DISGUISE = str.maketrans(string.ascii_letters, _LETTERS + _LETTERS.upper())
_REVEAL = str.maketrans(_LETTERS + _LETTERS.upper(), string.ascii_letters, PADDING)
_FIXED = r"\{.*?\}|`.*?`|<.*?>|/solitaire \w+|\n"
_NEVER_TRANSLATED = "|".join(
    [
        r"`.*?`|<.*?>|https?://\S+|/solitaire( [a-z-]+)?|English",
        *sorted((game.name for game in GAMES.values()), reverse=True),
    ]
)


def disguised(english):
    owed = 0.0

    def lengthen(piece):
        nonlocal owed
        if piece["fixed"]:
            return piece[0]
        owed += (LONGER - 1) * len(piece[0])
        more, owed = divmod(owed, 1) if piece[0].isalpha() else (0, owed)
        return piece[0].translate(_DISGUISE) + PADDING * int(more)

    return re.sub(rf"(?P<fixed>{_FIXED})|[A-Za-z]+|.", lengthen, english)


def revealed(text):
    return text.translate(_REVEAL)


def english_in(text, *names):
    """Words in Latin letters, but for commands, games and the patterns of these names."""
    return re.findall("[A-Za-z]{2,}", re.sub("|".join([_NEVER_TRANSLATED, *names]), " ", text))


@cache
def _catalogue():
    made = Catalog(LOCALE, fuzzy=False)
    for message in extracted():
        if message.id:
            words = tuple(map(disguised, message.id)) if message.pluralizable else disguised(message.id)
            made.add(message.id, words, context=message.context)
    return made


@pytest.fixture
def pseudo(monkeypatch, tmp_path_factory):
    """The only language beside English. It is added as any is: with one file."""
    folder = tmp_path_factory.getbasetemp() / "catalogues"
    if not folder.exists():
        folder.mkdir()
        with (folder / f"{LOCALE}.po").open("wb") as file:
            write_po(file, _catalogue())
    monkeypatch.setattr(catalogue, "CATALOGUES", folder)
    language_for.cache_clear()
    yield language_for(LOCALE)
    language_for.cache_clear()
