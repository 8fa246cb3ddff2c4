"""The table, in Chromium."""

import re
from dataclasses import replace

import pytest
from playwright.async_api import expect

from engine.rules.catalogue import (
    BUFFALO_BILL,
    FREECELL,
    GAMES,
    MINI_BUFFALO_BILL,
    MINI_FREECELL,
    MINI_WILDFLOWER,
    WILDFLOWER,
)
from engine.rules.moves import cost_of, parse_line
from engine.rules.seats import seats_of
from play import profile
from play.daily import dailies
from play.game import lessons, links, turns
from play.game.open_game import look_at
from play.match import matches, races
from play.puzzle import choosing
from tests.play import steps
from tests.play.test_matches import send_some_home
from tests.web.browser import Hands, middle, new_page, table_for
from web import encoding, views
from web.open_page import OpenPage

pytestmark = pytest.mark.slow

SCREENS = (320, 480), (320, 568), (390, 664), (390, 844), (568, 300), (844, 350), (768, 1024), (1440, 800)
TALLEST = {WILDFLOWER: 18, FREECELL: 19, MINI_FREECELL: 11}
IN_READING_ORDER = """cards => cards.map(card => [card.getBoundingClientRect(), card.dataset.code])
    .sort(([one], [other]) => one.y - other.y || one.x - other.x).map(([, code]) => code)"""

# Whatever is cut off, scrolls, or lies on a card of another place; and the smallest rank, in pixels.
MEASURE = """() => {
    const box = node => node.getBoundingClientRect();
    const faces = [...document.querySelectorAll(".card > span")];
    const parts = [...faces, ...document.querySelectorAll("nav button, h1, header dl, #said")];
    const isOutside = ({ x, y, right, bottom }) => x < 0 || y < 0 || right > innerWidth || bottom > innerHeight;
    const isHidden = rank => {
        const { x, y, width, height } = box(rank);
        const card = rank.closest(".card");
        return !card.inert && document.elementFromPoint(x + width / 2, y + height * 0.7)?.closest(".card") !== card;
    };
    const ranks = [...document.querySelectorAll(".card b")];
    const { scrollWidth, scrollHeight } = document.documentElement;
    return {
        faults: [...parts.filter(part => isOutside(box(part))), ...ranks.filter(isHidden)].map(part => part.outerHTML),
        scrolls: scrollWidth > innerWidth || scrollHeight > innerHeight,
        smallest: Math.min(...ranks.map(rank => parseFloat(getComputedStyle(rank).fontSize))),
    };
}"""


@pytest.mark.parametrize("rules", [MINI_WILDFLOWER, MINI_BUFFALO_BILL, MINI_FREECELL], ids=lambda rules: rules.id)
async def test_a_mini_is_won_by_touch_by_mouse_and_by_keyboard(house, browser, rules):
    for index, ways in enumerate([(Hands.touch, Hands.swipe), (Hands.drag,), (Hands.keys,)]):
        opened, win = await house.deal(rules, index)
        hands = await table_for(browser, opened)
        for number, (game, turn) in enumerate(win):
            await ways[number % len(ways)](hands, game, turn)
            assert (await house.saved(opened)).game.position == game.play(turn).position, (index, number)
        await expect(hands.page.get_by_role("heading", name="A perfect game!")).to_be_visible()
        saved = await house.saved(opened)
        assert saved.won
        assert saved.game.turns == len(win)
        await hands.page.close()


async def test_quick_moves_show_before_any_answer_and_are_played_in_order(house, browser, held):
    opened = await lessons.begin(house.player(), MINI_WILDFLOWER)
    hands, script = await table_for(browser, opened), lessons.SCRIPTS[type(MINI_WILDFLOWER)].won
    for name, place in (("3 of spades", "4"), ("3 of clubs", "upC"), ("5 of hearts", "5")):
        await hands.carry(hands.button(name), hands.place(place))
        assert await hands.cards_at(place).last.get_attribute("aria-label") == name
    await expect(hands.page.locator("#saving")).to_have_text("Saving…")
    assert (await house.saved(opened)).game.turns == 0
    held.set()
    await hands.saved()
    assert (await house.saved(opened)).game.steps == script.steps[:4]


