"""Each reason is checked here by playing the moves out on plain lists, with none of the code that found it."""

from collections import Counter
from random import Random

import pytest

from benchmarks.reasons import STYLES, play_badly
from engine.reasons.explaining import find_reason
from engine.reasons.knots import Knot, knots
from engine.reasons.reason import Fault
from engine.results.findings import Verdict
from engine.rules.catalogue import BUFFALO_BILL, FLOWER_GARDEN, FREECELL, MINI_FREECELL, MINI_WILDFLOWER, WILDFLOWER
from engine.rules.fans import Fans
from engine.rules.game import Game
from engine.rules.moves import DOWN, RESERVE, UP, cost_of, is_pile, parse_line
from engine.rules.plans import next_tap
from engine.rules.spots import Spot, follow
from engine.rules.stuck import is_stuck
from engine.solver import solve
from engine.solver.analysis import last_winnable_turn, review
from render.reasons import why
from tests.engine import test_analysis
from tests.engine.test_analysis import AMPLE, best
from tests.engine.test_solver import every_game, tight_positions
from tests.games import best_cost, cards, position, sloppy_game, small_position


def lifted(here, line):
    """Every card that a line moves other than home, those carried along included."""
    for move in line:
        if not move.goes_home:
            pile = here.pile(move.source) if is_pile(move.source) and is_pile(move.target) else (move.card,)
            yield from pile[pile.index(move.card) :]
        here = here.after([move])


def lies_on(here, over, under):
    return any(under in pile[:height] for pile in here.piles for height, card in enumerate(pile) if card == over)


@every_game
def test_no_win_leaves_a_knot_alone(rules):
    sizes = set()
    for here in tight_positions(rules, Random(rules.id), 40):
        win = solve(rules, here, AMPLE)
        for knot in knots(rules, here):
            sizes.add(len(knot.covers))
            assert best_cost(rules, here, most=0) is None
            assert all(lies_on(here, over, under) for over, under in zip(knot.covers, knot.covered, strict=True))
            assert not win.line or set(knot.covers) & set(lifted(here, win.line))
    assert 1 in sizes


def test_two_cards_can_wait_for_each_other():
    here = position("QC KD | QD KC", up=(11, 13, 13, 11))
    assert knots(WILDFLOWER, here) == [Knot(cards("KD KC"), cards("QC QD"))]


def test_a_card_with_a_twin_in_reach_is_not_waited_for():
    homes = {"up": (13, 13, 10, 13), "down": (13, 13, 2, 13)}
    assert knots(BUFFALO_BILL, position("JH QH | JH | KH", "AH 2H 3H 4H 5H 6H 7H 8H 9H TH", **homes)) == []
    assert knots(BUFFALO_BILL, position("JH JH QH | KH", "AH 2H 3H 4H 5H 6H 7H 8H 9H TH", **homes))


def test_the_last_landing_place_is_named():
    here = position("TD JH QS | QD KH | TH KS KD | JC | QH JD | TC QC KC", up=(9, 11, 9, 9))
    win = solve(WILDFLOWER, here, AMPLE, par=True).line
    reason = find_reason(WILDFLOWER, here, parse_line("QS-1-up"), win, lost=True)
    assert why(WILDFLOWER, reason) == "That sent the Q♠ home too soon. You need to put the J♣ on it first."
    here, win = position("6H 7H | 8S", up=(8, 7, 5, 8)), parse_line("7H-1-2 6H-1-up 7H-2-up 8S-2-up")
    reason = find_reason(FLOWER_GARDEN, here, parse_line("8S-2-up"), win, lost=True)
    assert why(FLOWER_GARDEN, reason) == "That sent the 8♠ home too soon. It was the last card that the 7♥ could go on."
    assert reason.spots == (Spot(2, *cards("8S"), 0), Spot(1, *cards("7H"), 0))
    assert holds(reason, FLOWER_GARDEN, here, parse_line("8S-2-up"), win)


