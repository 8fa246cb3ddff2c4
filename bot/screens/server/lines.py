"""Lists of names in lines that fit a phone, so that no entry wraps apart."""

from collections.abc import Iterable
from unicodedata import category, east_asian_width

import regex

from bot.names import plain
from bot.ui import length

LINE, NAME = 305, 150  # the widths in pixels of a line and of a name, on a phone that is 390 wide
LONGEST_NAME = 16  # characters after escaping, so that the fullest post fits Discord's 4,000 UTF-16 units
BETWEEN = " · "
_WIDTHS = {0: "*\\", 5: " \xa0·.,:;'!|ijlI", 7: "()frt", 16: "mwMW@%"}


def short(name: str) -> str:
    """Shortens a name so that its line has room for a medal and a number."""
    letters = regex.findall(r"\X", name)
    while _width(written := plain("".join(letters))) > NAME or length(written) > LONGEST_NAME:
        letters[-2:] = ["…"]
    return written


def packed(entries: Iterable[str]) -> list[str]:
    """Fills lines with whole entries. No-break spaces alone would not do, since Discord may wrap beside any emoji."""
    lines: list[str] = []
    for entry in (entry.replace(" ", "\xa0") for entry in entries):
        if lines and _width(lines[-1] + BETWEEN + entry) <= LINE:
            lines[-1] += BETWEEN + entry
        else:
            lines.append(entry)
    return lines


def _width(text: str) -> int:
    """Estimates the text's width in pixels, erring on the wide side."""
    return sum(map(_letter_width, text))


def _letter_width(letter: str) -> int:
    for width, letters in _WIDTHS.items():
        if letter in letters:
            return width
    if category(letter) in ("Mn", "Cf"):
        return 0
    if category(letter) == "So" or east_asian_width(letter) in "WF":
        return 22
    return 9 if letter.isascii() and not letter.isupper() else 12
