"""A challenge is a match opened by a win: the lowest score on its deal within a day."""

from data import games, history, matches, players
from data.games import Kind
from data.matches import MatchKind
from engine.errors import Refusal
from play.game import starting
from play.game.assistance import laid_out_alike
from play.game.modes import Announcement
from play.game.sitting import Sitting, look_at
from play.match import matches as any_match
from play.player import Player
from play.server import sharing
from play.signals import GameChange

SECONDS = 24 * 3600
MOST_ENTRANTS = 100


async def open_challenge(sitting: Sitting) -> int:
    player, saved = sitting.player, sitting.saved
    await sharing.announce(sitting, Announcement.CHALLENGE)
    try:
        async with player.db.transaction() as sql:
            match = await any_match.create(sql, player, MatchKind.CHALLENGE, saved.game.rules, saved.game.deal, SECONDS)
            await matches.enter(sql, match.id, player.id, player.name, saved.id)
            await matches.note_win(sql, match.id, saved.id, match.opened_at)
    except Refusal:
        await sharing.withdraw(sitting)
        raise
    player.core.signals.game_changed.announce(
        GameChange(saved.id, saved.revision, is_over=True, shown_in_chat=False)
    )  # its number is now secret
    return match.id


async def withdraw(sitting: Sitting, match_id: int) -> None:
    await any_match.withdraw(sitting.player.core, match_id)
    await sharing.withdraw(sitting)


async def take(player: Player, match_id: int) -> Sitting:
    """The player's one attempt, begun now if it was not before."""
    if begun := await any_match.own_game(player, match_id):
        return begun
    await sharing.check_may_appear(player)
    async with player.db.transaction() as sql:
        match, now = await any_match.load(sql, match_id), player.core.calendar.now()
        if match.kind is not MatchKind.CHALLENGE or not match.deal or not match.is_open(now):
            raise Refusal("This challenge has closed.")
        played = [
            await history.has_played(sql, player.id, one.id, match.deal)
            for one in laid_out_alike(match.rules, match.deal)
        ]
        if any(played) or await players.has_spent_attempt(sql, player.id, match.deal):
            raise Refusal("Only a first attempt counts, and you have met this deal before.")
        if len(await matches.entrants(sql, match)) >= MOST_ENTRANTS:
            raise Refusal(f"This challenge has {MOST_ENTRANTS} players, which is the most.")
        game = await starting.opening(sql, player.id, match.rules, match.deal)
        saved = await games.create(sql, player.id, game, now, private=True, kind=Kind.MATCH)
        await matches.enter(sql, match.id, player.id, player.name, saved.id)
    player.core.signals.match_changed.announce(match.id)
    return await look_at(player, saved.id)