def test_a_reason_is_about_the_twin_that_was_parked_and_not_the_one_that_was_dug_for():
    here = position("AH 2H AH|3H 3H 2H", up=(13, 13, 0, 13), down=(13, 13, 10, 13))
    tap = parse_line("AH-1-r 2H-1-r AH-1-up")
    win = parse_line("AH-1-up 2H-1-up 2H-2-r 3H-2-up 3H-2-down 2H-r-down AH-1-down")
    reason = find_reason(BUFFALO_BILL, here, tap, win, lost=False)
    assert why(BUFFALO_BILL, reason).startswith("The A♥ nearer the top of fan 1 did not need to move.")
    assert reason.spots == (Spot(1, *cards("AH"), 0),)
    assert follow(reason.spots, here, tap) == (Spot(RESERVE, *cards("AH"), 0),)


def said_in_freecell(rules, here, tap, win):
    tap, win = parse_line(tap), parse_line(win)
    assert not rules.replay(here, win).cards_left
    assert best_cost(rules, here.after(tap), most=cost_of(win) - 1) is None
    return why(rules, find_reason(rules, here, tap, win, lost=False))


def test_a_wasted_cell_is_named_with_the_card_that_it_was_needed_for():
    here = position("TD 8C JD|9C KC|QC JC|6C KD", "QD 7C TC", up=(5, 13, 13, 9))
    win = (
        "KD-4-r 6C-4-up 7C-r-up JD-1-r 8C-1-up TD-1-up KC-2-1 9C-2-up TC-r-up JC-3-up QC-3-up JD-r-up KC-1-up "
        "QD-r-up KD-r-up"
    )
    said = said_in_freecell(FREECELL, here, "JD-1-r", win)
    assert said == "The J♦ took up a cell. You need that cell to dig out the 6♣."


def test_a_wasted_column_is_named_with_the_card_that_it_was_needed_for():
    here = position("5H 7C 6H|4H 7H||2D 6S 7D|3H 5S 5D|3D AD 6D", "7S 4D", up=(6, 4, 2, 0))
    win = (
        "5D-5-3 5S-5-up 3H-5-up 7D-4-5 6S-4-up 7S-r-up 6D-6-r AD-6-up 2D-4-up 3D-6-up 4D-r-up 5D-3-up 6D-r-up 7D-5-up "
        "7H-2-r 4H-2-up 6H-1-r 7C-1-up 5H-1-up 6H-r-up 7H-r-up"
    )
    said = said_in_freecell(MINI_FREECELL, here, "6D-6-3", win)
    assert said == "The 6♦ took up an empty column. You need that space to dig out the 5♠."


def test_a_buried_card_is_named():
    here = position("TS JS QS JH|KS JC KH|9S QC QH", "KC", up=(10, 8, 10, 13))
    win = "JH-1-up QH-3-up KH-2-up JC-2-up QC-3-up 9S-3-up QS-1-r JS-1-r TS-1-up KC-r-up JS-r-up QS-r-up KS-2-up"
    said = said_in_freecell(FREECELL, here, "QS-1-2", win)
    assert said == "That buried the J♣ under the Q♠. You need to dig out the J♣ first."


class Played:
    """A line played out on lists of spots."""

    def __init__(self, here, line):
        self.places = {RESERVE: [Spot(RESERVE, card, 0) for card in here.reserve], UP: [], DOWN: []}
        for number, pile in enumerate(here.piles, 1):
            self.places[number] = [Spot(number, card, depth) for depth, card in enumerate(pile[::-1])][::-1]
        self.events = []  # of each move: the cards lifted, their place, their new place, and the top card there
        for card, source, target in line:
            held, lifted = self.places[source], []
            if source == RESERVE:
                lifted = [next(spot for spot in held if spot.card == card)]
                held.remove(lifted[0])
            while not lifted or lifted[0].card != card:
                lifted.insert(0, held.pop())
            self.events.append((lifted, source, target, (None, *self.places[target])[-1]))
            self.places[target] += lifted
        self.sent = {lifted[0]: target for lifted, _, target, _ in self.events if target in (UP, DOWN)}  # in order
        self.paid = [lifted for lifted, _, target, _ in self.events if target not in (UP, DOWN)]
        self.shifted = {spot for lifted in self.paid for spot in lifted}
        self.landings = [(lifted[0], onto) for lifted, _, target, onto in self.events if is_pile(target)]

    def covers(self, over, under):
        piles = (pile for place, pile in self.places.items() if is_pile(place))
        return any(over in pile and under in pile[: pile.index(over)] for pile in piles)

    def sends_sooner(self, first, second):
        return list(self.sent).index(first) < list(self.sent).index(second)


