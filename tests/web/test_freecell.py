"""FreeCell's cells and runs at the table."""

import re
from dataclasses import replace

import pytest
from playwright.async_api import expect

from data import deals
from engine.rules.catalogue import FREECELL
from engine.rules.game import Game
from engine.rules.moves import format_line, parse_line
from play import profile
from play.game import starting
from play.game.table import reaches, spot_of
from tests.bot.world import solved
from tests.web.browser import Hands, middle, table_for
from tests.web.house import winning_turns
from tests.web.test_taps import game_at, taps

# In deal 1, these moves build the run 9♣ 8♥ 7♠ 6♥ in column 2, and leave one cell free.
BUILDING = "6C-5-r 8H-5-2 TC-8-r 7D-8-r 7S-8-2 6H-4-2"
SCREENS = {"short phone": (390, 664), "tall phone": (390, 844), "desktop": (1280, 720)}


async def table_after(house, browser, line=""):
    game = Game.restore(FREECELL, 1, ((), *((move,) for move in parse_line(line))))
    opened = await starting.begin(house.player(), game, private=False)
    hands = await table_for(browser, opened)
    # The solver's news would replace a refusal, so wait for it.
    await hands.page.locator("#par", has_text=re.compile(r"\d")).wait_for()
    return opened, hands


def cell(hands, letter):
    return hands.place("r").locator("span").nth("abcd".index(letter))


async def parked(hands):
    """By letter, the card that is drawn in each cell."""
    cells = {round((await middle(cell(hands, letter)))[0]): letter for letter in "abcd"}
    cards = await hands.cards_at("r").all()
    return {cells[round((await middle(card))[0])]: await card.get_attribute("data-code") for card in cards}


async def last_move(house, hands, opened):
    await hands.saved()
    return format_line((await house.saved(opened)).game.steps[-1])


def test_a_tap_goes_home_or_else_builds_or_else_parks_and_asks_between_two_cards():
    game = game_at(FREECELL, "KD AC|KH 9H 8S|KS TC|2C 5H|3C 6S|4C 6C|JC QD|5C 2H")
    found = taps(game)
    assert [found[card] for card in ("A♣", "9♥", "2♥", "5♥")] == ["AC-1-up", "9H-2-3", "2H-8-r", None]


def test_a_tap_takes_only_a_king_to_an_empty_column_while_a_cell_is_free():
    found = taps(game_at(FREECELL, "2C KD|3C 9H|KS|||||"))
    assert [found[card] for card in ("K♦", "9♥", "K♠")] == ["KD-1-4", "9H-2-r", "KS-3-r"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("screen", "way"), list(zip(SCREENS.values(), (Hands.touch, Hands.swipe, Hands.drag), strict=True)), ids=SCREENS
)
async def test_a_whole_game_is_won(house, browser, screen, way):
    opened, win = await house.deal(FREECELL)
    assert any(spot_of(game.position, turn).depth for game, turn in win), "The win must move a run."
    hands = await table_for(browser, opened, viewport={"width": screen[0], "height": screen[1]})
    for game, turn in win:
        await way(hands, game, turn)
        assert (await house.saved(opened)).game.position == game.play(turn).position
    await expect(hands.page.get_by_role("heading", name="A perfect game!")).to_be_in_viewport()


@pytest.mark.slow
async def test_a_run_that_is_too_long_says_how_many_cards_can_move(house, browser):
    opened, hands = await table_after(house, browser, f"{BUILDING} QS-4-r")
    run, reason = hands.button("9 of clubs"), "has 4 cards, and only 1 card can move"
    await run.tap()
    await expect(hands.said).to_contain_text(reason)
    await hands.carry(hands.button("8 of hearts"), hands.place("1"))
    await expect(hands.said).to_contain_text("8♥ cannot go on 6♠")
    await hands.carry(run, hands.place("4"))
    await expect(hands.said).to_contain_text(reason)
    await expect(hands.cards_at("2").last).to_have_accessible_name("6 of hearts")
    assert (await house.saved(opened)).game.moves == opened.game.moves


@pytest.mark.slow
async def test_a_card_keeps_the_cell_that_it_is_put_in_and_can_change_cells_for_nothing(house, browser):
    opened, hands = await table_after(house, browser)
    await hands.carry(hands.button("6 of spades"), cell(hands, "c"))
    await hands.button("2 of hearts").tap()
    await hands.saved()
    assert await parked(hands) == {"c": "6S", "a": "2H"}
    await hands.carry(hands.button("2 of hearts"), cell(hands, "d"))
    await hands.page.reload()
    await hands.saved()
    assert await parked(hands) == {"c": "6S", "d": "2H"}
    assert (await house.saved(opened)).game.cost == 2


@pytest.mark.slow
async def test_a_card_that_is_parked_again_goes_straight_to_the_first_free_cell(house, browser, held):
    _, hands = await table_after(house, browser, "6S-1-r 2H-3-r")
    held.set()
    for _ in range(2):
        await hands.button("Undo").click()
        await hands.saved()
    held.clear()
    await hands.button("2 of hearts").tap()
    assert await parked(hands) == {"a": "2H"}
    held.set()


@pytest.mark.slow
async def test_a_tap_on_a_hinted_card_plays_the_hint_and_not_its_usual_move(house, browser):
    game, turn = next(
        (game, turn)
        for index in range(20)
        for game, turn in winning_turns(FREECELL, index)[1]
        if reaches(game)[spot_of(game.position, turn)].usual not in (None, turn) and len(turn) == 1
    )
    opened = await starting.begin(house.player(), game, private=False)
    hands = await table_for(browser, opened)
    await hands.button("Hint").click()
    await hands.button("Take the hint").click()
    await expect(hands.page.locator(".hinted")).to_have_accessible_name(turn[0].card.name)
    await hands.page.locator(".hinted").tap()
    assert (await last_move(house, hands, opened)).startswith(format_line(turn))


@pytest.mark.slow
async def test_in_four_colours_the_ranks_stay_red_and_black(house, browser):
    await profile.change(house.player(), profile.Setting.FOUR_COLOURS, True)
    _, hands = await table_after(house, browser)
    colours = "parts => new Set(parts.map(part => getComputedStyle(part).color)).size"
    found = [await hands.page.locator(f".card {part}").evaluate_all(colours) for part in ("b", "i")]
    assert found == [2, 4]


async def test_a_par_that_is_not_proven_is_marked(house, browser):
    player, found = house.player(), solved("freecell")
    await player.db.write.all("DELETE FROM deals WHERE game = 'freecell'")
    await deals.add(player.db.write, replace(found, solution=replace(found.solution, optimal=False)))
    hands = await table_for(browser, await starting.begin(player, Game.start(FREECELL, found.deal), private=False))
    await expect(hands.page.locator("#par")).to_have_text(f"≤{found.par}")
