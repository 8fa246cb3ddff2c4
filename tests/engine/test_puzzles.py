import subprocess
import sys
from collections import Counter
from functools import cache
from itertools import combinations, count, islice
from random import Random
from statistics import median

import pytest

from engine.puzzles.puzzle import Theme, format_puzzle, parse_puzzle
from engine.puzzles.rating import HIGHEST, LOWEST, NEWCOMER, PER_CARD, chance, first_rating
from engine.puzzles.starter import starter_puzzles
from engine.results.findings import Reach, Solution, Verdict
from engine.results.starter import starter_ratings
from engine.rules.catalogue import (
    BUFFALO_BILL,
    LITTLE_BILLIE,
    MINI_BUFFALO_BILL,
    MINI_FREECELL,
    MINI_WILDFLOWER,
    WILDFLOWER,
)
from engine.rules.game import Game
from engine.rules.moves import RESERVE, cost_of, is_pile
from engine.solver import composing, judging
from engine.solver.composing import forks_of, make_puzzles, play_out
from engine.solver.judging import judge
from engine.solver.solving import can_win_for
from play.dealer import POOL_DEALS_BELOW
from play.solver.jobs import JudgePuzzle, MakePuzzles
from tests.engine.test_solver import every_game, taps_of, tight_positions
from tests.games import best_cost

AMPLE = 120  # seconds, for work that ends by itself long before
STOCK = starter_puzzles()
every_mini = pytest.mark.parametrize(
    "rules", [MINI_WILDFLOWER, MINI_BUFFALO_BILL, MINI_FREECELL], ids=lambda rules: rules.id
)


@pytest.fixture(autouse=True)
def patience(monkeypatch):
    """So that no answer depends on how busy the machine is."""
    monkeypatch.setattr(composing, "SECONDS", AMPLE)
    monkeypatch.setattr(judging, "PRICING_SECONDS", AMPLE)


@cache
def made(rules):
    return list(make_puzzles(rules, range(100001, 100013)))


def smallest(puzzles, number):
    """Those that an exhaustive search settles soonest."""
    return sorted(puzzles, key=lambda puzzle: puzzle.game.position.cards_left + 6 * puzzle.target)[:number]


def stocked(rules):
    return [puzzle for puzzle in STOCK if puzzle.rules == rules]


def is_within(rules, position, budget):
    return best_cost(rules, position, most=budget) is not None


def taps_along(puzzle):
    """Each tap of the line, with the position before it and what is left to spend there."""
    game = puzzle.game
    for tap in taps_of(game.rules, game.position, puzzle.line):
        yield game.position, tap, puzzle.left_to_spend(game)
        game = game.play(tap)


@every_game
@pytest.mark.slow
def test_targets_agree_with_exhaustive_search(rules):
    for puzzle in smallest(made(rules), 5) + smallest(stocked(rules), 5):
        assert best_cost(rules, puzzle.game.position) == puzzle.target > 0


@every_mini
def test_the_highest_targets_agree_with_exhaustive_search(rules):
    for target in (3, 4):
        [puzzle] = smallest([puzzle for puzzle in stocked(rules) if puzzle.target == target], 1)
        assert best_cost(rules, puzzle.game.position) == target


@every_game
def test_a_puzzle_is_reached_and_won_by_tapping(rules):
    for puzzle in made(rules)[:5] + stocked(rules)[:5]:
        game = Game.start(rules, puzzle.deal)
        for tap in taps_of(rules, rules.deal(puzzle.deal), puzzle.game.moves + puzzle.line)[: puzzle.game.turns]:
            game = game.play(tap)
        assert game == puzzle.game


@every_mini
def test_few_first_decisions_keep_the_target(rules):
    for puzzle in smallest(made(rules), 5):
        here = puzzle.game.position
        affordable = [tap for tap in rules.decisions(here) if cost_of(tap) <= puzzle.target]
        keeps = Counter(is_within(rules, here.after(tap), puzzle.target - cost_of(tap)) for tap in affordable)
        assert keeps[False] >= keeps[True] > 0 and len(rules.decisions(here)) >= 3


@pytest.mark.parametrize("rules", [BUFFALO_BILL, MINI_BUFFALO_BILL, LITTLE_BILLIE], ids=lambda rules: rules.id)
def test_among_fans_one_of_the_cheapest_first_taps_is_wrong(rules):
    for puzzle in made(rules) + stocked(rules)[::5]:
        here = puzzle.game.position
        least = min(map(cost_of, rules.decisions(here)))
        cheapest = [tap for tap in rules.decisions(here) if cost_of(tap) == least]
        assert False in {can_win_for(rules, here.after(tap), puzzle.target - least) for tap in cheapest}


