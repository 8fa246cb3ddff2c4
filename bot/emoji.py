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
from render.parts.theme import Deck

log = logging.getLogger(__name__)

UPLOAD_SECONDS, CHECK_SECONDS = 0.5, 60  # between uploads, and between looks for one that has been deleted


def _name(card: Card, deck: Deck) -> str:
    """Names an emoji as a screen reader should say it. A card that looks the same in every deck has one name."""
    ending = {Deck.FOUR_COLOURS: "_four_colours", Deck.ALTERNATING: "_red" if card.is_red else "_black"}
    is_classic = deck.inks[card.suit] == Deck.CLASSIC.inks[card.suit]
    return card.name.replace(" ", "_") + ("" if is_classic else ending[deck])


# This is also the order of upload: the usual deck comes first, beginning with the low cards that a game needs first.
_NAMES = {(card, deck): _name(card, deck) for deck in Deck for card in sorted(DECK)}
_CARDS = {name: card for (card, _), name in _NAMES.items()}
_uploaded: dict[str, discord.PartialEmoji] = {}  # by name


def card_button(label: str, action: str, style: discord.ButtonStyle, card: Card, deck: Deck) -> Button[Any]:
    """Make a button whose label has the card's picture, if there is one, in place of the card's letters."""
    if emoji := _uploaded.get(_NAMES[card, deck]):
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
    for (card, deck), name in _NAMES.items():
        if name not in _uploaded:
            await asyncio.sleep(pause)
            image = await asyncio.to_thread(draw_card_emoji, card, deck)
            _note(await client.create_application_emoji(name=name, image=image))


def _note(emoji: discord.Emoji) -> None:
    _uploaded[emoji.name] = discord.PartialEmoji(name=emoji.name, id=emoji.id)
