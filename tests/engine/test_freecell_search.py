"""FreeCell's solver, held against exhaustive search and against published results."""

from random import Random
from statistics import median

import pytest

from benchmarks.freecell import IMPOSSIBLE, PUBLISHED_PARS
from engine.results.findings import Verdict
from engine.rules.catalogue import FREECELL, MINI_FREECELL
from engine.rules.freecell import FreeCell
from engine.rules.game import Game
from engine.solver import solve
from engine.solver.analysis import advise
from tests.engine.test_solver import check_against_exhaustive_search, taps_of
from tests.games import random_walk, tidy_position

AMPLE = 120  # seconds, for work that ends by itself long before


def small_deck(top_rank, columns, cells):
    return FreeCell(f"{top_rank}-{columns}-{cells}", "Small", top_rank=top_rank, columns=columns, cells=cells)


@pytest.mark.parametrize(
    ("rules", "deals"),
    [
        (small_deck(4, 3, 2), 25),
        (small_deck(5, 4, 1), 25),
        pytest.param(small_deck(5, 3, 3), 60, marks=pytest.mark.slow),
        pytest.param(small_deck(6, 5, 0), 300, marks=pytest.mark.slow),
        pytest.param(small_deck(6, 4, 2), 20, marks=pytest.mark.slow),
    ],
    ids=lambda value: getattr(value, "id", value),
)
def test_deals_of_small_decks_and_positions_with_runs_agree_with_exhaustive_search(rules, deals):
    costs = set()
    for deal in range(1, deals + 1):
        walk = list(random_walk(rules, deal, Random(deal), 9))
        costs |= {check_against_exhaustive_search(rules, here) for here in (walk[0], walk[-1])}
    assert None in costs and len(costs) > 4


@pytest.mark.parametrize("positions", [40, pytest.param(400, marks=pytest.mark.slow)])
def test_positions_with_long_runs_and_empty_columns_agree_with_exhaustive_search(positions):
    rng, costs = Random(positions), set()
    for _ in range(positions):
        rules = small_deck(7, rng.randint(3, 4), rng.randint(0, 3))
        tidy = tidy_position(rules, rng, rng.randint(10, 16))
        buried = tidy._replace(piles=tuple(pile[-1:] + pile[:-1] for pile in tidy.piles))  # each lowest card goes under
        costs.add(check_against_exhaustive_search(rules, buried))
    assert {None, 2, 3, 4} <= costs


@pytest.mark.parametrize(
    "deal", [deal if deal in (2, 3, 7) else pytest.param(deal, marks=pytest.mark.slow) for deal in PUBLISHED_PARS]
)
def test_pars_agree_with_the_published_table(deal):
    """The paper gives deal 1 a par of 30, but the rules accept a win in 29. Deal 5's proof does not fit in memory."""
    par = 29 if deal == 1 else PUBLISHED_PARS[deal]
    found = solve(FREECELL, FREECELL.deal(deal), 2 if deal == 5 else AMPLE, par=True)
    assert taps_of(FREECELL, FREECELL.deal(deal), found.line)
    assert found.cost == par if found.optimal else found.cost >= par
    assert found.optimal or deal == 5


def test_the_impossible_deals_are_proven_lost_and_the_next_ones_are_won():
    for deal in IMPOSSIBLE:
        assert solve(FREECELL, FREECELL.deal(deal), AMPLE).verdict is Verdict.LOST
        assert solve(FREECELL, FREECELL.deal(deal + 1), AMPLE).verdict is Verdict.WINNABLE


def test_the_minis_have_their_known_pars():
    pars = [solve(MINI_FREECELL, MINI_FREECELL.deal(deal), AMPLE, par=True) for deal in range(1, 151)]
    assert all(par.optimal for par in pars)
    assert (pars[0].cost, median(par.cost for par in pars)) == (14, 9)


def test_a_hint_does_not_wait_for_a_proof():
    hint = advise(Game.start(FREECELL, 5), AMPLE).solution
    assert (hint.verdict, hint.optimal) == (Verdict.WINNABLE, False)
