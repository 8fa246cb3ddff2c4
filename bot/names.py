"""People's names, which can hold anything."""

import re

import regex

from bot.ui import legible
from language import per_language, tr

LONGEST = 32
# Joiners, variation selectors and tags are part of words and emoji. Other unseen characters can turn a line around.
_UNSAFE = regex.compile(r"[\p{Cc}\p{Zl}\p{Zp}]|(?![\u200c\u200d\U000e0020-\U000e007f])\p{Cf}")
_VISIBLE = regex.compile(r"[^\s\p{C}\p{Z}\p{M}\p{Default_Ignorable_Code_Point}\u2800\U0001d159]")


def is_visible(name: str) -> bool:
    return bool(_VISIBLE.search(name))


@per_language(1024)
def plain(name: str, longest: int = 4 * LONGEST) -> str:
    """A name as text that cannot format, link, ping or turn the line around, and is `longest` at most."""
    shown = _UNSAFE.sub("", name).strip()[:LONGEST]
    if not is_visible(shown):
        return tr("A player")
    while _length(written := _written(shown)) > longest:
        shown = shown[:-1]
    return written


def _length(text: str) -> int:
    """As Discord counts it once it is sent: in UTF-16 units, of which most emoji take two."""
    return len(legible(text).encode("utf-16-le", errors="replace")) // 2


def _written(name: str) -> str:
    escaped = re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", name)
    unlinked = re.sub(r"[@:.]", "\\g<0>\u200b", escaped)
    return unlinked if name.isascii() else f"\u2068{unlinked}\u2069"
