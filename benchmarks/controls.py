"""Measures how large boards grow on a phone, in the demo, over games won by hints and games played at random.

The player is new, so the boards include those of a first game, which offer the lesson.
"""

import argparse
import asyncio
import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import count
from random import Random
from statistics import median
from typing import NamedTuple
from zoneinfo import ZoneInfo

from playwright.async_api import Locator, Page, async_playwright, expect

from app.demo.running import NAMES
from app.demo.site import open_site
from app.demo.world import World, open_world
from bot.answering import boards as chat_boards
from engine.rules.catalogue import GAMES

PATIENCE = 180_000  # milliseconds: the solver may have to compile
RANDOM_TAPS = 40
MOVES = "button[value^='play:'], option[value^='play:']"
MEASURE = """message => [
    message.querySelector(".components").offsetHeight,
    message.offsetHeight,
    message.querySelectorAll(".row").length,
    [...message.querySelectorAll(".row")]
        .filter(row => row.firstChild.offsetTop !== row.lastChild.offsetTop
            || [...row.querySelectorAll(".button span")].some(label => label.scrollWidth > label.clientWidth))
        .map(row => row.innerText),
]"""


class Size(NamedTuple):
    board: int  # the height of all that the bot sends
    message: int  # the height with the sender's name, the command and the margins
    rows: int
    misfits: list[str]  # rows that wrap, or that cut a label short


async def boards(page: Page, game: str, deal: int, *, well: bool) -> AsyncIterator[Size]:
    """Plays a game, and measures each board that it shows."""
    message, rng = await command(page, f"start {game} deal:{deal}"), Random(deal)
    hinted = message.get_by_role("button", name="💡")
    for taps in count():
        if not await button(message, "Hint").count():
            return
        yield Size(*await message.evaluate(MEASURE))
        if well or taps == RANDOM_TAPS:  # a game played at random is lost by then, so its hint offers to rewind
            await hint(message)
            yield Size(*await message.evaluate(MEASURE))
            if not (well and await hinted.count()):
                return
            await use(hinted)
        else:
            moves, is_stuck = await message.locator(MOVES).all(), await button(message, "Go back").count()
            await use(rng.choice(moves) if moves else button(message, "Undo"))
            if is_stuck:
                await notice_the_screen()


async def switch_text_board(page: Page) -> None:
    setting = (await command(page, "settings")).locator(".section").filter(has_text="Text board")
    await use(setting.get_by_role("button"))


async def command(page: Page, words: str) -> Locator:
    last, box = page.locator(".message").last, page.get_by_role("combobox", name="Command")
    old = await last.get_attribute("data-id")
    await box.fill(f"/solitaire {words}")
    await box.press("Enter")
    await expect(last).not_to_have_attribute("data-id", old or "", timeout=PATIENCE)
    await expect(last).not_to_contain_text("⏳", timeout=PATIENCE)
    return last


async def hint(message: Locator) -> None:
    await use(button(message, "Hint"))
    if await (agree := button(message, "Take the hint")).count():
        await use(agree)
        await notice_the_screen()
    await expect(message).not_to_contain_text("⏳", timeout=PATIENCE)


async def notice_the_screen() -> None:
    """The bot ignores a move that comes too soon after its message has changed to another screen."""
    await asyncio.sleep(chat_boards.NOTICING_SECONDS)


def button(message: Locator, label: str) -> Locator:
    return message.get_by_role("button", name=label, exact=True)


async def use(control: Locator) -> None:
    """Taps a button or chooses an option, and waits for the message to be drawn anew."""
    await control.evaluate("""async control => {
        if (control.localName === "option") {
            control.selected = true;
            control.parentNode.dispatchEvent(new Event("change"));
        } else control.click();
        while (control.isConnected) await new Promise(requestAnimationFrame);
    }""")


async def report(page: Page, games: int, form: str) -> None:
    for game in GAMES:
        sizes = [
            size
            for deal in range(100_001, 100_001 + games)
            for well in (True, False)
            async for size in boards(page, game, deal, well=well)
        ]
        heights, misfits = [size.board for size in sizes], [row for size in sizes for row in size.misfits]
        print(
            f"{game}, {form}: {len(sizes)} boards, median {median(heights):.0f} px, tallest {max(heights)}"
            f" ({max(size.message for size in sizes)} as a message), at most {max(size.rows for size in sizes)} rows,"
            f" {len(misfits)} that do not fit {misfits[:3] or ''}",
            flush=True,
        )


@asynccontextmanager
async def demo_on_a_phone() -> AsyncIterator[tuple[Page, World]]:
    async with open_world(ZoneInfo("UTC"), NAMES) as world, open_site(world) as address, async_playwright() as driver:
        browser = await driver.chromium.launch(executable_path=shutil.which("chromium"))
        page = await browser.new_page(viewport={"width": 390, "height": 844})
        await page.goto(address)
        yield page, world


async def main(games: int) -> None:
    async with demo_on_a_phone() as (page, _):
        await report(page, games, "picture")
        await switch_text_board(page)
        await report(page, 1, "text")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=3, help="deals of each game, each played both ways")
    asyncio.run(main(parser.parse_args().games))
