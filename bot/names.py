"""Writing people's names safely, since a name can hold any character."""

import re

import regex

from bot.ui import length
from language import per_language, tr

LONGEST = 32
# Invisible characters can reverse a line's direction. Joiners and tags stay, since words and emoji are made with them.
_UNSAFE = regex.compile(r"[\p{Cc}\p{Zl}\p{Zp}]|(?![\u200c\u200d\U000e0020-\U000e007f])\p{Cf}")
_VISIBLE = regex.compile(r"[^\s\p{C}\p{Z}\p{M}\p{Default_Ignorable_Code_Point}\u2800\U0001d159]")


def is_visible(name: str) -> bool:
    return bool(_VISIBLE.search(name))


@per_language(1024)
def plain(name: str, longest: int = 4 * LONGEST, letters: int = LONGEST) -> str:
    """Writes a name so that it cannot format, link, ping or reverse the line, in at most `longest` characters.

    Only its first `letters` characters are used.
    """
    shown = _UNSAFE.sub("", name).strip()[:letters]
    if not is_visible(shown):
        return tr("A player")
    while length(written := _escaped(shown)) > longest:
        shown = shown[:-1]
    return written


def _escaped(name: str) -> str:
    escaped = re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", name)
    unlinked = re.sub(r"[@:.]", "\\g<0>\u200b", escaped)
    return unlinked if name.isascii() else f"\u2068{unlinked}\u2069"