@every_game
def test_an_easy_puzzle_has_at_most_24_cards(rules):
    easy = [puzzle for puzzle in made(rules) + stocked(rules) if puzzle.rating < 1000]
    assert max(puzzle.game.position.cards_left for puzzle in easy) <= 24


def test_a_first_rating_counts_the_cards():
    puzzle = made(BUFFALO_BILL)[0]
    first, *rest = forks_of(play_out(puzzle.game, puzzle.line))
    fuller = first._replace(position=first.position._replace(reserve=(*first.position.reserve, BUFFALO_BILL.pack[0])))
    assert first_rating(BUFFALO_BILL, [fuller, *rest]) - puzzle.rating == PER_CARD > 0


@every_game
def test_a_deal_gives_few_puzzles_and_each_starts_by_paying_for_another_card(rules):
    assert max(Counter(puzzle.deal for puzzle in made(rules)).values()) in (2, 3)
    for pair in combinations(made(rules), 2):
        firsts = {(puzzle.deal, next(move.card for move in puzzle.line if not move.goes_home)) for puzzle in pair}
        assert len(firsts) == 2


def test_a_lost_deal_gives_none():
    assert list(make_puzzles(MINI_WILDFLOWER, [1])) == []


def test_the_job_makes_as_many_as_asked_unless_interrupted():
    job, looks = MakePuzzles(MINI_WILDFLOWER, 4), count()
    assert len(job.run(lambda: False)) == 4
    assert len(job.run(lambda: next(looks) > 2)) < 4


@every_game
def test_the_quick_check_agrees_with_exhaustive_search(rules):
    for here in tight_positions(rules, Random(rules.id), 15):
        best = best_cost(rules, here)
        for budget in range(-1, 4):
            assert can_win_for(rules, here, budget) is (best is not None and best <= budget), here


@every_mini
def test_rulings_agree_with_exhaustive_search(rules):
    for puzzle in smallest(made(rules), 4):
        for tap in rules.decisions(puzzle.game.position):
            game = puzzle.game.play(tap)
            ruling, left = JudgePuzzle(puzzle, game, seconds=AMPLE).run(lambda: False), puzzle.left_to_spend(game)
            if is_within(rules, game.position, left):
                assert (ruling.reach, cost_of(ruling.line), ruling.slip) == (Reach.YES, left, None)
                assert not rules.replay(game.position, ruling.line).cards_left
            else:
                best = best_cost(rules, game.position)
                assert (ruling.reach, ruling.slip.turns) == (Reach.NO, puzzle.game.turns)
                assert ruling.slip.extra_cost == (None if best is None else best - left)
                assert ruling.slip.better.cost == puzzle.target


def test_the_turn_that_missed_is_named_even_if_play_went_on():
    puzzle = next(puzzle for puzzle in made(WILDFLOWER) if puzzle.target > 2)
    ending = play_out(puzzle.game, puzzle.line)
    missed = ending[1].play(forks_of(ending)[1].missing[0])
    later = missed.play(WILDFLOWER.decisions(missed.position)[0])
    assert judge(puzzle, later, AMPLE).slip.turns == puzzle.game.turns + 1


def test_a_search_that_does_not_finish_is_no_miss(monkeypatch):
    puzzle = made(WILDFLOWER)[0]
    monkeypatch.setattr(judging, "solve_below", lambda *_: Solution(Verdict.UNKNOWN))
    game = puzzle.game.play(forks_of(play_out(puzzle.game, puzzle.line))[0].missing[0])
    assert judge(puzzle, game, AMPLE).reach is Reach.UNKNOWN


def has_bridge(puzzle):
    put_down = set()
    for here, (move,), _ in taps_along(puzzle):
        if is_pile(move.target) and put_down.intersection(here.pile(move.target)[-1:]):
            return True
        if move.source == RESERVE and is_pile(move.target):
            put_down.add(move.card)
    return False


def refills_a_pile(puzzle):
    emptied = set()
    for here, (move,), _ in taps_along(puzzle):
        if move.target in emptied and not here.pile(move.target):
            return True
        emptied |= {number for number, pile in enumerate(here.piles, 1) if pile}
    return False


def moves_a_run(puzzle):
    paid = [(here, move) for here, (move,), _ in taps_along(puzzle) if is_pile(move.target)]
    return any(len(here.after([move]).pile(move.target)) > len(here.pile(move.target)) + 1 for here, move in paid)


def choices_along(puzzle):
    """At each tap, whether each affordable way of sending a card home keeps the target."""
    for here, _, left in taps_along(puzzle):
        taps = [tap for tap in puzzle.rules.decisions(here) if tap[-1].goes_home and cost_of(tap) <= left]
        yield {tap: is_within(puzzle.rules, here.after(tap), left - cost_of(tap)) for tap in taps}


def has_a_wrong_twin(puzzle):
    return any(
        (one[-1].card, one[-1].target) == (other[-1].card, other[-1].target) and keeps[one] != keeps[other]
        for keeps in choices_along(puzzle)
        for one, other in combinations(keeps, 2)
    )


