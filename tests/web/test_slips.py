"""The table neither loses nor invents a move, however bad the line or clumsy the hand."""

import asyncio
import re
import time

import pytest
from playwright.async_api import expect

from engine.rules.catalogue import BUFFALO_BILL, MINI_WILDFLOWER, WILDFLOWER
from engine.rules.game import Game
from play.game import lessons, links, starting, turns
from tests.web.browser import Hands, middle, new_page, table_for

pytestmark = pytest.mark.slow

NOT_SAVED = "1 move was not saved"
FREEZE_FLIGHTS = """() => { const animate = Element.prototype.animate;
    Element.prototype.animate = function (...how) {
        const flight = animate.apply(this, how);
        flight.pause();
        flight.currentTime = 40;
        return flight;
    }; }"""


class Line:
    """Stands between the page and the server, and can be cut."""

    def __init__(self):
        self.whole, self.loses_requests = asyncio.Event(), False
        self.whole.set()

    async def connect(self, socket):
        await self.whole.wait()
        self.socket, server = socket, socket.connect_to_server()
        socket.on_message(lambda message: self.loses_requests or server.send(message))

    async def cut(self):
        self.whole.clear()
        await self.socket.close()

    def mend(self):
        self.loses_requests = False
        self.whole.set()


async def table_on_a_line(browser, opened):
    hands, line = Hands(await new_page(browser, has_touch=True, reduced_motion="reduce")), Line()
    await hands.page.route_web_socket(re.compile("socket"), line.connect)
    await hands.page.goto(await links.create(opened))
    await hands.saved()
    return hands, line


async def wildflower(house, deal):
    return await starting.begin(house.player(), Game.start(WILDFLOWER, deal), private=False)


async def turns_saved(house, hands, opened):
    await hands.saved()
    return (await house.saved(opened)).game.turns


async def drag_through(hands, start, *points):
    await hands.page.mouse.move(*start)
    await hands.page.mouse.down()
    for point in points:
        await hands.page.mouse.move(*point, steps=2)


async def tap_at_times(hands, point, *seconds):
    """Each tap is stamped with its time, so the machine's speed does not matter."""
    session, start = await hands.page.context.new_cdp_session(hands.page), time.time()
    for second in seconds:
        for kind in ("mousePressed", "mouseReleased"):
            event = {"type": kind, "x": point[0], "y": point[1], "button": "left", "clickCount": 1}
            await session.send("Input.dispatchMouseEvent", event | {"timestamp": start + second})
        await hands.saved()


async def test_a_move_made_as_the_line_fails_slides_back_and_later_ones_are_saved(house, browser):
    opened, win = await house.deal(WILDFLOWER)
    hands, line = await table_on_a_line(browser, opened)

    card, place = hands.find(*win[0])
    start = await middle(card)
    await drag_through(hands, start, await middle(place))
    await line.cut()
    await expect(hands.page.locator("#saving")).to_have_text("Reconnecting…")
    await hands.page.mouse.up()
    await expect(hands.said).to_contain_text(NOT_SAVED)
    await expect(hands.button("Hint")).to_be_disabled()
    assert await middle(card) == start
    line.mend()
    await expect(hands.button("Hint")).to_be_enabled()
    await expect(hands.said).to_contain_text(NOT_SAVED)
    await hands.drag(*win[0])
    await expect(hands.said).not_to_contain_text(NOT_SAVED)

    line.loses_requests = True
    await hands.carry(*hands.find(*win[1]))
    await line.cut()
    await expect(hands.said).to_contain_text("may not have been saved")
    line.mend()
    await expect(hands.said).to_contain_text(NOT_SAVED)
    await hands.drag(*win[1])
    assert (await house.saved(opened)).game.steps == win[2][0].steps


