"""Recorded games and made-up positions that tests and benchmarks share."""

import gzip
import json
from functools import cache
from math import inf
from pathlib import Path

from engine.results.findings import Par
from engine.rules.cards import SUITS, Card
from engine.rules.catalogue import BUFFALO_BILL, FLOWER_GARDEN, LITTLE_BILLIE, WILDFLOWER
from engine.rules.freecell import PARENTS, FreeCell
from engine.rules.game import Game
from engine.rules.garden import Garden
from engine.rules.position import Position

FULL_GAMES = {rules.id: rules for rules in (WILDFLOWER, BUFFALO_BILL, FLOWER_GARDEN, LITTLE_BILLIE)}  # as recorded


@cache
def reference(name, game=None):
    with gzip.open(Path(__file__).parent / "reference" / f"{name}.jsonl.gz", "rt") as lines:
        return [record for record in map(json.loads, lines) if game in (None, record["game"])]


def recorded_wins(game):
    return [record for name in ("solved", "freecell") for record in reference(name, game) if "line" in record]


def cards(text):
    return tuple(map(Card.parse, text.split()))


def position(piles, reserve="", up=(0, 0, 0, 0), down=(0, 0, 0, 0)):
    return Position(tuple(map(cards, piles.split("|"))), cards(reserve), up, down)


def small_position(rules, rng, size):
    """A random position with `size` cards left, as tight as the real games are."""
    if isinstance(rules, FreeCell):
        return _small_freecell(rules, rng, size)
    up = [rules.top_rank * (suit in rules.suits) for suit in SUITS]
    down = [0] * 4 if isinstance(rules, Garden) else up.copy()
    fewest = max(2, -(-size // rules.top_rank))
    count = rng.randint(fewest, 4) if isinstance(rules, Garden) else rng.randint(1, 2)
    suits = rng.sample(rules.suits, min(count, len(rules.suits)))
    left = []
    while len(left) < size:
        suit = rng.choice(suits)
        if down[suit] and rng.random() < 0.5:
            left.append(Card(rules.top_rank + 1 - down[suit], suit))
            down[suit] -= 1
        elif up[suit]:
            left.append(Card(up[suit], suit))
            up[suit] -= 1
    rng.shuffle(left)
    if isinstance(rules, Garden):
        held, count = rng.randint(0, 3), rng.randint(2, 4)
    else:
        held, count = rng.randint(4, 7), -(-(size - 4) // 4)
    piles = tuple(tuple(left[held:][pile::count]) for pile in range(count))
    return Position(piles, tuple(left[:held]), tuple(up), tuple(down))


def _small_freecell(rules, rng, size):
    """It has few columns and nearly full cells, since a few cards would otherwise always have room."""
    up, left = [rules.top_rank] * 4, []
    suits = rng.sample(SUITS, rng.randint(max(2, -(-size // rules.top_rank)), 4))
    while len(left) < size:
        if up[suit := rng.choice(suits)]:
            left.append(Card(up[suit], suit))
            up[suit] -= 1
    rng.shuffle(left)
    held, count = min(size - 1, rng.randint(rules.cells - 2, rules.cells)), rng.randint(2, 4)
    return Position(tuple(tuple(left[held:][pile::count]) for pile in range(count)), tuple(left[:held]), tuple(up))


def tidy_position(rules, rng, size):
    """A position of FreeCell with `size` cards left, in which runs and empty columns are common."""
    up, left = [rules.top_rank] * 4, []
    while len(left) < size:
        if up[suit := rng.choice(SUITS)]:
            left.append(Card(up[suit], suit))
            up[suit] -= 1
    left.sort(key=lambda card: rng.gauss(-card.rank, 1))
    parked = tuple(left.pop(rng.randrange(len(left))) for _ in range(rng.randint(0, rules.cells)))
    columns = [()] * rules.columns
    for card in left:
        fitting = [at for at, column in enumerate(columns) if column and column[-1] in PARENTS[card]]
        at = rng.choice(fitting or range(rules.columns))
        columns[at] += (card,)
    return Position(tuple(columns), parked, tuple(up))


def best_cost(rules, start, most=inf):
    """The lowest cost of a win by trying every legal move, or None if no win costs `most` or less."""
    seen, level, cost = set(), [start], 0
    while level and cost <= most:
        dearer = []
        while level:
            here = level.pop()
            key = tuple(sorted(here.piles)), tuple(sorted(here.reserve)), here.up
            if key not in seen:
                seen.add(key)
                if not here.cards_left:
                    return cost
                for move in rules.legal_moves(here):
                    (level if move.goes_home else dearer).append(here.after([move]))
        level, cost = dearer, cost + 1
    return None


def sloppy_game(rules, deal, rng, turns, *, autoplay=True):
    """A game of taps made at random."""
    game = Game.start(rules, deal, autoplay=autoplay)
    for _ in range(turns):
        if decisions := rules.decisions(game.position):
            game = game.play(rng.choice(decisions), autoplay=autoplay)
    return game


def random_walk(rules, deal, rng, length):
    """The positions of a game played at random."""
    here = rules.deal(deal)
    for _ in range(length):
        yield here
        if not (moves := rules.legal_moves(here)):
            return
        here = here.after([rng.choice(moves)])


def proven(par):
    return Par(par, is_proven=True)
