"""FreeCell through the real bot, in each way to play."""

import random
from dataclasses import replace

import pytest

from bot.answering import live
from data import deals
from engine.results.findings import Rating, Solution, Verdict
from engine.rules.catalogue import FREECELL, MINI_FREECELL
from engine.rules.moves import RESERVE, cost_of
from engine.rules.stuck import at_a_glance
from engine.solver import solve
from play.solver.jobs import FindDeal
from tests.bot.world import solved
from tests.games import sloppy_game


def rows_of(screen):
    return [[part.get("label") for part in row["components"]] for row in screen.stored.components if row["type"] == 1]


async def type_turns(player, game):
    return await player.type_line([step[0] for step in game.steps[1:]])


async def test_someone_who_knows_the_rules_leaves_the_lesson_after_its_first_words(alice):
    lesson = await alice.command("learn", game="freecell")
    assert "par, the fewest moves" in lesson.text
    board = await lesson.tap("I know the rules")
    saved = await board.saved()
    assert (saved.game.rules, saved.kind, saved.difficulty, board.private) == (FREECELL, None, "easy", True)
    await lesson.tap(next(label for label in lesson.buttons if label.startswith("💡")))
    assert "I know the rules" not in lesson.buttons
    assert "I know the rules" not in (await alice.command("learn")).buttons


async def test_the_notation_is_played_and_suggested(alice):
    await alice.start("freecell")
    third = (await alice.latest()).game.position.pile(3)[-1]
    first, *_ = await alice.suggestions("move", "moves", "3c")
    assert first["value"] == f"{third.code}-3-r"
    board = await alice.command("move", moves="3c")
    assert f"Cell a: {third.name}" in board.pictures[0]["description"]
    assert "Cell c is empty" in (await alice.command("move", moves="c1")).text


async def test_a_run_that_is_too_long_is_listed_and_refused_with_how_many_can_move(alice):
    deal = solved("freecell").deal
    games = (sloppy_game(FREECELL, deal, random.Random(seed), 8) for seed in range(1000))
    game = next(game for game in games if FREECELL.runs_too_long(game.position))
    await alice.start("freecell")
    board, (_, source, target) = await type_turns(alice, game), FREECELL.runs_too_long(game.position)[0]
    listed = next(option["label"] for _, option in board.options if "too long" in option["label"])
    for answer in (await board.tap(listed), await alice.command("move", moves=f"{source}{target}")):
        assert f"only {FREECELL.capacity(game.position)} card" in answer.text
    assert (await alice.latest()).game.steps == game.steps


@pytest.mark.parametrize("game", ["mini-freecell", pytest.param("freecell", marks=pytest.mark.slow)])
@pytest.mark.usefixtures("hasty_hints")
async def test_hints_lead_to_a_win_after_a_stray_move(alice, game):
    board, line = await alice.start(game)
    await board.use(next(id for tap, id in reversed(board.plays.items()) if tap[0] not in line))
    await board.follow_hints()
    saved = await board.saved()
    assert saved.won and saved.assisted


async def test_the_coach_sees_the_loss_and_go_back_returns_to_the_last_chance(alice):
    deal = solved("mini-freecell").deal
    games = (sloppy_game(MINI_FREECELL, deal, random.Random(seed), 10) for seed in range(5000))
    game = next(game for game in games if at_a_glance(MINI_FREECELL, game.position))
    can_win = [solve(MINI_FREECELL, here, 60).verdict == "winnable" for here in game.positions()]
    await alice.switch("Coach")
    board, _ = await alice.start("mini-freecell")
    for turn, step in enumerate(game.steps[1:], 1):
        await board.use(board.plays[step[:1]])
        assert "Stuck" in board.text or "Coach" in board.text
        assert ("can still" in board.text) == can_win[turn], board.text
    assert "Stuck" in board.text
    await board.tap("Go back")
    assert (await board.saved()).game.turns == can_win.index(False) - 1


