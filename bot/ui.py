"""Messages as plain values. Components are Discord's own JSON, which costs a tap far less than discord.ui's objects."""

import re
import unicodedata
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from discord import ButtonStyle, ComponentType

from engine.cards import SUIT_SYMBOLS

Component = dict[str, Any]
PLAIN, PRIMARY, GOOD, DANGER = ButtonStyle.secondary, ButtonStyle.primary, ButtonStyle.success, ButtonStyle.danger
MAX_OPTIONS = 25
_ROW, _BUTTON = ComponentType.action_row.value, ComponentType.button.value


@dataclass(frozen=True)
class Picture:
    content: bytes
    alt: str
    kind: str = "png"


Part = Component | Picture


@dataclass(frozen=True)
class Reply:
    parts: Sequence[Part]
    private: bool = True
    replace: bool = False  # the tapped message, instead of sending a new one
    board_of: int | None = None  # the game whose board this is
    later: Callable[[], Awaitable["Reply | None"]] | None = None  # slow work, whose result takes this message's place


def note(message: str, *buttons: Component, private: bool = True, replace: bool = False) -> Reply:
    return Reply([text(message), *rows(buttons)], private, replace)


def waiting(message: str, work: Callable[[], Awaitable[Reply]], *, private: bool = True) -> Reply:
    return Reply([text(f"⏳ {message}")], private, later=work)


def legible(words: str) -> str:
    """Ask for suits as text. As emoji they widen the buttons, and two are dark grey on Discord's dark grey."""
    for suit in SUIT_SYMBOLS:
        words = words.replace(suit, suit + "\ufe0e")
    return words


def text(content: str) -> Component:
    return {"type": ComponentType.text_display.value, "content": legible(content)}


def button(label: str, action: str, style: ButtonStyle = PLAIN, *, disabled: bool = False) -> Component:
    return {"type": _BUTTON, "label": legible(label), "custom_id": action, "style": style.value, "disabled": disabled}


def rows(items: Sequence[Component], width: int = 3) -> list[Component]:
    """Three to a row by default, because a phone wraps wider ones."""
    return [{"type": _ROW, "components": list(items[start : start + width])} for start in range(0, len(items), width)]


def selects(placeholder: str, options: Iterable[tuple[str, str]]) -> list[Component]:
    """As many drop-downs as the options need. An option is a label and an action, as a button is."""
    listed = [{"label": legible(label), "value": action} for label, action in options]
    menus = [
        {
            "type": ComponentType.string_select.value,
            "custom_id": f"select:{start}",
            "placeholder": f"{placeholder}, from {listed[start]['label']}" if start else placeholder,
            "options": listed[start : start + MAX_OPTIONS],
        }
        for start in range(0, len(listed), MAX_OPTIONS)
    ]
    return rows(menus, width=1)


def plain(name: str) -> str:
    """Someone's name as text that cannot format, link, ping or turn the line around."""
    visible = "".join(c for c in name if c == "\u200d" or unicodedata.category(c) not in ("Cc", "Cf", "Zl", "Zp"))
    escaped = re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", visible[:32])
    unlinked = re.sub(r"[@:.]", "\\g<0>\u200b", escaped)
    return unlinked if name.isascii() else f"\u2068{unlinked}\u2069"


def duration(seconds: int) -> str:
    minutes, seconds = divmod(seconds, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}h {minutes:02}m" if hours else f"{minutes}m {seconds:02}s"


def against_par(cost: int, par: int | None) -> str:
    if par is None:
        return f"Score {cost}"
    gap = "par" if cost == par else f"{abs(cost - par)} {'over' if cost > par else 'under'} par {par}"
    return f"Score {cost} ({gap})"
