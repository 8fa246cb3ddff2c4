import random

import pytest

from engine.results.findings import SHOWN_SLIPS, Solution, Verdict
from engine.rules.base import Status
from engine.rules.catalogue import BUFFALO_BILL, MINI_BUFFALO_BILL, MINI_WILDFLOWER, WILDFLOWER
from engine.rules.game import Game
from engine.rules.moves import cost_of, parse_line
from engine.rules.plans import next_decision
from engine.solver import analysis, solve
from engine.solver.analysis import advise, review
from engine.solver.solving import solve_below
from engine.typed.playing import play_typed
from tests.engine.test_solver import every_game, taps_of
from tests.games import sloppy_game

AMPLE = 120  # seconds, for work that ends by itself long before
QUICK_TO_PROVE = {WILDFLOWER: 100001, BUFFALO_BILL: 500009}


@pytest.fixture(autouse=True)
def patient_hints(monkeypatch):
    """So that no answer depends on how busy the machine is."""
    monkeypatch.setattr(analysis, "EXPLAINING_SECONDS", AMPLE)


def at_random(game, rng, turns):
    for _ in range(turns):
        if decisions := game.rules.decisions(game.position):
            game = game.play(rng.choice(decisions))
    return game


def follow(game, line, turns=None):
    for tap in taps_of(game.rules, game.position, line)[:turns]:
        game = game.play(tap)
    return game


def best(game):
    return solve(game.rules, game.position, AMPLE, par=True)


def lost_game(rules=BUFFALO_BILL):
    games = (at_random(Game.start(rules, 100001), random.Random(seed), 30) for seed in range(100))
    return next(game for game in games if solve(rules, game.position, AMPLE).verdict is Verdict.LOST)


@every_game
def test_following_a_hint_line_wins_from_messy_positions(rules):
    games = [at_random(Game.start(rules, deal), random.Random(deal), 3) for deal in range(100001, 100005)]
    hints = [(game, advise(game, 0.5, explain=False).solution) for game in games]
    endings = [follow(game, hint.line).status for game, hint in hints if hint.verdict is Verdict.WINNABLE]
    assert set(endings) == {Status.WON}


@pytest.mark.parametrize("rules", [WILDFLOWER, BUFFALO_BILL], ids=lambda rules: rules.id)
def test_the_turn_that_lost_is_named(rules):
    game = lost_game(rules)
    advice = advise(game, AMPLE)
    slip, positions = advice.slip, game.positions()
    assert advice.solution.verdict is Verdict.LOST
    assert slip.proven and slip.extra_cost is None
    assert follow(game.rewind(slip.turns), slip.better.line).status is Status.WON
    assert solve(rules, positions[slip.turns + 1], AMPLE).verdict is Verdict.LOST
    assert [reviewed.turns for reviewed in review(game, AMPLE)] == [slip.turns]
    assert advise(game, AMPLE, explain=False).slip is None


def test_a_losing_turn_next_to_an_undecided_one_is_not_called_proven(monkeypatch):
    game = lost_game()
    turn = advise(game, AMPLE).slip.turns

    def baffled(rules, position, *args, **options):
        undecided = position == positions[turn]
        return Solution(Verdict.UNKNOWN) if undecided else solve(rules, position, *args, **options)

    positions = game.positions()
    monkeypatch.setattr(analysis, "solve", baffled)
    slip = advise(game, AMPLE).slip
    assert (slip.turns, slip.proven) == (turn - 1, False)


def test_earlier_wins_name_a_turn_with_no_search_before_it(monkeypatch):
    game, asked = lost_game(), []
    slip, positions = advise(game, AMPLE).slip, game.positions()

    def watched(rules, position, *args, **options):
        asked.append(positions.index(position))
        return solve(rules, position, *args, **options)

    monkeypatch.setattr(analysis, "solve", watched)
    from_another_deal = solve(BUFFALO_BILL, BUFFALO_BILL.deal(1), AMPLE).line
    again = advise(game, AMPLE, earlier=[from_another_deal, (), slip.better.line]).slip
    assert (again.turns, again.proven) == (slip.turns, True)
    assert min(asked) == slip.turns


