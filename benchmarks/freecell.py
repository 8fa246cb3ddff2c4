"""FreeCell's solver beside fc-solve (Debian's `freecell-solver-bin`), on the same deals. All times are CPU time."""

import re
import resource
import subprocess
from functools import partial
from statistics import fmean, median
from typing import NamedTuple

import typer

from benchmarks.solver import prepare, spread, timed
from engine.results.findings import Solution, Verdict
from engine.rules.base import Rules
from engine.rules.catalogue import FREECELL, MINI_FREECELL
from engine.solver import solve

FIRST_DEAL = 1  # the solver was tuned on deals from 300,001
IMPOSSIBLE = 11982, 146692, 186216, 455889, 495505, 512118, 517776, 781948  # no others of the first million are
# These are from Paul and Helmert, "Optimal Solitaire Game Solutions using A* Search and Deadlock Analysis" (SoCS 2016),
# less the 52 moves home.
PUBLISHED_PARS = dict(enumerate((30, 21, 18, 27, 33, 23, 24, 22, 29, 28), 1))
FAST, SHORT, EXHAUSTIVE = ("-l", "lg"), ("-l", "qsi"), ()  # fc-solve's presets
PROOF_SECONDS = 10

app = typer.Typer(callback=prepare, help=__doc__)


class Run(NamedTuple):
    cost: int | None  # None means that no win was found
    seconds: float


def theirs(deal: int, preset: tuple[str, ...]) -> Run:
    """Run fc-solve, and count the moves of its win that do not go home. Its time includes starting its process."""
    columns = "".join(" ".join(card.code for card in column) + "\n" for column in FREECELL.deal(deal).piles)
    before = _children_seconds()
    answer = subprocess.run(["fc-solve", *preset, "-m", "-snx"], input=columns, capture_output=True, text=True).stdout
    paid = re.findall(r"\b[1-8a-d][1-8a-d](?:v\w+)?\b", answer.partition("This game is solveable")[0])
    return Run(len(paid) if "This game is solveable" in answer else None, _children_seconds() - before)


def _children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def ours(deal: int, seconds: float, *, par: bool = False, rules: Rules = FREECELL) -> tuple[Solution, float]:
    return timed(partial(solve, rules, rules.deal(deal), seconds, par=par))


@app.command()
def verdicts(deals: int = 10_000, first: int = FIRST_DEAL) -> None:
    """Time a first win, and a proof that each impossible deal is lost."""
    numbers = range(first, first + deals)
    our_runs = [Run(win.cost if win.line else None, time) for win, time in (ours(deal, 1) for deal in numbers)]
    for name, runs in (("Ours", our_runs), ("fc-solve", [theirs(deal, FAST) for deal in numbers])):
        costs, times = [run.cost for run in runs if run.cost is not None], [run.seconds for run in runs]
        print(f"{name}: won {len(costs)} of {deals}, in a mean of {fmean(costs):.1f} moves; {spread(times)}")
    for deal in IMPOSSIBLE:
        (solution, time), their = ours(deal, PROOF_SECONDS), theirs(deal, EXHAUSTIVE)
        print(f"Deal {deal}: {solution.verdict} in {1000 * time:.0f} ms; fc-solve {1000 * their.seconds:.0f} ms")


@app.command()
def pars(deals: int = 100, first: int = FIRST_DEAL) -> None:
    """Time the proof of par, and compare short wins with the best win that the proof's time finds."""
    numbers = range(first, first + deals)
    their_runs = [theirs(deal, SHORT) for deal in numbers]
    their_time = median(run.seconds for run in their_runs)
    proofs = [ours(deal, PROOF_SECONDS, par=True) for deal in numbers]
    best = [win.cost for win, _ in proofs]
    print(f"Proven within {PROOF_SECONDS} s: {sum(win.optimal for win, _ in proofs)} of {deals}", end="; ")
    print(f"{spread([time for _, time in proofs])}; mean par {fmean(best):.2f}")
    print(f"fc-solve, in a median of {their_time:.3f} s: {fmean(run.cost for run in their_runs if run.cost):.2f} moves")
    for seconds in (their_time, 1):
        costs = [ours(deal, seconds, par=True)[0].cost for deal in numbers]
        print(f"Ours, in {seconds:.3f} s: {fmean(costs):.2f} moves, which is {fmean(costs) - fmean(best):.2f} over")
    for deal, (win, time) in zip(numbers, proofs, strict=True):
        if deal in PUBLISHED_PARS:
            found = f"{win.cost}, {'proven' if win.optimal else 'not proven'} in {time:.1f} s"
            print(f"Deal {deal}: {found}; published {PUBLISHED_PARS[deal]}")
    print(f"Peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MiB")


@app.command()
def minis(deals: int = 1000, first: int = FIRST_DEAL) -> None:
    """Time the proof of par, or of a loss, in Mini FreeCell."""
    runs = [ours(deal, PROOF_SECONDS, par=True, rules=MINI_FREECELL) for deal in range(first, first + deals)]
    proven, lost = sum(win.optimal for win, _ in runs), sum(win.verdict is Verdict.LOST for win, _ in runs)
    print(f"Of {deals} deals, {proven} have a proven par and {lost} are lost; {spread([time for _, time in runs])}")


if __name__ == "__main__":
    app()
