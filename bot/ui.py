"""The parts of a message. Never change a part once it is in a reply, because a reply may be sent more than once."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from discord import ButtonStyle, ChannelType, Object, SelectOption
from discord.ui import ActionRow, Button, ChannelSelect, Item, RoleSelect, Section, Select, TextDisplay

from engine.rules.cards import SUIT_SYMBOLS
from language import tr

Component = Item[Any]
PLAIN, PRIMARY, GOOD, DANGER = ButtonStyle.secondary, ButtonStyle.primary, ButtonStyle.success, ButtonStyle.danger
MAX_OPTIONS, MAX_TEXT = 25, 4000  # Discord's limits for a drop-down, and for all of a message's text
POST_CHANNELS = [ChannelType.text, ChannelType.news]
PLAY_CHANNELS = [*POST_CHANNELS, ChannelType.forum, ChannelType.voice]  # A forum has threads, and voice has a chat.


@dataclass(frozen=True)
class Picture:
    content: bytes
    alt: str
    kind: str = "png"
    in_words: Callable[[], str] | None = None  # a fuller description than `alt`, for where it cannot be shown


Part = Component | Picture


@lru_cache(maxsize=2048)
def legible(words: str) -> str:
    """Asks for suits to be drawn as text. As emoji they widen buttons, and the black ones vanish in the dark theme."""
    for suit in SUIT_SYMBOLS:
        words = words.replace(suit, suit + "\ufe0e")
    return words


def length(words: str) -> int:
    """Measures text as Discord does once it is sent: in UTF-16 units, of which most emoji take two."""
    return len(legible(words).encode("utf-16-le", errors="replace")) // 2


def text(content: str) -> Component:
    return TextDisplay(legible(content))


def button(label: str, action: str, style: ButtonStyle = PLAIN, *, disabled: bool = False) -> Button[Any]:
    return Button(label=legible(label), custom_id=action, style=style, disabled=disabled)


def link(label: str, url: str) -> Component:
    return Button(label=label, url=url)


def link_in_words(part: Part) -> Part:
    """Turns a row that holds only a link into text. Any other part is returned as it is."""
    match part:
        case ActionRow(children=[Button(label=label, url=str(url))]):
            return text(tr("{label}: copy this into your browser: `{url}`", label=label, url=url))
    return part


def section(words: str, control: Component) -> Component:
    return Section(text(words), accessory=control)


def row(items: Iterable[Component]) -> Component:
    return ActionRow(*items)


def rows(items: Sequence[Component], width: int = 3) -> list[Component]:
    """Lays out controls three to a row by default, because a phone wraps wider rows."""
    return [row(items[start : start + width]) for start in range(0, len(items), width)]


def selects(placeholder: str, options: Iterable[tuple[str, str]], name: str = "", chosen: str = "") -> list[Component]:
    """Makes as many drop-downs as the options need. An option is a label and an action, as a button is.

    Ids must differ within a message, so a second set of drop-downs needs a `name`. The action `chosen` shows as picked.
    """
    listed = [SelectOption(label=legible(label), value=action, default=action == chosen) for label, action in options]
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


def channel_picker(placeholder: str, action: str, chosen: int | None = None) -> Component:
    """Makes Discord's own list of channels. The one that is picked becomes the action's argument."""
    picked = [Object(chosen)] if chosen else []
    return row(
        [ChannelSelect(custom_id=action, placeholder=placeholder, channel_types=POST_CHANNELS, default_values=picked)]
    )


def channels_picker(placeholder: str, action: str, chosen: Iterable[int], most: int) -> Component:
    """Several channels can be picked from this list, or none."""
    picked = [Object(channel) for channel in chosen]
    picker: Component = ChannelSelect(
        custom_id=action,
        placeholder=placeholder,
        channel_types=PLAY_CHANNELS,
        default_values=picked,
        min_values=0,
        max_values=most,
    )
    return row([picker])


def role_picker(placeholder: str, action: str, chosen: int | None = None) -> Component:
    picked = [Object(chosen)] if chosen else []
    return row([RoleSelect(custom_id=action, placeholder=placeholder, default_values=picked)])


def local_time(moment: int) -> str:
    return f"<t:{moment}:f>"


def deadline(moment: int, *, is_soon: bool = False) -> str:
    """Says when something closes, in words that stay true in a message that is still there afterwards."""
    when = f"<t:{moment}:t>" if is_soon else local_time(moment)
    # Note: {when} is such as "4 January 2027 00:00", or just "13:15". It may lie in the past.
    return tr("Open until {when}.", when=when)


def countdown(until: int) -> str:
    """Writes a moment as Discord's relative time, such as "in 5 minutes", which Discord keeps up to date.

    It later turns into "7 minutes ago", so it must follow a label or stand in brackets, and never follow a verb.
    """
    return f"<t:{until}:R>"
