"""A game's mode answers who may move, what is secret, what help is allowed and what a win does."""

from dataclasses import dataclass
from datetime import date
from enum import Enum, auto

from data import deals, matches, movers, results
from data.database import Sql
from data.games import Kind, Outcome, SavedGame
from data.matches import Match, MatchKind
from data.movers import Mover
from engine.days import DAY, day_name
from engine.rules import Rules
from play.core import Core
from play.player import Player


class Announcement(Enum):
    RESULT = auto()  # with no spoilers
    CHALLENGE = auto()  # the deal, for others to play


@dataclass(frozen=True)
class Mode:
    """The answers for a game that is played for its own sake. Each mode says where it differs."""

    # While the deal's number, its solution and the game's moves are withheld: the time at which that ends.
    secret_until: int | None

    help_counts = True  # as assistance
    help_lowers_rank = False  # if it does, each game asks before its first hint
    follows_coach_setting = True
    always_autoplays = False
    is_graded = True  # as easy, medium or hard
    offers_lesson = True  # on a first board
    counts_where_opened = False  # otherwise it counts in a server by being won in public, or announced
    notes_every_turn = False
    cost_of_help = "This game will be marked as assisted, and so will any other that you play of this deal."
    cost_of_giving_up = "You can review it afterwards."

    def title(self, rules: Rules) -> str:
        return rules.name

    def which(self, saved: SavedGame) -> str:
        """Of the games with that title."""
        return "A challenge's deal" if self.secret_until else f"Deal {saved.game.deal}"

    def may_move(self, saved: SavedGame, player: Player) -> bool:
        return saved.player == player.id

    def may_end(self, saved: SavedGame, player: Player) -> bool:
        """Whether one who may move may also restart or give up."""
        return True

    @property
    def allows_help(self) -> bool:
        return True

    @property
    def takes_entries(self) -> bool:
        """Whether the game can come to count in a server."""
        return True

    @property
    def outcome_of_win(self) -> Outcome:
        return Outcome.WON

    def announcement(self, saved: SavedGame) -> Announcement | None:
        """What the player can post about a finished game."""
        return Announcement.CHALLENGE if saved.won else None

    def onlookers(self) -> list[int]:
        """Other players who see whatever help is given."""
        return []

    async def reveal(self, sql: Sql, saved: SavedGame) -> None:
        """Note that what was secret has been given out."""

    async def note_turn(self, sql: Sql, saved: SavedGame, player: Player) -> None:
        """In the transaction that saves it, if the mode `notes_every_turn`."""

    def after_turn(self, core: Core) -> None:
        """Once it is saved."""

    async def record(self, sql: Sql, saved: SavedGame) -> None:
        """Count a win in the servers that the game is entered in."""
        if not saved.assisted:
            await results.add_score(sql, saved)


@dataclass(frozen=True)
class Practice(Mode):
    pass


@dataclass(frozen=True)
class Daily(Mode):
    """An attempt at a day's deal: ranked, and secret until that day closes."""

    day: date
    today: date
    closes_at: int
    revealed: bool

    help_lowers_rank = counts_where_opened = True
    follows_coach_setting = False
    cost_of_help = "Your daily will be marked as assisted, and ranked below every unassisted win."
    cost_of_giving_up = "It is your only attempt at this daily."

    def title(self, rules: Rules) -> str:
        return f"Daily {rules.name}"

    def which(self, saved: SavedGame) -> str:
        return day_name(self.day)

    @property
    def is_open(self) -> bool:
        return self.day == self.today

    @property
    def takes_entries(self) -> bool:
        return self.is_open  # a closed board is final

    @property
    def outcome_of_win(self) -> Outcome:
        if self.is_open and not self.revealed:
            return Outcome.WON
        return Outcome.LATE if self.today <= self.day + DAY else Outcome.OVERDUE

    def announcement(self, saved: SavedGame) -> Announcement | None:
        return Announcement.RESULT

    async def reveal(self, sql: Sql, saved: SavedGame) -> None:
        await deals.reveal(sql, saved.game.rules.id, self.day)

    async def record(self, sql: Sql, saved: SavedGame) -> None:
        assert saved.par is not None, "a daily is winnable"
        await super().record(sql, saved)
        await results.rank(sql, saved, self.day, saved.par)


