"""Does par predict how a player fares? `survey` helps to choose the bands, and `judge` tests them on other deals."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import count, islice
from random import Random
from statistics import fmean, stdev
from time import process_time

import typer

from benchmarks.player import play
from benchmarks.solver import prepare
from engine.results.findings import Difficulty, Rating
from engine.results.grading import daily_pars, needs_proof, pars_for
from engine.rules.base import Rules
from engine.rules.catalogue import DAILY_GAMES, find_game
from engine.solver.rating import rate_if_within

SURVEY_DEALS, FRESH_DEALS = 600_001, 700_001
PAR_SECONDS = 1
TRIES = 4
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")

app = typer.Typer(callback=prepare, help=__doc__)


def deals_within(rules: Rules, deals: Iterator[int], pars: range, *, proven: bool) -> Iterator[Rating]:
    return filter(None, (rate_if_within(rules, deal, pars, PAR_SECONDS, proven=proven) for deal in deals))


def share_won(rules: Rules, deal: int) -> float:
    return fmean(play(rules, deal, Random(f"{deal} {attempt}")).won for attempt in range(TRIES))


@app.command()
def survey(game: str, highest_par: int, deals: int = 500) -> None:
    """Show how often the simulated player wins at each proven par."""
    rules, shares = find_game(game), defaultdict(list)
    for rating in islice(deals_within(rules, count(SURVEY_DEALS), range(highest_par + 1), proven=True), deals):
        shares[rating.solution.cost].append(share_won(rules, rating.deal))
    for par in sorted(shares):
        print(f"par {par}: {len(shares[par])} deals, won {fmean(shares[par]):.0%}")


@app.command()
def judge(game: str, deals: int = 100, first: int = FRESH_DEALS) -> None:
    """For each difficulty and weekday, show how often the simulated player wins, and the time to find a deal."""
    rules, fresh = find_game(game), count(first)
    bands = {str(grade): (pars_for(rules, grade), needs_proof(rules, grade)) for grade in Difficulty}
    if rules in DAILY_GAMES:
        bands |= {name: (daily_pars(rules, weekday), True) for weekday, name in enumerate(WEEKDAYS)}
    for name, (pars, proven) in bands.items():
        found, shares, times = deals_within(rules, fresh, pars, proven=proven), [], []
        for _ in range(deals):
            started, rating = process_time(), next(found)
            times.append(process_time() - started)
            shares.append(share_won(rules, rating.deal))
        print(f"{rules.name}, {name}: won {fmean(shares):.1%} ± {1.96 * stdev(shares) / deals**0.5:.1%}", end="; ")
        print(f"found in {fmean(times):.2f} s, at most {max(times):.2f}", flush=True)


if __name__ == "__main__":
    app()
