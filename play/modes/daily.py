"""An attempt at a daily is ranked, and stays secret until its day closes."""

from dataclasses import dataclass, replace
from datetime import date

from data import deals, results
from data.database import Sql
from data.games import Outcome, SavedGame
from engine.days import DAY
from engine.rules.base import Rules
from language import Phrase, day_name, tr
from play import notices
from play.core import Core
from play.daily import dailies, ending
from play.game.open_game import OpenGame
from play.game.screens import Ended, Playing
from play.modes.base import OPENING_TURNS, Mode
from play.notices import WithFields
from play.offers import Act, Offer

FIRST_TERMS = Phrase("👋 Send every card home, in few moves.\nYour only attempt. Undos break ties.")
LEFT_OVER = Phrase("Your only attempt. Undos break ties.\nFinish yesterday's to keep your streak.")
REVEALED = Phrase("A wrong clock gave this deal away.\nA win keeps your streak, unranked.")
LATE = Phrase("🌙 This daily has closed.\nA win today keeps your streak, unranked.")
OVERDUE = Phrase("🌙 This daily closed over a day ago.\nA win is unranked, and keeps no streak.")


class Terms(WithFields):
    # Note: {time} is written as "in 20 hours", and in an old message as "7 minutes ago".
    words = Phrase("Your only attempt. Undos break ties.\nDeadline: {time:time}.")
    time: int


@dataclass(frozen=True)
class Daily(Mode):
    day: date
    today: date
    closes_at: int
    revealed: bool

    help_lowers_rank = counts_where_opened = True
    cost_of_help = Phrase("Your daily will be marked as assisted, and ranked below every unassisted win.")
    cost_of_giving_up = notices.ONLY_ATTEMPT

    @classmethod
    async def load(cls, saved: SavedGame, core: Core) -> "Daily":
        assert saved.day
        return cls(saved.day, await core.calendar.today(), core.calendar.close_of(saved.day), saved.revealed)

    def title(self, rules: Rules) -> str:
        return tr("Daily {game}", game=rules.name)

    def subtitle(self, saved: SavedGame) -> str:
        return day_name(self.day)

    @property
    def secret_until(self) -> int | None:
        return self.closes_at if self.day >= self.today else None

    @property
    def takes_entries(self) -> bool:
        return self.day == self.today  # A closed day's leaderboard is final.

    @property
    def outcome_of_win(self) -> Outcome:
        if self.day == self.today and not self.revealed:
            return Outcome.WON
        return Outcome.LATE if self.today <= self.day + DAY else Outcome.OVERDUE

    async def reveal(self, sql: Sql, saved: SavedGame) -> None:
        await deals.reveal(sql, saved.game.rules.id, self.day)

    async def record(self, sql: Sql, saved: SavedGame) -> None:
        await super().record(sql, saved)
        await results.rank(sql, saved, self.day)

    async def in_play(self, opened: OpenGame) -> Playing:
        playing, turns = await super().in_play(opened), opened.game.turns
        if self.outcome_of_win is Outcome.OVERDUE:
            return playing.saying(OVERDUE)
        if self.outcome_of_win is Outcome.LATE:
            return playing.saying(REVEALED if self.secret_until else LATE)
        if not turns and await dailies.left_over(opened.player):
            return replace(playing, notice=LEFT_OVER, offers=(Offer(Act.YESTERDAY), *playing.offers))
        if opened.saved.first:
            return playing if turns else playing.saying(FIRST_TERMS)
        return playing.saying(Terms(self.closes_at)) if turns < OPENING_TURNS else playing

    async def ending(self, opened: OpenGame) -> Ended:
        return await ending.of(opened, self.day)
