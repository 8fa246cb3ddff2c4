from itertools import pairwise
from math import inf
from random import Random

import pytest

from benchmarks.squares import stray
from engine.results.findings import Verdict
from engine.results.squares import Square
from engine.rules.catalogue import MINI_BUFFALO_BILL, MINI_WILDFLOWER
from engine.rules.game import Game
from engine.solver import solve
from engine.solver.marking import mark
from tests.games import sloppy_game


def by_solving_every_position(game):
    position, spent, scores = game.rules.deal(game.deal), 0, []

    def note():
        best = solve(game.rules, position, 60, par=True)
        assert best.optimal or best.verdict is Verdict.LOST
        scores.append(spent + best.cost if best.optimal else inf)

    note()
    for move in game.moves:
        position = position.after([move])
        if not move.goes_home:
            spent += 1
            note()
    return tuple(
        Square.COSTLY if after > before else Square.BEST if after < inf else Square.UNPROVEN
        for before, after in pairwise(scores)
    )


@pytest.mark.parametrize("rules", [MINI_WILDFLOWER, MINI_BUFFALO_BILL], ids=lambda rules: rules.id)
def test_squares_agree_with_solving_every_position_and_are_never_guessed(rules):
    seen = set()
    for deal in range(100_001, 100_013):
        par = solve(rules, rules.deal(deal), 60, par=True)
        won = stray(Game.start(rules, deal), par.line, 0.4, Random(deal))
        for game in (won, sloppy_game(rules, deal, Random(deal), 8, autoplay=False)):
            expected = by_solving_every_position(game)
            assert mark(game, par.line, 60).squares == expected
            hurried = mark(game, par.line, 0).squares
            assert all(square in (truth, Square.UNPROVEN) for square, truth in zip(hurried, expected, strict=True))
            seen.update(expected)
        assert sum(turn.cost for turn in mark(won, par.line, 60).costly_turns) == won.cost - par.cost
    assert {Square.BEST, Square.COSTLY} <= seen
