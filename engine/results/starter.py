"""Rated deals that ship with the bot, so that a first start need not wait for the solver."""

import gzip
import json
from importlib.resources import files

from engine.results.findings import Rating, Solution, Verdict
from engine.rules.moves import parse_line

FILE = "starter.jsonl.gz"


def starter_ratings() -> list[Rating]:
    lines = gzip.decompress(files("engine.results").joinpath(FILE).read_bytes()).splitlines()
    return [
        Rating(
            record["game"],
            int(record["deal"]),
            Solution(Verdict.WINNABLE, parse_line(record["line"]), record["optimal"]),
        )
        for record in map(json.loads, lines)
    ]
