"""The buttons and selects that an earlier release left in Discord, each tapped as the first thing after the upgrade."""

import re

import pytest
from discord import ComponentType

from data import games
from engine.rules.moves import parse_line

pytestmark = pytest.mark.slow

BOARD, PANEL = r"Moves \d+ · Par", "Set up this server"
# This is what the answer to each kind of control says or offers.
ANSWERS = {
    **dict.fromkeys(["new", "deal", "same-deal", "practise", "lesson"], "Moves 0 · Par"),
    **dict.fromkeys(["play", "undo", "redo", "board", "take", "my-board"], BOARD),
    **dict.fromkeys(["daily", "next-daily", "attempt"], r"\*\*Daily .*" + BOARD),
    **dict.fromkeys(["puzzle", "next-puzzle", "try-again"], r"Win in \d"),
    **dict.fromkeys(["new-race", "rematch", "race-again", "join"], "You are in"),
    **dict.fromkeys(["new-challenge", "challenge"], "Take the challenge"),
    **dict.fromkeys(["post-off", "post-in", "post-at", "mention", "champion"], PANEL),
    **dict.fromkeys(["top", "page"], "### (Daily .*|All dailies) · "),
    **dict.fromkeys(["settings", "set"], "Your settings"),
    **dict.fromkeys(["rules", "how"], "A button is a move"),
    **dict.fromkeys(["replay", "past-best"], "played by"),
    **dict.fromkeys(["par-line", "past-par"], r"in \d+ moves"),
    **dict.fromkeys(["hint!", "show-me"], "💡"),
    "hint": r"💡|Take a hint\?|You can no longer win",
    "menu": "Rules",
    "moves": "Back",
    "rewind": "Redo",
    "unstick": "You can win from here",
    "coach?": "Turn on the coach",
    "restart?": "Start this deal again",
    "give-up?": "Give up this game",
    "give-up": "You gave up",
    "review": "Review: ",
    "retry": "a new game from that point",
    "share": r"· \d+ Mar",
    "table": "The link plays as you",
    "together": "Anyone here can move",
    "leave": r"1 player:\*\* Eve",
    "go": "The bars count",
    "ladder": "Puzzle ladder",
    "post-board": "posted by Alice",
    "remind": "reminder is on",
    "unremind": "reminder is off",
    "help": "Ways to play",
    "language": "### ",
    "server-language": "### ⚙️",
    "keep": "Nothing was deleted",
    "forget": "are deleted",
}
# The old release refused these too: Dan is hidden, and Bob has posted these games already.
REFUSALS = {
    ("Dan", "share"): "has hidden you",
    ("Bob", "share"): "in this channel already",
    ("Bob", "challenge"): "in this channel already|cannot be posted",
}


def controls(screen):
    """Lists each button's id, each option's value and each picker's id, with the picker's type if it is one."""
    pickers = ComponentType.channel_select.value, ComponentType.role_select.value
    parts = [part for part in screen.parts if "custom_id" in part and "options" not in part]
    found = [
        (part["custom_id"], part["type"] in pickers and part["type"]) for part in parts if not part.get("disabled")
    ]
    return found + [(option["value"], False) for _, option in screen.options]


def kind_of(control):
    return control.split(":")[0]


def taps(upgraded, every_one):
    """Lists every control, or else one of each kind on each message that has a name."""
    if every_one:
        return [(message, *control) for message in upgraded.messages for control in controls(upgraded.old(message))]
    found = [(name, *control) for name in upgraded.names for control in controls(upgraded.old(name))]
    return list({(tap[0], kind_of(tap[1])): tap for tap in found}.values())


async def check_tap(upgraded, message, control, picker):
    screen, kind, sql = upgraded.old(message), kind_of(control), upgraded.world.db.read
    before = await games.load(sql, int(control.split(":")[1])) if kind in ("play", "undo", "redo") else None
    if picker:
        is_role = picker == ComponentType.role_select.value
        answer = await screen.pick(control, upgraded.gardeners if is_role else screen.player.channel)
    else:
        answer = await screen.use(control)
    said = "\n".join(line for one in (answer, *answer.also) for line in (one.text, *one.buttons))
    expected = "|".join(filter(None, [ANSWERS[kind], REFUSALS.get((screen.player.user.name, kind))]))
    assert re.search(expected, said, re.DOTALL) and "earlier board" not in said, (message, control, said)
    if before and "counts as a miss" not in said:
        was, now = before.game, (await games.load(sql, before.id)).game
        assert now.turns == was.turns + (-1 if kind == "undo" else 1), (message, control)
        if kind == "play":
            line = parse_line(control.split(":")[3])
            assert now.steps[-1][: len(line)] == line, (message, control)


async def test_each_old_control_does_what_it_did(upgraded, request):
    chosen, files = taps(upgraded, request.config.getoption("--all-old-buttons")), await upgraded.migrated_files()
    assert {"play", "daily", "forget"} <= {kind_of(control) for _, control, _ in chosen}
    for tap in chosen:
        await upgraded.start(files)
        await check_tap(upgraded, *tap)
    print(f"Format {upgraded.version}: {len(chosen)} controls were tapped.")


async def test_someone_elses_old_board_plays_nothing(upgraded):
    board = upgraded.old("board", upgraded.bob)
    before = await board.saved()
    for control, _ in controls(board):
        assert "someone else's" in (await board.use(control)).text
    assert await board.saved() == before


async def test_an_old_board_that_the_game_has_left_behind_only_catches_up(upgraded):
    old = upgraded.old("daily")
    board = await upgraded.alice.command("daily", game="wildflower")
    await board.tap_line(await upgraded.line_of(board), turns=6)
    assert "earlier board" in (await old.tap("Undo")).text
    assert (await old.saved()).game.turns == 6
