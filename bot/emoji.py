"""The cards as the application's own emoji. Discord keeps them across restarts, and buttons work without them."""

import asyncio
import logging
from dataclasses import replace
from typing import Any, NoReturn

import discord
from discord.ui import ActionRow, Button

from bot import ui
from bot.answering.exchange import NETWORK_ERRORS
from bot.reply import Reply
from engine.rules.cards import DECK, Card
from render.emoji import draw_card_emoji
from render.parts.theme import inks

log = logging.getLogger(__name__)

UPLOAD_SECONDS, CHECK_SECONDS = 0.5, 60  # between uploads, and between looks for one that has been deleted


def _name(card: Card, four_colours: bool) -> str:
    """Names an emoji as a screen reader should say it. A suit with the same colour in both decks has one name."""
    differs = inks(four_colours)[card.suit] != inks(False)[card.suit]
    return card.name.replace(" ", "_") + "_four_colours" * differs


# This is also the order of upload: the usual deck comes first, beginning with the low cards that a game needs first.
_NAMES = {(card, colours): _name(card, colours) for colours in (False, True) for card in sorted(DECK)}
_CARDS = {name: card for (card, _), name in _NAMES.items()}
_uploaded: dict[str, discord.PartialEmoji] = {}  # by name


def card_button(label: str, action: str, style: discord.ButtonStyle, card: Card, four_colours: bool) -> Button[Any]:
    """Make a button whose label has the card's picture, if there is one, in place of the card's letters."""
    if emoji := _uploaded.get(_NAMES[card, four_colours]):
        label = label.replace(str(card), "", 1).strip()
    return Button(label=ui.legible(label), custom_id=action, style=style, emoji=emoji)


def in_letters(reply: Reply) -> Reply:
    """Returns the reply with each card's emoji written as letters again."""
    parts = [_row_in_letters(part) if isinstance(part, ActionRow) else part for part in reply.parts]
    return replace(reply, parts=parts)


def _row_in_letters(row: ActionRow[Any]) -> ui.Component:
    controls = [_in_letters(control) for control in row.children]
    return row if controls == row.children else ui.row(controls)


def _in_letters(control: ui.Component) -> ui.Component:
    match control:
        case Button(emoji=discord.PartialEmoji(name=name), custom_id=str(action)):
            return ui.button(f"{_CARDS[name]} {control.label}", action, control.style)
    return control


async def keep_uploaded(client: discord.Client, pause: float) -> NoReturn:
    try:
        while True:
            try:
                await _upload_missing(client, pause)
            except NETWORK_ERRORS as error:
                log.warning("Some buttons will show their cards in letters for now: %s", error)
            await asyncio.sleep(CHECK_SECONDS)
    finally:
        _uploaded.clear()  # With this task gone, nothing would notice that an emoji had been deleted.


async def _upload_missing(client: discord.Client, pause: float) -> None:
    listed = await client.fetch_application_emojis()
    _uploaded.clear()
    for emoji in listed:
        _note(emoji)
    for (card, four_colours), name in _NAMES.items():
        if name not in _uploaded:
            await asyncio.sleep(pause)
            image = await asyncio.to_thread(draw_card_emoji, card, four_colours)
            _note(await client.create_application_emoji(name=name, image=image))


def _note(emoji: discord.Emoji) -> None:
    _uploaded[emoji.name] = discord.PartialEmoji(name=emoji.name, id=emoji.id)
