"""A game as one player has it open: loading it, checking that it has not moved on, and saving it."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from data import games, results
from data.database import Sql
from data.games import Outcome
from data.games import Outdated as Outdated
from data.games import SavedGame as SavedGame
from data.players import Preferences
from engine.errors import Refusal
from engine.results.findings import Par, Verdict
from engine.rules.base import Rules
from engine.rules.game import Game
from language import Language, Phrase, tr
from play.player import Player
from play.server import names
from play.signals import GameChange

if TYPE_CHECKING:
    from play.modes.base import Mode

LONGEST_GAP = 120  # At most this many seconds between two turns count as play.
GONE = Phrase("That game no longer exists. `/solitaire start` deals a new one.")


@dataclass(frozen=True)
class OpenGame:
    """Only a player who may move in a game is ever given one of these."""

    player: Player
    preferences: Preferences
    saved: SavedGame
    mode: "Mode"
    name: str = ""  # A board that others can see shows its player's name.

    @property
    def game(self) -> Game:
        return self.saved.game

    @property
    def title(self) -> str:
        return self.mode.title(self.game.rules)

    @property
    def subtitle(self) -> str:
        return self.mode.subtitle(self.saved)

    @property
    def moves_made(self) -> int:
        return self.mode.moves_made(self.saved)

    @property
    def par(self) -> Par | None:
        return self.mode.par(self.saved)

    @property
    def autoplay(self) -> bool:
        return self.preferences.autoplay or self.mode.always_autoplays

    @property
    def may_end(self) -> bool:
        return self.mode.may_end(self.saved, self.player)

    @property
    def has_help(self) -> bool:
        """A race allows no hint or coach, and they have nothing to say of a deal that cannot be won."""
        return not self.mode.is_racing and self.saved.verdict is not Verdict.LOST

    @property
    def is_everyones(self) -> bool:
        """Tells whether this is a shared board as its whole channel sees it, where nobody's own settings apply."""
        return self.mode.is_shared and not self.player.in_private

    @property
    def is_own_copy(self) -> bool:
        """Tells whether this is one player's private copy of a shared board."""
        return self.mode.is_shared and self.player.in_private

    @property
    def is_private(self) -> bool:
        """A shared board stays public even if its channel has since been kept for private games."""
        return self.is_own_copy if self.mode.is_shared else self.saved.private or self.player.boards_are_private

    @property
    def language(self) -> Language:
        return self.player.public_language if self.is_everyones else self.player.language

    @property
    def is_coached(self) -> bool:
        if self.saved.coached is None:
            return self.preferences.coach and self.mode.follows_coach_setting
        return self.saved.coached

    @property
    def par_to_grade_by(self) -> Par | None:
        """A win that was led by help or by a lesson is not graded, and so has None."""
        return self.saved.par if self.mode.is_graded and not self.saved.assisted else None

    async def credited_names(self) -> list[str]:
        """Returns the names of those who played this game. A player who may not be named here has an empty one."""
        players = await self.mode.players(self)
        called = await names.called(self.player, players)
        return [called.get(player, "") for player in players]


class NotYours(Refusal):
    """This refusal holds what anyone may know about the game, so that the player can be offered one like it."""

    def __init__(self, saved: SavedGame, mode: "Mode") -> None:
        super().__init__(
            tr("This board stays in the channel where it began, but you can have one of your own.")
            if mode.is_shared
            else tr("This board is someone else's, but you can have one of your own.")
        )
        self.rules: Rules = saved.game.rules
        self.deal = None if saved.private or mode.secret_until else saved.game.deal


async def look_at(player: Player, game_id: int) -> OpenGame:
    if not (found := await games.load_for(player.db.instant, player.id, game_id)):
        raise Refusal(GONE())
    saved, preferences = found
    mode = await _mode_of(saved, player)
    if not mode.may_move(saved, player):
        raise NotYours(saved, mode)
    if saved.private or player.in_private:
        return OpenGame(player, preferences, saved, mode)
    if mode.is_shared:
        return OpenGame(player, Preferences(), saved._replace(coached=False), mode)
    return OpenGame(player, preferences, saved, mode, (await names.called(player, [player.id])).get(player.id, ""))


async def own_copy(opened: OpenGame) -> OpenGame:
    """Returns the same game as its player sees it in private."""
    return await look_at(replace(opened.player, in_private=True), opened.saved.id)


async def take_up(player: Player, game_id: int) -> OpenGame:
    """Opens a game and, unless it is over, makes it the one that the player's typed moves go to."""
    opened = await look_at(player, game_id)
    if not (opened.saved.latest or opened.saved.outcome):
        async with player.db.transaction() as sql:
            await games.touch(sql, player.id, game_id)
    return opened


async def bring_here(player: Player, game_id: int) -> OpenGame:
    """Takes up a game for a new message in the place where the player is now."""
    opened = await take_up(player, game_id)
    if opened.mode.counts_where_opened and not opened.saved.outcome:
        await count_here(opened)
    # Discord heads a public answer with the name of whoever asked for it.
    is_copy_needed = opened.is_everyones and (player.boards_are_private or await names.is_hidden(player))
    return await own_copy(opened) if is_copy_needed else opened


async def unchanged(opened: OpenGame) -> OpenGame:
    """Loads the game again after a wait, and raises `Outdated` if it has moved on."""
    fresh = await look_at(opened.player, opened.saved.id)
    if fresh.saved.revision != opened.saved.revision:
        raise Outdated
    return fresh


async def save(opened: OpenGame, saved: SavedGame, *, is_move: bool = False) -> OpenGame:
    player, mode = opened.player, opened.mode
    now = player.core.calendar.now()
    gap = now - saved.touched_at
    saved = saved._replace(touched_at=now, away=saved.away + gap - min(max(gap, 0), LONGEST_GAP))
    if saved.outcome is not Outcome.WON and not mode.notes_every_turn:
        saved = await games.save(player.db.write, saved)
    else:
        async with player.db.transaction() as sql:
            saved = await games.save(sql, saved)
            await mode.note_turn(sql, saved, player, is_move=is_move)
            if saved.outcome is Outcome.WON and mode.takes_entries:
                await _count(sql, saved, mode, None if saved.private else player)
    if not saved.game.position.cards_left:
        player.core.traffic.note_win()
    change = GameChange(saved.id, player, saved.revision, is_shared=mode.is_shared, is_over=bool(saved.outcome))
    player.core.signals.game_changed.announce(change)
    await mode.after_turn(saved, player)
    if mode.notes_every_turn:  # The turn may have closed a race, or decided a puzzle.
        mode = await _mode_of(saved, player)
    return replace(opened, saved=saved, mode=mode)


async def count_here(opened: OpenGame) -> None:
    """Puts the game on the leaderboards of the server in which the player has chosen to play or share it."""
    player = opened.player
    if player.server and opened.mode.takes_entries:
        async with player.db.transaction() as sql:
            if fresh := await games.load(sql, opened.saved.id):  # It may have been won meanwhile.
                await _count(sql, fresh, opened.mode, player)


async def _count(sql: Sql, saved: SavedGame, mode: "Mode", entering: Player | None) -> None:
    if entering and entering.server:
        await names.keep(sql, entering)
        await results.enter(sql, saved, entering.server)
    if saved.outcome is Outcome.WON:
        await mode.record(sql, saved)


async def _mode_of(saved: SavedGame, player: Player) -> "Mode":
    from play.modes import mode_of  # Every mode is built on this module, so it cannot be imported at the top.

    return await mode_of(saved, player.core)
