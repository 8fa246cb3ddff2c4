"""Puzzles that ship with the bot, so that a first start need not wait for the solver."""

import gzip
from importlib.resources import files

from engine.puzzles.puzzle import Puzzle, parse_puzzle

FILE = "starter.txt.gz"


def starter_puzzles() -> list[Puzzle]:
    text = gzip.decompress(files("engine.puzzles").joinpath(FILE).read_bytes()).decode()
    return [parse_puzzle(line) for line in text.splitlines()]
