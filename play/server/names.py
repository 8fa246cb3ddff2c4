"""What a player is called in a server or a DM, and taking a name off the games and matches that show it."""

from collections.abc import Collection

from data import history, matches, members, results, shared
from data.database import Sql
from engine.errors import Refusal
from language import Phrase, tr
from play.core import Core
from play.player import Player
from play.signals import GameChange

# This many of a player's latest matches and games are redrawn at once. Older ones wait for a tap, to avoid a burst.
MOST_REDRAWN = 20
HIDDEN = Phrase("A moderator has hidden you from this server's leaderboards, posts and matches.")


async def called(viewer: Player, players: Collection[int]) -> dict[int, str]:
    """Returns the players' names in the place that the viewer is in. Hidden players are left out."""
    names = await members.names(viewer.db.instant, viewer.place, players)
    if viewer.name and viewer.id in names:
        # A redraw uses the Player from the board's last tap, whose name may be older than one that has been seen since.
        names[viewer.id] = viewer.core.checked_names.get((viewer.place, viewer.id), viewer.name)
    return names


async def is_hidden(player: Player) -> bool:
    return not await called(player, [player.id])


async def check_may_appear(player: Player) -> None:
    if await is_hidden(player):
        raise Refusal(HIDDEN())


async def keep(sql: Sql, player: Player) -> None:
    """Store the name of a player who is about to be shown to others."""
    if player.name:
        await members.add(sql, player.place, player.id, player.name)


async def note_name(player: Player) -> None:
    """Update the player's stored name, if one is stored and their request came with another."""
    checked, key = player.core.checked_names, (player.place, player.id)
    if checked.get(key) != player.name:
        if await members.has_other_name(player.db.read, *key, player.name):
            await members.rename(player.db.write, *key, player.name)
        checked[key] = player.name


async def set_hidden(moderator: Player, player: int, hidden: bool) -> None:
    server = moderator.require_server()
    if not moderator.may_moderate:
        raise Refusal(tr("That takes the Manage Server or Timeout Members permission."))
    today = await moderator.core.calendar.today()
    async with moderator.db.transaction() as sql:
        await members.set_hidden(sql, server, player, hidden)
        await results.extend_streak(sql, server, today)  # a player who is shown again may have won today
        for match in await matches.entered_by(sql, player, MOST_REDRAWN):
            await matches.close_if_all_are_done(sql, match)
    redraw(moderator.core, *await appearances(moderator.db.read, player))


async def appearances(sql: Sql, player: int) -> tuple[list[int], set[int]]:
    """Returns the latest matches whose scoreboards may name the player, and the latest games whose boards may."""
    entered = await matches.entered_by(sql, player, MOST_REDRAWN)
    games = set(await shared.moved_on_by(sql, player, MOST_REDRAWN))
    games.update(await history.newest(sql, player, MOST_REDRAWN))
    for match in entered:
        games.update(await matches.games_to_tell(sql, match))
    return entered, games


def redraw(core: Core, entered: list[int], games: set[int]) -> None:
    for match in entered:
        core.signals.match_changed.announce(match)
    for game in games:
        core.signals.game_changed.announce(GameChange(game))