async def test_quick_taps_are_each_read_against_the_position_before_them(house, browser, held):
    opened, win = await house.deal(BUFFALO_BILL)
    hands, made = await table_for(browser, opened), []
    for game, turn in win[:4]:
        made += [await middle(hands.find(game, turn)[0])] * (2 if cost_of(turn[:-1]) else 1)
    for point in made:
        await hands.page.touchscreen.tap(*point)
    held.set()
    await expect(hands.page.locator(".chosen")).to_have_count(0)
    await hands.saved()
    assert (await house.saved(opened)).game.steps == win[4][0].steps


async def test_a_refused_move_slides_back_with_the_reason_and_takes_those_after_it(house, browser, held):
    opened = await lessons.begin(house.player(), MINI_WILDFLOWER)
    hands = await table_for(browser, opened)
    for name, place in (("3 of spades", "4"), ("5 of hearts", "4"), ("3 of clubs", "upC")):
        await hands.carry(hands.button(name), hands.place(place))
    held.set()
    await expect(hands.said).to_contain_text("5♥ cannot go on 3♠")
    await expect(hands.cards_at("r").and_(hands.button("5 of hearts"))).to_be_visible()
    await expect(hands.cards_at("5").last).to_have_accessible_name("3 of clubs")
    assert (await house.saved(opened)).game.turns == 1


async def test_a_buried_card_shows_its_cost_and_its_twin(house, browser):
    opened, _ = await house.deal(BUFFALO_BILL)
    hands, game = await table_for(browser, opened), opened.game
    dig = next(line for line in game.rules.decisions(game.position) if cost_of(line) == 2)
    card, home = hands.find(game, dig)
    await card.hover()
    await expect(hands.page.locator(".twin")).to_have_accessible_name(dig[-1].card.name)
    await card.tap()
    await expect(hands.said).to_contain_text("takes 2 moves. Tap it again")
    await expect(card).to_have_attribute("data-dig", "+2")
    await expect(home).to_have_accessible_description(re.compile("can go here"))
    await card.tap()
    await expect(hands.page.locator("#moves")).to_have_text("2")


async def test_arrow_keys_reach_every_card_and_a_move_is_said_aloud(house, browser):
    opened = await lessons.begin(house.player(), MINI_WILDFLOWER)
    hands = await table_for(browser, opened)
    await hands.cards_at("1").first.focus()
    for key, place, index in (("ArrowRight", "2", 0), ("ArrowDown", "2", 1), ("ArrowLeft", "1", 1)):
        await hands.page.keyboard.press(key)
        await expect(hands.cards_at(place).nth(index)).to_be_focused()
    await hands.keys(opened.game, parse_line("3S-5-4"))
    await expect(hands.page.get_by_role("status")).to_contain_text(re.compile("3 of spades to pile 4.*3 of clubs"))
    await hands.page.keyboard.press("u")
    await expect(hands.cards_at("5").last).to_have_accessible_name("3 of spades")


async def test_nothing_is_cut_off_on_any_screen_even_with_the_tallest_pile(house, browser, monkeypatch):
    def with_a_tall_pile(screen):
        game = screen.opened.game
        if tallest := TALLEST.get(game.rules):
            dealt = game.rules.deal(game.deal)
            joined = sum(dealt.piles[:3], ())
            position = dealt._replace(piles=(joined[:tallest], joined[tallest:], (), *dealt.piles[3:]))
            return view(screen) | {"places": encoding.places(game.rules, position)}
        return view(screen)

    view, page = views.view, await new_page(browser, reduced_motion="reduce")
    monkeypatch.setattr(views, "view", with_a_tall_pile)
    for rules in GAMES.values():
        await page.goto("about:blank")
        await page.goto(await links.create((await house.deal(rules))[0]))
        await Hands(page).saved()
        for width, height in SCREENS:
            await page.set_viewport_size({"width": width, "height": height})
            await page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
            found = await page.evaluate(MEASURE)
            assert (found["faults"], found["scrolls"]) == ([], False), (rules.id, width, height)
            assert found["smallest"] >= 10, (rules.id, width, height)


