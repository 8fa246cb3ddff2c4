import random
import subprocess
import sys
from itertools import count
from unittest.mock import patch

import pytest

from engine.errors import IllegalMove
from engine.results.findings import Verdict
from engine.rules.catalogue import (
    BUFFALO_BILL,
    FLOWER_GARDEN,
    GAMES,
    LITTLE_BILLIE,
    MINI_BUFFALO_BILL,
    MINI_FREECELL,
    MINI_WILDFLOWER,
    WILDFLOWER,
)
from engine.rules.fans import Fans
from engine.rules.garden import Garden
from engine.rules.moves import cost_of, parse_line
from engine.solver import parking, search, solve
from engine.solver.families import family_of
from engine.solver.solving import solve_below
from engine.solver.space import SearchResult
from engine.solver.timer import Timer
from tests.games import FULL_GAMES, best_cost, position, random_walk, reference, small_position

every_game = pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)
every_recorded_game = pytest.mark.parametrize("rules", FULL_GAMES.values(), ids=FULL_GAMES)


def taps_of(rules, here, line):
    """Split a line into the taps that make it, failing unless it is a win made of nothing else."""
    safe = rules.safe_moves(here)
    assert line[: len(safe)] == safe
    here, line, taps = here.after(safe), line[len(safe) :], []
    while line:
        tap = max((decision for decision in rules.decisions(here) if line[: len(decision)] == decision), key=len)
        step = tap + rules.autoplay(here.after(tap))
        assert line[: len(step)] == step
        here, line = here.after(step), line[len(step) :]
        taps.append(tap)
    assert not here.cards_left
    return taps


def tight_positions(rules, rng, number):
    """Small positions, many of them lost. Fans are that tight only once the cells are nearly full."""
    for _ in range(number):
        here = small_position(rules, rng, rng.randint(12, 24) if isinstance(rules, Fans) else rng.randint(8, 15))
        while isinstance(rules, Fans) and len(here.reserve) < rng.randint(6, 8):
            here = here.after([rng.choice(rules.paid_moves(here))])
        yield here


def check_against_exhaustive_search(rules, here):
    best = best_cost(rules, here)
    first, cheapest = solve(rules, here, 60), solve(rules, here, 60, par=True)
    assert first.verdict is cheapest.verdict is (Verdict.LOST if best is None else Verdict.WINNABLE), here
    if best is not None:
        assert (cheapest.cost, cheapest.optimal) == (best, True), here
        assert first.cost == best or not first.optimal
        taps_of(rules, here, first.line)
        taps_of(rules, here, cheapest.line)
        # With nothing to spare, a lower bound that is ever too high along the way loses the win.
        assert solve_below(rules, here, best + 1, 60).cost == best, here
        assert solve_below(rules, here, best, 60) is None, here
    # Small positions are settled before these two get a turn, so ask them directly.
    if isinstance(rules, Garden):
        check_refutation(rules, here, best)
    elif isinstance(rules, Fans):
        check_formula(rules, here, best)
    return best


def check_refutation(rules, here, best):
    start = here.after(rules.safe_moves(here))
    if any(start.piles):
        space = family_of(rules).space(start)
        assert space.refutation().advance(10**6) is SearchResult.WON or best is None, here
        # That has sharpened the space's bound, which must still let the best win through.
        sharp = search.Search(space, limit=50 if best is None else best + 1)
        assert (sharp.advance(10**6), sharp.cost) == (SearchResult.EXHAUSTED, best), here


def check_formula(rules, here, best):
    start = here.after(rules.safe_moves(here))
    if any(len(fan) > 1 for fan in start.piles):
        prove = family_of(rules).prover()
        for share in (0, 1):  # each way to close in on par, alone
            with patch.object(parking, "SHARE_FROM_ABOVE", share):
                line, proven = prove(start, 30, Timer(60))
                assert (cost_of(line) if line else None, proven) == (best, True), here
                assert not line or taps_of(rules, start, line)
        assert best is None or prove(start, best, Timer(60)) == ((), True), here