async def test_a_dropped_line_says_how_many_moves_it_lost(house, browser):
    opened, _ = await house.deal(BUFFALO_BILL)
    hands, line = await table_on_a_line(browser, opened)
    tops, buried = hands.page.locator(".card:not(.covered)"), hands.page.locator(".covered:not(.wanted)")
    line.loses_requests = True
    await buried.first.tap()
    await hands.page.locator(".covered.wanted").first.tap()
    await line.cut()
    await expect(hands.said).to_contain_text("All your moves are saved")
    line.mend()
    await expect(hands.said).not_to_contain_text("connection")

    line.loses_requests = True
    for point in [await middle(card) for card in (tops.nth(0), tops.nth(2), buried.last, tops.nth(3))]:
        await hands.page.touchscreen.tap(*point)
    await line.cut()
    await expect(hands.said).to_contain_text("3 moves may not have been saved")
    line.mend()
    await expect(hands.said).to_contain_text("3 moves were not saved")


async def test_a_hint_stays_until_the_position_changes(house, browser):
    opened, win = await house.deal(WILDFLOWER)
    hands, line = await table_on_a_line(browser, opened)
    await hands.button("Hint").click()
    await hands.button("Take the hint").click()
    await expect(hinted := hands.page.locator(".hinted")).to_have_count(1)
    said = await hands.said.inner_text()

    await hands.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    await hands.saved()
    assert (await hands.said.inner_text(), await hinted.count()) == (said, 1)
    await line.cut()
    await expect(hands.page.locator("#saving")).to_have_text("Reconnecting…")
    line.mend()
    await hands.saved()
    assert (await hands.said.inner_text(), await hinted.count()) == (said, 1)
    await hands.drag(*win[0])
    assert not await hinted.count()


async def test_cards_keep_their_seats_on_a_reload(house, browser):
    opened, win = await house.deal(BUFFALO_BILL)
    hands = await table_for(browser, opened)
    for game, turn in win:
        await hands.touch(game, turn)
        if list(cells := game.play(turn).position.reserve) != sorted(cells):
            break
    else:
        raise AssertionError("The cells were always in order.")
    seats = "cards => Object.fromEntries(cards.map(card => [card.style.transform, card.dataset.code]))"
    before = await hands.cards_at("r").evaluate_all(seats)
    await hands.page.reload()
    await hands.saved()
    assert await hands.cards_at("r").evaluate_all(seats) == before


async def test_a_tap_does_not_hit_an_ending_that_has_only_just_appeared(house, browser):
    opened, _ = await house.deal(MINI_WILDFLOWER)
    hands = await table_for(browser, opened)
    await hands.page.clock.install()
    await hands.page.clock.pause_at(time.time() + 5)
    await turns.give_up(opened)
    await expect(again := hands.button("Play again")).to_be_visible()
    x, y = await middle(again)
    await hands.page.touchscreen.tap(x, y)
    await hands.saved()
    await expect(again).to_be_visible()
    await hands.page.clock.run_for(700)
    await hands.page.touchscreen.tap(x + 40, y)
    await expect(again).to_be_hidden()


async def test_a_card_brought_back_is_not_played(house, browser):
    opened = await wildflower(house, 2000466)
    hands = await table_for(browser, opened)
    x, y = start = await middle(hands.button("jack of diamonds"))
    await drag_through(hands, start, (x, y + 90), start)
    await hands.page.mouse.up()
    assert await turns_saved(house, hands, opened) == 0
    await drag_through(hands, start, (x, y + 10))  # a tap that slipped
    await hands.page.mouse.up()
    assert await turns_saved(house, hands, opened) == 1


async def test_a_double_tap_plays_one_card_and_a_later_tap_the_next(house, browser):
    opened = await wildflower(house, 2000793)
    hands = await table_for(browser, opened)
    await tap_at_times(hands, await middle(hands.button("6 of hearts")), 0, 0.2)
    assert await turns_saved(house, hands, opened) == 1
    await hands.page.keyboard.press("U")  # as with Caps Lock
    assert await turns_saved(house, hands, opened) == 0
    await tap_at_times(hands, await middle(hands.button("6 of hearts")), 2, 3)
    assert await turns_saved(house, hands, opened) == 2


