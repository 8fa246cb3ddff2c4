"""What a tap on a card does."""

from random import Random

import pytest
from playwright.async_api import expect

from engine.errors import Refusal
from engine.rules.cards import Card
from engine.rules.catalogue import BUFFALO_BILL, GAMES, MINI_BUFFALO_BILL, MINI_WILDFLOWER, WILDFLOWER
from engine.rules.game import Game
from engine.rules.moves import RESERVE, Move, cost_of, format_line
from engine.rules.seats import seats_of
from engine.rules.spots import spots_in
from play.game import lessons, starting, table
from play.offers import Drag
from tests.games import position, sloppy_game
from tests.web.browser import middle, table_for
from tests.web.house import winning_turns

COUNT_SHAKES = """() => { const animate = Element.prototype.animate; window.shaken = [];
    Element.prototype.animate = function (...how) {
        if (this.matches(".card > span")) shaken.push(this.parentNode.dataset.code);
        return animate.apply(this, how);
    }; }"""


def game_at(rules, *laid_out, **homes):
    return Game(rules, 1, ((),), (), 0, position(*laid_out, **homes))


def taps(game):
    return {str(spot.card): reach.usual and format_line(reach.usual) for spot, reach in table.reaches(game).items()}


def why_not(game, spot):
    with pytest.raises(Refusal) as refused:
        table.line_for(game, Drag(Move(spot.card, spot.place, spot.place), spot.depth))
    return str(refused.value)


def test_a_tap_sends_a_card_home_or_else_plays_its_only_move_or_else_leaves_the_choice():
    garden = game_at(WILDFLOWER, "2C 5H|6S|6D|9C 8H|AD 9D|2H", "AS")
    assert taps(garden) == {"A♠": "AS-r-up", "8♥": "8H-4-5", "5♥": None}
    fans = game_at(BUFFALO_BILL, "5C AH|9D|KS 3C|7S", up=(0, 6, 0, 0), down=(0, 6, 0, 0))
    assert taps(fans) == {"A♥": "AH-1-up", "9♦": "9D-2-r", "3♣": "3C-3-r", "7♠": None}


@pytest.mark.parametrize(
    ("game", "card", "reason"),
    [
        (game_at(WILDFLOWER, "2C 9H|6S|6D|9C|3D|KH"), "9H", "no pile is empty or ends in 10."),
        (game_at(WILDFLOWER, "9H 8H|6S|6D|9C|3D|KH"), "9H", "no pile is empty or ends in 10."),
        (game_at(WILDFLOWER, "2C 9H|6S|6D|9C|3D|KH"), "KH", "and no pile is empty."),
        (game_at(WILDFLOWER, "2C 9H|6S|6D|9C|3D|KH"), "2C", "2♣ is covered"),
        (game_at(BUFFALO_BILL, "AH 5C", "9D"), "9D", "leaves its cell only to go home"),
        (game_at(BUFFALO_BILL, "3H 5C"), "3H", "3♥ is covered"),
        (game_at(BUFFALO_BILL, "AH 5C", "2D 3D 4D 5D 6D 7D 8D 9D"), "5C", "all eight cells are full"),
        (game_at(BUFFALO_BILL, "AH 5C 6C", "2D 3D 4D 5D 6D 7D 8D"), "AH", "too few cells"),
    ],
)
def test_a_card_with_no_move_says_why(game, card, reason):
    assert reason in why_not(game, next(spot for spot in spots_in(game.position) if spot.card == Card.parse(card)))


@pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)
def test_every_card_has_a_move_or_a_reason_and_a_seat_that_it_keeps(rules):
    for deal in range(1, 5):
        game = sloppy_game(rules, deal, Random(deal), deal * 3)
        for spot in set(spots_in(game.position)) - set(table.reaches(game)):
            assert str(spot.card) in why_not(game, spot)
        seats = seats_of(game)
        assert sorted(filter(None, seats)) == sorted(game.position.reserve)
        if game.turns:
            left = {move.card for move in game.steps[-1] if move.source == RESERVE}
            assert all(was in (None, now, *left) for was, now in zip(seats_of(game.undo()), seats, strict=True))


async def test_a_card_with_no_move_shakes_and_says_why_and_the_next_tap_counts(house, browser, held):
    opened = await lessons.begin(house.player(), MINI_WILDFLOWER)
    hands = await table_for(browser, opened, reduced_motion="no-preference")
    await hands.page.evaluate(COUNT_SHAKES)
    await hands.button("3 of clubs").tap()
    await hands.button("3 of spades").tap()
    held.set()
    await expect(hands.page.locator("#moves")).to_have_text("1")
    await hands.page.keyboard.press("u")
    await expect(hands.page.locator("#moves")).to_have_text("0")
    await hands.button("3 of clubs").tap()
    await expect(hands.said).to_contain_text("3♣ is covered")
    await hands.cards_at("upC").last.tap()
    await expect(hands.said).to_contain_text("stays there")
    assert await hands.page.evaluate("shaken") == ["3C", "3C", "2C"]


async def test_where_both_up_and_down_fit_the_player_is_asked_to_choose(house, browser):
    game, dig = next(
        (game, reach.lines[-1])
        for index in range(20)
        for game, _ in winning_turns(MINI_BUFFALO_BILL, index)[1]
        for reach in table.reaches(game).values()
        if not reach.usual and cost_of(reach.lines[-1][:-1])
    )
    opened = await starting.begin(house.player(), game, private=False)
    hands = await table_for(browser, opened)
    card, home = hands.find(game, dig)
    await card.tap()
    await expect(hands.said).to_contain_text("both ↑ up and ↓ down")
    await expect(hands.said).not_to_contain_text("again")
    await expect(hands.page.locator(".lit")).to_have_count(2)
    await hands.page.touchscreen.tap(*await middle(home))
    await hands.saved()
    assert (await house.saved(opened)).game.steps[-1][: len(dig)] == dig
