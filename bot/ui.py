"""The parts of a message. One is never changed once it is in a reply, which may be sent more than once."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from discord import ButtonStyle, ChannelType, SelectOption
from discord.ui import ActionRow, Button, ChannelSelect, Item, RoleSelect, Section, Select, TextDisplay

from engine.rules.cards import SUIT_SYMBOLS
from language import tr

Component = Item[Any]
PLAIN, PRIMARY, GOOD, DANGER = ButtonStyle.secondary, ButtonStyle.primary, ButtonStyle.success, ButtonStyle.danger
MAX_OPTIONS = 25
POST_CHANNELS = [ChannelType.text, ChannelType.news]


@dataclass(frozen=True)
class Picture:
    content: bytes
    alt: str
    kind: str = "png"
    in_words: Callable[[], str] | None = None  # where it cannot be shown, if that says more than `alt`


Part = Component | Picture


@lru_cache(maxsize=2048)
def legible(words: str) -> str:
    """Ask for suits as text. As emoji they widen the buttons, and two are dark grey on Discord's dark grey."""
    for suit in SUIT_SYMBOLS:
        words = words.replace(suit, suit + "\ufe0e")
    return words


def text(content: str) -> Component:
    return TextDisplay(legible(content))


def button(label: str, action: str, style: ButtonStyle = PLAIN, *, disabled: bool = False) -> Button[Any]:
    return Button(label=legible(label), custom_id=action, style=style, disabled=disabled)


def link(label: str, url: str) -> Component:
    return Button(label=label, url=url)


def link_in_words(part: Part) -> Part:
    """In place of a row that holds only a link."""
    match part:
        case ActionRow(children=[Button(label=label, url=str(url))]):
            return text(tr("{label}: copy this into your browser: `{url}`", label=label, url=url))
    return part


def section(words: str, beside: Component) -> Component:
    return Section(text(words), accessory=beside)


def row(items: Iterable[Component]) -> Component:
    return ActionRow(*items)


def rows(items: Sequence[Component], width: int = 3) -> list[Component]:
    """Three to a row by default, because a phone wraps wider ones."""
    return [row(items[start : start + width]) for start in range(0, len(items), width)]


def selects(placeholder: str, options: Iterable[tuple[str, str]], name: str = "") -> list[Component]:
    """As many drop-downs as the options need. An option is a label and an action, as a button is.

    A second set of them in one message needs a name.
    """
    listed = [SelectOption(label=legible(label), value=action) for label, action in options]
    menus: list[Component] = [
        Select(
            custom_id=f"select:{name}{start}",
            placeholder=tr("{menu}, from {first}", menu=placeholder, first=listed[start].label)
            if start
            else placeholder,
            options=listed[start : start + MAX_OPTIONS],
        )
        for start in range(0, len(listed), MAX_OPTIONS)
    ]
    return rows(menus, width=1)


def channel_picker(placeholder: str, action: str) -> Component:
    """Discord's own. What is picked becomes the action's argument."""
    return row([ChannelSelect(custom_id=action, placeholder=placeholder, channel_types=POST_CHANNELS)])


def role_picker(placeholder: str, action: str) -> Component:
    return row([RoleSelect(custom_id=action, placeholder=placeholder)])


def local_time(moment: int) -> str:
    return f"<t:{moment}:f>"


def deadline(moment: int) -> str:
    """Says when something closes, in words that stay true in a message that is still there afterwards."""
    # Note: {when} is a date and a time, such as "4 January 2027 00:00". It may lie in the past.
    return tr("Open until {when}.", when=local_time(moment))


closing_time = deadline


def countdown(until: int) -> str:
    """Markdown that each reader sees in their own time."""
    return f"<t:{until}:R>"