async def test_a_card_dropped_mostly_on_a_wrong_pile_is_refused(house, browser):
    opened = await lessons.begin(house.player(), MINI_WILDFLOWER)
    hands = await table_for(browser, opened)
    (right, y), (wrong, _) = await middle(hands.place("4")), await middle(hands.place("3"))
    await drag_through(hands, await middle(hands.button("3 of spades")), (wrong + (right - wrong) * 0.35, y))
    await hands.page.mouse.up()
    assert await turns_saved(house, hands, opened) == 0
    await expect(hands.said).to_contain_text("3♠ cannot go on")


async def test_the_card_under_a_flying_one_is_the_one_taken(house, browser):
    opened = await wildflower(house, 2000793)
    hands = await table_for(browser, opened, reduced_motion="no-preference")
    await hands.page.evaluate(FREEZE_FLIGHTS)
    flying = hands.button("6 of hearts")
    await flying.tap()
    await hands.saved()
    x, y = await middle(flying)
    await drag_through(hands, (x, y), (x, y + 40))
    assert await hands.page.locator(".held").count()
    assert not await flying.and_(hands.page.locator(".held")).count()


async def test_a_review_opens_once_and_the_keyboard_keeps_its_place(house, browser):
    opened, win = await house.deal(MINI_WILDFLOWER)
    for _, turn in win:
        opened = await turns.play(opened, turn)
    hands = await table_for(browser, opened)
    await hands.button("Review").focus()
    await hands.button("Review").evaluate("button => { button.click(); button.click(); }")
    await hands.saved()
    await expect(hands.page.get_by_role("radio")).to_have_count(2)
    await hands.page.keyboard.press("Escape")
    await expect(hands.button("Review")).to_be_focused()
    await hands.button("Play again").press("Enter")
    await expect(hands.page.locator("#boards .board")).to_be_focused()
    await hands.page.keyboard.press("ArrowRight")
    await expect(hands.page.locator(".card:focus")).to_have_count(1)


async def test_restart_is_far_from_back_and_a_double_tap_on_back_touches_no_card(house, browser):
    hands = await table_for(browser, await wildflower(house, 2000793))
    await hands.button("6 of hearts").tap()
    await hands.button("Menu").click()
    for width, height in (844, 350), (1440, 800), (390, 844):
        await hands.page.set_viewport_size({"width": width, "height": height})
        back, restart = [await hands.button(name).bounding_box() for name in ("Back", "Restart")]
        assert (
            abs(restart["x"] - back["x"]) > 2 * restart["width"] or abs(restart["y"] - back["y"]) > 2 * back["height"]
        )
    await hands.page.evaluate("() => { document.querySelector('#boards').onclick = () => { window.touched = true } }")
    await tap_at_times(hands, await middle(hands.button("Back")), 0, 0.2)
    assert not await hands.page.evaluate("window.touched")


async def test_the_address_holds_no_secret_yet_reloads_and_takes_another_link(house, browser):
    first, second = [await links.create((await house.deal(rules))[0]) for rules in (WILDFLOWER, MINI_WILDFLOWER)]
    page = (await Hands.at(browser, first)).page
    assert page.url == house.core.table_url
    await page.reload()
    await expect(page).to_have_title("Wildflower")
    await page.goto(second)
    await expect(page).to_have_title("Mini Wildflower")
    await page.reload()
    await expect(page).to_have_title("Mini Wildflower")
    assert page.url == house.core.table_url

    other_tab = await page.context.new_page()
    for address in page.url, second[:-1]:
        await other_tab.goto("about:blank")
        await other_tab.goto(address)
        await expect(other_tab.get_by_role("alert")).to_contain_text("cut short")
