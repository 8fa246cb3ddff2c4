"""Looking back at a finished game or a closed daily: the review, retries, and the lines that can be watched."""

from dataclasses import dataclass
from datetime import date
from math import inf

from data import deals, games
from data.games import SavedGame
from engine.errors import Refusal
from engine.findings import Rating, Slip
from engine.rules import Rules
from play.answers import NotYet, Slow
from play.daily import dailies
from play.game import starting
from play.game.assistance import note_help
from play.game.sitting import GONE, Sitting
from play.player import Player
from play.solver import jobs

REVIEW_SECONDS = 3


@dataclass(frozen=True)
class Review:
    rating: Rating | None
    slips: list[Slip]  # in order of play

    @property
    def costliest(self) -> Slip:
        return max(self.slips, key=lambda slip: inf if slip.extra_cost is None else slip.extra_cost)


async def review(sitting: Sitting) -> Slow[Review]:
    player, game, rating = sitting.player, sitting.game, await _open_up(sitting)
    await note_help(player, game.rules, game.deal)

    async def go_over() -> Review:
        hinted = await games.plans(player.db.read, sitting.saved.id)
        job = jobs.Review(game, rating.solution.line if rating else (), hinted, seconds=REVIEW_SECONDS)
        return Review(rating, await player.core.solver.ask(player.id, job))

    return Slow(go_over)


async def retry(sitting: Sitting, turns: int) -> Sitting:
    """A new, assisted game from after that many turns."""
    await _open_up(sitting)
    earlier = sitting.game.rewind(turns)
    await note_help(sitting.player, earlier.rules, earlier.deal)
    return await starting.begin(sitting.player, earlier, private=sitting.saved.private)


async def own_game(sitting: Sitting) -> SavedGame:
    await _open_up(sitting)
    return sitting.saved


async def par_line(sitting: Sitting) -> Rating:
    rating = await _open_up(sitting)
    if not rating or rating.par is None:
        raise Refusal("I know of no way to win this deal.")
    await note_help(sitting.player, sitting.game.rules, rating.deal)
    return rating


async def past_par_line(player: Player, rules: Rules, day: date) -> Rating:
    rating = (await dailies.past_daily(player, rules, day)).rating
    await note_help(player, rules, rating.deal)
    return rating


async def past_best(player: Player, rules: Rules, day: date) -> tuple[SavedGame, str]:
    """The best game of that day's deal in the player's server, and its player's name."""
    if not (best := (await dailies.past_daily(player, rules, day)).best):
        raise Refusal("Nobody in this server has won that deal without help.")
    if not (saved := await games.load(player.db.read, best.game_id)):
        raise Refusal(GONE)
    if best.player != player.id:
        await note_help(player, rules, saved.game.deal)
    return saved, best.name


async def _open_up(sitting: Sitting) -> Rating | None:
    """The deal's rating. Everything about a game asks for it first, because it is refused while that is secret."""
    saved, database = sitting.saved, sitting.player.db
    if not saved.outcome:
        raise Refusal("Finish this game first.")
    if until := sitting.mode.secret_until:
        raise NotYet("Reviews and replays of this game open {when}.", until)
    if not saved.revealed:
        await sitting.mode.reveal(database.write, saved)
    return await deals.rating(database.read, saved.game.rules.id, saved.game.deal)
