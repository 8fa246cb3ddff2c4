"""Makes the README's pictures in the demo: `python -m benchmarks.animation`."""

import asyncio
import re
from io import BytesIO
from pathlib import Path
from random import Random

from PIL import Image
from playwright.async_api import Page

from app.demo.running import NAMES
from benchmarks.controls import button, command, demo_on_a_phone, use
from engine.rules.catalogue import MINI_WILDFLOWER, WILDFLOWER
from engine.rules.game import Game
from engine.rules.moves import format_line
from engine.rules.plans import next_decision, rest_of
from engine.solver import solve
from stand_in.storage import query

IMAGES = Path("docs/images")
STEP_MS, PAUSE_MS = 1500, 3000
TURNS_SHOWN = 5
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


async def tour(page: Page, database: Path) -> None:
    board = await command(page, "start wildflower difficulty:easy")
    ((deal,),) = query(database, "SELECT deal FROM games ORDER BY id DESC LIMIT 1")
    game = Game.start(WILDFLOWER, int(deal))
    line = solve(WILDFLOWER, WILDFLOWER.deal(game.deal), 10, par=True).line
    for _ in range(TURNS_SHOWN):
        game = game.play(turn := next_decision(WILDFLOWER, game.position, rest_of(line, game)))
        await use(board.locator(f"[value$=':{format_line(turn)}']"))
    await keep(page, "board")
    await use(button(board, "Table"))
    async with page.expect_popup() as opened:
        await page.get_by_role("link", name="Open the table").click()
    await asyncio.sleep(2)  # the cards are still being dealt
    await keep(table := await opened.value, "table")
    await table.close()

    await command(page, "puzzle buffalo-bill")
    await keep(page, "puzzle")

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
        await tour(page, world.database)


if __name__ == "__main__":
    asyncio.run(main())
