"""The page, in Chromium."""

import re
from base64 import b64decode
from copy import deepcopy

import pytest
from playwright.async_api import expect

from app.demo.guild import CHANNEL, WEEK
from engine.rules.catalogue import MINI_WILDFLOWER, WILDFLOWER
from engine.rules.garden import Garden
from engine.rules.moves import format_line
from play.game.lessons import SCRIPTS
from stand_in import faults
from stand_in.application import Emoji
from stand_in.payloads import Message
from stand_in.wire import Form
from tests.language.pseudo import LOCALE, english_in
from tests.stand_in.puppet import GALLERY, row, text
from tests.web.browser import Hands
from tests.web.house import winning_turns

pytestmark = pytest.mark.slow

PIXEL = b64decode("R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7")
HOSTILE = "<img src=x onerror=alert(1)>**x**"

# Notes where the picture is in every frame, or that it could not be drawn.
WATCH = """() => {
    window.seen = new Set();
    (function look() {
        const picture = [...document.querySelectorAll(".gallery img")].at(-1);
        const { x, width } = picture?.getBoundingClientRect() ?? {};
        const top = picture?.closest(".message").getBoundingClientRect().top;
        seen.add(picture?.naturalWidth ? `${x} ${top} ${width}` : "blank");
        requestAnimationFrame(look);
    })();
}"""


def post(demo, *components, files=None):
    message = Message(CHANNEL, 0, {})
    demo.discord.channels.write(message, Form({"components": deepcopy(list(components))}, files or {}))
    return message


async def start_known_deal(visitor, rules):
    """The first that the demo has not taken for a daily. Gives the turns that win it."""
    for index in range(WEEK + 1):
        deal, win = winning_turns(rules, index)
        await visitor.command(f"/solitaire start {rules.id} deal:{deal}")
        if await visitor.button("Hint").count():
            return win
    raise AssertionError("no deal could be started")


async def test_a_game_is_won_with_no_flash_and_no_jump(visitor):
    await start_known_deal(visitor, WILDFLOWER)
    await visitor.page.evaluate(WATCH)
    widths = {(await visitor.measure())["picture"] async for _ in visitor.win_by_hints()}
    await expect(visitor.last.get_by_role("img", name="every card is home")).to_be_in_viewport(ratio=1)
    assert widths == {309}
    places = await visitor.page.evaluate("[...seen]")
    assert len(places) == 1, places
    assert places != ["blank"]


async def test_a_newcomer_wins_the_lesson_then_three_puzzles_and_then_todays_mini(visitor):
    await visitor.button("Learn").click()
    await expect(visitor.last).to_contain_text("Lesson")
    for _ in range(SCRIPTS[Garden].won.turns):
        await visitor.tap(re.compile("💡"))
    await visitor.button("Try a puzzle").click()
    for onward in ("Next", "Next", "Play today's Mini"):
        await expect(visitor.last).to_contain_text("Win in")
        assert [_ async for _ in visitor.win_by_hints()]
        await visitor.button(onward).click()
    await expect(visitor.last).to_contain_text("Daily Mini Wildflower")
    assert len([_ async for _ in visitor.win_by_hints()]) > 1
    await expect(visitor.last.get_by_role("img", name="every card is home")).to_be_visible()
    await expect(visitor.last).to_contain_text("Streak: 1 day")


async def test_a_racers_board_comes_into_sight_after_the_countdown(visitor, countdown):
    seconds = countdown()
    await visitor.command("/solitaire race")
    await visitor.play_as("Basil")
    await visitor.button("Join", visitor.page).click()
    await visitor.play_as("Rosa")
    await visitor.button(re.compile("^Start"), visitor.page).last.click()
    await expect(visitor.last).to_contain_text("Get ready!")
    await visitor.button("Undo").wait_for(timeout=10_000 * seconds)
    await expect(visitor.button("Undo")).to_be_in_viewport(ratio=1)


