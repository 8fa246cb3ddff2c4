"""Puzzles through the real bot."""

import pytest

from data import ladder, puzzles
from engine.puzzles.skill import Skill
from engine.results.findings import Reach
from engine.rules.catalogue import FREECELL
from engine.solver.judging import judge
from render.reasons import THEME_NAMES, why


async def given(board):
    return (await puzzles.attempt(board.player.world.db.read, (await board.saved()).id)).stocked.puzzle


@pytest.mark.parametrize("text_board", [False, True])
async def test_a_puzzle_is_missed_shown_and_followed_by_another_in_the_same_message(world, alice, text_board):
    if text_board:
        await alice.switch("Text board")
    board = await alice.command("puzzle", game="buffalo-bill")
    first = await given(board)
    assert board.private and f"Win in {first.target} move" in board.text and str(first.deal) not in board.text
    await board.use(
        next(id for tap, id in board.plays.items() if judge(first, first.game.play(tap), 9).reach is Reach.NO)
    )
    assert "cannot win in" in board.text and "Your rating" in board.text and not board.plays
    await world.restart()
    await board.tap("Show me")
    while marked := [label for label in board.buttons if label.startswith("💡")]:
        await board.tap(*marked)
    start = first.game.position  # The ending shows this again, and only its fans.
    if text_board:
        assert board.text.count("\nFan ") == sum(map(bool, start.piles))
    else:
        assert f"{start.cards_left} cards left" in str(board.pictures)
    assert await board.tap("Next") is board
    second = await given(board)
    await board.tap_line(second.game.moves + second.line)
    assert "Solved!" in board.text and second.deal != first.deal
    stats = await alice.command("stats")
    assert "Puzzle rating" in (stats.text if text_board else stats.pictures[1]["description"])


async def test_a_freecell_puzzle_is_missed_with_a_reason_and_then_solved_with_its_theme(alice):
    board = await alice.command("puzzle", game="freecell")
    puzzle = await given(board)
    rulings = {id: judge(puzzle, puzzle.game.play(tap), 9) for tap, id in board.plays.items()}
    wrong = next(id for id, ruling in rulings.items() if ruling.slip and ruling.slip.reason)
    await board.use(wrong)
    assert why(FREECELL, rulings[wrong].slip.reason) in board.text
    await board.tap("Try again")
    await board.tap_line(puzzle.game.moves + puzzle.line)
    assert "You got there" in board.text and THEME_NAMES[puzzle.themes[0]]() in board.text


async def test_redrawing_an_earlier_puzzle_leaves_the_next_in_its_message(world, alice):
    board = await alice.command("puzzle")
    for label in ("Menu", "Skip", "Skip", "Next"):
        await board.tap(label)
    shown = await given(board)
    await world.join("Mod", manage_guild=True).command("hide", player=alice.actor)
    assert await given(board) == shown and "Win in" in board.text


async def test_the_leaderboard_has_the_ladder(world, alice, bob):
    await alice.command("puzzle")
    await ladder.set_skill(world.db.write, alice.id, Skill(1234, 90), 20)
    for screen in (
        await bob.command("leaderboard", game="puzzles"),
        await (await bob.command("leaderboard")).tap("Puzzle ladder"),
    ):
        assert "🥇 Alice · rated **1234**" in screen.text and "to get a rating and join it" in screen.text
    assert "Win in" in (await screen.tap("Play a puzzle")).text
    assert "in one" in (await bob.in_dm().command("leaderboard", game="puzzles")).text