def test_a_hint_is_patient_only_until_it_has_a_turn_to_name(monkeypatch):
    monkeypatch.setattr(analysis, "EXPLAINING_SECONDS", 0)
    game = lost_game()
    par_line = solve(BUFFALO_BILL, BUFFALO_BILL.deal(game.deal), AMPLE).line
    for slip in (advise(game, AMPLE).slip, early := advise(game, AMPLE, earlier=[par_line]).slip):
        assert follow(game.rewind(slip.turns), slip.better.line).status is Status.WON
    assert not early.proven


def test_the_coach_gets_the_first_win_and_a_hint_the_best():
    game = Game.start(WILDFLOWER, 500033)
    verdict, hint = advise(game, AMPLE, explain=False).solution, advise(game, AMPLE).solution
    assert verdict == solve(WILDFLOWER, game.position, AMPLE)
    assert hint.cost <= verdict.cost and not verdict.optimal


@pytest.mark.parametrize("rules", [MINI_WILDFLOWER, MINI_BUFFALO_BILL, WILDFLOWER], ids=lambda rules: rules.id)
def test_a_review_blames_no_move_of_a_proven_hint(rules):
    games = [sloppy_game(rules, deal, random.Random(deal), 3) for deal in range(100001, 100006)]
    hints = [(game, hint) for game in games if (hint := advise(game, AMPLE).solution).optimal]
    assert len(hints) >= 2
    for game, hint in hints:
        assert all(slip.turns < game.turns for slip in review(follow(game, hint.line, 5), 0.5))


@pytest.mark.parametrize("can_settle_it", [True, False])
def test_a_best_move_is_not_blamed_for_a_poor_line_found_after_it(monkeypatch, can_settle_it):
    start = Game.start(WILDFLOWER, 100001)
    game = follow(start, best(start).line, 1)
    detour = next(
        (move, *win.line)
        for move in WILDFLOWER.paid_moves(game.position)
        if (win := solve(WILDFLOWER, game.position.after([move]), AMPLE)).cost > best(game).cost
    )

    def misled(rules, position, *args, **options):
        if position == game.position:
            return Solution(Verdict.WINNABLE, detour)
        return solve(rules, position, *args, **options)

    monkeypatch.setattr(analysis, "solve", misled)
    monkeypatch.setattr(analysis, "rest_after", lambda *_: None)  # as if the best line before it began otherwise
    monkeypatch.setattr(analysis, "win_after_turn", lambda *_: None)
    monkeypatch.setattr(analysis, "solve_below", solve_below if can_settle_it else lambda *_: Solution(Verdict.UNKNOWN))
    assert review(game, AMPLE) == []


def test_no_turn_is_blamed_for_an_impossible_deal():
    game = at_random(Game.start(WILDFLOWER, 500295), random.Random(0), 3)
    advice = advise(game, AMPLE)
    assert (advice.solution.verdict, advice.slip) == (Verdict.LOST, None)
    assert review(game, AMPLE) == []


def test_a_perfect_game_has_no_slips():
    game = Game.start(WILDFLOWER, 100001)
    par = solve(WILDFLOWER, WILDFLOWER.deal(100001), AMPLE, par=True)
    assert review(game, AMPLE) == []
    assert review(follow(game, par.line[len(game.moves) :]), AMPLE, par_line=par.line) == []


