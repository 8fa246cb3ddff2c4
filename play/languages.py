"""Whose language is spoken: a player's in what is theirs, and a server's in what is everyone's."""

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
    """Given one with the languages that Discord reports, put first those that they and their server have chosen."""
    mine, servers_choice, servers_own = await languages.find(player.db.instant, player.id, player.server)
    servers = _language(servers_choice) or player.server_language or _language(servers_own)
    if (_language(mine), servers) == (player.chosen_language, player.server_language):
        return player
    return replace(player, chosen_language=_language(mine), server_language=servers)


def read_typed(player: Player, read: Callable[[], Meaning]) -> Meaning:
    """In their own language, or else in their server's, whose boards and posts they may be copying."""
    try:
        return read()
    except Unreadable:
        with suppress(Refusal), speaking(player.public_language):
            return read()
        raise


async def of_server(sql: Sql, server: int | None, otherwise: Language = ENGLISH) -> Language:
    """For what is said there unasked."""
    _, chosen, own = await languages.find(sql, None, server)
    return _language(chosen or own) or otherwise


async def choose(player: Player, language: Language | None) -> Player:
    """None follows Discord's."""
    await languages.choose_for_player(player.db.write, player.id, language.code if language else None)
    return replace(player, chosen_language=language)


async def choose_for_server(manager: Player, language: Language | None) -> None:
    """None goes back to the server's own."""
    server = manager.require_managed_server()
    await languages.choose_for_server(manager.db.write, server, language.code if language else None)


async def begin_with_managers(manager: Player) -> None:
    """A server that reports no language takes that of whoever first sets the bot up."""
    server = manager.require_managed_server()
    if not (await languages.find(manager.db.read, None, server)).servers_own:
        await languages.set_servers_own(manager.db.write, server, (manager.server_language or manager.language).code)


async def note_reported(core: Core, server: int, language: Language) -> None:
    """Only a Community server reports one."""
    if (await languages.find(core.db.instant, None, server)).servers_own != language.code:
        await languages.set_servers_own(core.db.write, server, language.code)


def _language(code: str | None) -> Language | None:
    return language_for(code) if code else None
