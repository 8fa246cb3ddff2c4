"""A game's mode answers who may move, what is secret, what help is allowed and what a win does."""

from dataclasses import dataclass
from datetime import date

from data import deals, matches, puzzles, results, shared
from data.database import Sql
from data.games import Kind, Outcome, SavedGame
from data.matches import Match, MatchKind
from data.puzzles import Attempt
from engine.days import DAY
from engine.puzzles.puzzle import Puzzle
from engine.rules.base import Rules
from language import day_name, tr
from play.core import Core
from play.notices import Say
from play.player import Player
from play.puzzle import scoring
from play.server import names
from play.signals import GameChange


class Mode:
    """The answers for a game that is played for its own sake. Each mode says where it differs."""

    help_counts = True  # as assistance
    help_lowers_rank = False  # if it does, each game asks before its first hint
    follows_coach_setting = True
    always_autoplays = False
    is_graded = True  # its deal as easy, medium or hard, and its win against par
    offers_lesson = True  # on a first board
    counts_where_opened = False  # otherwise it counts in a server by being won in public, or shared
    notes_every_turn = False
    cost_of_help = Say.HELP_MARKS_DEAL
    cost_of_giving_up = Say.REVIEW_FOLLOWS

    def title(self, rules: Rules) -> str:
        return rules.name

    def which(self, saved: SavedGame) -> str:
        """Of the games with that title."""
        return tr("Deal {number}", number=saved.game.deal)

    def score(self, saved: SavedGame) -> int:
        return saved.game.cost

    def par(self, saved: SavedGame) -> int | None:
        return saved.par

    def may_move(self, saved: SavedGame, player: Player) -> bool:
        return saved.player == player.id

    def may_end(self, saved: SavedGame, player: Player) -> bool:
        """Whether one who may move may also restart or give up."""
        return True

    @property
    def secret_until(self) -> int | None:
        """While the deal's number, its solution and the game's moves are withheld: the time at which that ends."""
        return None

    @property
    def is_racing(self) -> bool:
        """Then there is no help, and moves are typed one at a time."""
        return False

    @property
    def takes_entries(self) -> bool:
        """Whether the game can come to count in a server."""
        return True

    @property
    def outcome_of_win(self) -> Outcome:
        return Outcome.WON

    async def reveal(self, sql: Sql, saved: SavedGame) -> None:
        """Note that what was secret has been given out."""

    async def note_turn(self, sql: Sql, saved: SavedGame, player: Player, *, is_move: bool) -> None:
        """In the transaction that saves it, if the mode `notes_every_turn`."""

    async def after_turn(self, saved: SavedGame, player: Player) -> None:
        """Once it is saved."""

    async def record(self, sql: Sql, saved: SavedGame) -> None:
        """Count a win in the servers that the game is entered in."""
        if not saved.assisted:
            await results.add_score(sql, saved)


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
    cost_of_help = Say.HELP_LOWERS_DAILY
    cost_of_giving_up = Say.ONLY_ATTEMPT

    def title(self, rules: Rules) -> str:
        return tr("Daily {game}", game=rules.name)

    def which(self, saved: SavedGame) -> str:
        return day_name(self.day)

    @property
    def secret_until(self) -> int | None:
        return self.closes_at if self.day >= self.today else None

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

    async def reveal(self, sql: Sql, saved: SavedGame) -> None:
        await deals.reveal(sql, saved.game.rules.id, self.day)

    async def record(self, sql: Sql, saved: SavedGame) -> None:
        assert saved.par is not None, "a daily is winnable"
        await super().record(sql, saved)
        await results.rank(sql, saved, self.day, saved.par)


class _Unranked(Mode):
    """It counts on no leaderboard."""

    follows_coach_setting = offers_lesson = False

    @property
    def takes_entries(self) -> bool:
        return False


class Lesson(_Unranked):
    """A guided first win, which counts for nothing."""

    help_counts = is_graded = False
    always_autoplays = True
    cost_of_help = Say.HELP_IS_FREE
    cost_of_giving_up = Say.LESSON_REPEATS

    def which(self, saved: SavedGame) -> str:
        return tr("Lesson")