@dataclass(frozen=True)
class _Unranked(Mode):
    """It counts on no leaderboard."""

    follows_coach_setting = offers_lesson = False

    @property
    def takes_entries(self) -> bool:
        return False

    def announcement(self, saved: SavedGame) -> Announcement | None:
        return None


@dataclass(frozen=True)
class Lesson(_Unranked):
    """A guided first win, which counts for nothing."""

    help_counts = is_graded = False
    always_autoplays = True
    cost_of_help = "That costs nothing in a lesson."
    cost_of_giving_up = "You can take the lesson again at any time."

    def which(self, saved: SavedGame) -> str:
        return "Lesson"


@dataclass(frozen=True)
class Shared(_Unranked):
    """One board for everyone in a channel."""

    movers: tuple[Mover, ...]  # the latest first

    notes_every_turn = True
    cost_of_help = "This game will be marked as assisted, and so will any other of this deal for all who have moved."
    cost_of_giving_up = "It ends for everyone."

    def title(self, rules: Rules) -> str:
        return f"{rules.name} together"

    def may_move(self, saved: SavedGame, player: Player) -> bool:
        return saved.player == player.id or saved.channel == player.channel

    def may_end(self, saved: SavedGame, player: Player) -> bool:
        return saved.player == player.id or player.may_moderate

    def onlookers(self) -> list[int]:
        return [mover.player for mover in self.movers]

    async def note_turn(self, sql: Sql, saved: SavedGame, player: Player) -> None:
        if saved.outcome is not Outcome.GIVEN_UP:
            await movers.add(sql, saved.id, player.id, player.server, player.name, saved.revision)


@dataclass(frozen=True)
class InMatch(_Unranked):
    """An entrant's one attempt in a challenge or a race. Once that is over, it goes on as a game like any other."""

    match: Match

    help_lowers_rank = notes_every_turn = True
    cost_of_help = "Your game will be marked as assisted, and in an open challenge ranked below the others."
    cost_of_giving_up = "It is your only attempt."

    def title(self, rules: Rules) -> str:
        return f"{rules.name} {self.match.kind}"

    def which(self, saved: SavedGame) -> str:
        return "One attempt" if self.secret_until else super().which(saved)

    @property
    def allows_help(self) -> bool:
        return not (self.secret_until and self.match.kind is MatchKind.RACE)

    async def note_turn(self, sql: Sql, saved: SavedGame, player: Player) -> None:
        if saved.won:
            await matches.note_win(sql, self.match.id, saved.id, saved.touched_at)
        if saved.outcome:
            await matches.close_if_all_are_done(sql, self.match.id)

    def after_turn(self, core: Core) -> None:
        if self.secret_until:
            core.signals.match_changed.announce(self.match.id)


AnyMode = Practice | Daily | Lesson | Shared | InMatch  # so that the type check finds a front end that leaves one out


async def mode_of(saved: SavedGame, viewer: int, core: Core) -> AnyMode:
    sql, calendar = core.db.read, core.calendar
    until = await matches.secret_until(sql, calendar.now(), viewer, saved.game.deal) if saved.contested else None
    if saved.day:
        today, closes_at = await calendar.today(), calendar.close_of(saved.day)
        return Daily(closes_at if saved.day >= today else until, saved.day, today, closes_at, saved.revealed)
    if saved.kind is Kind.LESSON:
        return Lesson(None)
    if saved.kind is Kind.SHARED:
        return Shared(until, await movers.of(sql, saved.id))
    if saved.kind is Kind.MATCH and (match := await matches.of_game(sql, saved.id)):
        return InMatch(until, match)
    return Practice(until)