def has_a_wrong_free_move(puzzle):
    return any(not keeps[tap] and not cost_of(tap) for keeps in choices_along(puzzle) for tap in keeps)


def pays_twice_for_a_card(puzzle):
    return max(Counter(move.card for move in puzzle.line if not move.goes_home).values()) > 1


def digs_deep(puzzle):
    return any(cost_of(tap) > 1 for _, tap, _ in taps_along(puzzle))


def covers_a_lower_card_of_its_suit(puzzle):
    pairs = [pair for pile in puzzle.game.position.piles for pair in combinations(pile, 2)]
    return any(under.suit == over.suit and under.rank < over.rank for under, over in pairs)


def moves_a_card_that_covers_none_of_its_suit(puzzle):
    paid = {move.card for move in puzzle.line if not move.goes_home}
    return any(
        card in paid and all(under.suit != card.suit or under.rank > card.rank for under in pile[:height])
        for pile in puzzle.game.position.piles
        for height, card in enumerate(pile)
    )


@pytest.mark.parametrize(
    ("theme", "rules", "check"),
    [
        (Theme.BRIDGE, WILDFLOWER, has_bridge),
        (Theme.EMPTY_PILE, WILDFLOWER, refills_a_pile),
        (Theme.RUN, WILDFLOWER, moves_a_run),
        (Theme.DETOUR, WILDFLOWER, pays_twice_for_a_card),
        (Theme.HOLD_BACK, WILDFLOWER, has_a_wrong_free_move),
        (Theme.DEEP_DIG, MINI_BUFFALO_BILL, digs_deep),
        (Theme.RIGHT_TWIN, MINI_BUFFALO_BILL, has_a_wrong_twin),
    ],
)
def test_a_puzzle_has_the_first_theme_that_holds(theme, rules, check):
    later = list(Theme)[list(Theme).index(theme) + 1 :]
    for themes, expected in (([theme], True), (later, False)):
        puzzles = smallest([puzzle for puzzle in stocked(rules) if puzzle.themes[0] in themes], 2)
        assert {check(puzzle) for puzzle in puzzles} == {expected}


@pytest.mark.parametrize(
    ("theme", "check"),
    [(Theme.BLOCKER, covers_a_lower_card_of_its_suit), (Theme.DEADLOCK, moves_a_card_that_covers_none_of_its_suit)],
)
def test_a_theme_of_knots_is_given_only_where_it_holds(theme, check):
    assert {check(puzzle) for puzzle in stocked(WILDFLOWER) if theme in puzzle.themes} == {True}


@every_game
def test_the_starter_puzzles_are_legal_short_and_of_every_difficulty(rules):
    puzzles = stocked(rules)
    for puzzle in puzzles:
        assert not rules.replay(rules.deal(puzzle.deal), puzzle.game.moves + puzzle.line).cards_left
    taps = [len(taps_of(rules, puzzle.game.position, puzzle.line)) for puzzle in puzzles]
    assert len(puzzles) >= 100 and median(taps) <= 6 and max(taps) <= 12
    ratings = sorted(puzzle.rating for puzzle in puzzles)
    assert LOWEST <= ratings[0] <= ratings[4] < NEWCOMER and 1600 < ratings[-1] <= HIGHEST


@every_game
def test_the_easiest_starter_puzzles_have_several_themes(rules):
    easiest = sorted(stocked(rules), key=lambda puzzle: puzzle.rating)[: len(stocked(rules)) // 4]
    counts = Counter(theme for puzzle in easiest for theme in puzzle.themes)
    assert counts.total() == len(easiest) and len(counts) >= 4 and max(counts.values()) < len(easiest) / 2


@every_game
def test_the_starter_puzzles_are_rated_by_todays_weights(rules):
    for puzzle in islice(stocked(rules), 5):
        assert first_rating(rules, forks_of(play_out(puzzle.game, puzzle.line))) == puzzle.rating


def test_no_starter_puzzle_gives_away_a_deal_of_the_pool():
    assert max(rating.deal for rating in starter_ratings()) < POOL_DEALS_BELOW <= min(puzzle.deal for puzzle in STOCK)


def test_a_puzzle_comes_back_from_its_text():
    for puzzle in made(WILDFLOWER) + made(MINI_BUFFALO_BILL):
        assert parse_puzzle(format_puzzle(puzzle)) == puzzle


def test_a_lead_of_400_is_ten_to_one():
    assert (chance(1200, 1200), chance(1600, 1200)) == (0.5, pytest.approx(10 / 11))


def test_puzzles_are_read_without_the_solver():
    code = "import sys, play.solver.jobs, engine.puzzles.starter, engine.puzzles.rating; print('numba' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
