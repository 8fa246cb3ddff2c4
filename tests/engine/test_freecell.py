"""FreeCell's rules, held against a second statement of them that moves one card at a time."""

import random

import pytest

from engine.rules.cards import Card
from engine.rules.catalogue import FREECELL, MINI_FREECELL
from engine.rules.freecell import FreeCell
from engine.rules.game import Game
from engine.rules.moves import RESERVE, UP, Move, parse_line
from engine.rules.seats import seats_of
from engine.rules.stuck import is_stuck
from tests.games import cards, position, random_walk, tidy_position


def written(position):
    return " | ".join(" ".join(card.code for card in column) for column in position.piles)


@pytest.mark.parametrize(
    ("rules", "deal", "begins"),
    [
        (
            FREECELL,
            1,
            "JD KD 2S 4C 3S 6D 6S | 2D KC KS 5C TD 8S 9C | 9H 9S 9D TS 4S 8D 2H | JC 5S QD QH TH QS 6H | "
            "5D AD JS 4H 8H 6C | 7H QC AS AC 2C 3D | 7C KH AH 4D JH 8C | 5H 3H 3C 7S 7D TC",
        ),
        (FREECELL, 1_000_000, "2D 9C KD JD 3H TC TS | 6H 3D 5H 7S 4S AS AH"),
        (
            MINI_FREECELL,
            1,
            "2D AD 4C 3S 3D | 5D 3H 5C 4S 6S | 7H 2S 4H 2C 2H | 7C AS AC 7D 6H | 5H AH 4D 6D | 5S 3C 7S 6C",
        ),
    ],
)
def test_well_known_deals(rules, deal, begins):
    assert written(rules.deal(deal)).startswith(begins)


def microsofts_pack(seed):
    pack, dealt = [Card.parse(rank + suit) for rank in "A23456789TJQK" for suit in "CDHS"], []
    while pack:
        seed = (seed * 214013 + 2531011) % 2**31
        drawn = (seed >> 16) % len(pack)
        pack[drawn], pack[-1] = pack[-1], pack[drawn]
        dealt.append(pack.pop())
    return dealt


def dealt_as_microsoft_would(rules, deal):
    pack = [card for card in microsofts_pack(deal) if card.rank <= rules.top_rank]
    return rules.deal(deal).piles == tuple(tuple(pack[first :: rules.columns]) for first in range(rules.columns))


@pytest.mark.parametrize("rules", [FREECELL, MINI_FREECELL], ids=lambda rules: rules.id)
def test_the_first_million_deals_are_microsofts(rules):
    edges = [1, 617, 11982, 31999, 32000, 32001, 999_999, 1_000_000]
    assert all(dealt_as_microsoft_would(rules, deal) for deal in edges + random.Random(1).sample(range(1, 10**6), 300))
    assert not dealt_as_microsoft_would(rules, 1_000_001)


def fits_on(card, column):
    return not column or (column[-1].rank == card.rank + 1 and (column[-1].suit < 2) != (card.suit < 2))


def single_moves(rules, here):
    free = [(column[-1], number) for number, column in enumerate(here.piles, 1) if column]
    for card, source in free + [(card, RESERVE) for card in here.reserve]:
        if here.up[card.suit] == card.rank - 1:
            yield Move(card, source, UP)
        if source != RESERVE and len(here.reserve) < rules.cells:
            yield Move(card, source, RESERVE)
        yield from (Move(card, source, to) for to, column in enumerate(here.piles, 1) if fits_on(card, column))


def run_moves(rules, here):
    for source, column in enumerate(here.piles, 1):
        for size in range(2, len(column) + 1):
            if not fits_on(column[1 - size], column[: 1 - size]):
                break
            for target, onto in enumerate(here.piles, 1):
                spare = sum(not other for number, other in enumerate(here.piles, 1) if number != target)
                if fits_on(column[-size], onto) and size <= (rules.cells - len(here.reserve) + 1) * 2**spare:
                    yield Move(column[-size], source, target)


@pytest.mark.parametrize("rules", [FREECELL, MINI_FREECELL], ids=lambda rules: rules.id)
def test_legal_moves_are_those_of_the_written_rules(rules):
    rng, runs = random.Random(1), 0
    positions = [here for deal in range(1, 20) for here in random_walk(rules, deal, rng, 30)]
    positions += [tidy_position(rules, rng, rng.randint(8, len(rules.pack))) for _ in range(600)]
    for here in positions:
        assert sorted(rules.legal_moves(here)) == sorted([*single_moves(rules, here), *run_moves(rules, here)])
        assert all("can move there now" in rules.objection(here, card, to) for card, _, to in rules.runs_too_long(here))
        assert all(rules.allows_paid(here, move) for move in rules.paid_moves(here))
        assert not any(rules.allows_paid(here, move) for move in rules.runs_too_long(here))
        runs += len([*run_moves(rules, here)])
    assert runs > 500


