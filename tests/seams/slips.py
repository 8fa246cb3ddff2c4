"""Actions in which players are hasty or mistaken: they tap at once, tap twice, answer late and miss puzzles."""

from unittest.mock import patch

from engine.rules.moves import format_line
from tests.seams.actions import action, erase, set_hidden, tap_something
from tests.seams.playing import (
    a_mini,
    a_move,
    a_server,
    anyone,
    anywhere,
    ask_for_a_link,
    moves_to_win,
    offering,
    play,
    tap_if_offered,
    tap_in_turn,
    type_a_good_move,
    way_to_win,
)
from tests.seams.sights import PEOPLE
from tests.seams.stage import MINIS
from tests.seams.walk import MINUTE, Command, Tap
from tests.web.house import request_for


async def a_board_under_way(walk, person, place, **options):
    """Start a game and make two moves that do not end it. Return its board, or None if it has no two such moves."""
    sights = await walk.command(person, place, "start", game=a_mini(walk), **options)
    board = offering([sight for sight in sights if not sight.viewer] or sights, "play")
    for _ in range(2):
        if not board or not (control := await a_move(walk, board, lambda _, after: after.position.cards_left)):
            return None
        await walk.tap(person, board, control)
        board = walk.screens[board.message.id]
    return board


async def tap_a_wrong_move(walk, person, sights):
    board = offering(sights, "play")
    control = board and await a_move(walk, board, lambda before, after: moves_to_win(after) > moves_to_win(before))
    return await walk.tap(person, board, control) if control else sights


def typed(person, place, text):
    return Command(person, place, "move", {"moves": text})


def revision(walk, board):
    return walk.ledger.games[board.game.id].revision


# At the same moment


@action(3)
async def undo_at_once(walk):
    """Two players take back the same turn of a shared board, and each taps or types."""
    place, pair = a_server(walk), walk.dice.sample(PEOPLE, 2)
    if not (board := await a_board_under_way(walk, anyone(walk), place, together=True)):
        return
    for person in pair:
        await tap_if_offered(walk, person, [walk.screens[board.message.id]], "menu")  # Typing now goes to this game.
    board = walk.screens[board.message.id]
    ways = [(Tap(person, board, board.control("undo")), typed(person, place, "undo")) for person in pair]
    await walk.at_once(ways[0][walk.dice.random() < 0.3], ways[1][walk.dice.random() < 0.7])
    assert revision(walk, board) == board.game.revision + 1, "two undos at once did not take back one turn"
    walk.reached["two undos at once"] += 1


@action(3)
async def play_at_once(walk):
    """Two players use a shared board, or one player's finger bounces on their own."""
    pair = walk.dice.choice([walk.dice.sample(PEOPLE, 2), [anyone(walk)] * 2])
    if board := await a_board_under_way(walk, pair[0], a_server(walk), together=pair[0] != pair[1]):
        moves = [control for control in board.controls if control.startswith("play:")]
        choices = [*moves, *filter(None, map(board.control, ("undo", "hint", "menu", "unstick")))]
        await walk.at_once(*(Tap(person, board, walk.dice.choice(choices)) for person in pair))


@action(3)
async def tap_anything_twice_at_once(walk):
    person, place = anyone(walk), a_server(walk)
    wanted = {"race": "join", "challenge": "take", "leaderboard": "post-board", "help": "puzzle", "stats": "daily"}
    name = walk.dice.choice(list(wanted))
    options = {"game": a_mini(walk)} if name in ("race", "challenge") else {}
    if sight := offering(await walk.command(person, place, name, **options), wanted[name]):
        if (control := sight.control(wanted[name])).endswith((":wildflower", ":buffalo-bill", "puzzle:")):
            return
        tapper = sight.viewer or anyone(walk)
        await walk.at_once(*(Tap(one, sight, control) for one in (tapper, tapper, sight.viewer or anyone(walk))))


@action(2)
async def begin_and_win_twice_at_once(walk):
    """One player has two phones, which are in different servers."""
    person, name = anyone(walk), walk.dice.choice(["daily", "puzzle"])
    places = a_server(walk), anywhere(walk)
    boards = await walk.at_once(*(Command(person, place, name, {"game": MINIS[0]}) for place in places))
    if board := offering(boards, "play"):
        _, line = await way_to_win(walk, board.game.id)
        await walk.at_once(*(typed(person, place, format_line(line) or "undo") for place in places))


@action(1)
async def tap_next_twice(walk):
    """The second tap lands on a move of the next puzzle, which the player has not seen yet."""
    person = anyone(walk)
    puzzle = await walk.command(person, anywhere(walk), "puzzle", game=a_mini(walk))
    skipped = await tap_in_turn(walk, person, puzzle, "menu", "skip?", "skip")
    with patch("bot.answering.boards.NOTICING_SECONDS", MINUTE):
        if board := offering(await tap_if_offered(walk, person, skipped, "next-puzzle"), "play"):
            await walk.tap(person, board, board.control("play"))
            assert revision(walk, board) == board.game.revision, "a second tap on Next played a move"
            walk.reached["a second tap on Next"] += 1


# Typing


