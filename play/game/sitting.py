"""A player at a game: whose it is, whether it has moved on, and saving it."""

from dataclasses import dataclass

from data import games, results
from data.database import Sql
from data.games import Outcome as Outcome
from data.games import Outdated as Outdated
from data.games import SavedGame as SavedGame
from data.members import Member
from data.players import Preferences
from engine.errors import Refusal
from engine.game import Game
from engine.rules import Rules
from play.game.modes import AnyMode, mode_of
from play.player import Player
from play.signals import GameChange

LONGEST_GAP = 120  # seconds between two turns that count as play
GONE = "That game no longer exists. `/solitaire start` deals a new one."


@dataclass(frozen=True)
class Sitting:
    """A game as one player has it before them. Only one who may move in it is ever given one."""

    player: Player
    preferences: Preferences
    saved: SavedGame
    mode: AnyMode

    @property
    def game(self) -> Game:
        return self.saved.game

    @property
    def title(self) -> str:
        return self.mode.title(self.game.rules)

    @property
    def which(self) -> str:
        return self.mode.which(self.saved)

    @property
    def autoplay(self) -> bool:
        return self.preferences.autoplay or self.mode.always_autoplays

    @property
    def may_end(self) -> bool:
        return self.mode.may_end(self.saved, self.player)


class NotYours(Refusal):
    """It holds what anyone may know about the game, so that they can be offered one like it."""

    def __init__(self, saved: SavedGame, mode: AnyMode) -> None:
        super().__init__("This board is someone else's, but you can have one of your own.")
        self.rules: Rules = saved.game.rules
        self.deal = None if saved.private or mode.secret_until else saved.game.deal


async def look_at(player: Player, game_id: int) -> Sitting:
    if not (found := await games.load_for(player.db.instant, player.id, game_id)):
        raise Refusal(GONE)
    saved, preferences = found
    mode = await mode_of(saved, player.id, player.core)
    if not mode.may_move(saved, player):
        raise NotYours(saved, mode)
    return Sitting(player, preferences, saved, mode)


async def sit_down(player: Player, game_id: int) -> Sitting:
    """Touching an open game in any way makes it the one that typed moves go to."""
    sitting = await look_at(player, game_id)
    if not (sitting.saved.latest or sitting.saved.outcome):
        async with player.db.transaction() as sql:
            await games.touch(sql, player.id, game_id)
    return sitting


async def bring_here(player: Player, game_id: int) -> Sitting:
    """Sit down at a game in the place that the player is in now."""
    sitting = await sit_down(player, game_id)
    if sitting.mode.counts_where_opened and not sitting.saved.outcome:
        await count_here(sitting)
    return sitting


async def unchanged(sitting: Sitting) -> Sitting:
    """The same game after a wait, unless it has moved on."""
    current = await look_at(sitting.player, sitting.saved.id)
    if current.saved.revision != sitting.saved.revision:
        raise Outdated
    return current


async def save(sitting: Sitting, saved: SavedGame) -> Sitting:
    player, mode = sitting.player, sitting.mode
    now = player.core.calendar.now()
    gap = now - saved.touched_at
    saved = saved._replace(touched_at=now, away=saved.away + gap - min(max(gap, 0), LONGEST_GAP))
    if saved.outcome is not Outcome.WON and not mode.notes_every_turn:
        saved = await games.save(player.db.write, saved)
    else:
        async with player.db.transaction() as sql:
            saved = await games.save(sql, saved)
            await mode.note_turn(sql, saved, player)
            if saved.outcome is Outcome.WON and mode.takes_entries:
                await _count(sql, saved, mode, None if saved.private else player.member)
    player.core.signals.game_changed.announce(GameChange(saved.id, saved.revision, bool(saved.outcome), player.in_chat))
    mode.after_turn(player.core)
    if mode.notes_every_turn:
        mode = await mode_of(saved, player.id, player.core)
    return Sitting(player, sitting.preferences, saved, mode)


async def count_here(sitting: Sitting) -> None:
    """Put the game on the boards of the server that the player has chosen to play or share it in."""
    player = sitting.player
    if player.member and sitting.mode.takes_entries:
        async with player.db.transaction() as sql:
            if current := await games.load(sql, sitting.saved.id):  # it may have been won meanwhile
                await _count(sql, current, sitting.mode, player.member)


async def _count(sql: Sql, saved: SavedGame, mode: AnyMode, member: Member | None) -> None:
    if member:
        await results.enter(sql, saved, member)
    if saved.outcome is Outcome.WON:
        await mode.record(sql, saved)
