"""Looking back at a finished game or a closed daily: the review, retries, and the lines that can be watched."""

from dataclasses import dataclass
from datetime import date
from math import inf
from typing import NamedTuple

from data import deals, games
from data.games import SavedGame
from engine.errors import Refusal
from engine.results.findings import Rating, Slip, Verdict
from engine.rules.base import Rules
from engine.rules.cards import Card
from engine.rules.game import Game
from engine.rules.moves import Line
from engine.rules.position import Position
from language import tr
from play.answers import Slow
from play.daily import dailies
from play.game import starting
from play.game.advice import note_help
from play.game.modes import InPuzzle
from play.game.open_game import GONE, OpenGame
from play.notices import Notice, Say
from play.offers import Act, Offer
from play.player import Player
from play.puzzle import choosing
from play.solver import jobs

REVIEW_SECONDS = 3


class Finding(NamedTuple):
    """A turn that could have been better, and the position to show with it."""

    notice: Notice
    position: Position
    cost: int
    marked: Line
    named: tuple[Card, ...]  # by its reason
    retry: Offer
    is_costliest: bool


@dataclass(frozen=True)
class Review:
    summary: Notice
    findings: list[Finding]  # in order of play
    par_line: Line


async def review(opened: OpenGame) -> Slow[Review]:
    player, game, rating = opened.player, opened.game, await _open_up(opened)
    await note_help(player, game.rules, game.deal)

    async def go_over() -> Review:
        par_line, hinted = rating.solution.line if rating else (), await games.plans(player.db.read, opened.saved.id)
        slips = await player.core.solver.ask(player.id, jobs.Review(game, par_line, hinted, seconds=REVIEW_SECONDS))
        worst = max(slips, key=lambda slip: inf if slip.extra_cost is None else slip.extra_cost, default=None)
        if worst:
            await choosing.keep_mistake(opened, worst)
        findings = [_finding(game, slip, is_costliest=slip is worst) for slip in slips]
        return Review(_summary(opened.saved, rating, slips), findings, par_line)

    return Slow(go_over)


def _summary(saved: SavedGame, rating: Rating | None, slips: list[Slip]) -> Notice:
    cost = saved.game.cost
    if saved.verdict is Verdict.LOST:
        return Say.REVIEW_DEAL_LOST()
    if not saved.won:
        is_explained = any(slip.extra_cost is None for slip in slips)
        return Say.REVIEW_GAVE_UP(cost=cost) if is_explained else Say.REVIEW_BLAMELESS(cost=cost)
    if rating and rating.solution.optimal and cost == rating.par:
        return Say.REVIEW_PROVEN_BEST(score=(cost, saved.par))
    return Say.REVIEW_SCORE(score=(cost, saved.par)) if slips else Say.REVIEW_NO_SLIP(score=(cost, saved.par))


def _finding(game: Game, slip: Slip, *, is_costliest: bool) -> Finding:
    before = game.rewind(slip.turns)
    is_named = not (slip.twin or (slip.came_next and slip.needless))  # only a move that the words name is marked
    return Finding(
        Say.SLIP_BECAUSE(slip=(game, slip), reason=slip.reason) if slip.reason else Say.SLIP(slip=(game, slip)),
        before.position.after(slip.lead_in),
        before.cost,
        slip.instead if is_named else (),
        slip.reason.cards if slip.reason else (),
        Offer(Act.RETRY, slip.turns),
        is_costliest,
    )


async def retry(opened: OpenGame, turns: int) -> OpenGame:
    """A new, assisted game from after that many turns."""
    await _open_up(opened)
    earlier = opened.game.rewind(turns)
    await note_help(opened.player, earlier.rules, earlier.deal)
    return await starting.begin(opened.player, earlier, private=opened.is_private)


async def own_game(opened: OpenGame) -> SavedGame:
    await _open_up(opened)
    return opened.saved


async def par_line(opened: OpenGame) -> Rating:
    rating = await _open_up(opened)
    if not rating or rating.par is None:
        raise Refusal(tr("I know of no way to win this deal."))
    await note_help(opened.player, opened.game.rules, rating.deal)
    return rating


async def past_par_line(player: Player, rules: Rules, day: date) -> Rating:
    rating = (await dailies.past_daily(player, rules, day)).rating
    await note_help(player, rules, rating.deal)
    return rating


async def past_best(player: Player, rules: Rules, day: date) -> tuple[SavedGame, str]:
    """The best game of that day's deal in the player's server, and its player's name."""
    if not (best := (await dailies.past_daily(player, rules, day)).best):
        raise Refusal(tr("Nobody in this server has won that deal without help."))
    if not (saved := await games.load(player.db.read, best.game_id)):
        raise Refusal(GONE)
    if best.player != player.id:
        await note_help(player, rules, saved.game.deal)
    return saved, best.name


async def _open_up(opened: OpenGame) -> Rating | None:
    """The deal's rating. Everything about a game asks for it first, because it is refused while that is secret."""
    saved, database = opened.saved, opened.player.db
    if not saved.outcome:
        raise Refusal(tr("Finish this game first."))
    if isinstance(opened.mode, InPuzzle):
        raise Refusal(tr("A puzzle has no review or replay."))
    if opened.mode.secret_until:
        raise Refusal(tr("Reviews and replays of this game open once its deal has closed."))
    if not saved.revealed:
        await opened.mode.reveal(database.write, saved)
    return await deals.rating(database.read, saved.game.rules.id, saved.game.deal)