async def test_cards_glide_unless_motion_is_reduced_and_follow_the_deck(house, browser):
    watch = """() => { const animate = Element.prototype.animate; window.flights = 0;
        Element.prototype.animate = function (...how) { flights++; return animate.apply(this, how); }; }"""
    count_inks = "cards => new Set(cards.map(card => getComputedStyle(card).color)).size"
    flights, inks = [], []
    for player, motion in enumerate(("no-preference", "reduce"), 1):
        await profile.change(house.player(player), profile.Setting.FOUR_COLOURS, player == 2)
        opened, win = await house.deal(MINI_WILDFLOWER, player=player)
        hands = await table_for(browser, opened, reduced_motion=motion)
        await hands.page.evaluate(watch)
        await hands.touch(*win[0])
        flights.append(await hands.page.evaluate("flights"))
        inks.append(await hands.page.locator(".card").evaluate_all(count_inks))
    assert flights[0] > flights[1] == 0
    assert inks == [2, 4]


async def test_a_win_throws_the_familys_motifs_in_the_air_until_the_next_game(house, browser):
    opened, (*begun, last) = await house.deal(MINI_WILDFLOWER)
    for _, turn in begun:
        opened = await turns.play(opened, turn)
    hands = await table_for(browser, opened, reduced_motion="no-preference")
    async with hands.page.expect_response(re.compile("motif-1")) as motif:
        await hands.touch(*last)
    assert (await motif.value).ok
    await hands.page.evaluate("() => document.getAnimations().forEach(flight => flight.pause())")
    await hands.button("Play again").dispatch_event("click")
    await expect(hands.page.locator("#ending")).to_be_hidden()
    await expect(hands.page.locator("#confetti i")).to_have_count(0)


async def test_a_game_is_reviewed_beside_par_and_leads_on_to_the_daily(house, browser):
    opened, win = await house.deal(MINI_BUFFALO_BILL)
    for _, turn in win:
        opened = await turns.play(opened, turn)
    hands = await table_for(browser, opened, viewport={"width": 1200, "height": 700})
    await hands.button("Review").click()
    await hands.button("Next").click()
    captions = hands.page.locator("#tracks output")
    await expect(captions).to_have_text([re.compile(r"♥.* · Moves \d$")] * 2)
    await hands.page.get_by_role("slider").press("End")
    await expect(captions).to_have_text([re.compile(f"Moves {opened.saved.par.moves}$")] * 2)
    assert await hands.page.locator("#replays [role=group]:has(.home) .card:visible").count() == 2 * 26
    await hands.button("Done").click()

    await hands.button("Menu").click()
    await hands.button("Next daily").click()
    await expect(hands.page).to_have_title("Daily Mini Wildflower")
    await hands.page.reload()
    await expect(hands.page).to_have_title("Daily Mini Wildflower")
    await hands.button("Hint").click()
    await expect(hands.page.get_by_role("dialog")).to_contain_text("ranked below")
    await hands.button("Take the hint").click()
    await expect(hands.page.locator(".hinted")).to_have_count(1)
    await expect(hands.page.locator("#facts")).to_contain_text("Assisted")


async def test_after_a_lost_answer_the_page_returns_to_the_true_position(house, browser, monkeypatch):
    async def then_drop(page, screen, is_answer=False):
        if is_answer:
            raise ConnectionResetError
        await show(page, screen)

    opened, win = await house.deal(WILDFLOWER)
    hands, show = await table_for(browser, opened), OpenPage._show
    monkeypatch.setattr(OpenPage, "_show", then_drop)
    await hands.drag(*win[0])
    await hands.drag(*win[1])
    assert (await house.saved(opened)).game.steps == win[2][0].steps
    await expect(hands.said).not_to_contain_text("saved")
    await turns.undo(await look_at(opened.player, opened.saved.id))  # as if in chat
    await expect(hands.page.locator("#moves")).to_have_text(str(win[1][0].cost))
    await expect(hands.button("Redo")).to_be_enabled()


