"""Measures how often a review says why a game was lost or a move was wasted, for several ways of playing badly."""

import argparse
import time
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import count, islice
from random import Random
from unittest.mock import patch

from engine.results.findings import SHOWN_SLIPS, Verdict
from engine.rules.base import Rules
from engine.rules.catalogue import GAMES
from engine.rules.game import Game
from engine.rules.moves import Line, cost_of
from engine.rules.plans import next_decision
from engine.rules.stuck import is_stuck
from engine.solver.analysis import review
from engine.solver.solving import solve, warm_up

REVIEW_SECONDS, MOST_TAPS = 3, 80
STRAYINGS = 2  # a wasteful player leaves a winning line this many times

# Each way of playing sorts the taps that are on offer, and plays the one with the lowest key. Ties fall at random.
Style = Callable[[Game, Line], float]
STYLES: dict[str, Style] = {
    "random": lambda game, tap: 0,
    "first": lambda game, tap: game.rules.decisions(game.position).index(tap),
    "cheapest": lambda game, tap: cost_of(tap),
    "deepest": lambda game, tap: -cost_of(tap),
    "likeliest": lambda game, tap: 99 if (rarity := game.rules.rarity(game.position, tap)) is None else rarity,
}


def lost_games(rules: Rules, first: int) -> Iterator[tuple[str, Game, Line]]:
    """Plays winnable deals badly, and yields each game that is proven lost, with its style and a win from the deal.

    Every other round of styles begins by following a part of that win, so that games are lost late as well as early.
    """
    for deal in count(first):
        win = solve(rules, rules.deal(deal), 0.3).line
        rng, game, name = Random(deal), Game.start(rules, deal), list(STYLES)[deal % len(STYLES)]
        good_moves = rng.uniform(0, 0.7) * len(win) if deal // len(STYLES) % 2 else 0
        game = follow(game, win[len(game.moves) :], good_moves - len(game.moves))
        if win and solve(rules, (game := play_badly(game, STYLES[name], rng)).position, 1).verdict is Verdict.LOST:
            yield name, game, win


def wasteful_games(rules: Rules, first: int) -> Iterator[tuple[str, Game, Line]]:
    """Yields won games that follow the solver's first win, except for a few taps in some style of bad play."""
    for deal in count(first):
        rng, game, name = Random(deal), Game.start(rules, deal), list(STYLES)[deal % len(STYLES)]
        win = line = solve(rules, game.position, 0.3).line
        for _ in range(STRAYINGS):
            game = play_badly(follow(game, line, rng.uniform(0, 0.7) * len(line)), STYLES[name], rng, taps=1)
            line = solve(rules, game.position, 0.3).line
        if not (game := follow(game, line, len(line))).position.cards_left:
            yield name, game, win


def follow(game: Game, line: Line, moves: float) -> Game:
    """Plays the taps of a winning line, until at least that many of its moves are made."""
    start = len(game.moves)
    while (made := len(game.moves) - start) < moves and game.position.cards_left:
        game = game.play(next_decision(game.rules, game.position, line[made:]))
    return game


def play_badly(game: Game, style: Style, rng: Random, taps: int = MOST_TAPS) -> Game:
    """Plays until the game is won or stuck, and never goes back to a position that it has had."""
    seen = {game.position}
    for _ in range(taps):
        fresh = [tap for tap in game.rules.decisions(game.position) if game.position.after(tap) not in seen]
        if not fresh or is_stuck(game.rules, game.position):
            break
        game = game.play(min(fresh, key=lambda tap: (style(game, tap), rng.random())))
        seen.add(game.position)
    return game


def report(rules: Rules, first: int, games: int, *, won: bool) -> None:
    """A lost game counts once, even if its review finds nothing. In a won game, each finding that is shown counts."""
    cases, explained, faults = Counter[str](), Counter[str](), Counter[str]()
    for style, game, win in islice((wasteful_games if won else lost_games)(rules, first), games):
        slips = review(game, REVIEW_SECONDS, par_line=win)[:SHOWN_SLIPS]
        reasons = [slip.reason for slip in slips if slip.reason]
        cases[style] += len(slips) if won else 1
        explained[style] += len(reasons)
        faults.update(reason.fault.name.lower() for reason in reasons)
    by_style = ", ".join(f"{style} {explained[style]}/{cases[style]}" for style in STYLES)
    kind = "wasteful moves" if won else "lost games"
    print(f"{rules.id}: a reason for {explained.total()} of {cases.total()} {kind} ({by_style})")
    print("  " + ", ".join(f"{fault} {times}" for fault, times in faults.most_common()), flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="*", default=list(GAMES))
    parser.add_argument("--games", type=int, default=60)
    parser.add_argument("--first", type=int, default=9_000_001, help="deal")
    parser.add_argument("--won", action="store_true", help="review games that were won over par, and not lost ones")
    options = parser.parse_args()
    warm_up()
    with patch("engine.solver.timer.monotonic", time.process_time):
        for game_id in options.game:
            report(GAMES[game_id], options.first, options.games, won=options.won)
