"""The table in another language, which is 40% longer than English."""

from dataclasses import replace

import pytest
from playwright.async_api import expect

from engine.rules.catalogue import BUFFALO_BILL, MINI_BUFFALO_BILL, MINI_WILDFLOWER
from engine.rules.game import Game
from engine.rules.moves import cost_of
from language import offered, speaking
from play import languages, profile
from play.daily import dailies
from play.game import links, starting, turns
from play.game.open_game import GONE, look_at
from tests.language.pseudo import LOCALE, disguised, english_in
from tests.play import steps
from tests.web.browser import Hands, new_page, table_for
from tests.web.test_slips import Line

pytestmark = pytest.mark.slow

# All that can be seen or heard, and whichever parts are off the screen, too narrow for their words, or on each other.
READ = """async () => {
    await new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)));
    const all = selector => [...document.querySelectorAll(selector)];
    const box = node => node.getBoundingClientRect();
    const named = ["aria-label", "aria-description"].flatMap(name => all(`[${name}]`).map(n => n.getAttribute(name)));
    const isCut = node => box(node).x < 0 || box(node).right > innerWidth || box(node).y < 0
        || node.scrollWidth > node.clientWidth + 1 || (node.id === "ending" && box(node).bottom > innerHeight);
    const isCrowded = node => node.nextElementSibling && box(node).right > box(node.nextElementSibling).x + 1;
    const isCovered = node => box(node).bottom > box(document.querySelector("#notice")).y + 1;
    const scrolls = node => innerHeight > 600 && node.scrollHeight > node.clientHeight + 1;
    const parts = all("h1, #facts, #tally, header dl, nav button, .pill, .panel, #notice, #tracks label");
    return {
        words: [document.title, document.body.innerText, ...named].join("\\n"),
        faults: [
            ...parts.filter(isCut),
            ...all("nav button, hgroup").filter(isCrowded),
            ...all("#boards .card").filter(isCovered),
            ...all("header, #said, #result, #findings, dialog").filter(scrolls),
        ].map(node => node.outerHTML),
    };
}"""


async def words_that_fit(page):
    for width, height in ((320, 568), (390, 664), (390, 844)):
        await page.set_viewport_size({"width": width, "height": height})
        found = await page.evaluate(READ)
        assert found["faults"] == [], (width, height)
    return found["words"]


async def check(page):
    assert english_in(await words_that_fit(page)) == []
    await expect(page.locator("html")).to_have_attribute("lang", LOCALE)


async def press(hands, english):
    await hands.button(disguised(english)).click()


async def test_a_daily_has_no_english_and_fits_a_phone(pseudo, house, browser):
    now = await steps.of(await dailies.attempt(replace(house.player(), discord_language=pseudo), MINI_WILDFLOWER))
    page, line = await new_page(browser, has_touch=True, reduced_motion="reduce", locale="en-US"), Line()
    await page.route_web_socket("**/socket", line.connect)
    await page.goto(await links.create(now.opened))
    await (hands := Hands(page)).saved()
    await check(page)

    await press(hands, "Hint")
    await expect(page.locator("#question")).to_be_visible()
    await check(page)
    await press(hands, "Take the hint")
    await expect(page.locator(".hinted")).to_have_count(1)
    await check(page)
    await hands.carry(page.locator(".hinted"), page.locator(".aimed"))
    await hands.saved()
    await check(page)

    await press(hands, "Menu")
    await expect(page.locator("#rules")).to_be_visible()
    await check(page)
    await press(hands, "New game")
    await expect(page.locator("#chooser")).to_be_visible()
    await check(page)
    await press(hands, "Back")

    line.loses_requests = True
    await press(hands, "Undo")
    await line.cut()
    await expect(page.locator("#notice.refusal")).to_be_visible()
    await check(page)
    line.mend()
    await hands.saved()
    await press(hands, "Undo")
    await hands.saved()

    await steps.win(await steps.of(await look_at(now.opened.player, now.opened.saved.id)))
    await expect(page.locator("#ending")).to_be_visible()
    await check(page)


