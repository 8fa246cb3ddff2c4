"""An entrant has one attempt in a challenge or a race. Once the match is over, the game can still be finished."""

from dataclasses import dataclass

from data import matches as stored
from data.database import Sql
from data.games import SavedGame
from data.matches import Match, MatchKind, Round
from engine.errors import Refusal
from engine.rules.base import Rules
from language import Phrase, Plural, tr
from play import notices
from play.core import Core
from play.game.open_game import OpenGame
from play.game.screens import Ended, Playing, Rematching, Screen, current
from play.match import lanes, matches, races
from play.match.matches import Scoreboard
from play.modes.base import Mode, ended
from play.notices import Lane, Notice, WithFields
from play.offers import Act, Offer
from play.player import Player
from play.server import names

TIME_UP = Phrase("🏁 Time is up, and nobody won.\nYou can still finish your game.")
RACE_OVER = Phrase("🏁 This race is over.\nYou can still finish your game.")
CHALLENGE_CLOSED = Phrase("🎯 This challenge is over.\nYou can still finish your game.")
HIDDEN = Phrase("A moderator has hidden you, so this game is not in the standings.")
RACE_WON = Phrase("🏆 You won the race!")
RACE_LEFT = Phrase("🏁 You are out of the race.")
REMATCH_ELSEWHERE = Phrase("-# For a rematch, go to the race's message in its channel.")
MAY_END_EARLY = Phrase("-# Once everyone has played, tap End early on the challenge's message.")
CHALLENGE_LED = Phrase("🏆 You are first in the challenge.")
CHALLENGE_MISSED = Phrase("🎯 Only a win before the challenge closes gets a place.")


class RaceOn(WithFields):
    # Note: {time} is written as "in 5 minutes", and in an old message as "7 minutes ago".
    words = Phrase("🏁 **Go!** The first to finish wins.\nDeadline: {time:time}.")
    time: int


class ChallengeOpen(RaceOn):
    # Note: {time} is written as "in 20 hours", and in an old message as "7 minutes ago".
    words = Phrase("🎯 Wins without help come first.\nDeadline: {time:time}.")


class MovesToBeat(WithFields):
    words = Plural(
        "🎯 {name:name} leads, with **{count} move**.\nWins without help come first.",
        "🎯 {name:name} leads, with **{count} moves**.\nWins without help come first.",
    )
    name: str
    count: int


class RaceLost(WithFields):
    words = Phrase("🏁 {name:name} won the race.")
    name: str


class RaceDecided(RaceLost):
    words = Phrase("🏁 {name:name} won the race.\nYou can still finish your game.")


class RacePlaced(RaceLost):
    words = Phrase("🏁 {name:name} won the race. You came in {place:ordinal}.")
    place: int


class ChallengeTied(WithFields):
    words = Phrase("🤝 You share first place with {name:name}.")
    name: str


class ChallengeBehind(ChallengeTied):
    words = Phrase("🎯 You are {place:ordinal} in the challenge. {name:name} is first.")
    place: int


