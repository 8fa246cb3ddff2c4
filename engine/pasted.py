"""Tidies text that people type or paste, and makes patterns that find the bot's own words in it."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from string import Formatter

_INVISIBLE = ("Mn", "Cf")  # phones add emoji selectors to suits, and pasted text brings direction marks
_PLAIN = str.maketrans(
    {"ł": "l", "ø": "o", "đ": "d", "ı": "i", "œ": "oe", "æ": "ae", "ß": "ss"}
)  # Unicode cannot split these letters
_LETTER = r"[^\W\d]"


def tidied(text: str) -> str:
    """Puts text in lower case, and strips accents and the quotes, Markdown and invisible marks that pasting brings."""
    # Digits stay as they are, or 10² would become 102.
    apart = "".join(each if each.isdigit() else unicodedata.normalize("NFKD", each) for each in text)
    visible = "".join(character for character in apart if unicodedata.category(character) not in _INVISIBLE)
    return re.sub(r"""(?:[^\S\n]|[*_~|\\:`"'“”„‘’«»])+""", " ", visible).strip().lower().translate(_PLAIN)


def synonyms(listed: str) -> list[str]:
    """Splits a translator's list of words at its commas, and tidies each."""
    return [word for word in map(tidied, listed.split(",")) if word]


def any_of(words: Iterable[str]) -> str:
    """Makes a pattern that finds the longest of these words or phrases, standing whole in tidied text."""
    return rf"(?<!{_LETTER})(?:{'|'.join(map(re.escape, sorted(words, key=len, reverse=True)))})(?!{_LETTER})"


def pattern_of(template: str, fields: Mapping[str, str]) -> re.Pattern[str]:
    """Makes a pattern for what a template writes, given one for each field. Commas and stops may be left out."""
    parts = []
    for literal, field, _, _ in Formatter().parse(template):
        for word in re.findall(rf"{_LETTER}+|[^\s-]", tidied(literal)):
            parts.append(any_of([word]) if word.isalpha() else re.escape(word) + "?" * (word in ",."))
        if field:
            parts.append(f"(?P<{field}>{fields[field]})")
    return re.compile(" ?-?".join(parts))
