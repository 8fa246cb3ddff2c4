"""What a newcomer meets: the lesson, being told when it is over, and a warm welcome for a win."""

import random
import re

import pytest

from data import deals
from engine.rules.catalogue import GAMES, WILDFLOWER
from engine.rules.game import Game
from engine.rules.stuck import at_a_glance, is_stuck
from engine.solver import solve
from play.game.lessons import SCRIPTS
from tests.bot.test_leaderboard import deal_day, win
from tests.bot.world import at_proven_par, over_par, solved


def marked(board):
    return [label for label in board.buttons if label.startswith("💡")]


@pytest.mark.parametrize("text_board", [False, True])
@pytest.mark.parametrize("game", ["flower-garden", "buffalo-bill", "freecell"])
async def test_the_lesson_is_won_by_its_marked_moves_and_leads_to_its_own_family(world, alice, game, text_board):
    await world.set_dailies()
    for setting in ("Autoplay", "Coach", *["Text board"] * text_board):
        await alice.switch(setting)
    board, sentences = await alice.command("learn", game=game), []
    while marked(board):
        sentences += re.findall("🌱 (.*\n.*)", board.text)
        await board.tap(*marked(board))
    assert 7 <= len(set(sentences)) == len(sentences) <= 9
    assert all(word in " ".join(sentences).lower() for word in ("home", "free", "move", "par", "gold"))
    assert text_board == (not set("♣♠♥♦") & set("".join(sentences)))
    assert "You won!" in board.text and "assisted" not in board.text
    assert "0 games" in "".join(
        [(stats := await alice.command("stats")).text, *(p["description"] for p in stats.pictures)]
    )
    puzzle = await (await board.tap("Try a puzzle")).saved()
    assert (puzzle.kind, type(puzzle.game.rules)) == ("puzzle", type(GAMES[game]))


@pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)
def test_every_family_has_a_lesson_that_makes_a_proven_par(rules):
    script = SCRIPTS[type(rules)]
    best = solve(script.rules, script.rules.deal(script.deal), 60, par=True)
    assert (script.won.position.cards_left, script.won.cost, best.optimal) == (0, best.cost, True)


async def test_the_lesson_blocks_no_other_move_and_its_hints_cost_nothing(alice):
    board = await alice.command("learn")
    first, wanted = board.text, board.buttons[marked(board)[0]]["custom_id"]
    await board.use(next(id for id in board.plays.values() if id != wanted))
    assert "allowed" in board.text and marked(board)
    assert "Take the hint" not in (await board.tap("Hint")).buttons
    assert (await board.tap("Undo")).text == first
    practice, _ = await alice.start()
    assert "Take the hint" in (await practice.tap("Hint")).buttons


async def test_a_first_board_the_rules_and_the_post_offer_the_lesson(world):
    admin = world.join("Admin", manage_guild=True)
    await admin.command("daily-post", channel=admin.channel)
    (post,) = admin.posts()
    first, second = [await admin.command("start", game="buffalo-bill") for _ in range(2)]
    assert first.plays and "Learn to play" not in second.buttons
    assert len(first.stored.components) == len(second.stored.components)
    lessons = [await screen.tap("Learn to play") for screen in (first, await admin.command("rules"), post)]
    assert all(lesson.private and marked(lesson) for lesson in lessons)
    assert "Mini Buffalo Bill" in lessons[0].text


def stuck_game(*, needs_search):
    """Deal 100001, played at random to two turns after it got stuck."""
    for seed in range(5000):
        rng, game, stuck_at = random.Random(seed), Game.start(WILDFLOWER, 100001), None
        while game.turns < 30 and (decisions := WILDFLOWER.decisions(game.position)):
            game = game.play(rng.choice(decisions))
            glance = at_a_glance(WILDFLOWER, game.position)
            if not stuck_at and (glance or (glance is None and is_stuck(WILDFLOWER, game.position))):
                stuck_at = game.turns
                if needs_search != (glance is None):
                    break
            if stuck_at and game.turns == stuck_at + 2 and WILDFLOWER.decisions(game.position):
                return game, stuck_at
    raise AssertionError("no such game")


@pytest.mark.parametrize("needs_search", [False, True])
@pytest.mark.parametrize("mode", ["practice", "daily", "together"])
async def test_a_stuck_game_says_so_for_free_and_one_tap_goes_back(world, alice, mode, needs_search):
    game, stuck_at = stuck_game(needs_search=needs_search)
    if mode == "daily":
        await world.set_daily()
        board = await alice.command("daily", game="wildflower")
    else:
        board, _ = await alice.start(together=mode == "together")
    for turn, step in enumerate(game.steps[1:], 1):
        saved = await board.saved()
        board = await alice.send_id(f"play:{saved.id}:{saved.revision}:{step[0]}")
        assert ("Stuck" in board.text) == (turn >= stuck_at)
    assert board.plays
    await board.tap("Go back")
    verdicts = [solve(WILDFLOWER, here, 60).verdict for here in game.positions()]
    winnable = verdicts.index("lost") - 1
    saved = await board.saved()
    assert (saved.game.turns, saved.assisted) == (winnable, False) and "You can win from here" in board.text


async def test_wins_are_graded_warmly_and_the_player_is_told_their_best(alice):
    said = []
    await deals.add(alice.world.db.write, at_proven_par(solved("wildflower")))
    for over in (7, 2, 9, 0):
        await alice.start()
        said.append((await alice.type_line(over_par(over))).text)
    assert [re.search("🎉 (.*)", text)[1] for text in said] == [
        "You won!",
        "Close to par!",
        "You won!",
        "A perfect game!",
    ]
    assert "first win without help" in said[0]
    assert "Your best win yet" in said[1]
    assert "⭐" not in said[2]


@pytest.mark.parametrize("undos", [0, 1])
async def test_the_wins_picture_marks_no_undo_and_the_share_counts_them(world, alice, undos):
    await deal_day(world)
    ending = await win(alice, over=7, undos=undos)
    shared = await ending.tap("Share")
    assert ("No undo" in ending.pictures[0]["description"]) == ("↩️1" not in shared.text) == (not undos)
