"""What a player is called in a place, and taking a name off all that shows it."""

from collections.abc import Collection

from data import history, matches, members, shared
from data.database import Sql
from engine.errors import Refusal
from language import Phrase, tr
from play.core import Core
from play.player import Player
from play.signals import GameChange

MOST_REDRAWN = 20  # of a player's matches, and of their shared boards. Older ones wait for a tap, to spare a burst
HIDDEN = Phrase("A moderator has hidden you from this server's boards, posts and cards.")


async def called(viewer: Player, players: Collection[int]) -> dict[int, str]:
    """Their names in the place that the viewer is in. The hidden are left out."""
    names = await members.names(viewer.db.instant, viewer.place, players)
    if viewer.name and viewer.id in names:
        # A board is redrawn for its player as they last tapped it, and they may have come with a newer name since.
        names[viewer.id] = viewer.core.checked_names.get((viewer.place, viewer.id), viewer.name)
    return names


async def is_hidden(player: Player) -> bool:
    return not await called(player, [player.id])


async def check_may_appear(player: Player) -> None:
    if await is_hidden(player):
        raise Refusal(HIDDEN())


async def keep(sql: Sql, player: Player) -> None:
    """Store the name of one who is about to appear in their place."""
    if player.name:
        await members.add(sql, player.place, player.id, player.name)


async def note_name(player: Player) -> None:
    """Keep a stored name up to date, whatever its player came for."""
    checked, which = player.core.checked_names, (player.place, player.id)
    if checked.get(which) != player.name:
        if await members.has_other_name(player.db.read, *which, player.name):
            await members.rename(player.db.write, *which, player.name)
        checked[which] = player.name


async def set_hidden(moderator: Player, player: int, hidden: bool) -> None:
    server = moderator.require_server()
    if not moderator.may_moderate:
        raise Refusal(tr("That takes the Manage Server or Timeout Members permission."))
    async with moderator.db.transaction() as sql:
        await members.set_hidden(sql, server, player, hidden)
    redraw(moderator.core, *await appearances(moderator.db.read, player))


async def appearances(sql: Sql, player: int) -> tuple[list[int], set[int]]:
    """The latest matches whose cards may name the player, and the games whose boards may."""
    entered = await matches.entered_by(sql, player, MOST_REDRAWN)
    games = set(await shared.moved_on_by(sql, player, MOST_REDRAWN))
    games.update(await history.newest(sql, player, MOST_REDRAWN))
    for match in entered:
        games.update((await matches.attempts(sql, match)).values())
    return entered, games


def redraw(core: Core, entered: list[int], games: set[int]) -> None:
    for match in entered:
        core.signals.match_changed.announce(match)
    for game in games:
        core.signals.game_changed.announce(GameChange(game))
