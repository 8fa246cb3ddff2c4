"""An attempt at a tournament's round earns points as a daily does, if it is won while the round is open."""

from dataclasses import dataclass, replace
from unicodedata import east_asian_width

from data import matches as stored
from data import plans, tournaments
from data.database import Sql
from data.games import SavedGame
from engine.errors import Refusal
from engine.results.scoring import points
from engine.rules.base import Rules
from language import Phrase, Plural, tr
from play import notices
from play.answers import Slow
from play.core import Core
from play.game.open_game import OpenGame
from play.game.screens import Ended, Playing, Screen, Waiting, current
from play.modes.base import ended
from play.modes.match import HIDDEN, InMatch
from play.notices import Notice, WithFields
from play.offers import Act, Offer
from play.player import Player
from play.tournament import rounds
from play.tournament.standings import own_attempts, places_of

WIDEST_NAME = 26  # A phone fits this many letters in a board's heading.
ROUND_CLOSED = Phrase("🏆 This round has closed.\nYou can still finish, for no points.")
NO_POINTS = Phrase("🏆 Only a win while the round is open earns points.")
CANCELLED = Phrase("🏆 This tournament was cancelled.")


class RoundOpen(WithFields):
    # Note: {time} is written as "in 20 hours", and in an old message as "7 minutes ago".
    words = Phrase("🏆 Your only attempt. Undos break ties.\nDeadline: {time:time}.")
    time: int


class RoundOpens(WithFields):
    # Note: {time} is written as "in 20 hours", and in an old message as "7 minutes ago".
    words = Phrase("Start of the next round: {time:time}.")
    time: int


class Earned(WithFields):
    words = Plural("🏆 This round earns you **{count} point**.", "🏆 This round earns you **{count} points**.")
    count: int


class Placed(WithFields):
    words = Plural(
        "You are {place:ordinal} of {entrants}, with {count} point in all.",
        "You are {place:ordinal} of {entrants}, with {count} points in all.",
    )
    place: int
    entrants: int
    count: int


class FinallyPlaced(Placed):
    words = Plural(
        "You came {place:ordinal} of {entrants}, with {count} point in all.",
        "You came {place:ordinal} of {entrants}, with {count} points in all.",
    )


@dataclass(frozen=True)
class InTournament(InMatch):
    """Its boards name no rival, so no entrant's game has to be redrawn for another's sake."""

    given_name: str = ""

    notes_every_turn = False
    cost_of_help = Phrase("Your game will be marked as assisted, and a win will earn only 3 points.")

    @classmethod
    async def load(cls, saved: SavedGame, core: Core) -> InMatch | None:
        mode = await super().load(saved, core)
        plan = await plans.of_match(core.db.instant, mode.match.id) if mode else None
        if isinstance(mode, InTournament) and plan and _suits_a_heading(plan.name):
            return replace(mode, given_name=plan.name)
        return mode

    def title(self, rules: Rules) -> str:
        return tr("{game} tournament", game=rules.name)

    def subtitle(self, saved: SavedGame) -> str:
        which = tr("Round {number} of {rounds}", number=self.round.number, rounds=len(self.match.rounds))
        return f"{saved.game.rules.name} · {which}" if self.given_name else which

    async def note_turn(self, sql: Sql, saved: SavedGame, player: Player, *, is_move: bool) -> None:
        """The round is read again, since it may have been closed while the win was waiting to be saved."""
        found = await stored.of_game(sql, saved.id)
        if saved.won and saved.par and found and not found[0].is_over(found[1], saved.touched_at):
            earned = points(saved.game.cost, saved.par.moves, assisted=saved.assisted)
            await tournaments.add_points(sql, saved.id, earned, saved.game.undos)

    async def after_turn(self, saved: SavedGame, player: Player) -> None:
        if self.is_open and saved.won:
            player.core.signals.match_changed.announce(self.match.id)

    async def perform(self, opened: OpenGame, offer: Offer) -> Screen | None:
        if offer.act is not Act.NEXT_ROUND:
            return None
        if not (round := await rounds.next_for(opened.player, self.match)):
            raise Refusal(tr("You have played every round that is open."))
        begun = await rounds.play(opened.player, self.match, round)
        if isinstance(begun, Slow):
            return Waiting(await current(opened), notices.DEALING, later=begun.then(current), is_awaited=True)
        return await current(begun)

    async def in_play(self, opened: OpenGame) -> Playing:
        if self.is_open:
            return Playing(opened, RoundOpen(int(self.round.ends_at)))
        return Playing(opened, ROUND_CLOSED, offers=await self._next_round(opened.player))

    async def ending(self, opened: OpenGame) -> Ended:
        player, now = opened.player, opened.player.core.calendar.now()
        lines, onward = await self._how_it_stands(player), await self._next_round(player)
        coming = [round for round in self.match.rounds if round.opens_at > now and not self.match.is_over(round, now)]
        if coming and not onward:
            lines.append(RoundOpens(int(coming[0].opens_at)))
        # The standings lead to later rounds and to the review. Outside their channel, the player must look again.
        offers = [Offer(Act.STANDINGS, number=self.match.id)] if player.channel == self.match.channel else []
        if not (self.is_open and offers):
            offers.append(Offer(Act.LOOK if self.is_open else Act.REVIEW))
        return ended(opened, lines, [*onward, *offers, Offer(Act.PRACTISE)])

    async def _how_it_stands(self, player: Player) -> list[Notice]:
        if self.match.is_cancelled:
            return [CANCELLED]
        totals = await tournaments.totals(player.db.read, self.match.id)
        if not (own := next((total for total in totals if total.player == player.id), None)):
            return [HIDDEN]
        earned = (await own_attempts(player, self.match.id))[self.round.number].points
        lines: list[Notice] = [Earned(earned) if earned else NO_POINTS]
        if own.points:
            placed = Placed if self.match.is_open(player.core.calendar.now()) else FinallyPlaced
            lines.append(placed(places_of(totals)[player.id], len(totals), own.points))
        return lines

    async def _next_round(self, player: Player) -> tuple[Offer, ...]:
        return (Offer(Act.NEXT_ROUND),) if await rounds.next_for(player, self.match) else ()


def _suits_a_heading(name: str) -> bool:
    width = sum(2 if east_asian_width(letter) in ("W", "F") else 1 for letter in name)
    return width <= WIDEST_NAME and any(letter.isalnum() for letter in name)
