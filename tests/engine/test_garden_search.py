"""The gardens' short cuts, on positions where they matter: vague bridges, bridges taken back, and deadlocks."""

import random

import numpy as np
import pytest

from engine.rules.cards import DECK, Card
from engine.rules.catalogue import FLOWER_GARDEN, MINI_WILDFLOWER, WILDFLOWER
from engine.rules.position import Position
from engine.solver import solve
from engine.solver.cardsets import bit
from engine.solver.garden import GardenSpace
from engine.solver.garden_board import GARDEN, HOPELESS
from engine.solver.search import Search
from engine.solver.space import HOP, SearchResult
from tests.engine.test_solver import check_against_exhaustive_search
from tests.games import position

both_gardens = pytest.mark.parametrize("rules", [WILDFLOWER, FLOWER_GARDEN], ids=lambda rules: rules.id)


def rich_in_bridges(rng, ranks, piles):
    """The top ranks of three suits, with a reserve that often has a choice of suit."""
    cards = [card for card in DECK if card.rank > 13 - ranks and card.suit < 3]
    rng.shuffle(cards)
    reserve = [card for card in cards if 14 - ranks < card.rank < 13][:ranks]
    piled = [card for card in cards if card not in reserve]
    return Position(
        tuple(tuple(piled[pile::piles]) for pile in range(piles)), tuple(reserve), (13 - ranks,) * 3 + (13,)
    )


def renames(rules, here):
    """Whether the best win found changes its mind about a bridge's suit."""
    search = Search(GardenSpace(rules, here.after(rules.safe_moves(here))), limit=50)
    return (
        search.advance(10**6) is SearchResult.EXHAUSTED
        and search.cost
        and any(h["swapped"] for h in search.winning_hops())
    )


@both_gardens
def test_positions_rich_in_bridges_agree_with_exhaustive_search(rules):
    rng = random.Random(rules.id)
    costs = {check_against_exhaustive_search(rules, rich_in_bridges(rng, 5, rng.randint(2, 3))) for _ in range(60)}
    assert {None, 2, 3, 4, 5} <= costs


@both_gardens
def test_wins_that_rename_a_bridge_agree_with_exhaustive_search(rules):
    rng = random.Random(rules.id)
    positions = (rich_in_bridges(rng, 6, 3) for _ in range(1000))
    renaming = (here for here in positions if rules.finish(here) is None and renames(rules, here))
    assert all(check_against_exhaustive_search(rules, next(renaming)) for _ in range(20))


def test_the_endings_of_mini_wildflower_agree_with_exhaustive_search():
    rules, costs = MINI_WILDFLOWER, set()
    for deal in range(2, 40):
        here, rng = rules.deal(deal), random.Random(deal)
        for move in solve(rules, here, 60).line:
            if here.cards_left > 12:
                here = here.after([move])
        for _ in range(4):
            here = here.after([rng.choice(rules.paid_moves(here))] if rules.paid_moves(here) else [])
        costs.add(check_against_exhaustive_search(rules, here))
    assert len(costs) > 2


def test_moved_cards_that_wait_for_each_other_raise_the_bound():
    # On the king of clubs, the queen of hearts and the queen of spades each cover the jack that the other waits for.
    here = position("JS KC | JH QS | QH", "JC QC KH KS", up=(10, 10, 10, 13))
    space, hops = GardenSpace(WILDFLOWER, here), np.zeros(GardenSpace.most_hops, HOP)

    def bound(budget):
        found = hops[: GardenSpace.expand(space.memory, tuple(space.start), budget, hops)]
        return found["bound"][found["cards"] == 1 << bit(Card.parse("QH"))].item()

    assert (bound(budget=100), bound(budget=3)) == (0, 1)


@both_gardens
def test_crowded_positions_agree_with_exhaustive_search(rules):
    """With few piles and next to no reserve, it is the lack of room that loses."""
    rng, lacking_room = random.Random(rules.id), 0
    for _ in range(150):
        cards = rng.sample([card for card in DECK if card.rank > 8 and card.suit < 3], 15)
        spare, piles = rng.randint(0, 3), rng.randint(3, 4)
        here = Position(
            tuple(tuple(cards[spare + n :: piles]) for n in range(piles)), tuple(cards[:spare]), (8, 8, 8, 13)
        )
        check_against_exhaustive_search(rules, here)
        space = GardenSpace(rules, here)
        space.refutation()
        lacking_room += HOPELESS in space.memory.view(GARDEN)[0]["digging"]
    assert lacking_room > 30
