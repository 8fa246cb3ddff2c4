"""A game's mode decides who may move, what is secret, what help costs, and what the game says and offers."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace

from data import results
from data.database import Sql
from data.games import Outcome, Outdated, SavedGame
from engine.results.findings import Par, Verdict
from engine.rules.base import Rules
from engine.rules.position import Position
from language import Phrase, tr
from play import notices
from play.answers import Slow
from play.core import Core
from play.game import starting, stuck
from play.game.open_game import OpenGame, unchanged
from play.game.screens import Board, Ended, Playing, Screen, current
from play.game.starting import NewGame
from play.notices import Lane, Notice
from play.offers import Act, Offer
from play.player import Player

OPENING_TURNS = 3  # Words about the deal or the rules stay on the board for this many turns.
LONGEST_DEAL = 8  # A heading has room for this many digits.


class Mode(ABC):
    """The defaults suit a practice game. Each mode overrides what differs."""

    is_shared = False  # Everyone in a channel plays on one board.
    is_graded = True  # The deal is shown as easy, medium or hard, and a win is graded against par.
    is_reviewed = True
    has_coach = True
    follows_coach_setting = False
    always_autoplays = False
    help_counts = True  # A hint or the coach marks the game as assisted.
    help_lowers_rank = False  # Each game then asks before its first hint.
    counts_where_opened = False  # Otherwise a game counts in a server once it is won in public there, or shared.
    notes_every_turn = False
    given_name = ""  # A person typed it, and it heads the board in place of the title.
    cost_of_help = Phrase("This game will be marked as assisted, and so will any other that you play of this deal.")
    cost_of_giving_up = Phrase("You can review it afterwards.")
    too_late = notices.STALE  # This answers a move that was meant for an earlier position.

    @classmethod
    async def load(cls, saved: SavedGame, core: Core) -> "Mode | None":
        """Returns the mode of a saved game, or None if the rest of its data has gone."""
        return cls()

    # The heading

    def title(self, rules: Rules) -> str:
        return rules.name

    def subtitle(self, saved: SavedGame) -> str:
        """Tells this game from others with the same title, such as Deal 7."""
        digits = str(saved.game.deal)
        shown = digits if len(digits) <= LONGEST_DEAL else f"{digits[: LONGEST_DEAL - 2]}…"
        return tr("Deal {number}", number=shown)

    def moves_made(self, saved: SavedGame) -> int:
        return saved.game.cost

    def par(self, saved: SavedGame) -> Par | None:
        return saved.par

    @property
    def puzzle_start(self) -> Position | None:
        """Returns the position in which a puzzle began, so that its picture can leave out what was empty then."""
        return None

    # What is allowed

    def may_move(self, saved: SavedGame, player: Player) -> bool:
        return saved.player == player.id

    def may_end(self, saved: SavedGame, player: Player) -> bool:
        """Tells whether a player who may move may also restart or give up."""
        return True

    @property
    def secret_until(self) -> int | None:
        """Returns the time until which the deal's number, its solution and the game's moves are withheld, if any."""
        return None

    @property
    def is_racing(self) -> bool:
        """A race allows no help, and takes typed moves one at a time."""
        return False

    @property
    def takes_entries(self) -> bool:
        """Tells whether the game can still be entered on a server's leaderboards."""
        return False

    @property
    def outcome_of_win(self) -> Outcome:
        return Outcome.WON

    # What is stored. The defaults are empty on purpose.

    async def reveal(self, sql: Sql, saved: SavedGame) -> None:  # noqa: B027
        """Notes that the game's secrets have been given out."""

    async def note_turn(self, sql: Sql, saved: SavedGame, player: Player, *, is_move: bool) -> None:  # noqa: B027
        """Runs in the transaction that saves a turn, if the mode `notes_every_turn`."""

    async def after_turn(self, saved: SavedGame, player: Player) -> None:  # noqa: B027
        """Runs once a turn is saved."""

    async def record(self, sql: Sql, saved: SavedGame) -> None:
        """Counts a win in the servers that the game is entered in."""
        if not saved.assisted:
            await results.add_score(sql, saved)

    # What is said and offered

    async def perform(self, opened: OpenGame, offer: Offer) -> Screen | None:
        """Answers an offer that this mode treats in its own way. None leaves it to `play/game/acts.py`."""
        return None

    async def board(self, opened: OpenGame) -> Board:
        saved, game = opened.saved, opened.game
        if saved.outcome:
            return await self.ending(opened)
        if saved.verdict is Verdict.LOST:
            return Playing(opened, notices.DEAL_LOST, offers=(Offer(Act.NEW),))
        is_stuck = stuck.is_stuck(opened)
        playing = _stuck(opened) if is_stuck is True else await self.in_play(opened)
        if not opened.autoplay and game.rules.finish(game.position):
            playing = replace(playing, offers=(Offer(Act.FINISH), *playing.offers))
        if not saved.verdict:
            checked = _look_again_after(starting.check_deal(opened), opened)
            return replace(playing, later=checked) if game.turns else playing.until(notices.CHECKING_DEAL, checked)
        if isinstance(is_stuck, Slow) and not playing.later:
            return replace(playing, later=_look_again_after(is_stuck, opened))
        return playing

    async def in_play(self, opened: OpenGame) -> Playing:
        """Returns the board of a game that is neither over nor stuck. A first game opens by offering the lesson."""
        saved, game, cards = opened.saved, opened.game, opened.game.position.cards_left
        notice: Notice = notices.UnderWay(cards, game.undos) if game.turns else notices.Ready(cards)
        if game.turns >= OPENING_TURNS:
            return Playing(opened, notice)
        if saved.verdict is Verdict.UNKNOWN and not saved.assisted:
            notice = notices.DEAL_UNKNOWN
        elif saved.first:
            notice = notices.FirstWords(game.rules)
        return Playing(opened, notice, offers=(Offer(Act.LESSON),) if saved.first else ())

    async def lanes(self, opened: OpenGame) -> tuple[Lane, ...]:
        """Returns how far the player and their rivals have got, if the board shows that."""
        return ()

    @abstractmethod
    async def ending(self, opened: OpenGame) -> Ended: ...

    def menu(self, opened: OpenGame) -> list[Offer]:
        """Returns the menu's entries for this game. Every menu also leads to other games."""
        if opened.saved.outcome:
            return []
        acts = [Act.STOP_COACH if opened.is_coached else Act.COACH] if opened.has_help else []
        if opened.may_end:
            acts += [Act.RESTART, Act.GIVE_UP] if opened.game.turns else [Act.GIVE_UP]
        return [Offer(act) for act in acts]

    def another_like(self, saved: SavedGame) -> NewGame:
        """Returns the game that Play again starts."""
        return NewGame(saved.game.rules, saved.asked, saved.private)

    async def players(self, opened: OpenGame) -> list[int]:
        """Returns the players to whom the game is credited."""
        return [opened.saved.player]