class Shared(_Unranked):
    """One board for everyone in a channel."""

    notes_every_turn = always_autoplays = True
    cost_of_help = Say.HELP_MARKS_SHARED
    cost_of_giving_up = Say.ENDS_FOR_EVERYONE

    def title(self, rules: Rules) -> str:
        return tr("{game} together", game=rules.name)

    def may_move(self, saved: SavedGame, player: Player) -> bool:
        return saved.channel == player.channel

    def may_end(self, saved: SavedGame, player: Player) -> bool:
        return saved.player == player.id or player.may_moderate

    async def note_turn(self, sql: Sql, saved: SavedGame, player: Player, *, is_move: bool) -> None:
        if is_move:
            await names.keep(sql, player)
            await shared.add_mover(sql, saved.id, player.id, saved.revision)

    async def after_turn(self, saved: SavedGame, player: Player) -> None:
        player.core.last_to_act[saved.id] = player.id


@dataclass(frozen=True)
class InMatch(_Unranked):
    """An entrant's one attempt in a challenge or a race. Once that is over, it goes on as a game like any other."""

    match: Match
    is_open: bool

    help_lowers_rank = notes_every_turn = True
    cost_of_help = Say.HELP_LOWERS_MATCH
    cost_of_giving_up = Say.ONLY_ATTEMPT

    def title(self, rules: Rules) -> str:
        return (
            tr("{game} race", game=rules.name)
            if self.match.kind is MatchKind.RACE
            else tr("{game} challenge", game=rules.name)
        )

    def which(self, saved: SavedGame) -> str:
        return tr("One attempt") if self.is_open else super().which(saved)

    @property
    def secret_until(self) -> int | None:
        return int(self.match.ends_at) if self.is_open else None

    @property
    def is_racing(self) -> bool:
        return self.is_open and self.match.kind is MatchKind.RACE

    async def note_turn(self, sql: Sql, saved: SavedGame, player: Player, *, is_move: bool) -> None:
        if saved.won:
            await matches.note_win(sql, self.match.id, saved.id, saved.touched_at)
        if saved.outcome:
            await matches.close_if_all_are_done(sql, self.match.id)

    async def after_turn(self, saved: SavedGame, player: Player) -> None:
        if self.is_open:
            player.core.signals.match_changed.announce(self.match.id)
            if saved.outcome:
                await tell_entrants(player.core, self.match.id, apart_from=saved.id)


@dataclass(frozen=True)
class InPuzzle(_Unranked):
    """A position to win for a target. Its score counts from there, and its deal's number is never given."""

    attempt: Attempt

    help_counts = is_graded = False
    always_autoplays = notes_every_turn = True
    cost_of_help = cost_of_giving_up = Say.COUNTS_AS_A_MISS

    @property
    def puzzle(self) -> Puzzle:
        return self.attempt.stocked.puzzle

    def title(self, rules: Rules) -> str:
        return tr("{game} puzzle", game=rules.name)

    def which(self, saved: SavedGame) -> str:
        return tr("From a game of yours") if self.attempt.stocked.is_mistake else tr("Only the first try is rated")

    def score(self, saved: SavedGame) -> int:
        return saved.game.cost - self.puzzle.game.cost

    def par(self, saved: SavedGame) -> int | None:
        return self.puzzle.target

    async def note_turn(self, sql: Sql, saved: SavedGame, player: Player, *, is_move: bool) -> None:
        is_clean = not saved.game.undos and self.score(saved) <= self.puzzle.target
        if saved.outcome or not is_clean:
            await scoring.decide(sql, saved.id, solved=saved.won and is_clean)


WholeGame = Practice | Daily | Lesson | Shared | InMatch  # so that the type check finds a `match` that leaves one out
AnyMode = WholeGame | InPuzzle


async def mode_of(saved: SavedGame, core: Core) -> AnyMode:
    calendar = core.calendar
    if saved.day:
        return Daily(saved.day, await calendar.today(), calendar.close_of(saved.day), saved.revealed)
    if saved.kind is Kind.LESSON:
        return Lesson()
    if saved.kind is Kind.SHARED:
        return Shared()
    if saved.kind is Kind.MATCH and (match := await matches.of_game(core.db.instant, saved.id)):
        return InMatch(match, match.is_open(calendar.now()))
    if saved.kind is Kind.PUZZLE and (attempt := await puzzles.attempt(core.db.instant, saved.id)):
        return InPuzzle(attempt)
    return Practice()


async def tell_entrants(core: Core, match: int, apart_from: int | None = None) -> None:
    """Their boards say who leads, and whether the match is over."""
    for game in (await matches.attempts(core.db.instant, match)).values():
        if game != apart_from:
            core.signals.game_changed.announce(GameChange(game))