@every_game
def test_small_decks_agree_with_exhaustive_search(rules):
    rng = random.Random(rules.id)
    costs = [check_against_exhaustive_search(rules, here) for here in tight_positions(rules, rng, 120)]
    assert {None, 0, 1, 2} <= set(costs)


@every_recorded_game
def test_late_positions_agree_with_exhaustive_search(rules):
    rng = random.Random(rules.id)
    for record in [record for record in reference("solved", rules.id) if "line" in record][:12]:
        here = rules.deal(int(record["deal"])).after(
            parse_line(record["line"])[: -16 if isinstance(rules, Garden) else -22]
        )
        for _ in range(2):
            here = here.after(rng.sample(rules.paid_moves(here), 1) if rules.paid_moves(here) else ())
        check_against_exhaustive_search(rules, here)


@every_recorded_game
def test_recorded_verdicts_hold(rules):
    for record in [record for record in reference("solved", rules.id) if record["verdict"] != "unknown"][:20]:
        solution = solve(rules, rules.deal(int(record["deal"])), 60)
        assert solution.verdict == record["verdict"]


@every_game
def test_lines_from_messy_positions_are_taps(rules):
    rng = random.Random(rules.id)
    positions = [list(random_walk(rules, deal, rng, 6))[-1] for deal in range(1, 9)]
    wins = [(here, solve(rules, here, 0.1, par=True)) for here in positions]
    assert sum(bool(taps_of(rules, here, win.line)) for here, win in wins if win.verdict is Verdict.WINNABLE) >= 3


@every_game
def test_any_known_line_becomes_taps_at_no_greater_cost(rules):
    rng, wins = random.Random(rules.id), 0
    while wins < 100:
        start = here = small_position(rules, rng, rng.randint(6, 16))
        line = ()
        while len(line) < 60 and (moves := rules.legal_moves(here) + rules.home_moves(here) * 2):
            line += (rng.choice(moves),)
            here = here.after(line[-1:])
        if not here.cards_left:
            wins += 1
            solution = solve(rules, start, 0, known=line)
            taps_of(rules, start, solution.line)
            assert solution.cost <= cost_of(line)


@pytest.mark.parametrize("rules", [WILDFLOWER, FLOWER_GARDEN], ids=lambda rules: rules.id)
@pytest.mark.slow
def test_the_blurred_game_refutes_losses_and_no_position_of_a_recorded_win(rules):
    def is_refuted(here):
        here = here.after(rules.safe_moves(here))
        return any(here.piles) and family_of(rules).space(here).refutation().advance(10_000) is SearchResult.EXHAUSTED

    refuted = 0
    for record in reference("solved", rules.id)[:50]:
        opening, line = rules.deal(int(record["deal"])), parse_line(record.get("line", ""))
        refuted += not line and is_refuted(opening)
        assert not any(is_refuted(opening.after(line[:moves])) for moves in range(0, len(line), 15))
    assert refuted


@pytest.mark.parametrize("rules", [BUFFALO_BILL, LITTLE_BILLIE], ids=lambda rules: rules.id)
def test_whole_deals_have_one_par_from_below_and_from_above(rules):
    """Small positions seldom need a ban to be eased twice."""
    for deal in (2, 3):
        with patch.object(parking, "SHARE_FROM_ABOVE", 1):
            above = solve(rules, rules.deal(deal), 60, par=True)
        below = solve(rules, rules.deal(deal), 60, par=True)
        assert (below.cost, below.optimal, above.optimal) == (above.cost, True, True)


def test_the_minis_have_their_known_pars():
    for rules, par in ((MINI_WILDFLOWER, 8), (MINI_BUFFALO_BILL, 4)):
        solution = solve(rules, rules.deal(100001), 60, par=True)
        assert (solution.cost, solution.optimal) == (par, True)
    assert solve(MINI_WILDFLOWER, MINI_WILDFLOWER.deal(1), 60).verdict is Verdict.LOST


@pytest.mark.slow
def test_whole_deals_of_mini_buffalo_bill_agree_with_exhaustive_search():
    costs = {check_against_exhaustive_search(MINI_BUFFALO_BILL, MINI_BUFFALO_BILL.deal(deal)) for deal in range(1, 16)}
    assert len(costs) > 2


