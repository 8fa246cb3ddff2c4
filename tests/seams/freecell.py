"""Actions for what only FreeCell has. Every other action plays Mini FreeCell as one of the Minis."""

from data import games
from engine.rules.seats import seats_of
from tests.seams.actions import action
from tests.seams.playing import a_server, anyone, anywhere, offering, tap_if_offered, type_a_win
from tests.seams.sights import PEOPLE


async def game_on(walk, board):
    return (await games.load(walk.stage.db.read, board.game.id)).game


@action(1)
async def skip_the_lesson(walk):
    person = anyone(walk)
    lesson = await walk.command(person, anywhere(walk), "learn", game="freecell")
    (board,) = [sight for sight in await tap_if_offered(walk, person, lesson, "new") if sight.game]
    assert (board.game.rules, board.viewer) == ("freecell", person), f"skipping led to {board.text}"
    await tap_if_offered(walk, person, [board], "play")
    walk.reached["a lesson skipped"] += 1


@action(1)
async def share_the_cells(walk):
    """Two players park a card each by typing. After a restart, the board shows each card in the cell that it took."""
    place, pair = a_server(walk), walk.dice.sample(PEOPLE, 2)
    sights = await walk.command(pair[0], place, "start", game="freecell", together=True)
    board = offering([sight for sight in sights if not sight.viewer], "play")
    for person, text in zip(pair, ("1a", "8b"), strict=True):
        await tap_if_offered(walk, person, [walk.screens[board.message.id]], "menu")  # Typing now goes to this game.
        await walk.command(person, place, "move", moves=text)
    parked = seats_of(await game_on(walk, board))
    await walk.restart()
    shown = offering(await walk.command(pair[1], place, "resume", game=f"game:{board.game.id}"), "play")
    for letter, card in zip("abcd", parked, strict=True):
        assert not card or f"Cell {letter}: {card.name}" in shown.text, f"{card} has left its cell: {shown.text}"
    walk.reached["a cell that kept its card over a restart"] += any(parked)


@action(1)
async def win_the_daily_freecell(walk):
    person, place = anyone(walk), a_server(walk)
    board = offering(await walk.command(person, place, "daily", game="freecell"), "play")
    if board and not (await game_on(walk, board)).turns:
        for text in ("3a", "undo"):
            await walk.command(person, place, "move", moves=text)
        await type_a_win(walk, person, board)
        await tap_if_offered(walk, person, await walk.command(person, place, "daily", game="freecell"), "share")
        await walk.command(anyone(walk), place, "leaderboard", game="freecell")
        walk.reached["a daily FreeCell won"] += 1
