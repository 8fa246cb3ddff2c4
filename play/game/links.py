"""A link to the table lets its holder play as one player, and do nothing else."""

import hashlib
import secrets
from dataclasses import dataclass

from data import links
from data.links import Link
from engine.errors import Refusal
from language import Phrase, language_for, tr
from play import admission, languages
from play.core import Core
from play.game.open_game import OpenGame
from play.player import Player
from play.server import names

LIFETIME = 12 * 3600
MOST_LINKS = 20  # Each player can have this many.
EXPIRED = Phrase(
    "This link has expired, but your game is safe. To play on, use `/solitaire resume` in Discord, and tap **Table**."
)
SECRET_LENGTH = 32  # Each character holds six random bits.


@dataclass(frozen=True)
class Admission:
    player: Player  # They have none of their rights in the server.
    game_id: int
    expires_at: float


async def create(opened: OpenGame) -> str:
    """The secret is in the address's fragment, which a browser sends to no server and puts in no referrer."""
    player, core = opened.player, opened.player.core
    if not core.table_url:
        raise Refusal(tr("This bot's host has turned the table off."))
    secret, now = secrets.token_urlsafe(SECRET_LENGTH * 6 // 8), core.calendar.now()
    link = Link(player.id, player.server, player.channel, opened.saved.id, now, player.discord_language.code)
    async with player.db.transaction() as sql:
        await names.keep(sql, player)  # The table is not told any name, so it is stored now.
        await links.delete_older(sql, now - LIFETIME)
        await links.add(sql, _digest(secret), link, MOST_LINKS)
    return f"{core.table_url}#{secret}"


async def admit(core: Core, secret: str) -> Admission:
    if len(secret) < SECRET_LENGTH:
        raise Refusal(
            tr("This link is cut short. Open the whole link from Discord, or tap **Table** there for a new one.")
        )
    link = await links.find(core.db.read, _digest(secret))
    if not link or abs(core.calendar.now() - link.made_at) >= LIFETIME:  # The clock may have been wrong.
        raise Refusal(EXPIRED())
    language = language_for(link.language)
    player = Player(core, link.player, "", link.server, link.channel, in_private=True, discord_language=language)
    admission.check(player)
    return Admission(await languages.with_choices(player), link.game_id, link.made_at + LIFETIME)


def _digest(secret: str) -> bytes:
    return hashlib.sha256(secret.encode(errors="replace")).digest()
