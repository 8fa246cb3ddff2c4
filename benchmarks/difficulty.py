"""Does a deal's hardness predict how a player fares? `calibrate` remakes the scale; `judge` tests it."""

import json
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path
from random import Random
from statistics import fmean, stdev
from time import process_time

import numpy as np
import typer

from benchmarks.player import Result, play
from engine.catalogue import GAMES, find_game
from engine.findings import Difficulty, Verdict
from engine.rules import Rules
from engine.solver import rating, solve

CALIBRATION_DEALS, FRESH_DEALS = 600_001, 700_001
QUANTILES = 43  # the 42 gaps divide into thirds and into sevenths
TRIES = 4

app = typer.Typer()


def winnable_deals(rules: Rules, first: int) -> Iterator[int]:
    deals = count(first)
    return (
        deal for deal in deals if solve(rules, rules.deal(deal), rating.SCREENING_SECONDS).verdict is Verdict.WINNABLE
    )


@app.command()
def calibrate(deals: int = 500) -> None:
    """Rewrite efforts.json. Do so after any change to the search or its scores, then remake the starter list."""
    lines = []
    for rules in GAMES.values():
        efforts = [rating.effort(rules, deal) for deal in islice(winnable_deals(rules, CALIBRATION_DEALS), deals)]
        quantiles = np.quantile(efforts, np.linspace(0, 1, QUANTILES)).round(4).tolist()
        lines.append(f'  "{rules.id}": {json.dumps(quantiles)}')
    Path(rating.__file__).with_name("efforts.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


@app.command()
def judge(game: str, deals: int = 700) -> None:
    """Let the simulated player loose on fresh deals."""
    rules, played, grading = find_game(game), [], 0.0
    for deal in islice(winnable_deals(rules, FRESH_DEALS), deals):
        started = process_time()
        hardness = rating.hardness(rules, deal)
        grading += process_time() - started
        played.append((hardness, [play(rules, deal, Random(f"{deal} {attempt}")) for attempt in range(TRIES)]))
    print(f"{rules.name}: grading took {grading / deals * 1000:.0f} ms a deal")
    for names in (list(Difficulty), [f"seventh {number}" for number in range(1, 8)]):
        for band, name in enumerate(names):
            print(f"  {name}: {_summary([tries for hardness, tries in played if int(hardness * len(names)) == band])}")


def _summary(deals: list[list[Result]]) -> str:
    if len(deals) < 2:
        return "too few deals"
    rates = [fmean(result.won for result in tries) for tries in deals]
    costs = [result.cost for tries in deals for result in tries if result.won]
    text = f"{len(deals)} deals, won {fmean(rates):.1%} ± {1.96 * stdev(rates) / len(rates) ** 0.5:.1%}"
    return f"{text}, at a mean cost of {fmean(costs):.1f}" if costs else text


if __name__ == "__main__":
    app()
