import re
from itertools import product

import pytest

from engine.rules.cards import Card
from engine.rules.catalogue import FLOWER_GARDEN, MINI_BUFFALO_BILL, MINI_WILDFLOWER, WILDFLOWER
from engine.rules.moves import RESERVE, UP, Move
from language import speaking
from play.game.lessons import SCRIPTS
from render.drawing.stencils import lettering
from render.families import family_of
from render.lesson import STEPS, TEXT_CAP, TEXT_ROOM, button_key, draw_lesson, first_words, in_words, wrapped
from tests.games import position
from tests.render.pictures import ALL_GAMES, every_game, rgb


def panels(rules):
    return family_of(rules).words.lesson(rules, text_board=False)


def is_legal(rules, panel):
    card, (source_label, target_label) = Card.parse(panel.moving), panel.labels
    pile, source = f"{panel.beneath} {panel.moving}", RESERVE if source_label else 1
    here = position(f"| {panel.onto}", pile) if source == RESERVE else position(f"{pile} | {panel.onto}")
    target = {"HOME": panel.foundation or UP, "CELL": RESERVE}.get(target_label, 2)
    if target_label == "HOME":
        rank, suit = Card.parse(panel.onto)
        counts = tuple((rank if target == UP else 14 - rank) * (suit == other) for other in range(4))
        here = here._replace(**{"up" if target == UP else "down": counts})
    return Move(card, source, target) in rules.legal_moves(here)


@every_game
def test_every_move_shown_is_legal(rules):
    assert all(is_legal(rules, panel) for panel in panels(rules))


def test_the_lesson_on_runs_would_be_wrong_in_flower_garden():
    assert not all(is_legal(FLOWER_GARDEN, panel) for panel in panels(WILDFLOWER))


@every_game
def test_english_fits_two_lines_without_shrinking(rules):
    for panel in panels(rules):
        first, second = wrapped(panel.text, TEXT_ROOM)
        assert f"{first} {second}" == panel.text
        widths = lettering(panel.heading, 24).width, lettering(first, TEXT_CAP).width, lettering(second, TEXT_CAP).width
        assert max(widths) <= TEXT_ROOM


def test_the_picture_grows_for_a_longer_language_and_is_kept_for_each(pseudo):
    english = draw_lesson(WILDFLOWER, False)
    with speaking(pseudo):
        assert len(rgb(draw_lesson(WILDFLOWER, False))) > len(rgb(english))
    assert draw_lesson(WILDFLOWER, False) is english


def test_each_game_and_deck_has_its_own_small_picture():
    lessons = {draw_lesson(rules, deck) for rules, deck in product(ALL_GAMES, (False, True))}
    assert len(lessons) == 2 * len(ALL_GAMES) - 1  # hearts are red in both decks
    assert max(map(len, lessons)) <= 70_000


@every_game
def test_every_card_shown_is_in_the_pack(rules):
    for panel in panels(rules):
        assert set(map(Card.parse, f"{panel.moving} {panel.onto} {panel.beneath}".split())) <= set(rules.pack)


@every_game
def test_the_words_say_what_the_picture_does(rules):
    words = " ".join(in_words(rules, text_board=False))
    for panel in panels(rules):
        assert all(line in words for line in (panel.heading, panel.text))


@every_game
@pytest.mark.parametrize("text_board", [False, True])
def test_only_the_picture_has_gold_cards_and_arrows(rules, text_board):
    for words in (
        " ".join(in_words(rules, text_board=text_board)),
        first_words(rules, text_board=text_board),
        button_key(rules, text_board=text_board),
    ):
        assert bool(re.search("gold|arrow|[↑↓→]", words.lower())) != text_board


@every_game
@pytest.mark.parametrize("text_board", [False, True])
def test_first_words_are_two_short_lines(rules, text_board):
    first, second = first_words(rules, text_board=text_board).splitlines()
    assert max(len(first), len(second)) <= 48


@pytest.mark.parametrize("script", SCRIPTS.values(), ids=lambda script: script.rules.id)
def test_a_guided_lesson_explains_gold_and_counts_in_moves(script):
    steps = [STEPS[tap]() for tap in script.taps.split(";")]
    assert steps[0].startswith("Aim for par" if script.well_known else "Gold cards can go home next.")
    assert any(step.startswith("Gold cards can go home next.") for step in steps)
    assert not re.search("score|cost|paid|turn", " ".join(steps).lower())
    for step in steps:
        first, second = step.splitlines()
        assert max(len(first), len(second)) <= 42


def test_a_mini_is_taught_with_its_own_pack():
    garden, fans = (" ".join(in_words(rules, text_board=False)) for rules in (MINI_WILDFLOWER, MINI_BUFFALO_BILL))
    assert "ace to 7" in garden
    assert "king" not in garden
    assert "hearts" in fans
    assert "start full" not in fans