@pytest.mark.parametrize("finished", [True, False], ids=["won", "given up"])
@pytest.mark.parametrize("rules", [WILDFLOWER, BUFFALO_BILL], ids=lambda rules: rules.id)
def test_the_dearest_turns_are_found_and_priced(rules, finished):
    rng, game, mistakes = random.Random(1), Game.start(rules, QUICK_TO_PROVE[rules]), {}
    game = follow(game, best(game).line, 12 if rules is WILDFLOWER else 30)
    while len(mistakes) < 2:
        before, slipped = best(game), at_random(game, rng, 1)
        after = best(slipped)
        if after.line and (extra := cost_of(slipped.steps[-1]) + after.cost - before.cost):
            mistakes[game.turns] = extra
            game = follow(slipped, after.line, 2)
    if finished:
        game = follow(game, best(game).line)
    slips = review(game, AMPLE)
    assert [(slip.turns, slip.extra_cost, slip.proven) for slip in slips] == [
        (turn, mistakes[turn], True) for turn in sorted(mistakes, key=lambda turn: -mistakes[turn])
    ]
    for slip in slips:
        retried = follow(game.rewind(slip.turns), slip.better.line)
        assert retried.steps[slip.turns + 1] != game.steps[slip.turns + 1]


def test_a_review_reports_more_slips_than_it_shows_with_the_costliest_first():
    game = play_typed(Game.start(WILDFLOWER, 100001), "5s 6s" + ", 5s 6d, 5s 6s" * 5, autoplay=True)
    slips = review(game, AMPLE)
    assert len(slips) > SHOWN_SLIPS
    assert [slip.extra_cost for slip in slips] == sorted((slip.extra_cost for slip in slips), reverse=True)


def test_a_safe_move_is_not_the_better_move():
    game = play_typed(Game.start(WILDFLOWER, 100001, autoplay=False), "5S-r-6 5S-6-2", autoplay=False)
    (slip,) = review(game, AMPLE)
    assert (slip.turns, slip.lead_in, slip.instead) == (0, (), parse_line("5S-r-2"))
    assert slip.needless == parse_line("5S-r-6")


def check_slip(game, slip, autoplay):
    rules, before = game.rules, game.rewind(slip.turns).position
    played = next_decision(rules, before, game.steps[slip.turns + 1])
    safe, opening = rules.safe_moves(before), slip.lead_in + slip.instead
    assert slip.lead_in in ((), safe)
    assert not (autoplay and slip.lead_in)
    assert slip.instead in rules.decisions(before.after(slip.lead_in))
    assert slip.instead != played
    assert not set(slip.instead) <= set(safe) or not before.after(safe).cards_left
    assert slip.better.line[: len(opening)] == opening
    assert not rules.replay(before, slip.better.line).cards_left
    assert slip.extra_cost is None or slip.extra_cost > 0
    if autoplay:
        taps_of(rules, before, slip.better.line)
    if game.steps[slip.turns + 2 :] and game.steps[slip.turns + 2][: len(slip.instead)] == slip.instead:
        assert slip.came_next or not autoplay
    if slip.twin:
        (source, card, _), sent = slip.twin
        assert (sent.card, sent.place) == (card, played[-1].source) and played[-1].card == card
        assert card in (before.pile(source) if source else before.reserve)
    if len(rules.foundations) == 2 and not cost_of(played):
        assert slip.twin, "among fans a free move can only cost by taking the other copy's place"


@pytest.mark.parametrize("autoplay", [True, False])
@every_game
@pytest.mark.slow
def test_a_slip_names_a_real_choice(rules, autoplay):
    checked = 0
    for deal in range(100001, 100021 if len(rules.pack) < 30 else 100004):
        game = sloppy_game(rules, deal, random.Random(deal), 5 + deal % 3 * 8, autoplay=autoplay)
        for slip in filter(None, [*review(game, 0.5), advise(game, 0.5).slip]):
            check_slip(game, slip, autoplay)
            checked += 1
    assert checked


def test_a_game_played_without_autoplay_is_reviewed():
    game = Game.start(BUFFALO_BILL, QUICK_TO_PROVE[BUFFALO_BILL], autoplay=False)
    par = solve(BUFFALO_BILL, game.position, AMPLE, par=True)
    for move in par.line:
        game = game.play((move,), autoplay=False)
    assert review(game, AMPLE, par_line=par.line) == []
