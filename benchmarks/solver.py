"""How fast and how well the solver does. Times are CPU time, and include writing out and checking the line."""

import gzip
import json
import os
import resource
import subprocess
import sys
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from statistics import fmean, median, quantiles
from tempfile import TemporaryDirectory
from time import process_time
from typing import TypeVar

import typer

from benchmarks.player import play
from engine.results.findings import Verdict
from engine.rules.base import Rules
from engine.rules.catalogue import GAMES, find_game
from engine.rules.game import Game
from engine.rules.plans import next_decision
from engine.rules.stuck import at_a_glance, is_stuck
from engine.solver import solve, timer, warm_up
from engine.solver.analysis import advise, review

FIRST_DEAL = 100_001  # the solver was tuned on deals from 300,001 and from 500,001
REFERENCE = Path(__file__).parent.parent / "tests" / "reference" / "solved.jsonl.gz"

Answer = TypeVar("Answer")
app = typer.Typer(help=__doc__)


@app.callback()
def prepare() -> None:
    vars(timer)["monotonic"] = process_time  # limits count CPU time too, so that a busy machine changes less
    warm_up()


def timed(work: Callable[[], Answer]) -> tuple[Answer, float]:
    started = process_time()
    return work(), process_time() - started


def spread(times: list[float]) -> str:
    figures = median(times), fmean(times), quantiles(times, n=20, method="inclusive")[-1], max(times)
    return "median {:.0f}, mean {:.0f}, 95th percentile {:.0f}, most {:.0f} ms".format(*(1000 * t for t in figures))


def wilson(hits: int, total: int) -> tuple[float, float]:
    """Return Wilson's 95% interval for a share."""
    z = 1.96
    centre, reach = hits + z**2 / 2, z * (hits * (total - hits) / total + z**2 / 4) ** 0.5
    return (centre - reach) / (total + z**2), (centre + reach) / (total + z**2)


@app.command()
def verdicts(game: str, deals: int = 1000, first: int = FIRST_DEAL, seconds: float = 1) -> None:
    """Show how long a deal's verdict takes, and what share of deals can be won."""
    rules = find_game(game)
    openings = map(rules.deal, range(first, first + deals))
    runs = [timed(partial(solve, rules, opening, seconds)) for opening in openings]
    tally = Counter(solution.verdict for solution, _ in runs)
    quick = fmean(solution.verdict is not Verdict.UNKNOWN and time <= 1 for solution, time in runs)
    # Undecided deals count as lost for the lower end and as winnable for the upper.
    low, high = wilson(tally[Verdict.WINNABLE], deals)[0], wilson(deals - tally[Verdict.LOST], deals)[1]
    print(f"{rules.name}, {deals} deals: " + ", ".join(f"{tally[verdict]} {verdict}" for verdict in Verdict))
    print(f"  winnable {low:.2%} to {high:.2%}; decided within 1 s {quick:.2%}; {spread([time for _, time in runs])}")
    print(f"  median cost {median(solution.cost for solution, _ in runs if solution.line)}")


@app.command()
def par(game: str, deals: int = 300, first: int = FIRST_DEAL, seconds: float = 1) -> None:
    """Show the mean par and the share proven, and count the proofs that contradict the reference records."""
    rules = find_game(game)
    ours = {deal: solve(rules, rules.deal(deal), seconds, par=True) for deal in range(first, first + deals)}
    wins = [our for our in ours.values() if our.line]
    records = map(json.loads, gzip.decompress(REFERENCE.read_bytes()).splitlines())
    theirs = {int(record["deal"]): record for record in records if record["game"] == rules.id and "cost" in record}
    pairs = [(ours[deal], theirs[deal]) for deal in ours.keys() & theirs.keys()]
    disputes = sum(
        our.verdict is Verdict.LOST
        or (our.optimal and their["cost"] < our.cost)
        or (their["optimal"] and bool(our.line) and our.cost < their["cost"])
        for our, their in pairs
    )
    print(
        f"{rules.name}: won {len(wins)} of {deals}; mean par {fmean(our.cost for our in wins):.2f}"
        f"; proven {fmean(our.optimal for our in wins):.1%}; in dispute with the records {disputes} of {len(pairs)}"
    )