async def test_the_first_load_is_small_and_its_own_and_a_dead_link_says_what_to_do(house, browser):
    opened, _ = await house.deal(WILDFLOWER)
    page, requests, link = await new_page(browser), [], await links.create(opened)
    page.on("request", lambda request: requests.append(request))
    await page.goto(link, wait_until="networkidle")
    sizes = [await request.sizes() for request in requests]
    loaded = sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes)
    print(f"{loaded / 1000:.0f} KB in {len(requests)} requests")
    assert loaded < 300_000
    address, _, secret = link.partition("#")
    for request in requests:
        assert request.url.startswith(address)
        assert secret not in str(await request.all_headers())
    assert not await page.context.cookies()

    await profile.forget(opened.player)
    await expect(page.get_by_role("alert")).to_contain_text("/solitaire start")
    assert not await page.locator(".card").count()


async def test_a_review_names_the_losing_move_and_shows_its_position_and_retries_from_there(house, browser):
    now = await steps.deal(house.player(), MINI_BUFFALO_BILL, 2000046)
    for fan in (1, 1, 1, 1, 5, 5):
        parking = [move for move in MINI_BUFFALO_BILL.paid_moves(now.opened.game.position) if move.source == fan]
        now = await steps.play(now, str(*parking))
    hands = await table_for(browser, await turns.give_up(now.opened))
    await hands.button("Review").click()
    await expect(hands.page.locator("#findings")).to_contain_text("lost the game")
    board, slider = hands.page.locator("#replays > div").first, hands.page.get_by_role("slider")
    parked = board.locator(".tray ~ .card")
    at_the_finding = await parked.count(), await slider.input_value()
    seats = seats_of(now.opened.game.rewind(int(at_the_finding[1])))
    assert await parked.evaluate_all(IN_READING_ORDER) == [card.code for card in seats if card]
    await slider.press("Home")
    await expect(board.locator(".hinted, .named")).to_have_count(0)
    assert await parked.count() < at_the_finding[0]
    await hands.page.get_by_role("button", name=re.compile(r"^Move \d$")).click()
    assert (await parked.count(), await slider.input_value()) == at_the_finding
    await expect(board.locator(".hinted")).to_have_count(1)
    await hands.button("Retry from here").click()
    await expect(hands.page.locator("#said")).to_contain_text("new game from that point")


async def test_a_dailys_ending_has_its_place_and_streak_and_copies_its_result(house, browser):
    won = await steps.win(await steps.of(await dailies.attempt(house.player(), MINI_WILDFLOWER)))
    hands = await table_for(browser, won.opened, permissions=["clipboard-read", "clipboard-write"])
    await expect(hands.page.locator("#result")).to_contain_text(re.compile("1st of 1 today.*Streak: 1 day"))
    await hands.button("Share").click()
    await expect(hands.page.locator("#said")).to_contain_text("copied")
    copied = await hands.page.evaluate("navigator.clipboard.readText()")
    assert copied.startswith("Player 1 · Mini Wildflower · ") and str(won.opened.game.deal) not in copied

    await hands.page.evaluate("() => { navigator.clipboard.writeText = () => Promise.reject(new Error()) }")
    await hands.button("Share").click()
    await expect(hands.page.get_by_role("textbox")).to_have_value(copied)
    await hands.button("Back").click()
    await hands.button("See the board").click()
    await expect(hands.page.locator("#ending")).to_be_hidden()
    await hands.button("See the result").click()
    await expect(hands.button("Share")).to_be_in_viewport(ratio=1)


