"""The ending, the share and the post on a phone."""

import pytest
from playwright.async_api import expect

from engine.rules.moves import format_line
from stand_in.storage import query
from tests.bot.world import over_par, solved

NAMES = (
    "Rosa",
    "W" * 32,
    "Mary-Jane van der Berg.Smith",
    "山田太郎と仲間たちの長い名前",
    "🌸 Ivy 🌸🌸🌸🌸🌸🌸🌸🌸🌸",
    "Al",
)
# Lines that the bot wrote with a medal or a crown, and that the browser has wrapped.
WRAPPED = """message => [...message.querySelectorAll(".components p")].flatMap(paragraph => {
    const lines = [[]];
    for (const node of paragraph.childNodes) node.nodeName === "BR" ? lines.push([]) : lines.at(-1).push(node);
    return lines.filter(nodes => nodes.length).map(nodes => {
        const range = new Range();
        range.setStartBefore(nodes[0]);
        range.setEndAfter(nodes.at(-1));
        return [range.toString(), range.getBoundingClientRect().height > 30];
    });
}).filter(([words]) => /🥇|👑/u.test(words))"""


async def win_the_mini(demo, member):
    await demo.command(member, "/solitaire daily game:mini-wildflower")
    today = str(demo.clock.local().date())
    ((line,),) = query(demo.database, f"SELECT line FROM deals WHERE day = '{today}' AND game = 'mini-wildflower'")
    await demo.command(member, f"/solitaire move moves:{line}")


@pytest.mark.parametrize("names", [NAMES])
async def test_no_entry_of_the_post_wraps(demo, visitor):
    await expect(visitor.messages.first).to_contain_text("Daily solitaire")
    for member in demo.members:
        await win_the_mini(demo, member)
    await demo.skip_to_tomorrow()
    await expect(visitor.last).to_contain_text("Yesterday's points")
    lines = await visitor.last.evaluate(WRAPPED)
    assert sum(words.count("🥇") for words, _ in lines) == len(NAMES)
    assert not [words for words, is_wrapped in lines if is_wrapped]


async def test_the_post_with_four_dailies_is_no_taller_than_it_was_with_three(visitor):
    post = visitor.messages.first
    await expect(post).to_contain_text("FreeCell · par")
    assert await post.locator(".components").evaluate("post => post.offsetHeight") <= 506
    assert not (await visitor.measure(post))["wrapped"]


@pytest.mark.parametrize("over", [0, 99])
async def test_the_ending_has_five_buttons_and_the_share_is_at_most_140_px_tall(demo, visitor, over):
    rating = solved("wildflower")
    query(
        demo.database,
        f"""UPDATE deals SET deal = '{rating.deal}', par = {rating.par}, line = '{format_line(rating.solution.line)}'
        WHERE day = '{demo.clock.local().date()}' AND game = 'wildflower'""",
    )
    await visitor.command("/solitaire daily game:wildflower")
    for moves in ("5S-r-2", "undo", format_line(over_par(over))):
        await visitor.command(f"/solitaire move moves:{moves}")
    await expect(visitor.last.locator(".components button")).to_have_count(5)
    assert not (await visitor.measure())["wrapped"]
    await visitor.button("Share").click()
    await expect(visitor.last).to_contain_text("↩️1")
    await expect(visitor.last).to_contain_text("🟩")
    assert await visitor.last.locator(".components").evaluate("share => share.offsetHeight") <= 140