@pytest.mark.parametrize(
    "sabotage", ["sys.modules['pysat'] = None", "import pysat.solvers; pysat.solvers.Glucose4 = lambda **_: 1 / 0"]
)
@pytest.mark.slow
def test_hints_go_on_without_python_sat(sabotage):
    code = f"""
import sys
{sabotage}
from engine.rules.catalogue import GAMES
from engine.rules.game import Game
from engine.solver import warm_up
from engine.solver.analysis import advise
warm_up()
for rules in GAMES.values():
    print(advise(Game.start(rules, 100001), 60).solution.verdict)
"""
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert set(result.stdout.split()) == {"winnable"}
    assert result.stderr.count("python-sat") == 1


def test_a_known_line_is_kept_unless_beaten():
    record = reference("solved", "wildflower")[0]
    opening = WILDFLOWER.deal(int(record["deal"]))
    assert solve(WILDFLOWER, opening, 0, par=True, known=parse_line(record["line"])).cost <= record["cost"]


def test_a_known_line_that_does_not_win_is_refused():
    line = solve(WILDFLOWER, WILDFLOWER.deal(100001), 60).line
    with pytest.raises(IllegalMove):
        solve(WILDFLOWER, WILDFLOWER.deal(100001), 1, known=line[:5])


def test_a_card_is_kept_from_home_when_that_would_lose():
    garden = position("TD JH QS | QD KH | TH KS KD | JC | QH JD | TC QC KC", up=(9, 11, 9, 9))
    assert solve(WILDFLOWER, garden, 60, par=True).cost == 4
    cells = "AH 2H 3H 4H 5H 6H 7H 8H"
    fans = position("TH 9H | TH | KH QH JH JH", cells, up=(13, 13, 9, 13), down=(13, 13, 2, 13))
    assert check_against_exhaustive_search(BUFFALO_BILL, fans) is not None


def test_a_won_position_needs_no_moves():
    solution = solve(WILDFLOWER, position("|||||", up=(13,) * 4), 1)
    assert (solution.verdict, solution.line, solution.optimal) == (Verdict.WINNABLE, (), True)


def test_an_interrupted_search_returns_what_it_has():
    solution = solve(BUFFALO_BILL, BUFFALO_BILL.deal(100001), 3600, par=True, interrupted=lambda: True)
    assert solution.verdict is Verdict.WINNABLE
    assert not solution.optimal


def test_running_out_of_nodes_proves_nothing(monkeypatch):
    monkeypatch.setattr(search, "MAX_NODES", 20)
    polls = count()
    solution = solve(WILDFLOWER, WILDFLOWER.deal(100001), 3600, interrupted=lambda: next(polls) > 50)
    assert solution.verdict is Verdict.UNKNOWN


@pytest.mark.parametrize("rules", [MINI_WILDFLOWER, MINI_BUFFALO_BILL, MINI_FREECELL], ids=lambda rules: rules.id)
def test_a_frugal_search_that_has_to_forget_still_finds_and_proves_par(rules, monkeypatch):
    forgetful = 0
    for deal in range(100001, 100041):
        start = rules.deal(deal).after(rules.safe_moves(rules.deal(deal)))
        if not (par := solve(rules, start, 60, par=True)).cost:
            continue
        space = family_of(rules).space(start)
        roomy = search.Search(space, limit=par.cost + 2, frugal=True)
        roomy.advance(10**6)
        with monkeypatch.context() as cramped:
            cramped.setattr(search, "MAX_NODES", max(2, int(0.8 * roomy.fullness * search.MAX_NODES)))
            frugal = search.Search(space, limit=par.cost + 2, frugal=True)
        if frugal.advance(10**6) is SearchResult.EXHAUSTED:
            forgetful += 1
            line = space.write(frugal.winning_hops())
            assert frugal.cost == cost_of(line) == par.cost
            taps_of(rules, start, line)
    assert forgetful >= 10