async def test_each_entry_of_the_menu_is_a_button_and_new_game_offers_a_choice(house, browser):
    (earlier, _), (opened, win) = await house.deal(BUFFALO_BILL), await house.deal(MINI_WILDFLOWER)
    opened = await turns.play(opened, win[0][1])
    hands, sent = await table_for(browser, opened), [entry["label"] for entry in (await house.sit(opened)).menu]
    await hands.button("Menu").click()
    await expect(hands.page.get_by_role("dialog").get_by_role("button")).to_have_text([*sent, "Back"])
    assert {"Restart", "Give up", "New game"} < set(sent)
    await hands.button("New game").click()
    await expect(hands.page.locator("#new-games button")).to_have_text([rules.name for rules in GAMES.values()])
    await hands.page.get_by_role("button", name=str(earlier.game.deal)).click()
    await expect(hands.page).to_have_title("Buffalo Bill")
    for name in ("Menu", "New game", "Flower Garden"):
        await hands.button(name).click()
    await expect(hands.page).to_have_title("Flower Garden")


async def test_new_game_takes_a_deal_number_and_says_what_is_wrong_with_a_bad_one(house, browser):
    hands = await table_for(browser, (await house.deal(MINI_WILDFLOWER))[0])

    async def write(deal):
        for name in ("Menu", "New game"):
            await hands.button(name).click()
        await hands.page.get_by_label("Deal number").fill(deal)

    await write("12 or so")
    await hands.button("FreeCell").click()
    await expect(hands.said).to_contain_text("A deal is a whole number")
    await write(" #1")
    await hands.button("FreeCell").click()
    await expect(hands.page).to_have_title("FreeCell")
    await expect(hands.cards_at("1").first).to_have_accessible_name("jack of diamonds")
    await write("1,000,000")
    await hands.page.keyboard.press("Enter")
    await expect(hands.cards_at("1").first).to_have_accessible_name("2 of diamonds")
    await expect(hands.page.get_by_role("dialog")).to_have_count(0)


async def test_a_review_counts_further_mistakes_after_the_last_that_it_names(house, browser, monkeypatch):
    monkeypatch.setattr("play.game.review.SHOWN_SLIPS", 1)
    now = await steps.play(await steps.deal(house.player(), BUFFALO_BILL, 7), "JS-1-r 7C-3-r 6S-4-r 5H-5-r")
    hands = await table_for(browser, await turns.give_up(now.opened))
    await hands.button("Review").click()
    await expect(hands.page.locator("#finding-texts p")).to_contain_text("not shown here")
    await expect(hands.page.locator("#summary")).not_to_contain_text("not shown here")


async def test_a_puzzle_shows_only_the_fans_in_use(house, browser):
    opened = (await steps.of(await choosing.next_puzzle(house.player(), BUFFALO_BILL))).opened
    hands = await table_for(browser, opened)
    fans = [str(number) for number, fan in enumerate(opened.game.position.piles, 1) if fan]
    await expect(hands.page.locator(".slot.stack")).to_have_text(fans)
    assert await hands.page.locator(".stack ~ .card, .tray ~ .card").count() == opened.game.position.cards_left


async def test_a_racers_lanes_move_by_themselves_and_cover_nothing(house, browser):
    racers = [replace(house.player(number), name=f"<b>{number} of a very long name indeed") for number in range(1, 6)]
    race = await races.open_lobby(racers[0], MINI_WILDFLOWER)
    for racer in racers[1:]:
        await races.join(racer, race)
    await races.start(racers[0], race)
    hands = await table_for(browser, await matches.own_game(racers[0], race))
    lanes = hands.page.get_by_role("list", name="Racers").get_by_role("listitem")
    await hands.button("Menu").click()
    await hands.button("Give up").click()
    await send_some_home(await steps.of(await matches.own_game(racers[4], race)))
    await expect(lanes.first).to_contain_text("b>5 of")
    await hands.button("Keep playing").click()  # The question has stayed.
    await expect(lanes).to_have_count(4)
    for width, height in SCREENS:
        await hands.page.set_viewport_size({"width": width, "height": height})
        await hands.page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
        measured = await hands.page.evaluate(MEASURE)
        assert not measured["faults"] and not measured["scrolls"], (width, height)
