"""A player at a game: whose it is, whether it has moved on, and saving it."""

from dataclasses import dataclass, replace

from data import games, results, shared
from data.database import Sql
from data.games import Outcome as Outcome
from data.games import Outdated as Outdated
from data.games import SavedGame as SavedGame
from data.players import Preferences
from data.shared import Posted
from engine.errors import Refusal
from engine.rules.base import Rules
from engine.rules.game import Game
from language import Language, Phrase, tr
from play import languages
from play.core import Core
from play.game.modes import AnyMode, Shared, mode_of
from play.player import Player
from play.server import names
from play.signals import GameChange

LONGEST_GAP = 120  # seconds between two turns that count as play
GONE = Phrase("That game no longer exists. `/solitaire start` deals a new one.")


@dataclass(frozen=True)
class OpenGame:
    """A game as one player has it before them. Only one who may move in it is ever given one."""

    player: Player
    preferences: Preferences
    saved: SavedGame
    mode: AnyMode
    name: str = ""  # its player's, for a board that others see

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
    def score(self) -> int:
        return self.mode.score(self.saved)

    @property
    def par(self) -> int | None:
        return self.mode.par(self.saved)

    @property
    def autoplay(self) -> bool:
        return self.preferences.autoplay or self.mode.always_autoplays

    @property
    def may_end(self) -> bool:
        return self.mode.may_end(self.saved, self.player)

    @property
    def is_everyones(self) -> bool:
        """A shared board as its whole channel sees it, which nobody's settings or questions may take over."""
        return isinstance(self.mode, Shared) and not self.player.in_private

    @property
    def language(self) -> Language:
        return self.player.public_language if self.is_everyones else self.player.language

    @property
    def is_own_copy(self) -> bool:
        """Of a shared board."""
        return isinstance(self.mode, Shared) and self.player.in_private

    @property
    def is_private(self) -> bool:
        return self.saved.private or self.is_own_copy

    @property
    def is_coached(self) -> bool:
        if self.saved.coached is None:
            return self.preferences.coach and self.mode.follows_coach_setting
        return self.saved.coached

    @property
    def par_to_grade_by(self) -> int | None:
        """None for a game that is led by help or by a lesson, whose win is not praised for its score."""
        return self.saved.par if self.mode.is_graded and not self.saved.assisted else None


class NotYours(Refusal):
    """It holds what anyone may know about the game, so that they can be offered one like it."""

    def __init__(self, saved: SavedGame, mode: AnyMode) -> None:
        super().__init__(
            tr("This board stays in the channel where it began, but you can have one of your own.")
            if isinstance(mode, Shared)
            else tr("This board is someone else's, but you can have one of your own.")
        )
        self.rules: Rules = saved.game.rules
        self.deal = None if saved.private or mode.secret_until else saved.game.deal


async def look_at(player: Player, game_id: int) -> OpenGame:
    if not (found := await games.load_for(player.db.instant, player.id, game_id)):
        raise Refusal(GONE())
    saved, preferences = found
    mode = await mode_of(saved, player.core)
    if not mode.may_move(saved, player):
        raise NotYours(saved, mode)
    opened = OpenGame(player, preferences, saved, mode)
    if opened.is_everyones:
        return OpenGame(player, Preferences(), saved._replace(coached=False), mode)
    if opened.is_private or not player.in_chat:
        return opened
    return replace(opened, name=(await names.called(player, [player.id])).get(player.id, ""))


async def own_copy(opened: OpenGame) -> OpenGame:
    """The same game in private."""
    return await look_at(replace(opened.player, in_private=True), opened.saved.id)


async def note_posted(player: Player, game_id: int, message: int) -> None:
    """That message, in the player's channel, shows a shared board."""
    if player.channel:
        await shared.note_posted(player.db.write, game_id, Posted(player.server, player.channel, message))


async def onlooker(core: Core, game_id: int) -> tuple[Player, int] | None:
    """Nobody in particular, in a shared board's channel, and the message that they see it in."""
    if not (posted := await shared.posted(core.db.instant, game_id)):
        return None
    return await languages.with_choices(Player(core, 0, "", posted.server, posted.channel)), posted.message


async def sit_down(player: Player, game_id: int) -> OpenGame:
    """Touching an open game in any way makes it the one that typed moves go to."""
    opened = await look_at(player, game_id)
    if not (opened.saved.latest or opened.saved.outcome):
        async with player.db.transaction() as sql:
            await games.touch(sql, player.id, game_id)
    return opened


async def bring_here(player: Player, game_id: int) -> OpenGame:
    """Sit down at a game in the place that the player is in now."""
    opened = await sit_down(player, game_id)
    if opened.mode.counts_where_opened and not opened.saved.outcome:
        await count_here(opened)
    return opened


async def unchanged(opened: OpenGame) -> OpenGame:
    """The same game after a wait, unless it has moved on."""
    current = await look_at(opened.player, opened.saved.id)
    if current.saved.revision != opened.saved.revision:
        raise Outdated
    return current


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
    is_shown, can_wait = player.in_chat and not opened.is_own_copy, not (player.in_chat or saved.outcome)
    player.core.signals.game_changed.announce(GameChange(saved.id, player, is_shown, can_wait))
    await mode.after_turn(saved, player)
    if mode.notes_every_turn:  # which may have closed a race, or decided a puzzle
        mode = await mode_of(saved, player.core)
    return replace(opened, saved=saved, mode=mode)


async def count_here(opened: OpenGame) -> None:
    """Put the game on the boards of the server that the player has chosen to play or share it in."""
    player = opened.player
    if player.server and opened.mode.takes_entries:
        async with player.db.transaction() as sql:
            if current := await games.load(sql, opened.saved.id):  # it may have been won meanwhile
                await _count(sql, current, opened.mode, player)


async def _count(sql: Sql, saved: SavedGame, mode: AnyMode, entering: Player | None) -> None:
    if entering and entering.server:
        await names.keep(sql, entering)
        await results.enter(sql, saved, entering.server)
    if saved.outcome is Outcome.WON:
        await mode.record(sql, saved)
