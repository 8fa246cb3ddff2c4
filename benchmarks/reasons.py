"""Measures how often a review says why a game was lost, for several ways of playing badly."""

import argparse
import time
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import count, islice
from random import Random
from unittest.mock import patch

from engine.results.findings import Verdict
from engine.rules.base import Rules
from engine.rules.catalogue import GAMES
from engine.rules.game import Game
from engine.rules.moves import Line, cost_of
from engine.rules.plans import next_decision
from engine.rules.stuck import is_stuck
from engine.solver.analysis import review
from engine.solver.solving import solve, warm_up

REVIEW_SECONDS, MOST_TAPS = 3, 80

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
        while len(game.moves) < good_moves and game.position.cards_left:
            game = game.play(next_decision(rules, game.position, win[len(game.moves) :]))
        if win and solve(rules, (game := play_badly(game, STYLES[name], rng)).position, 1).verdict is Verdict.LOST:
            yield name, game, win


def play_badly(game: Game, style: Style, rng: Random) -> Game:
    """Plays until the game is won or stuck, and never goes back to a position that it has had."""
    seen = {game.position}
    for _ in range(MOST_TAPS):
        taps = [tap for tap in game.rules.decisions(game.position) if game.position.after(tap) not in seen]
        if not taps or is_stuck(game.rules, game.position):
            break
        game = game.play(min(taps, key=lambda tap: (style(game, tap), rng.random())))
        seen.add(game.position)
    return game


def report(rules: Rules, first: int, games: int) -> None:
    lost, explained, faults = Counter[str](), Counter[str](), Counter[str]()
    for style, game, win in islice(lost_games(rules, first), games):
        reasons = [slip.reason for slip in review(game, REVIEW_SECONDS, par_line=win) if slip.reason]
        lost[style] += 1
        explained[style] += bool(reasons)
        faults.update(reason.fault.name.lower() for reason in reasons)
    by_style = ", ".join(f"{style} {explained[style]}/{lost[style]}" for style in STYLES)
    print(f"{rules.id}: a reason in {explained.total()} of {games} lost games ({by_style})")
    print("  " + ", ".join(f"{fault} {times}" for fault, times in faults.most_common()), flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="*", default=list(GAMES))
    parser.add_argument("--games", type=int, default=60)
    parser.add_argument("--first", type=int, default=9_000_001, help="deal")
    options = parser.parse_args()
    warm_up()
    with patch("engine.solver.timer.monotonic", time.process_time):
        for game_id in options.game:
            report(GAMES[game_id], options.first, options.games)