async def test_a_game_begun_on_the_table_is_finished_in_chat(visitor):
    win = await start_known_deal(visitor, MINI_WILDFLOWER)
    board = visitor.page.locator(f"[data-id='{await visitor.last.get_attribute('data-id')}']")
    await visitor.button("Table").click()
    async with visitor.page.context.expect_page() as opened:
        await visitor.page.locator(".private").get_by_role("link", name="Open the table").click()
    await (hands := Hands(await opened.value)).saved()
    *begun, (game, _) = win
    for turn in begun:
        await hands.drag(*turn)

    await expect(board).to_contain_text(f"Moves {game.cost} ")
    await visitor.type(f"/solitaire move {format_line(win[-1][1])}")
    await expect(visitor.page.get_by_role("img", name="every card is home")).to_be_visible()
    await expect(hands.page.get_by_role("heading", name="A perfect game!")).to_be_visible()


async def test_commands_are_typed_or_picked(visitor):
    await visitor.type("/solitaire start klondike")
    await expect(visitor.problem).to_contain_text("buffalo-bill")
    await expect(visitor.box).to_have_value("/solitaire start klondike")

    await visitor.box.fill("/sta")
    await visitor.pick("/solitaire start", "Buffalo Bill", "private:", "Yes")
    await visitor.box.press("Enter")
    await expect(visitor.last).to_contain_text(re.compile("Buffalo Bill.*Only you can see this", re.DOTALL))
    await expect(visitor.last.get_by_role("img").first).to_be_in_viewport(ratio=1)

    count, board = await visitor.messages.count(), await visitor.last.get_attribute("data-id")
    await visitor.box.fill("/solitaire move ")
    await visitor.suggestions.first.wait_for()
    await visitor.box.press("Tab")
    await expect(visitor.box).to_have_value(re.compile(r"/solitaire move moves:\S"))
    await visitor.box.press("Enter")
    await expect(visitor.page.locator(f"[data-id='{board}']")).to_have_count(0)
    await expect(visitor.button("Undo")).to_be_enabled()
    assert await visitor.messages.count() == count


async def test_each_player_sees_only_their_own_private_messages(visitor):
    daily = visitor.messages.filter(has_text="Rosa used /solitaire daily")
    await visitor.command("/solitaire daily")
    await visitor.play_as("Basil")
    assert not await daily.count()
    await visitor.command("/solitaire daily-post off")
    await expect(visitor.last).to_contain_text("Manage Server")
    await visitor.button("Dismiss").click()
    await expect(visitor.page.locator(".private")).to_have_count(0)
    await visitor.play_as("Rosa")
    assert await daily.count() == 1


async def test_tomorrow_brings_the_post_and_its_dailies(visitor, demo):
    for _ in range(2):
        count = await visitor.messages.count()
        await visitor.skip_to_tomorrow()
        await expect(visitor.messages).to_have_count(count + 1)
        today = demo.clock.local()
        await expect(visitor.last).to_contain_text(f"{today:%A} {today.day} {today:%B}")
        await expect(visitor.last).to_be_in_viewport(ratio=0.99)
    await visitor.button(re.compile("Wildflower")).first.click()
    await expect(visitor.last.and_(visitor.page.locator(".private")).locator(".gallery")).to_be_in_viewport()


async def test_a_slow_answer_shows_each_step(visitor, demo):
    demo.discord.faults["edit"].append(hold := faults.Hold(applied=False))
    await visitor.command("/solitaire daily-post #games")
    asked = visitor.page.locator(".private").filter(has_text="/solitaire daily-post")
    await expect(asked).to_contain_text("⏳")
    hold.released.set()
    await expect(asked).not_to_contain_text("⏳")
    await expect(asked.locator(".mention").first).to_have_text("#games")


async def test_every_player_is_named_and_welcomed_and_the_moderator_works_the_pickers(visitor):
    for name in ("Basil", "Rosa"):
        await visitor.play_as(name)
        await expect(visitor.button("Today's Mini")).to_be_in_viewport()
    for words in ("Basil", "moderator"):
        assert (await visitor.page.locator("#members").get_by_text(words).bounding_box())["width"] > 20
    await visitor.button("Set up").click()
    await visitor.tap("Turn off", panel := visitor.page.locator(".private"))
    await panel.get_by_label("Choose the post's channel").select_option(label="#games")
    await expect(panel).to_contain_text("goes to #games")
    await visitor.tap("Turn on", panel)
    await expect(panel).to_contain_text("@Solitaire champion, moves to")


