"""Looking back at a finished game or a closed daily: the review, retries, and the lines that can be watched."""

from dataclasses import dataclass
from datetime import date
from math import inf
from typing import NamedTuple

from data import deals, games
from data.games import SavedGame
from engine.cards import Card
from engine.errors import Refusal
from engine.findings import Rating, Slip, Verdict
from engine.game import Game
from engine.moves import Line
from engine.position import Position
from engine.rules import Rules
from language import tr
from play.answers import Slow
from play.daily import dailies
from play.game import starting
from play.game.advice import note_help
from play.game.modes import InPuzzle
from play.game.sitting import GONE, Sitting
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


async def review(sitting: Sitting) -> Slow[Review]:
    player, game, rating = sitting.player, sitting.game, await _open_up(sitting)
    await note_help(player, game.rules, game.deal)

    async def go_over() -> Review:
        par_line, hinted = rating.solution.line if rating else (), await games.plans(player.db.read, sitting.saved.id)
        slips = await player.core.solver.ask(player.id, jobs.Review(game, par_line, hinted, seconds=REVIEW_SECONDS))
        worst = max(slips, key=lambda slip: inf if slip.extra_cost is None else slip.extra_cost, default=None)
        if worst:
            await choosing.keep_mistake(sitting, worst)
        findings = [_finding(game, slip, is_costliest=slip is worst) for slip in slips]
        return Review(_summary(sitting.saved, rating, slips), findings, par_line)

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


async def retry(sitting: Sitting, turns: int) -> Sitting:
    """A new, assisted game from after that many turns."""
    await _open_up(sitting)
    earlier = sitting.game.rewind(turns)
    await note_help(sitting.player, earlier.rules, earlier.deal)
    return await starting.begin(sitting.player, earlier, private=sitting.is_private)


async def own_game(sitting: Sitting) -> SavedGame:
    await _open_up(sitting)
    return sitting.saved


async def par_line(sitting: Sitting) -> Rating:
    rating = await _open_up(sitting)
    if not rating or rating.par is None:
        raise Refusal(tr("I know of no way to win this deal."))
    await note_help(sitting.player, sitting.game.rules, rating.deal)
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


async def _open_up(sitting: Sitting) -> Rating | None:
    """The deal's rating. Everything about a game asks for it first, because it is refused while that is secret."""
    saved, database = sitting.saved, sitting.player.db
    if not saved.outcome:
        raise Refusal(tr("Finish this game first."))
    if isinstance(sitting.mode, InPuzzle):
        raise Refusal(tr("A puzzle has no review or replay."))
    if sitting.mode.secret_until:
        raise Refusal(tr("Reviews and replays of this game open once its deal has closed."))
    if not saved.revealed:
        await sitting.mode.reveal(database.write, saved)
    return await deals.rating(database.read, saved.game.rules.id, saved.game.deal)
