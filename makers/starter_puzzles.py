"""Makes the starter puzzles in `engine/puzzles/`."""

import gzip
from collections import defaultdict
from collections.abc import Iterable
from itertools import chain, count, islice, zip_longest
from pathlib import Path

import typer

from engine.puzzles import starter
from engine.puzzles.puzzle import Puzzle, format_puzzle
from engine.rules.catalogue import FLOWER_GARDEN, LITTLE_BILLIE, find_game
from engine.solver.composing import make_puzzles
from play.dealer import POOL_DEALS_BELOW

MADE, KEPT = 3900, 600  # puzzles of each game. A variant has a third as many
BAND = 100  # points of rating


def main(games: list[str]) -> None:
    """Make the starter puzzles of these games again, and keep those of the others."""
    remade = set(map(find_game, games))
    kept = [puzzle for puzzle in starter.starter_puzzles() if puzzle.rules not in remade]
    for rules in remade:
        divisor = 3 if rules in (FLOWER_GARDEN, LITTLE_BILLIE) else 1
        made = islice(make_puzzles(rules, count(POOL_DEALS_BELOW)), MADE // divisor)
        kept += _evenly_spread(made)[: KEPT // divisor]
    text = "\n".join(sorted(map(format_puzzle, kept)))
    Path(starter.__file__).with_name(starter.FILE).write_bytes(gzip.compress(text.encode(), mtime=0))


def _evenly_spread(puzzles: Iterable[Puzzle]) -> list[Puzzle]:
    """Take puzzles from each theme in each band of rating in turn, and no more than one from a deal."""
    groups = defaultdict(list)
    for puzzle in puzzles:
        groups[puzzle.themes, puzzle.rating // BAND].append(puzzle)
    by_deal: dict[int, Puzzle] = {}
    for puzzle in filter(None, chain.from_iterable(zip_longest(*groups.values()))):
        by_deal.setdefault(puzzle.deal, puzzle)
    return list(by_deal.values())


if __name__ == "__main__":
    typer.run(main)