def can_be_uncovered(rules, start, fan, height):
    """Tries every legal move."""
    seen, waiting = {start}, [start]
    while waiting:
        if len((here := waiting.pop()).pile(fan)) <= height + 1:
            return True
        for move in rules.legal_moves(here):
            there = here.after([move])
            if (there := there._replace(reserve=tuple(sorted(there.reserve)))) not in seen:
                seen.add(there)
                waiting.append(there)
    return False


def is_knotted(knot, rules, after, tapped):
    """Each card lies on every copy of a card that the other, or it itself, must follow home."""
    for (over, under), (waiting, _) in zip(knot, knot[::-1], strict=True):
        face, last = under.spot.card, waiting.spot.card
        left = [spot for place, spots in tapped.places.items() if place not in (UP, DOWN) for spot in spots]
        [home] = [home for home in rules.foundations if not after.holds(last, home)]
        is_awaited = face.suit == last.suit and (face.rank < last.rank if home == UP else face.rank > last.rank)
        is_covered = all(tapped.covers(over.spot, spot) for spot in left if spot.card == face)
        if not (is_awaited and is_covered and not after.holds(face, home) and tapped.covers(over.spot, under.spot)):
            return False
    return bool(knot)


def lacks_room(rules, here, tap, win, goal):
    """Before the win sends the goal home, it makes a move that the room left by the tap is too small for.

    This counts free cells and empty columns along the win itself, and takes off the one that the tap's card holds.
    """
    held, _, place = tap[0]
    for move, (lifted, *_) in zip(win, Played(here, win).events, strict=True):
        if move.goes_home and move.card in (goal.card, held):
            return False
        lies = next((pile for pile in here.piles if held in pile), ())
        cells = rules.cells - len(here.reserve) + (held in here.reserve) - (place == RESERVE)
        columns = here.piles.count(()) + (lies[:1] == (held,)) - (place != RESERVE)
        if not move.goes_home and move.card != held and any(goal.card in pile[:-1] for pile in here.piles):
            columns -= is_pile(move.target) and not here.pile(move.target)
            if min(columns, cells - (move.target == RESERVE)) < 0 or len(lifted) > (cells + 1) * 2**columns:
                return True
        here = here.after([move])
    return False


def lacks_a_cell(rules, here, parked, win, card, goal):
    """While the win uncovers the goal, the cards that only the tap parked would overfill the cells."""
    for made in range(1, len(win)):
        so_far = Played(here, win[:made])
        held = [spot for spot in parked if spot in so_far.places[spot.place]]
        is_digging = win[made - 1][1:] == (goal.place, RESERVE) and goal in so_far.places[goal.place]
        if is_digging and card in held and len(so_far.places[RESERVE]) + len(held) > rules.reserve_size:
            return True
    return False


