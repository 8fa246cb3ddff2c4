import subprocess
import sys

import pytest

from bot.buttons import actions
from bot.buttons.ids import Action, BoardAction
from bot.buttons.routes import make_router
from bot.screens import profile
from bot.screens.server.managing import Managing
from bot.screens.tournament.hosting import Hosting
from tests.bot.world import over_par

DAY = 86400


def test_every_action_has_its_own_name_and_a_route():
    values = {value for value in vars(actions).values() if isinstance(value, Action | BoardAction)}
    assert sorted(value.name for value in values | set(actions.FOR_OFFER.values())) == sorted(
        make_router(Managing(None, None), Hosting(None)).routes
    )


def test_a_repeated_name_is_refused():
    with pytest.raises(ValueError, match="settings"):
        make_router(Managing(None, None), Hosting(None)).add(Action("settings"), profile.settings)


def test_a_wrong_argument_handler_or_field_of_a_notice_fails_the_type_check(tmp_path, request):
    right = [
        "actions.REWIND(opened, 9)",
        "router.add(actions.PAST_BEST, review.past_best)",
        "notices.UnderWay(count=3, undos=0)",
    ]
    wrong = [
        "actions.MVOES(opened)",
        "actions.ALL_MOVES(opened, 9)",
        "actions.REWIND(opened)",
        "actions.DAILY('wildflower')",
        "router.add(actions.DAILY, review.past_best)",
        "notices.UnderWay(count=3, undoes=0)",
        "notices.UnderWay(count=3)",
        "notices.Hinted(move=opened.game, count=3)",
    ]
    head = [
        "from bot.buttons import actions",
        "from bot.buttons.router import Router",
        "from bot.screens.game import review",
        "from play import notices",
        "from play.game.open_game import OpenGame",
        "router: Router; opened: OpenGame",
    ]
    (sample := tmp_path / "sample.py").write_text("\n".join(head + right + wrong))
    command = [sys.executable, "-m", "mypy", str(sample)]
    report = subprocess.run(command, cwd=request.config.rootpath, capture_output=True, text=True).stdout
    failed = {int(line.split(":")[1]) for line in report.splitlines() if ": error:" in line}
    assert [(head + right + wrong)[number - 1] for number in sorted(failed)] == wrong


# Each kind of id that release 0.1.0 put in a message, with something that its answer says or offers.
# {open} is a game with one turn played and one undone, {won} a practice win, and {daily} a win of today's daily.
FIRST_RELEASE = {
    "new:buffalo-bill:hard:False": "Hard",
    "new:wildflower::True": "Moves 0",
    "deal:wildflower:100001": "Deal 100001",
    "rules:little-billie": "Play Little Billie",
    "daily:wildflower": "Daily Wildflower",
    "past:wildflower:2027-03-01": "Deal 100001",
    "attempt:wildflower:2027-03-01": "Review",
    "past-par:wildflower:2027-03-01": "in 15 moves",
    "past-best:wildflower:2027-03-01": "played by Alice",
    "top:wildflower": "Today",
    "page:wildflower:all:0": "50 points",
    "settings": "Your settings",
    "set:four_colours:True": "**Four-colour deck** · on",
    "keep": "Nothing was deleted",
    "forget:{player}": "are deleted",
    "play:{open}:4D-3-2": "Moves 2",
    "finish:{open}": "cannot finish",
    "undo:{open}": "Moves 0",
    "redo:{open}": "Moves 2",
    "rewind:{open}:0": "Moves 0",
    "board:{open}": "Moves 1",
    "menu:{open}": "Give up",
    "moves:{open}": "Back",
    "hint:{open}": "Take the hint",
    "hint!:{open}": "💡",
    "coach?:{open}": "Turn it on",
    "coach:{open}": "Coach:",
    "give-up?:{open}": "Keep playing",
    "give-up:{open}": "You gave up",
    "review:{won}": "Retry from here",
    "retry:{won}:1": "a new game from that point",
    "replay:{won}": "played by Alice",
    "par-line:{won}": "in 15 moves",
    "challenge:{won}": "Take the challenge",
    "share:{daily}": "Play today's deal",
    "enter:{daily}": "Leaderboard",
}


@pytest.mark.parametrize("old_id", FIRST_RELEASE)
async def test_a_button_from_the_first_release_still_works(world, alice, old_id):
    async def state(board):
        saved = await board.saved()
        return f"{saved.id}:{saved.revision}"

    ids = {"player": alice.id}
    for index in range(2):
        daily = await world.set_daily(index=index)
        await alice.command("daily", game="wildflower")
        ids["daily"] = await state(await alice.type_line(daily.solution.line))
        world.now += DAY * (index == 0)
    await alice.start()
    ids["won"] = await state(await alice.type_line(over_par(1)))
    board, line = await alice.start()
    await board.tap_line(line, turns=2)
    ids["open"] = await state(await board.tap("Undo"))
    answer = await alice.send_id(old_id.format(**ids))
    assert FIRST_RELEASE[old_id] in "\n".join([answer.text, *answer.buttons])
    assert "earlier board" not in answer.text


async def test_the_buttons_that_the_second_release_added_are_still_understood(alice):
    ids = """same-deal:wildflower:100001 lesson:mini-wildflower together:wildflower: top: page::today:0
        post-board:wildflower:today remind unremind take:1 practise:1 join:1 leave:1 go:1 my-board:1 rematch:1
        undo:1 redo:1 hint:1 menu:1 table:1 how:1:0 unstick:1:0"""
    answers = {old_id: (await alice.send_id(old_id)).text for old_id in [*ids.split(), "made-up:1"]}
    assert [old_id for old_id, text in answers.items() if "do not recognise" in text] == ["made-up:1"]


async def test_a_first_release_undo_for_an_earlier_revision_applies_nothing(alice):
    board, line = await alice.start()
    await board.tap_line(line, turns=2)
    assert "earlier board" in (await alice.send_id(f"undo:{(await board.saved()).id}:1")).text
    assert (await board.saved()).game.turns == 2


async def test_the_controls_keep_their_ids_from_move_to_move(alice):
    board, line = await alice.start()

    def controls():
        return [part["custom_id"] for part in board.parts if part.get("label") in ("Undo", "Redo", "Hint", "Menu")]

    before = controls()
    await board.tap_line(line, turns=3)
    await board.tap("Undo")
    assert controls() == before and len(before) == 4


@pytest.mark.parametrize("restart", [False, True])
async def test_a_steady_control_on_an_old_board_only_brings_it_up_to_date(world, alice, restart):
    old, line = await alice.start()
    await old.tap_line(line, turns=1)
    await (await alice.at(world.server.create_text_channel("other")).command("resume")).tap_line(line, turns=3)
    if restart:
        await world.restart()
    assert "earlier board" in (await old.tap("Undo")).text
    assert (await old.saved()).game.turns == 3
    await old.tap("Undo")
    assert (await old.saved()).game.turns == 2
