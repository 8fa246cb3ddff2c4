"""Choosing the language. A player's own messages are in theirs, and public ones are in the server's."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from data import languages
from data.database import Sql
from engine.errors import Refusal, Unreadable
from language import ENGLISH, Language, language_for, speaking
from play.core import Core
from play.player import Player

Meaning = TypeVar("Meaning")


async def with_choices(player: Player) -> Player:
    """Returns the player with any languages that they or their server have chosen in place of what Discord reports."""
    mine, servers_choice, servers_own = await languages.find(player.db.instant, player.id, player.server)
    servers = _language(servers_choice) or player.server_language or _language(servers_own)
    if (_language(mine), servers) == (player.chosen_language, player.server_language):
        return player
    return replace(player, chosen_language=_language(mine), server_language=servers)


def read_typed(player: Player, read: Callable[[], Meaning]) -> Meaning:
    """Reads typed text in the player's language, or else in their server's, since they may be copying a public post."""
    try:
        return read()
    except Unreadable:
        with suppress(Refusal), speaking(player.public_language):
            return read()
        raise


async def of_server(sql: Sql, server: int | None, otherwise: Language = ENGLISH) -> Language:
    """Returns the language for messages that the bot sends to a server by itself, such as the daily post."""
    _, chosen, own = await languages.find(sql, None, server)
    return _language(chosen or own) or otherwise


async def choose(player: Player, language: Language | None) -> Player:
    """Store the player's choice. None means that the bot follows their language in Discord."""
    await languages.choose_for_player(player.db.write, player.id, language.code if language else None)
    return replace(player, chosen_language=language)


async def choose_for_server(manager: Player, language: Language | None) -> None:
    """Store the server's choice. None means that the bot goes back to the server's own language."""
    server = manager.require_managed_server()
    await languages.choose_for_server(manager.db.write, server, language.code if language else None)


async def begin_with_managers(manager: Player) -> None:
    """A server that reports no language takes that of whoever first sets the bot up."""
    server = manager.require_managed_server()
    if not (await languages.find(manager.db.read, None, server)).servers_own:
        await languages.set_servers_own(manager.db.write, server, (manager.server_language or manager.language).code)


async def note_reported(core: Core, server: int, language: Language) -> None:
    """Store the language that Discord reports for a server, which it does only for a Community server."""
    if (await languages.find(core.db.instant, None, server)).servers_own != language.code:
        await languages.set_servers_own(core.db.write, server, language.code)


def _language(code: str | None) -> Language | None:
    return language_for(code) if code else None
