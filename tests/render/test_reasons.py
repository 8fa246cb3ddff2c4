from dataclasses import replace

import pytest

from engine.puzzles.puzzle import Theme
from engine.reasons.reason import Fault, Reason, mention
from engine.results.findings import Slip, Solution, Verdict
from engine.rules.catalogue import BUFFALO_BILL, WILDFLOWER
from engine.rules.game import Game
from engine.rules.moves import RESERVE, parse_line
from engine.rules.spots import Spot, spots_in
from engine.typed.playing import play_typed
from language import language_for, speaking
from render.board import draw_board
from render.families import layout_of
from render.parts.placement import Placement
from render.parts.theme import AMBER, HINT
from render.reasons import THEME_NAMES, name, why
from render.scene import Scene
from render.slips import finding
from render.text import spoken
from tests.games import position
from tests.render.pictures import every_game, painted, rgb, within


@every_game
def test_the_named_cards_are_marked_and_not_their_twins_nor_as_a_hint_is(rules):
    plain = Scene(rules, here := rules.deal(100001))
    placement, last, cards = Placement(plain, layout_of(rules)), rules.pile_count, len(here.pile(1))
    boxes = {
        Spot(1, here.pile(1)[0], cards - 1): placement.span(1, 0, 0),
        Spot(last, here.pile(last)[-1], 0): placement.top(last),
        **{Spot(RESERVE, card, 0): box for card, box in placement.reserve[:1]},
    }
    before, after = rgb(draw_board(plain)), rgb(draw_board(replace(plain, named=tuple(boxes))))
    assert (painted(after, HINT) <= painted(before, HINT)).all()
    changed = (before != after).any(axis=-1)
    for box in boxes.values():
        assert within(changed & painted(after, AMBER), box, margin=6).sum() > 2 * box.width
        assert not changed[box.y - 4 : box.y + 4, int(box.centre.real)].any(), "a bracket is no whole frame"
    for box in boxes.values():
        within(changed, box, margin=12)[:] = False
    assert not changed.any()


def test_every_theme_has_a_name():
    assert set(THEME_NAMES) == set(Theme)


def test_a_card_is_told_from_its_twin():
    here = position("AH 2C AH|5D|KS", "5D")
    assert [name(BUFFALO_BILL, mention(here, spot)) for spot in spots_in(here)] == [
        "the 5♦ from the cells",
        "the A♥ nearer the bottom of fan 1",
        "the 2♣",
        "the A♥ nearer the top of fan 1",
        "the 5♦ from fan 2",
        "the K♠",
    ]


def test_two_cards_that_block_each_other_get_a_sentence_each():
    here = position("4S 7D|AD 8S")
    four, seven, ace, eight = (mention(here, spot) for spot in spots_in(here))
    assert why(WILDFLOWER, Reason(Fault.KNOTTED, seven, knot=((seven, four), (eight, ace)))) == (
        "That put the 7♦ in a bad place. The 7♦ cannot go home before the A♦, which is under the 8♠. "
        "The 8♠ cannot go home before the 4♠, which is under the 7♦."
    )


def test_a_reason_does_not_say_that_one_card_is_on_another_when_cards_lie_between():
    here = position("4S QD 8S|KC QC JC")
    four, _, eight, king, _, jack = (mention(here, spot) for spot in spots_in(here))
    assert why(WILDFLOWER, Reason(Fault.KNOTTED, eight, knot=((eight, four),))).endswith(
        "The 4♠ must go home before the 8♠, but is buried under it."
    )
    assert why(WILDFLOWER, Reason(Fault.RUN_SPLIT, jack, king)).endswith("as part of the run that starts with the K♣.")
    assert why(BUFFALO_BILL, Reason(Fault.TWIN_WAITS, eight, four)).endswith("stays buried under the 8♠.")


def test_a_move_in_full_has_the_articles_that_its_cards_take():
    here = position("JC|QS", "AC")
    with speaking(language_for("fr")):
        assert spoken(WILDFLOWER, here, parse_line("AC-r-up")).startswith("l’as de trèfle ")
        said = spoken(WILDFLOWER, here, parse_line("JC-1-2"))
    assert said.startswith("le valet de trèfle ") and said.endswith(" la dame de pique")


@pytest.mark.parametrize("aloud", [False, True])
def test_a_finding_counts_paid_moves_and_writes_both_its_moves_alike(aloud):
    game = play_typed(Game.start(WILDFLOWER, 100001, autoplay=False), "ah home, 5s 6s, 4d 5s", autoplay=False)
    better = parse_line("5S-2-6")
    said = finding(game, Slip(2, Solution(Verdict.WINNABLE, better), 2, proven=True, instead=better), aloud=aloud)
    assert said.startswith("Move 2: playing **") and "** wasted 2 moves. Play **" in said
    assert [("→" in move, " from pile " in move) for move in said.split("**")[1::2]] == [(not aloud, aloud)] * 2


def test_a_finding_with_no_reason_still_marks_the_move_to_play_beside_the_right_twin():
    game = Game.start(BUFFALO_BILL, 2000174)
    played, better = BUFFALO_BILL.decisions(game.position)[:2]
    twin = mention(game.position, spots_in(game.position)[0])
    slip = Slip(0, Solution(Verdict.WINNABLE, better), None, proven=False, instead=better, twin=twin)
    assert f"**, and later use the {twin.spot.card} from fan 1 instead of" in finding(
        game.play(played), slip, aloud=False
    )
    assert (slip.marked, slip.spots_before(game.play(played))) == (better, (twin.spot,))


def test_a_dig_of_several_cards_takes_as_many_move_numbers():
    game = Game.start(BUFFALO_BILL, 2000174)
    game = game.play(max(BUFFALO_BILL.decisions(game.position), key=len))
    assert (game.move_number(0), game.move_number(1)) == (1, 1 + game.cost) and game.cost > 1
    assert Game.restore(BUFFALO_BILL, game.deal, (game.moves,)).move_number(0) == 1, "a puzzle counts from its start"


def test_a_finding_that_blames_a_twin_says_when_the_right_one_goes_home():
    game = Game.start(BUFFALO_BILL, 2000174)
    played, better = BUFFALO_BILL.decisions(game.position)[:2]
    twin = mention(game.position, spots_in(game.position)[0])
    reason = Reason(Fault.TWIN_KNOTTED, twin)
    slip = Slip(0, Solution(Verdict.WINNABLE, better), None, proven=False, instead=better, twin=twin, reason=reason)
    words = finding(game.play(played), slip, aloud=False)
    assert "wrong twin" in words and f"**, and later use the {twin.spot.card} from fan 1 instead of" in words
