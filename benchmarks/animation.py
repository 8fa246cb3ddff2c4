"""Makes the README's pictures in the demo: `python -m benchmarks.animation`."""

import asyncio
import re
from io import BytesIO
from pathlib import Path
from random import Random

from PIL import Image
from playwright.async_api import Locator, Page, expect

from app.demo.running import NAMES
from benchmarks.controls import PATIENCE, button, command, demo_on_a_phone, use
from benchmarks.reasons import lost_games
from engine.rules.base import Rules
from engine.rules.catalogue import BUFFALO_BILL, FREECELL, MINI_WILDFLOWER, WILDFLOWER
from engine.rules.game import Game
from engine.rules.moves import format_line
from engine.rules.plans import next_decision, rest_of
from engine.solver import solve
from stand_in.storage import query

IMAGES = Path("docs/images")
STEP_MS, PAUSE_MS = 1500, 3000
TURNS_SHOWN = 5
LOST_DEAL = 2_000_030  # This is a starter deal, so its par is known at once.
EMOJI_SECONDS = 15  # the wait for the cards' emoji, which the bot uploads in the background


async def photograph(page: Page) -> Image.Image:
    await asyncio.sleep(1)
    return Image.open(BytesIO(await page.screenshot())).convert("RGB")


async def film(page: Page) -> None:
    """Films the welcome, the lesson tap by tap, and then the first puzzle."""
    await button(page.locator(".message").last, "Learn").wait_for()
    await asyncio.sleep(EMOJI_SECONDS)
    frames = [(await photograph(page), PAUSE_MS)]
    await button(last := page.locator(".message").last, "Learn").click()
    await (marked := last.get_by_role("button", name=re.compile("💡"))).wait_for()
    while await marked.count():
        frames.append((await photograph(page), STEP_MS))
        await use(marked)
    frames.append((await photograph(page), PAUSE_MS))
    await button(last, "Try a puzzle").click()
    frames.append((await photograph(page), PAUSE_MS))
    first, *rest = (picture.quantize(method=Image.Quantize.FASTOCTREE) for picture, _ in frames)
    first.save(
        IMAGES / "first-minutes.gif", save_all=True, append_images=rest, duration=[time for _, time in frames], loop=0
    )


async def keep(page: Page, name: str) -> None:
    (await photograph(page)).quantize(method=Image.Quantize.FASTOCTREE).save(IMAGES / f"{name}.png", optimize=True)


async def play_well(page: Page, database: Path, rules: Rules) -> Locator:
    """Starts an easy game, and plays the first turns of its best win."""
    board = await command(page, f"start {rules.id} difficulty:easy")
    ((deal,),) = query(database, "SELECT deal FROM games ORDER BY id DESC LIMIT 1")
    game = Game.start(rules, int(deal))
    line = solve(rules, rules.deal(game.deal), 10, par=True).line
    for _ in range(TURNS_SHOWN):
        game = game.play(turn := next_decision(rules, game.position, rest_of(line, game)))
        await use(board.locator(f"[value$=':{format_line(turn)}']"))
    return board


async def show_games(page: Page, database: Path) -> None:
    await play_well(page, database, FREECELL)
    await keep(page, "board")
    await use(button(await play_well(page, database, WILDFLOWER), "Table"))
    async with page.expect_popup() as opened:
        await page.get_by_role("link", name="Open the table").click()
    await asyncio.sleep(2)  # the cards are still being dealt
    await keep(table := await opened.value, "table")
    await table.close()


async def show_review(page: Page) -> None:
    _, lost, _ = next(lost_games(BUFFALO_BILL, LOST_DEAL))
    await command(page, f"start {BUFFALO_BILL.id} deal:{lost.deal}")
    board = await command(page, f"move {format_line(lost.moves[len(lost.steps[0]) :])}")
    while not await (review := button(board, "Review")).count():
        await use(button(board, "Give up").or_(button(board, "Menu")).first)
    await review.click()
    await expect(page.locator(".message").last).to_contain_text("lost the game", timeout=PATIENCE)
    await keep(page, "review")


async def show_dailies(page: Page, database: Path) -> None:
    for strays, name in enumerate(NAMES):
        await page.get_by_role("radio", name=name).check()
        await command(page, "daily")
        ((deal,),) = query(database, "SELECT DISTINCT deal FROM games WHERE day IS NOT NULL")
        ending = await command(page, f"move {win(int(deal), 2 * strays)}")
        await button(ending, "Share").click()
        await asyncio.sleep(1)
    await page.get_by_role("radio", name=NAMES[0]).check()
    await keep(page, "share")


def win(deal: int, strays: int) -> str:
    """Returns a line that wins a Mini after that many taps at random."""
    game, rng = Game.start(MINI_WILDFLOWER, deal), Random(strays)
    for _ in range(strays):
        game = game.play(rng.choice(game.rules.decisions(game.position)))
    played = tuple(move for step in game.steps[1:] for move in step)
    return format_line(played + solve(game.rules, game.position, 10, par=True).line)


async def main() -> None:
    async with demo_on_a_phone() as (page, world):
        await film(page)
        await show_games(page, world.database)
        await show_review(page)
        await show_dailies(page, world.database)


if __name__ == "__main__":
    asyncio.run(main())