@dataclass(frozen=True)
class InMatch(Mode):
    match: Match
    round: Round
    is_open: bool  # The round has not ended.

    help_lowers_rank = notes_every_turn = True
    cost_of_help = Phrase("Your game will be marked as assisted, and in an open challenge ranked below the others.")
    cost_of_giving_up = notices.ONLY_ATTEMPT

    @classmethod
    async def load(cls, saved: SavedGame, core: Core) -> "InMatch | None":
        if not (found := await stored.of_game(core.db.instant, saved.id)):
            return None
        (match, round), now = found, core.calendar.now()
        if match.is_counting_down(now):  # Whichever way a racer asks for the game, they get no early look.
            raise Refusal(tr("Your race starts in a few seconds. Nobody sees the deal before then."))
        return cls(match, round, not match.is_over(round, now))

    def title(self, rules: Rules) -> str:
        return tr("{game} race", game=rules.name) if self._is_race else tr("{game} challenge", game=rules.name)

    def subtitle(self, saved: SavedGame) -> str:
        return tr("One attempt") if self.is_open else super().subtitle(saved)

    @property
    def secret_until(self) -> int | None:
        return int(self.round.ends_at) if self.is_open else None

    @property
    def is_racing(self) -> bool:
        return self.is_open and self._is_race

    async def note_turn(self, sql: Sql, saved: SavedGame, player: Player, *, is_move: bool) -> None:
        if saved.won:
            await stored.note_win(sql, self.match.id, saved.id, saved.touched_at)
        if saved.outcome:
            await stored.close_if_all_are_done(sql, self.match.id)

    async def after_turn(self, saved: SavedGame, player: Player) -> None:
        if self.is_open:
            player.core.signals.match_changed.announce(self.match.id)
            if saved.outcome:
                await matches.tell_entrants(player.core, self.match.id, apart_from=saved.id)
            elif self._is_race:
                for game in set((await stored.attempts(player.db.instant, self.match.id)).values()) - {saved.id}:
                    player.core.signals.rival_moved.announce(game)

    async def perform(self, opened: OpenGame, offer: Offer) -> Screen | None:
        if offer.act is not Act.REMATCH:
            return None
        await matches.check_is_here(opened.player, self.match.id)
        return Rematching(await current(opened), *await races.rematch(opened.player, self.match.id))

    async def lanes(self, opened: OpenGame) -> tuple[Lane, ...]:
        return await lanes.seen_by(opened.player, opened.saved, self.match) if self.is_racing else ()

    async def in_play(self, opened: OpenGame) -> Playing:
        if not (self._is_race or self.is_open):
            return Playing(opened, CHALLENGE_CLOSED)
        leader, ends_at = await matches.leader(opened.player, self.match), int(self.match.ends_at)
        if not self._is_race:
            if leader and not leader.assisted:  # Any win without help beats an assisted one, so that is no target.
                return Playing(opened, MovesToBeat(leader.name, leader.cost))
            return Playing(opened, ChallengeOpen(ends_at))
        if self.is_open and not leader:
            return Playing(opened, RaceOn(ends_at))
        unwon = TIME_UP if opened.player.core.calendar.now() >= ends_at else RACE_OVER
        return Playing(opened, RaceDecided(leader.name) if leader else unwon, offers=self._rematch(opened.player))

    async def ending(self, opened: OpenGame) -> Ended:
        player, scores = opened.player, await matches.scoreboard_for(opened.player, self.match)
        lines = [_in_race(scores, player.id) if self._is_race else _in_challenge(scores, player.id)]
        if await names.is_hidden(player) and player.place == self.match.place:
            lines = [HIDDEN]
        if self.is_open and not self._is_race and player.id == self.match.host:
            lines.append(MAY_END_EARLY)
        rematch: tuple[Offer, ...] = ()
        if self._is_race and scores.is_decided and not (rematch := self._rematch(player)):
            lines.append(REMATCH_ELSEWHERE)
        # A private message cannot change by itself after a quarter of an hour, so the player may have to look again.
        return ended(opened, lines, [*rematch, Offer(Act.LOOK if self.is_open else Act.REVIEW), Offer(Act.PRACTISE)])

    @property
    def _is_race(self) -> bool:
        return self.match.kind is MatchKind.RACE

    def _rematch(self, player: Player) -> tuple[Offer, ...]:
        """A rematch posts a lobby in the race's own channel."""
        return (Offer(Act.REMATCH),) if player.may_post and player.channel == self.match.channel else ()


def _in_race(scores: Scoreboard, player: int) -> Notice:
    if not scores.finished:
        return RACE_LEFT
    place, winner = scores.place_of(player), scores.finished[0].entrant.name
    if place == 1:
        return RACE_WON
    return RacePlaced(winner, place) if place else RaceLost(winner)


def _in_challenge(scores: Scoreboard, player: int) -> Notice:
    if not (place := scores.place_of(player)):
        return CHALLENGE_MISSED
    leaders = [entrant.name for rank, entrant in scores.finished if rank == 1 and entrant.player != player]
    if not leaders:
        return CHALLENGE_LED
    return ChallengeTied(leaders[0]) if place == 1 else ChallengeBehind(leaders[0], place)