@action(2)
async def type_on_a_shared_board(walk):
    """The typist may be hidden, and the starter may erase their data in the middle of the game."""
    place, (starter, typist) = a_server(walk), walk.dice.sample(PEOPLE, 2)
    sights = await walk.command(starter, place, "start", game=a_mini(walk), together=True)
    if not (board := offering([sight for sight in sights if not sight.viewer], "play")):
        return
    if walk.dice.random() < 0.3:
        await erase(walk, starter)
        assert board.game.id in walk.ledger.games, "a shared board in play went with its starter"
    is_hidden_for_this = (typist, place) not in walk.memory.hidden and walk.dice.random() < 0.7
    if is_hidden_for_this:
        await set_hidden(walk, typist, place, "hide")
    await tap_if_offered(walk, typist, [walk.screens[board.message.id]], "menu")
    await type_a_good_move(walk, typist, board)
    for text in ("undo", "redo", "nonsense"):
        await walk.command(typist, place, "move", moves=text)
    walk.reached["a hidden player's typing on a shared board"] += (typist, place) in walk.memory.hidden
    if is_hidden_for_this:
        await set_hidden(walk, typist, place, "unhide")


@action(2)
async def type_in_a_puzzle(walk):
    person, place = anyone(walk), anywhere(walk)
    if board := offering(await walk.command(person, place, "puzzle", game=a_mini(walk)), "play"):
        await type_a_good_move(walk, person, board)
        question = await walk.command(person, place, "move", moves="undo")
        await tap_if_offered(walk, person, question, walk.dice.choice(["undo!", "board"]))


# Puzzles


@action(3)
async def leave_a_puzzle(walk):
    """None of these ways out may lower the rating, unless the player then says yes."""
    person, place, (game, other) = anyone(walk), anywhere(walk), walk.dice.sample(MINIS, 2)
    await walk.command(person, place, "puzzle", game=game)
    await tap_if_offered(walk, person, await walk.command(person, place, "help"), "puzzle")
    await walk.command(person, place, "puzzle", game=other)
    board = await walk.command(person, place, "puzzle", game=game)
    await tap_in_turn(walk, person, board, *walk.dice.choice([("menu", "skip?", "skip"), ("hint", "hint!")]))


@action(2)
async def miss_a_puzzle(walk):
    person = anyone(walk)
    board = await walk.command(person, anywhere(walk), "puzzle", game=a_mini(walk))
    await play(walk, person, await tap_something(walk, await tap_a_wrong_move(walk, person, board), among=1))


@action(2)
async def drop_a_mistake(walk):
    person, place, game = anyone(walk), anywhere(walk), a_mini(walk)
    board = await walk.command(person, place, "start", game=game, private=True)
    for _ in range(2):
        board = await tap_a_wrong_move(walk, person, board)
    await tap_in_turn(walk, person, board, "menu", "give-up?", "give-up", "review")
    await walk.wait_for_midnight()
    board = await walk.command(person, place, "puzzle", game=game)
    if not any("From a game of yours" in sight.text for sight in board):
        board = await tap_in_turn(walk, person, board, "menu", "skip?", "skip", "next-puzzle")
    if menu := offering(await tap_if_offered(walk, person, board, "menu"), "drop"):
        await walk.tap(person, menu, menu.control("drop"))
        assert (menu.game.player, game, menu.game.deal) not in walk.ledger.mistakes_due, "a dropped mistake comes back"
        walk.reached["a mistake dropped"] += 1


# Questions, hints and the chooser


@action(2)
async def answer_a_stale_question(walk):
    """The game moves on at the table while chat asks, or in chat while the table asks."""
    person, act = anyone(walk), walk.dice.choice(["restart", "give-up"])
    board = await a_board_under_way(walk, person, anywhere(walk))
    if not (board and (link := await ask_for_a_link(walk, person, [board]))):
        return
    async with walk.at_the_table(link) as ask:
        await ask()
        if walk.dice.random() < 0.5:
            question = await tap_in_turn(walk, person, [board], "menu", f"{act}?")
            await ask(action="undo")
            await walk.tap(person, asked := offering(question, act), asked.control(act))
        else:
            view, _ = await ask(action=act)
            await tap_if_offered(walk, person, [board], "undo")
            await ask(**view["question"]["yes"]["request"])
    assert revision(walk, board) == board.game.revision + 1, f"a stale question about {act} was obeyed"
    walk.reached["a stale question answered"] += 1


@action(2)
async def take_a_hint_beside_the_table(walk):
    """Chat's redraw for a move at the table comes after the hint. Then the page comes back into view."""
    person = anyone(walk)
    board = offering(await walk.command(person, anywhere(walk), "start", game=a_mini(walk)), "play")
    if not (board and (link := await ask_for_a_link(walk, person, [board]))):
        return
    game, _ = await way_to_win(walk, board.game.id)
    async with walk.at_the_table(link) as ask:
        await ask()
        async with walk.stage.slow_to_redraw():
            await ask(**request_for(game, game.rules.decisions(game.position)[0]))
            await tap_in_turn(walk, person, [board], "hint", "hint!")
        await ask(action="look")


@action(2)
async def choose_a_new_game(walk):
    person = anyone(walk)
    board = await walk.command(person, anywhere(walk), walk.dice.choice(["start", "puzzle"]), game=a_mini(walk))
    chooser = await tap_in_turn(walk, person, board, "menu", "games")
    await play(walk, person, await tap_something(walk, chooser, among=1), 1)
    walk.reached["a choice of new games"] += bool(offering(chooser, "new"))


# Names in old messages


@action(2)
async def post_a_leaderboard_and_leave_it(walk):
    """The day's winner posts the board. On the next day they are hidden, or erase their data."""
    person, place = anyone(walk), a_server(walk)
    await play(walk, person, await walk.command(person, place, "daily", game=MINIS[0]))
    posted = await tap_if_offered(walk, person, await walk.command(person, place, "leaderboard"), "post-board")
    await walk.wait_for_midnight()
    await (set_hidden(walk, person, place, "hide") if walk.dice.random() < 0.4 else erase(walk, person))
    is_named = any(name.person == person for sight in posted if not sight.viewer for name in sight.names)
    walk.reached["a name taken off a posted leaderboard"] += is_named