async def test_the_daily_is_on_the_post_and_the_leaderboard(world, admin):
    *_, rating = await world.set_dailies()
    await admin.command("daily-post", channel=admin.channel)
    (post,) = admin.posts()
    assert f"**FreeCell** · par {rating.par}" in post.text
    assert rows_of(post) == [
        ["Play the Mini", "Learn to play"],
        ["Wildflower", "Buffalo Bill", "FreeCell"],
        ["Leaderboard", "Remind me"],
    ]
    board = await post.tap("FreeCell")
    await board.tap_line(rating.solution.line)
    assert "25 points" in board.text and str(rating.deal) not in board.text
    assert f"Admin · **{rating.par} moves**" in (await board.tap("Leaderboard")).text


async def test_help_offers_it_and_leads_to_its_daily(world, alice):
    await world.set_dailies()
    overview = await alice.command("help")
    assert any("FreeCell" in part.get("placeholder", "") for part in overview.parts)
    await overview.tap("Mini FreeCell")
    assert "Daily FreeCell" in (await overview.tap("Daily")).text


async def test_two_players_win_a_shared_board(alice, bob):
    board, line = await alice.start("freecell", together=True)
    await board.tap_line(line, turns=2)
    await board.seen_by(bob).tap_line(line)
    assert "Alice" in board.text and "Bob" in board.text and (await board.saved()).won


@pytest.fixture
def known_line(world, monkeypatch):
    async def deal(job, _):
        return solved(job.rules.id)

    world.intercept(monkeypatch, FindDeal, deal)
    monkeypatch.setattr(live, "GAP_SECONDS", 0)
    return solved("freecell").solution.line


async def test_a_challenge_ranks_its_winner(world, alice, known_line):
    scoreboard = await alice.command("challenge", game="freecell")
    await alice.type_line(known_line)
    await world.redrawn()
    assert "FreeCell" in scoreboard.text and f"**{cost_of(known_line)} moves**" in scoreboard.text


async def test_a_race_takes_the_notation_one_move_at_a_time(world, alice, bob, known_line):
    lobby = await alice.command("race", game="freecell")
    await lobby.seen_by(bob).tap("Join")
    await lobby.tap("Start")
    assert "one move at a time" in (await bob.command("move", moves="1a 2b")).text
    await bob.command("move", moves="1a")
    board = await bob.command("move", moves="undo")
    await board.tap_line(known_line)
    assert (await bob.latest()).won and not (await alice.latest()).won


async def test_a_par_is_marked_until_it_is_proven(world, alice):
    found = solved("freecell")
    rough, proven = (replace(found, solution=replace(found.solution, optimal=optimal)) for optimal in (False, True))
    await world.db.write.all("DELETE FROM deals WHERE game = 'freecell'")
    await deals.add(world.db.write, rough)
    board = await alice.command("start", game="freecell", deal=str(proven.deal))
    assert f"Par ≤{proven.par}" in board.text and f"par ≤{proven.par}" in board.pictures[0]["description"]
    await deals.add(world.db.write, proven)
    await board.tap_first_move()
    assert f"Par {proven.par}" in board.text and "≤" not in board.pictures[0]["description"]


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        (["2a"], None),
        (["2a", "1a"], "6♠ is in cell b**, not a."),
        (["2a", "1b", "3d"], "2♥ is in cell c**, not d."),
        (["2b 1a"], "9♣ is in cell a**, not b."),
        (["6s to cell D"], "6♠ is in cell a**, not d."),
        (["6s b"], "6♠ is in cell a**, not b."),
        (["6s cell"], None),
    ],
)
async def test_a_card_that_takes_another_cell_than_the_typed_one_says_so(world, alice, typed, said):
    await deals.add(world.db.write, Rating(FREECELL.id, 1, Solution(Verdict.UNKNOWN)))
    await alice.command("start", game="freecell", deal="1")
    for moves in typed:
        board = await alice.command("move", moves=moves)
    assert said in board.text if said else "is in cell" not in board.text


async def test_the_coach_gives_way_to_the_cell_that_a_card_took(alice):
    await alice.switch("Coach")
    _, line = await alice.start("freecell")
    first = next(index for index, move in enumerate(line) if move.target == RESERVE)
    if first:
        await alice.type_line(line[:first])
    assert "is in cell a**, not d." in (await alice.command("move", moves=f"{line[first].source}d")).text
