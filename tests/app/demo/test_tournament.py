"""A week's tournament in the demo, played on a phone."""

import re
import sqlite3
from contextlib import closing
from fractions import Fraction
from math import floor

import pytest
from playwright.async_api import expect

from data import deals, games, history
from data.database import Instant
from engine.rules.moves import Move, format_line

pytestmark = pytest.mark.slow

# This says how each player plays each round. Those who are missing do not play it.
PAR, DETOUR, HINTED, GIVEN_UP, LEFT = range(5)
WEEK = [
    {"Ann": PAR, "Bob": DETOUR},
    {"Ann": DETOUR, "Bob": PAR},
    {"Ann": HINTED, "Bob": PAR},
    {"Ann": PAR, "Bob": GIVEN_UP, "Cat": PAR},
    {"Ann": LEFT, "Bob": DETOUR, "Cat": PAR},
    {"Bob": PAR, "Cat": DETOUR},
    {"Ann": PAR, "Bob": HINTED, "Cat": PAR},
]


def with_a_detour(game, line):
    """Makes the same win a move longer, by parking a card on its way."""
    for index, move in enumerate(line):
        position = game.rules.deal(game.deal).after(line[:index])
        for first in game.rules.legal_moves(position):
            second = Move(move.card, first.target, move.target)
            is_detour = first.card == move.card and not (first.goes_home or move.goes_home)
            if is_detour and second in game.rules.legal_moves(position.after((first,))):
                return (*line[:index], first, second, *line[index + 1 :])
    return line


async def play(visitor, sql, member, style):
    """Plays the round that is on the screen, and returns its points by the manual's rule."""
    if style == LEFT:
        return 0
    if style == GIVEN_UP:
        for label in ("Menu", "Give up", "Give up"):
            await visitor.tap(label)
        return 0
    if style == HINTED:
        await visitor.tap("Hint")
        await visitor.tap("Take the hint")
    saved = await games.load(sql, await history.latest(sql, member.id))
    rating = await deals.rating(sql, saved.game.rules.id, saved.game.deal)
    line = with_a_detour(saved.game, rating.solution.line) if style == DETOUR else rating.solution.line
    await visitor.command(f"/solitaire move moves:{format_line(line)}")
    moves = sum(not move.goes_home for move in line)
    points = 3 if style == HINTED else floor(Fraction(25 * rating.par, moves) + Fraction(1, 2))
    await expect(visitor.last).to_contain_text(f"earns you {points} points")
    return points


@pytest.mark.parametrize("names", [["Ann", "Bob", "Cat"]])
async def test_seven_daily_rounds_with_a_late_entrant_add_up(demo, visitor):
    members, earned = {member.name: member for member in demo.members}, {"Ann": [], "Bob": [], "Cat": []}
    await visitor.command("/solitaire tournament name:Spring Cup rounds:7")
    await visitor.button("Open").click()
    scoreboard = visitor.messages.filter(has_text="Medium · 7 rounds").filter(has=visitor.page.locator("img")).last
    with closing(sqlite3.connect(demo.database)) as connection:
        for number, styles in enumerate(WEEK, 1):
            news = visitor.messages.filter(has_text=f"Round {number} of 7 is Mini") if number > 1 else scoreboard
            await expect(news).to_have_count(1, timeout=30_000)
            for name, points in earned.items():
                if name not in styles:
                    points.append(0)
                    continue
                await visitor.play_as(name)
                await visitor.button("Play", news).click()
                await expect(visitor.last).to_contain_text("Your only attempt", timeout=30_000)
                await expect(visitor.last).to_contain_text(f"Round {number} of 7")
                points.append(await play(visitor, Instant(connection), members[name], styles[name]))
            await visitor.skip_to_tomorrow()

    ranked = sorted(earned, key=lambda name: -sum(earned[name]))
    result = visitor.messages.filter(has_text=f"{ranked[0]} wins!")
    await expect(result).to_have_count(2, timeout=30_000)
    for name, points in earned.items():
        by_round = r"\s".join(str(each) if name in styles else "–" for each, styles in zip(points, WEEK, strict=True))
        for message in (scoreboard, result.last):
            await expect(message).to_contain_text(re.compile(f"{name} · {sum(points)} points\\s*{by_round}"))
    size = await visitor.measure(result.last)
    assert size["picture"] and not size["wrapped"] and not size["clipped"]