def holds(reason, rules, here, tap, win):
    """Whether what the sentence says is so."""
    (card, twin), other, after = reason.card, reason.other and reason.other.spot, here.after(tap)
    tapped, won, target = Played(here, tap), Played(here, win), tap[0].target
    knotted = is_knotted(reason.knot, rules, after, tapped)
    is_in_knot = knotted and card in [over.spot for over, _ in reason.knot]
    is_right_twin = twin in tapped.sent and won.sent[card] == tapped.sent[twin] and twin.card == card.card
    first_use = next((event for event in won.events if target in event[1:3]), None)
    match reason.fault:
        case Fault.OUT_OF_CELLS:
            height = len(here.pile(card.place)) - 1 - card.depth
            return 0 < reason.count == cost_of(tap) and not can_be_uncovered(rules, after, card.place, height)
        case Fault.LAST_LANDING | Fault.LANDING_GONE:
            is_last = all(left.rank != card.card.rank for pile in (*after.piles, after.reserve) for left in pile)
            is_needed = card in tapped.sent and (other, card) in won.landings
            return is_needed and is_last is (reason.fault is Fault.LAST_LANDING)
        case Fault.TWIN_IN_CELL:
            return is_right_twin and card.place == RESERVE != twin.place
        case Fault.TWIN_KNOTTED:
            return is_right_twin and is_in_knot
        case Fault.TWIN_WAITS:
            must_wait = card.card not in dict(rules.wanted(after))
            is_sooner = won.sends_sooner(other, card) or won.sends_sooner(other, twin)
            return is_right_twin and must_wait and tapped.covers(card, other) and is_sooner
        case Fault.TWIN_BURIED:
            goes_other_way = won.sent[card] != tapped.sent[card] and won.sends_sooner(card, twin)
            return goes_other_way and tapped.covers(other, twin)
        case Fault.KNOTTED:
            return is_in_knot and tapped.landings[0][0] == card and tapped.landings[0] not in won.landings
        case Fault.WRONG_CARD | Fault.NEEDLESS:
            return card in tapped.shifted - won.shifted and knotted is (reason.fault is Fault.WRONG_CARD)
        case Fault.RUN_SPLIT:
            carriers = [lifted[0] for lifted in won.paid if card in lifted]
            return tapped.paid[0][0] == card and other in carriers and card not in carriers
        case Fault.RUN_MISSED:
            is_carried = any(lifted[0] == other and card in lifted for lifted in won.paid)
            return is_carried and (card, other) in won.landings and tapped.landings[0] != (card, other)
        case Fault.SPACE_TAKEN:
            return tapped.landings == [(card, None)] and all(after.piles) and first_use[0][0] == other != card
        case Fault.LANDING_COVERED:
            return tapped.landings[0][1] == card == first_use[3] and first_use[0][0] == other
        case Fault.MOVER_COVERED:
            return tapped.landings[0][1] == card and first_use[1] == target and card in first_use[0]
        case Fault.CELL_WASTED if isinstance(rules, Fans):
            parked = [lifted[0] for lifted in tapped.paid]
            return card in parked and lacks_a_cell(rules, here, parked, win, card, other)
        case Fault.CELL_WASTED:
            is_parked = card in tapped.places[RESERVE] and card.place != RESERVE
            return is_parked and other.depth > 0 and lacks_room(rules, here, tap, win, other)
        case Fault.COLUMN_WASTED:
            is_filled = tapped.landings == [(card, None)] and after.piles.count(()) < here.piles.count(())
            return is_filled and other.depth > 0 and lacks_room(rules, here, tap, win, other)
        case Fault.BURIED:
            sooner = won.events[: next(at for at, event in enumerate(won.events) if other in event[0]) + 1]
            is_dug_out = sooner[-1][2] == UP and all(event[2] != target for event in sooner)
            is_buried = tapped.paid[0][0] == card and tapped.covers(card, other)
            return is_buried and other.card.rank < card.card.rank and is_dug_out
        case Fault.LANDING_PARKED:
            return tapped.paid == [[card]] and target == RESERVE and (other, card) in won.landings
        case Fault.STOPOVER:
            first_move = next(event for event in won.events if event[0][0] == card)
            return tapped.paid[0][0] == card and not here.landing_card(tap[0]) and first_move[3] == other


def small_positions():
    rng = Random(8)
    for deal in range(1, 121):
        yield MINI_WILDFLOWER, sloppy_game(MINI_WILDFLOWER, deal, rng, deal % 8).position
        for rules in (WILDFLOWER, FLOWER_GARDEN, *[BUFFALO_BILL] * 5):
            here = small_position(rules, rng, rng.randint(10, 18))
            yield rules, here.after(rules.safe_moves(here))