def test_every_run_that_may_move_could_be_moved_card_by_card():
    rules, rng, longest = FreeCell("small", "Small", top_rank=7, columns=4, cells=1), random.Random(2), 0
    for _ in range(300):
        start = tidy_position(rules, rng, rng.randint(7, 14))
        for move in run_moves(rules, start):
            run = start.pile(move.source)[start.pile(move.source).index(move.card) :]
            seen, waiting, goal = {start}, [start], start.after([move])
            while goal not in seen:
                here = waiting.pop(0)
                steps = (step for step in single_moves(rules, here) if step.card in run and not step.goes_home)
                waiting += (reached := {here.after([step]) for step in steps} - seen)
                seen |= reached
            longest = max(longest, len(run))
    assert longest == 4


@pytest.mark.slow
def test_no_safe_move_changes_the_best_cost_in_any_position_of_small_deals():
    """Each deal's every position is costed backwards from the win, with nothing left out."""
    safe = harmful = 0
    for deal in range(1, 121):
        rules = FreeCell("small", "Small", top_rank=4 + deal % 2, columns=3, cells=1)
        moves, costs = _all_costs(rules, rules.deal(deal))
        for here, reached in moves.items():
            for move, there in reached:
                if move.goes_home and rules.is_safe(here, move):
                    assert costs.get(there) == costs.get(here), (here, move)
                    safe += 1
                elif move.goes_home:
                    harmful += costs.get(there) != costs.get(here)
            assert (rules.finish(here) is not None) == (costs.get(here) == 0)
    print(f"{safe} safe moves did no harm, and {harmful} others did")
    assert safe > 10_000 and harmful > 100


def _all_costs(rules, start):
    def plain(here):
        return here._replace(piles=tuple(sorted(here.piles)), reserve=tuple(sorted(here.reserve)))

    moves, sources, waiting = {}, {}, [plain(start)]
    while waiting:
        if (here := waiting.pop()) not in moves:
            moves[here] = [(move, plain(here.after([move]))) for move in rules.legal_moves(here)]
            for move, there in moves[here]:
                sources.setdefault(there, []).append((move, here))
                waiting.append(there)
    costs, cost, level = {}, 0, [here for here in moves if not here.cards_left]
    while level:
        dearer = []
        while level:
            if (there := level.pop()) not in costs:
                costs[there] = cost
                for move, here in sources.get(there, ()):
                    (level if move.goes_home else dearer).append(here)
        cost, level = cost + 1, dearer
    return moves, costs


def test_a_card_stays_while_another_may_need_to_land_on_it():
    here = position("3H|2S|AS KC||||| ", up=(2, 0, 2, 0))
    assert not FREECELL.safe_moves(here)
    assert FREECELL.safe_moves(here._replace(piles=(*here.piles[:1], *[()] * 7), up=(1, 1, 2, 0)))


RUNS = "KC 9H 8S 7H 6S 5H|TS|KD|KH|KS|QC|QD|{}"


@pytest.mark.parametrize(
    ("last_column", "parked", "target", "words"),
    [
        ("QH", "JC", 2, "9♥ run has 5 cards, and only 4 cards can move"),
        ("QH", "JC JS JH JD", 2, "9♥ run has 5 cards, and only 1 card can move"),
        ("", "JC JS JH", 2, "9♥ run has 5 cards, and only 4 cards can move"),
        ("", "JC JS", 8, "9♥ run has 5 cards, and only 3 cards can move"),
    ],
)
def test_a_run_that_is_too_long_is_told_how_many_cards_can_move(last_column, parked, target, words):
    here, card = position(RUNS.format(last_column), parked), Card.parse("9H")
    assert Move(card, 1, target) not in FREECELL.legal_moves(here)
    assert Move(card, 1, target) in FREECELL.runs_too_long(here)
    assert words in FREECELL.objection(here, card, target)


def test_a_card_keeps_its_cell_and_the_next_takes_the_first_free_one():
    game = Game.start(FREECELL, 1).play(parse_line("8C-7-r TC-8-r 2H-3-r TC-r-7"))
    assert seats_of(game) == (*cards("8C"), None, *cards("2H"), None)
    assert seats_of(game.play(parse_line("6S-1-r"))) == (*cards("8C 6S 2H"), None)


def test_moves_that_free_nothing_do_not_hide_that_a_game_is_stuck():
    piles = "AC KC 8S 7H|AS KS 8C|AH KH|AD KD|2C 4S|2H 4D|2S 4C|2D 4H"
    assert FREECELL.paid_moves(position(piles, "TC TS TH TD"))
    assert is_stuck(FREECELL, position(piles, "TC TS TH TD"))
    assert not is_stuck(FREECELL, position(piles, "TC TS TH"))