async def test_a_dig_a_loss_and_its_review_have_no_english_and_fit_a_phone(pseudo, house, browser):
    now = await steps.deal(replace(house.player(), discord_language=pseudo), MINI_BUFFALO_BILL, 2000046)
    hands, game = await Hands.at(browser, await links.create(now.opened)), now.opened.game
    dig = next(line for line in game.rules.decisions(game.position) if len(line) > 1 and cost_of(line))
    await hands.find(game, dig)[0].tap()
    await expect(hands.page.locator(".to-park").first).to_be_visible()
    await check(hands.page)

    for fan in (1, 1, 1, 1, 5, 5):
        parking = [move for move in MINI_BUFFALO_BILL.paid_moves(now.opened.game.position) if move.source == fan]
        now = await steps.play(now, str(*parking))
    await turns.give_up(now.opened)
    await press(hands, "Review")  # which the solver answers later, in a task of its own
    await expect(hands.page.locator("#findings .pill").first).to_be_visible()
    await check(hands.page)


async def test_a_long_heading_and_a_long_notice_cover_nothing_in_any_language(house, browser):
    opened = await starting.begin(house.player(), Game.start(BUFFALO_BILL, 98765432109876543210), private=False)
    hands = await table_for(browser, opened)
    await hands.button("Hint").click()
    await hands.button("Take the hint").click()
    await expect(hands.page.locator(".hinted")).to_have_count(1)
    for language in offered():
        await languages.choose(opened.player, language)
        await hands.page.reload()
        await hands.saved()
        await hands.page.keyboard.press("h")
        await expect(hands.page.locator(".hinted")).to_have_count(1)
        await words_that_fit(hands.page)
    await hands.said.evaluate("said => { said.textContent = said.textContent.repeat(4) }")
    await words_that_fit(hands.page)


async def test_a_page_is_in_the_browsers_language_until_its_link_is_known(pseudo, house, browser):
    page, line = await new_page(browser, locale=LOCALE), Line()
    line.whole.clear()
    await page.route_web_socket("**/socket", line.connect)
    await page.goto(f"{house.core.table_url}#{'a' * links.SECRET_LENGTH}")
    await expect(page.locator("#saving")).to_have_text(disguised("Connecting…"))
    await check(page)
    line.mend()
    await expect(page.get_by_role("alert")).to_contain_text("/solitaire resume")
    await check(page)


@pytest.mark.parametrize(("wishes", "tag"), [("it, el;q=0.8, en", LOCALE), ("en-US,el", "en-GB"), (";,<", "en-GB")])
async def test_a_browser_gets_the_first_of_its_languages_that_there_is(pseudo, house, wishes, tag):
    page = await house.session.get(house.core.table_url, headers={"Accept-Language": wishes})
    assert f'<html lang="{tag}"' in await page.text()
    assert "Accept-Language" in page.headers["Vary"]


async def test_two_pages_keep_their_own_languages(pseudo, house):
    opened, win = await house.deal(MINI_WILDFLOWER)
    english = await house.sit(opened)
    other = await house.sit(replace(opened, player=replace(opened.player, discord_language=pseudo)))
    assert other.view["setting"]["rules"][-1][0] == disguised("Moves")
    assert english.view["setting"]["rules"][-1][0] == "Moves"
    await other.play(win[:1])
    assert not english_in(other.view["turn"])
    assert "Moves" in (await english.until(lambda view: view["turn"]))["turn"]

    with speaking(pseudo):
        await profile.forget(opened.player)
    assert (await english.until(lambda view: "closed" in view))["closed"] == GONE.english
    assert not english_in((await other.until(lambda view: "closed" in view))["closed"])


async def test_an_open_page_follows_a_choice_in_settings_from_its_next_request(pseudo, house):
    opened, win = await house.deal(MINI_WILDFLOWER)
    page = await house.sit(opened)
    await languages.choose(opened.player, pseudo)
    await page.play(win[:1])
    assert not english_in(page.view["turn"]) and f'"language":"{LOCALE}"' in page.heard[-1]