def freecell_positions(deals):
    for deal in deals:
        rng = Random(deal)
        yield MINI_FREECELL, sloppy_game(MINI_FREECELL, deal, rng, deal % 8).position
        here = small_position(FREECELL, rng, rng.randint(10, 18))
        yield FREECELL, here.after(FREECELL.safe_moves(here))


def mistakes(positions):
    """Taps that are proven worse than the best win."""
    for rules, here in positions:
        if (win := solve(rules, here, AMPLE, par=True)).line:
            for tap in rules.decisions(here):
                rest = solve(rules, here.after(tap), AMPLE, par=True)
                if (lost := rest.verdict is Verdict.LOST) or cost_of(tap) + rest.cost > win.cost:
                    yield rules, here, tap, win.line, lost


def checked_faults(positions):
    """Counts the reasons given for every mistake in the positions, each checked. None counts those without one."""
    faults = Counter()
    for rules, here, tap, win, lost in mistakes(positions):
        if reason := find_reason(rules, here, tap, win, lost=lost):
            assert holds(reason, rules, here, tap, win), (reason, here, tap)
            assert all(str(spot.card) in why(rules, reason) for spot in reason.spots), "only named cards are marked"
        faults[reason and reason.fault] += 1
    return faults


@pytest.mark.slow
def test_every_kind_of_reason_is_true_where_it_is_given():
    faults = checked_faults(small_positions()) + checked_faults(freecell_positions(range(1, 201)))
    assert set(faults) >= set(Fault) - {Fault.LAST_LANDING}  # which has a test of its own


def test_nearly_every_mistake_in_freecell_has_a_true_reason():
    faults = checked_faults(freecell_positions(range(201, 216)))
    assert faults[None] < 0.15 * faults.total() and Fault.SPACE_TAKEN not in faults, "that one speaks of a pile"


def check_review(game):
    [slip] = review(game, AMPLE)
    here = game.rewind(slip.turns).position
    tap = next_tap(game.rules, here, game.steps[slip.turns + 1])
    assert not slip.reason or holds(slip.reason, game.rules, here, tap, slip.better.line)
    return slip


def test_a_review_gives_the_reason_for_a_slip():
    opening = Game.start(MINI_WILDFLOWER, 100001)
    tries = map(opening.play, MINI_WILDFLOWER.decisions(opening.position))
    game = next(game for game in tries if game.cost + best(game).cost > best(opening).cost)
    assert check_review(test_analysis.follow(game, best(game).line)).reason


@pytest.mark.parametrize("deal", [2000174, 2000242])
def test_digging_until_stuck_is_explained_by_the_cells(deal):
    game = play_badly(Game.start(BUFFALO_BILL, deal), STYLES["deepest"], Random(deal))
    assert check_review(game).reason.fault in (Fault.OUT_OF_CELLS, Fault.TWIN_IN_CELL)


def test_a_dig_for_the_wrong_twin_has_a_reason_and_a_move_to_play():
    slip = check_review(play_badly(Game.start(BUFFALO_BILL, 2000174), STYLES["cheapest"], Random(52)))
    assert slip.twin and slip.reason.fault is Fault.CELL_WASTED and slip.marked == slip.instead


@pytest.mark.parametrize("rules", [BUFFALO_BILL, MINI_WILDFLOWER, MINI_FREECELL], ids=lambda rules: rules.id)
def test_a_review_of_a_stuck_game_blames_the_move_that_go_back_takes_back(rules):
    games = [play_badly(Game.start(rules, deal), STYLES["deepest"], Random(deal)) for deal in range(100001, 100009)]
    stuck = [game for game in games if is_stuck(rules, game.position)]
    assert len(stuck) >= 2
    for game in stuck:
        assert check_review(game).turns == last_winnable_turn(game, AMPLE)