def ended(opened: OpenGame, lines: Sequence[Notice], offers: Sequence[Offer]) -> Ended:
    """Returns the usual ending: how the game went, the mode's own lines, and then the small print."""
    saved, game = opened.saved, opened.game
    headline = (
        notices.Won((game.cost, opened.par_to_grade_by)) if saved.won else notices.GaveUp(game.position.cards_left)
    )
    small_print: list[Notice] = [notices.Effort(game.undos, saved.seconds)] if saved.won else []
    if until := opened.mode.secret_until:
        small_print.append(notices.ReviewOpens(until))
    return Ended(opened, headline, (*lines, *small_print), is_celebrated=saved.won, offers=tuple(offers))


def _stuck(opened: OpenGame) -> Playing:
    if opened.game.turns:
        return Playing(opened, notices.STUCK, offers=(Offer(Act.GO_BACK), Offer(Act.GIVE_UP)))
    return Playing(opened, notices.STUCK_AS_DEALT, offers=(Offer(Act.NEW),))


def _look_again_after(has_news: Slow[bool], opened: OpenGame) -> Slow[Board | None]:
    async def look_again() -> Board | None:
        try:
            return await current(await unchanged(opened)) if await has_news.wait() else None
        except Outdated:
            return None

    return Slow(look_again)