async def test_each_player_has_a_language_of_their_own(pseudo, visitor, demo):
    switch = visitor.page.get_by_label("language in Discord")
    post(demo, text(f"<t:{demo.clock() + 7200:.0f}:R>"))
    await expect(soon := visitor.page.locator("time.relative").last).to_have_text("in 2 hours")
    await switch.select_option(label=pseudo.name)
    await expect(soon).to_have_text("σε 2 ώρες")
    await visitor.command("/solitaire settings")
    await expect(visitor.last.get_by_role("button").first).to_be_visible()
    assert not english_in(await visitor.last.locator(".text").first.inner_text())
    for line in ("/", "/solitaire start difficulty:"):
        await visitor.box.fill(line)
        await expect(visitor.suggestions.last).to_contain_text("/solitaire" if line == "/" else re.compile("^[^/]"))
        assert not english_in(await visitor.page.get_by_role("listbox").inner_text())

    await visitor.play_as("Basil")
    await expect(soon).to_have_text("in 2 hours")
    await expect(switch).to_have_value("en-GB")
    await visitor.command("/solitaire settings")
    await expect(visitor.last).to_contain_text("Autoplay")
    await visitor.play_as("Rosa")
    await expect(switch).to_have_value(LOCALE)


@pytest.mark.parametrize("names", [(HOSTILE, "Basil")])
async def test_names_and_text_stay_text(visitor, demo):
    await visitor.command("/solitaire start wildflower")
    await expect(visitor.last.locator(".cause")).to_contain_text(HOSTILE)
    await expect(visitor.page.get_by_role("radio", name=HOSTILE)).to_be_checked()
    await visitor.type(f"/solitaire start {HOSTILE}")
    await expect(visitor.problem).to_contain_text(HOSTILE)
    markup = "<script>alert(1)</script> &lt; [a](javascript:alert(1)) ![b](c.png)"
    post(demo, text(f"<@{demo.members[0].id}> {markup}"), row("a", label=HOSTILE))
    await expect(visitor.button(HOSTILE)).to_be_visible()
    await expect(visitor.last.locator(".text")).to_contain_text(f"@{HOSTILE} <script>alert(1)</script> &lt;")
    assert not await visitor.page.locator("body :is(script, a, img:not(.gallery img, .emoji))").count()


async def test_every_kind_of_component_is_drawn(visitor, demo):
    demo.discord.application.emoji["5"] = Emoji("5", "AS", PIXEL)
    link = {"type": 2, "style": 5, "label": "Rules", "url": "http://127.0.0.1/rules"}
    select = {"type": 3, "custom_id": "s", "placeholder": "More", "options": [{"label": "One", "value": "1"}]}
    inside = [
        {"type": 9, "components": [text(f"Closes <t:{demo.clock() + 7200:.0f}:R>")], "accessory": link},
        GALLERY,
        row("a", emoji={"id": "5", "name": "AS"}, disabled=True),
        row(*"bcde", label="Rather long"),
        {"type": 1, "components": [select]},
    ]
    picture = next(iter(next(iter(demo.discord.channels[CHANNEL].messages.values())).files.values()))
    message = post(demo, *inside, files={"board.png": picture})
    await expect(visitor.last.locator(".section time")).to_have_text("in 2 hours")
    await expect(visitor.last.get_by_role("link", name="Rules")).to_have_attribute("href", link["url"])
    await expect(visitor.button("AS Go")).to_be_disabled()
    await expect(visitor.last.get_by_role("combobox", name="More")).to_be_visible()
    size = await visitor.measure()
    assert (size["picture"], size["rows"], len(size["wrapped"])) == (309, 3, 1)
    assert (await visitor.button("AS Go").bounding_box())["height"] == 32

    shown = visitor.page.locator(f"[data-id='{message.id}']")
    await visitor.skip_to_tomorrow()
    await expect(shown.locator(".section time")).to_have_text(re.compile("2[123] hours ago"))
    demo.discord.channels.delete(message)
    await expect(shown).to_have_count(0)
