"""Chromium, and someone who plays at the table in it."""

import os
import shutil

import pytest
from playwright.async_api import async_playwright, expect

from play.game import links
from play.game.table import reaches, spot_of
from web import encoding

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
# Chromium would load these for each new window, at twice the cost of the page.
UNSEEN_PARTS = "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess"
PHONE = {"width": 390, "height": 844}
SLOW = int(os.environ.get("BROWSER_PATIENCE", 60)) * 1000  # milliseconds: the solver may have to compile
expect.set_options(timeout=SLOW)


@pytest.fixture(scope="session")
async def chromium():
    if not (CHROMIUM or os.environ.get("CI")):
        pytest.skip("needs Chromium")
    async with async_playwright() as playwright:
        yield await playwright.chromium.launch(executable_path=CHROMIUM, args=[UNSEEN_PARTS])


@pytest.fixture
async def browser(chromium):
    chromium.errors = []
    yield chromium
    for context in chromium.contexts:
        await context.close()
    assert not chromium.errors


async def new_page(browser, **options):
    page = await (await browser.new_context(**{"viewport": PHONE} | options)).new_page()
    page.set_default_timeout(SLOW)
    page.context.on("weberror", lambda error: browser.errors.append(error.error))
    page.context.on("console", lambda line: "Content Security Policy" in line.text and browser.errors.append(line.text))
    return page


class Hands:
    """Each way to play takes a turn of a game, finds its card and its place, and waits until the turn is saved."""

    def __init__(self, page):
        self.page, self.said = page, page.locator("#said")

    @classmethod
    async def at(cls, browser, link, **options):
        page = await new_page(browser, **{"has_touch": True, "reduced_motion": "reduce"} | options)
        await page.goto(link)
        await (hands := cls(page)).saved()
        return hands

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def place(self, place):
        return self.page.locator(f"#boards .slot[data-place='{place}']")

    def cards_at(self, place):
        return self.place(place).locator("..").locator(".card")

    def find(self, game, turn):
        spot = spot_of(game.position, turn)
        _, source, _ = encoding.spot_id(spot).split("-")
        here = self.cards_at(source)
        if spot.place:
            card = here.nth(len(game.position.pile(spot.place)) - 1 - spot.depth)
        else:
            card = here.and_(self.button(spot.card.name)).first
        return card, self.place(encoding.target_id(turn[-1]))

    async def saved(self):
        await self.page.wait_for_function("() => document.body.dataset.saving === 'saved'")

    async def is_chosen(self):
        return await self.page.locator("[aria-pressed]").count()

    async def touch(self, game, turn):
        if reaches(game)[spot_of(game.position, turn)].usual not in (None, turn):
            await self.swipe(game, turn)
            return
        card, place = self.find(game, turn)
        await self.page.touchscreen.tap(*await middle(card))
        if await self.is_chosen():
            await self.page.touchscreen.tap(*await middle(place))
        await self.saved()

    async def drag(self, game, turn):
        await self.carry(*self.find(game, turn))
        await self.saved()

    async def carry(self, card, place):
        start, end = await middle(card), await middle(place)
        await self.page.mouse.move(*start)
        await self.page.mouse.down()
        await self.page.mouse.move(*end, steps=2)
        await self.page.mouse.up()

    async def swipe(self, game, turn):
        start, end = [await middle(part) for part in self.find(game, turn)]
        session = await self.page.context.new_cdp_session(self.page)
        for kind, points in (("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])):
            touches = [{"x": x, "y": y} for x, y in points]
            await session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})
        await self.saved()

    async def keys(self, game, turn):
        card, place = self.find(game, turn)
        await self._tab_to(card)
        await self.page.keyboard.press("Enter")
        if await self.is_chosen():
            await self._tab_to(place)
            await self.page.keyboard.press("Space")
        await self.saved()

    async def _tab_to(self, wanted):
        node = await wanted.element_handle()
        for _ in range(40):
            if not (way := await node.evaluate(WAY_TO)):
                return
            await self.page.keyboard.press(way)
        raise AssertionError("Tab does not reach it")


async def table_for(browser, opened, **options):
    return await Hands.at(browser, await links.create(opened), **options)


WAY_TO = """node => node === document.activeElement ? ""
    : node.compareDocumentPosition(document.activeElement) === Node.DOCUMENT_POSITION_FOLLOWING ? 'Shift+Tab' : 'Tab'
"""


async def middle(part):
    """Of the strip that shows, however many cards lie on it."""
    box = await part.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + min(box["height"], box["width"]) / 4
