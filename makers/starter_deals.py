"""Makes the starter deals in `engine/results/`."""

import gzip
import json
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path
from time import process_time
from unittest.mock import patch

import typer

from engine.results import starter
from engine.results.findings import Difficulty, Rating
from engine.results.grading import needs_proof, pars_for
from engine.rules.base import Rules
from engine.rules.catalogue import GAMES, find_game
from engine.rules.moves import format_line
from engine.solver.rating import rate_if_within
from play.dealer import PAR_SECONDS, pool_deals_below

PER_DIFFICULTY = 30


def main(games: list[str]) -> None:
    """Make the starter deals of these games again, and keep those of the others."""
    remade, old = set(map(find_game, games)), starter.starter_ratings()
    ratings: list[Rating] = []
    for rules in GAMES.values():
        ratings += _find_deals(rules) if rules in remade else (rating for rating in old if rating.game == rules.id)
    text = "\n".join(map(_as_json, ratings))
    Path(starter.__file__).with_name(starter.FILE).write_bytes(gzip.compress(text.encode(), mtime=0))


def _find_deals(rules: Rules) -> Iterator[Rating]:
    deals = count(pool_deals_below(rules) // 5 + 1)  # the lowest numbers are the ones that players try by themselves
    for difficulty in Difficulty:
        pars, proven = pars_for(rules, difficulty), needs_proof(rules, difficulty)
        ratings = (rate_if_within(rules, deal, pars, PAR_SECONDS, proven=proven) for deal in deals)
        yield from islice(filter(None, ratings), PER_DIFFICULTY)


def _as_json(rating: Rating) -> str:
    line, optimal = format_line(rating.solution.line), rating.solution.optimal
    return json.dumps({"game": rating.game, "deal": str(rating.deal), "line": line, "optimal": optimal})


if __name__ == "__main__":
    with patch("engine.solver.timer.monotonic", process_time):  # so that a busy machine picks much the same deals
        typer.run(main)
