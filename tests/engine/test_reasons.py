from random import Random

from engine.puzzles.starter import starter_puzzles
from engine.reasons.explaining import Fault, find_reason
from engine.reasons.knots import Knot, knots
from engine.rules.catalogue import BUFFALO_BILL, FLOWER_GARDEN, MINI_WILDFLOWER, WILDFLOWER
from engine.rules.game import Game
from engine.rules.moves import is_pile, parse_line
from engine.solver import solve
from engine.solver.analysis import review
from engine.solver.composing import forks_of, play_out
from engine.solver.families import family_of
from render.reasons import why
from tests.engine.test_analysis import AMPLE, best, follow
from tests.engine.test_solver import every_game, tight_positions
from tests.games import best_cost, cards, position


def reason_for(rules, here, tap, win):
    return find_reason(rules, here, tap, win, twin=family_of(rules).rival(here, tap, win), lost=False)


def lifted(here, line):
    """Every card that a line moves other than home, those carried along included."""
    for move in line:
        if not move.goes_home:
            pile = here.pile(move.source) if is_pile(move.source) and is_pile(move.target) else (move.card,)
            yield from pile[pile.index(move.card) :]
        here = here.after([move])


def landings(here, line):
    """Each card that a line puts on a pile, with the card beneath it, or None."""
    for move in line:
        if is_pile(move.target):
            yield move.card, (None, *here.pile(move.target))[-1]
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
    reason = reason_for(WILDFLOWER, here, parse_line("QS-1-up"), solve(WILDFLOWER, here, AMPLE, par=True).line)
    assert why(reason) == "That sent home the Q♠, which the J♣ should land on first."
    here = position("6H 7H | 8S", up=(8, 7, 5, 8))
    reason = reason_for(FLOWER_GARDEN, here, parse_line("8S-2-up"), parse_line("7H-1-2 6H-1-up 7H-2-up 8S-2-up"))
    assert why(reason) == "That sent home the last 8 that the 7♥ could land on."
    assert reason.cards == cards("8S 7H")


def holds(reason, rules, here, tap, win):
    """Whether what the sentence says is so."""
    card, other, knot, after = reason.card, reason.other, reason.knot, here.after(tap)
    paid, landed = {move.card for move in win if not move.goes_home}, set(landings(here, win))
    played, ranks = list(landings(here, tap)), {card.rank for pile in (*after.piles, after.reserve) for card in pile}
    is_knotted = knot and all(map(lies_on, [after] * 2, knot.covers, knot.covered))
    goes_home = any(move.goes_home and move.card == card for move in tap)
    match reason.fault:
        case Fault.LAST_LANDING | Fault.LANDING_GONE:
            return (
                goes_home and (other, card) in landed and (card.rank in ranks) is (reason.fault is Fault.LANDING_GONE)
            )
        case Fault.TWIN_KNOTTED:
            return goes_home and is_knotted and card in knot.covers
        case Fault.TWIN_WAITS:
            homecoming = [move.card for move in win if move.goes_home]
            return goes_home and lies_on(after, card, other) and card in homecoming[homecoming.index(other) :]
        case Fault.TWIN_BURIED:
            first = next(move for move in win if move.card == card and move.goes_home)
            return goes_home and lies_on(after, other, card) and first.target != tap[-1].target
        case Fault.KNOTTED:
            return is_knotted and card in knot.covers and played[0] not in landed
        case Fault.WRONG_CARD | Fault.NEEDLESS:
            return card in set(lifted(here, tap)) - set(lifted(here, win)) and (is_knotted or not knot)
        case Fault.RUN_SPLIT:
            return card not in paid and other in paid and card in lifted(here, win)
        case Fault.RUN_MISSED:
            return (card, other) in landed and card.suit == other.suit and other in paid
        case Fault.SPACE_TAKEN:
            return played == [(card, None)] and all(after.piles) and (other, None) in landed
        case Fault.LANDING_COVERED:
            return played[0][1] == card and (other, card) in landed
        case Fault.MOVER_COVERED:
            piles = (here.after(win[:moves]).pile(tap[0].target) for moves in range(len(win) + 1))
            return played[0][1] == card and card not in next(pile for pile in piles if pile[-1:] != (card,))


def test_every_kind_of_reason_is_true_where_it_is_given():
    faults = set()
    for puzzle in starter_puzzles()[::6]:
        ending = play_out(puzzle.game, puzzle.line)
        for game, fork in zip(ending, forks_of(ending), strict=False):
            win = ending[-1].moves[len(game.moves) :]
            for tap in fork.missing:
                if reason := reason_for(game.rules, game.position, tap, win):
                    assert holds(reason, game.rules, game.position, tap, win), (reason, game.position, tap)
                    assert str(reason.other or reason.card) in why(reason)
                    faults.add(reason.fault)
    assert faults >= set(Fault) - {Fault.LAST_LANDING, Fault.LANDING_GONE}


def test_a_review_gives_the_reason_for_a_slip():
    opening = Game.start(MINI_WILDFLOWER, 100001)
    tries = map(opening.play, MINI_WILDFLOWER.decisions(opening.position))
    game = next(game for game in tries if game.cost + best(game).cost > best(opening).cost)
    game = follow(game, best(game).line)
    [slip] = review(game, AMPLE)
    assert holds(slip.reason, MINI_WILDFLOWER, game.rewind(0).position, game.steps[1][:1], slip.better.line)