def messy_game(rules: Rules, deal: int) -> Game:
    """Play a game that follows a winning line for a while, if there is one, and then takes a few taps at random."""
    rng, game = Random(deal), Game.start(rules, deal)
    line = solve(rules, game.position, 1).line
    for _ in range(rng.randrange(20) if line else 0):
        if line:
            game = game.play(next_decision(rules, game.position, line))
            line = line[len(game.steps[-1]) :]
    for _ in range(rng.randint(1, 10)):
        if decisions := rules.decisions(game.position):
            game = game.play(rng.choice(decisions))
    return game


@app.command()
def midgame(game: str, deals: int = 200, first: int = FIRST_DEAL, seconds: float = 3) -> None:
    """Time the coach and hints on positions in the middle of imperfect games."""
    games = [messy_game(find_game(game), deal) for deal in range(first, first + deals)]
    runs = [(*timed(partial(advise, game, seconds, explain=False)), game) for game in games]
    for verdict in Verdict:
        found = [(time, game) for advice, time, game in runs if advice.solution.verdict is verdict]
        print(f"{len(found)} {verdict}")
        if len(found) > 1 and verdict is not Verdict.UNKNOWN:
            hints = [timed(partial(advise, game, seconds)) for _, game in found]
            slips = [advice.slip for advice, _ in hints if advice.slip]
            print(f"  coach {spread([time for time, _ in found])}\n  hint {spread([time for _, time in hints])}")
            print(f"  optimal lines {sum(advice.solution.optimal for advice, _ in hints)},", end=" ")
            print(f"losing turns named {len(slips)}, proven {sum(slip.proven for slip in slips)}")


@app.command()
def reviews(game: str, deals: int = 40, first: int = FIRST_DEAL, seconds: float = 3) -> None:
    """Review imperfect games that were finished by hints. The review does not know them, and should blame none."""
    rules, times, tally = find_game(game), [], Counter[str]()
    for played in (messy_game(rules, deal) for deal in range(first, first + deals)):
        hint, own_turns = advise(played, seconds).solution, played.turns
        if line := hint.line:
            while line:
                played = played.play(next_decision(rules, played.position, line))
                line = line[len(played.steps[-1]) :]
            slips, time = timed(partial(review, played, seconds))
            times.append(time)
            kind = "proven hints" if hint.optimal else "other hints"
            tally[f"games with {kind}"] += 1
            tally[f"{kind} blamed"] += sum(slip.turns >= own_turns for slip in slips)
            tally["own turns blamed"] += sum(slip.turns < own_turns for slip in slips)
    print(f"{dict(sorted(tally.items()))}\nreview {spread(times)}")


@app.command()
def stuck(deals: int = 200) -> None:
    """Show how many of the simulated player's lost games are called stuck, and how long the check takes."""
    for rules in GAMES.values():
        games = [play(rules, deal, Random(deal)) for deal in range(FIRST_DEAL, FIRST_DEAL + deals)]
        lost = [game.positions for game in games if not game.won]
        stuck_at = [next((at for at, here in enumerate(game) if is_stuck(rules, here)), None) for game in lost]
        print(f"{rules.name}: {len(lost)} lost, {len(lost) - stuck_at.count(None)} called stuck")
        until_told = [game[: None if at is None else at + 1] for game, at in zip(lost, stuck_at, strict=True)]
        for name, played in (("won", [game.positions for game in games if game.won]), ("lost", until_told)):
            if glances := [timed(partial(at_a_glance, rules, here)) for game in played for here in game]:
                times = [1000 * seconds for _, seconds in glances]
                undecided = fmean(answer is None for answer, _ in glances)
                print(f"  a glance in {name} games: mean {fmean(times):.3f} ms, most {max(times):.2f}", end="; ")
                print(f"undecided {undecided:.1%}")


@app.command()
def start(seconds: float = 20) -> None:
    """Time a first start and a later one, and show the peak memory over a long search of each family."""
    program = (
        "import time; from engine.solver import solve, warm_up; from engine.rules.catalogue import GAMES; warm_up();"
        "print(f'{time.process_time():.1f} s to start', flush=True);"
        "[solve(rules, rules.deal(deal), SECONDS, par=True) for rules in GAMES.values() for deal in (500039, 500221)]"
    )
    with TemporaryDirectory() as cache:
        for limit in (seconds, 0):
            command = [sys.executable, "-c", program.replace("SECONDS", str(limit))]
            subprocess.run(command, env=os.environ | {"NUMBA_CACHE_DIR": cache}, check=True)
    print(f"Peak memory {resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024:.0f} MiB")


if __name__ == "__main__":
    app()
