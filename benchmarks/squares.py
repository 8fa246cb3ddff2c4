"""Measures the CPU time of a finished daily's squares, and counts how many are left unproven."""

import argparse
import time
from collections.abc import Iterator, Sequence
from itertools import count, islice
from random import Random
from statistics import median
from unittest.mock import patch

from engine.results.findings import Verdict
from engine.results.grading import daily_pars
from engine.results.squares import Square
from engine.rules.base import Rules
from engine.rules.catalogue import DAILY_GAMES, find_game
from engine.rules.game import Game
from engine.rules.moves import Line
from engine.rules.plans import next_decision
from engine.solver.marking import mark
from engine.solver.solving import solve, warm_up
from play.game.squares import seconds_for

WHIMS = 0.05, 0.15, 0.3  # the share of taps made at random, by each player in turn


def wins(rules: Rules, first: int, whims: Sequence[float]) -> Iterator[tuple[Game, Line]]:
    """Finds wins over par on deals that could be dailies, each with its deal's par line."""
    pars = range(daily_pars(rules, 0).start, daily_pars(rules, 6).stop)
    for deal in count(first):
        best = solve(rules, rules.deal(deal), 0.5, par=True)
        if best.optimal and best.cost in pars:
            game = stray(Game.start(rules, deal), best.line, whims[deal % len(whims)], Random(deal))
            if game.cost > best.cost:  # a win at par needs no search
                yield game, best.line


def stray(game: Game, win: Line, whim: float, rng: Random) -> Game:
    """Follows a winning line, but makes some taps at random, and then finds a new winning line."""
    rules, win = game.rules, win[len(game.moves) :]
    while game.position.cards_left:
        if rng.random() < whim:
            tried = game.play(rng.choice(rules.decisions(game.position)))
            if (onward := solve(rules, tried.position, 0.03, par=True)).verdict is Verdict.WINNABLE:
                game, win = tried, onward.line
                continue
        game = game.play(next_decision(rules, game.position, win))
        win = win[len(game.steps[-1]) :]
    return game


def report(rules: Rules, first: int, games: int, whims: Sequence[float]) -> None:
    times, squares, scores = [], list[Square](), []
    for game, par_line in islice(wins(rules, first, whims), games):
        began = time.process_time()
        squares += mark(game, par_line, seconds_for(rules)).squares
        times.append(time.process_time() - began)
        scores.append(game.cost)
    print(
        f"{rules.id}: {games} wins over par, scoring {min(scores)} to {max(scores)}; median {median(times):.2f} s,"
        f" slowest {max(times):.2f} s; {squares.count(Square.UNPROVEN)} of {len(squares)} squares unproven",
        flush=True,
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--first", type=int, default=7_000_001, help="deal")
    parser.add_argument("--game", type=find_game, help="by default, each daily game")
    parser.add_argument("--whims", type=float, nargs="+", default=WHIMS, help="shares of taps made at random")
    options = parser.parse_args()
    warm_up()
    with patch("engine.solver.timer.monotonic", time.process_time):
        for daily in [options.game] if options.game else DAILY_GAMES:
            report(daily, options.first, options.games, options.whims)
