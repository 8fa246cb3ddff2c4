"""Selecting the puzzle from the stock that a player is given next."""

import random
from collections import Counter
from math import ceil

from data import ladder, puzzle_stock
from data.database import Sql
from data.puzzle_stock import Candidate
from data.puzzles import Stocked
from engine.puzzles.puzzle import Theme
from engine.rules.base import Rules
from play.player import Player
from play.server import names

RECENT = 12  # no theme makes up over a third of this many puzzles in a row
CANDIDATES = 40
LOW_STOCK = 10  # more puzzles are made when fewer than this suit a player


async def suited(sql: Sql, player: Player, rules: Rules) -> Stocked | None:
    """Pick a puzzle that suits the player, or None if more must be made first. Call this inside a transaction."""
    skill, _ = await ladder.skill_of(sql, player.id)
    if player.server:
        await names.keep(sql, player)
        await ladder.enter(sql, player.server, player.id, skill)
    themes = await _allowed_themes(sql, player.id)
    nearest = await puzzle_stock.nearest(sql, player.id, rules.id, skill.suited_by, themes, CANDIDATES)
    suitable = [candidate for candidate in nearest if skill.is_suited_by(candidate.rating)]
    if len(suitable) < LOW_STOCK:
        player.core.puzzle_stock.note_running_low(rules)
    if not nearest:
        return None
    chosen = _draw(suitable) if suitable else nearest[0]
    return await puzzle_stock.serve(sql, chosen.id, player.core.calendar.now())


async def _allowed_themes(sql: Sql, player: int) -> list[Theme]:
    """Return the themes that make up no more than a third of the puzzles that the next one will follow."""
    latest = await puzzle_stock.latest_themes(sql, player, RECENT - 1)
    counts = Counter(theme for themes in latest for theme in themes)
    return [theme for theme in Theme if 3 * counts[theme] <= len(latest)]


def _draw(candidates: list[Candidate]) -> Candidate:
    """Draw at random from the quarter that have waited longest since anyone was given them.

    So a player who erases their data and starts again is not given the puzzles whose answers they have just learnt.
    """
    cutoff = sorted(candidate.served_at for candidate in candidates)[ceil(len(candidates) / 4) - 1]
    return random.choice([candidate for candidate in candidates if candidate.served_at <= cutoff])
