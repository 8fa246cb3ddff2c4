"""Finding things on the screens and playing well, for the actions. They may peek at a game, as no check does."""

import re
from math import inf

from data import games
from engine.results.findings import Verdict
from engine.rules.moves import format_line, parse_line
from engine.rules.plans import next_decision
from engine.solver import solve
from engine.solver.taps import as_taps
from tests.seams.sights import DM, PEOPLE, SERVERS
from tests.seams.stage import MINIS
from tests.web.house import request_for

_FULL_GAME = re.compile(r":(wildflower|buffalo-bill)\b")  # slow, and with no seams of its own


def anyone(walk):
    return walk.dice.choice(PEOPLE)


def a_server(walk):
    """Mostly the same one, so that people meet."""
    return walk.dice.choices(SERVERS, [2, 1])[0]


def anywhere(walk):
    return DM if walk.dice.random() < 0.15 else a_server(walk)


def a_mini(walk):
    return walk.dice.choice(MINIS)


def one_of_the_latest(walk, things, among=4):
    return walk.dice.choice(things[-among:]) if things else None


def on_screen(walk, is_wanted):
    return [sight for sight in walk.screens.values() if sight.viewer in (None, *PEOPLE) and is_wanted(sight)]


def harmless_controls(sight):
    return [
        id
        for id in sight.controls
        if not id.startswith(("forget:", "language:", "server-language:")) and not _FULL_GAME.search(id)
    ]


def a_control(walk, sight):
    """Each kind is as likely as any other, or most would be moves."""
    by_action = {control.split(":")[0]: control for control in harmless_controls(sight)}
    return walk.dice.choice(list(by_action.values()))


def who_would_tap(walk, sight):
    if sight.viewer:
        return sight.viewer
    if sight.game and sight.game.kind != "shared" and walk.dice.random() < 0.8:
        return walk.stage.people[sight.game.player]
    return anyone(walk)


def offering(sights, action):
    return next((sight for sight in sights if sight.control(action)), None)


async def tap_if_offered(walk, person, sights, action):
    sight = offering(sights, action)
    return await walk.tap(person, sight, sight.control(action)) if sight else []


async def tap_in_turn(walk, person, sights, *actions):
    for action in actions:
        sights = await tap_if_offered(walk, person, sights, action)
    return sights


def moves_to_win(game):
    """Return the moves of the best win, with those made so far."""
    solution = solve(game.rules, game.position, 60, par=True)
    return game.cost + solution.cost if solution.verdict is Verdict.WINNABLE else inf


async def a_move(walk, board, is_wanted):
    """Return the button of a move for which `is_wanted(game before, game after)` holds, if there is one."""
    game = (await games.load(walk.stage.db.read, board.game.id)).game
    moves = {id: game.play(parse_line(id.split(":")[3])) for id in board.controls if id.startswith("play:")}
    return next((id for id, after in moves.items() if is_wanted(game, after)), None)


async def type_a_win(walk, person, board):
    """A full game must be at its start, since it is won by the line that is stored with its deal."""
    _, line = await way_to_win(walk, board.game.id)
    written = format_line(line)
    if board.game.rules not in MINIS:
        query = "SELECT line FROM deals WHERE game = ? AND deal = ?"
        (written,) = await walk.stage.db.read.one(query, [board.game.rules, board.game.deal])
    answers = await walk.command(person, board.place, "move", moves=written)
    assert walk.ledger.games[board.game.id].outcome == "won", f"a win was refused: {[one.text for one in answers]}"


async def type_a_good_move(walk, person, board):
    game, line = await way_to_win(walk, board.game.id)
    if line:
        before, move = walk.ledger.games[board.game.id], format_line(next_decision(game.rules, game.position, line))
        answers = await walk.command(person, board.place, "move", moves=move)
        assert walk.ledger.games[before.id] != before, f"a legal move was refused: {[one.text for one in answers]}"


async def way_to_win(walk, game_id):
    """The game, and a line that wins it if it is a Mini in play that can still be won."""
    saved = await games.load(walk.stage.db.read, game_id)
    if not saved or saved.outcome or saved.game.rules.id not in MINIS:
        return None, ()
    game = saved.game
    solution = solve(game.rules, game.position, 60, par=True)
    return game, as_taps(game.rules, game.position, solution.line) if solution.verdict is Verdict.WINNABLE else ()


async def play(walk, person, sights, turns=50):
    """Go for a win on the board among those sights, through one front end or another."""
    if board := next((sight for sight in sights if sight.game and sight.viewer in (None, person)), None):
        way = walk.dice.choices([_by_tapping, _by_typing, _at_the_table], [1, 3, 2])[0]
        await way(walk, person, board, turns)


async def _by_tapping(walk, person, board, turns):
    for _ in range(turns):
        game, line = await way_to_win(walk, board.game.id)
        if not line:
            return
        turn = format_line(next_decision(game.rules, game.position, line))
        control = next((id for id in board.controls if id.endswith(f":{turn}")), board.control("finish"))
        if not control:
            return
        await walk.tap(person, board, control)
        if not (board := walk.screens.get(board.message.id)) or not board.game:
            return


async def _by_typing(walk, person, board, turns):
    await walk.command(person, board.place, "resume", game=f"game:{board.game.id}")
    for _ in range(turns):
        game, line = await way_to_win(walk, board.game.id)
        if not line:
            return
        if turns < len(line) or " race**" in board.text:
            line = next_decision(game.rules, game.position, line)
        before = walk.ledger
        await walk.command(person, board.place, "move", moves=format_line(line))
        if walk.ledger.games.get(board.game.id) == before.games.get(board.game.id):
            return


async def _at_the_table(walk, person, board, turns):
    if link := await ask_for_a_link(walk, person, [board]):
        await play_through(walk, link, turns)


async def ask_for_a_link(walk, person, sights):
    for note in await tap_if_offered(walk, person, sights, "table"):
        if found := re.search(r"https://table\.example/#([\w-]+)", note.text):
            walk.links.append((person, note.place, found[1]))
            return walk.links[-1]
    return None


async def play_through(walk, link, turns, **hello):
    """At the table. Then take up one of its offers."""
    async with walk.at_the_table(link, **hello) as ask:
        view, shown = await ask()
        for _ in range(turns):
            game, line = (None, ()) if "closed" in view else await way_to_win(walk, shown.id)
            if not line or view.get("refused"):
                break
            view, shown = await ask(**request_for(game, next_decision(game.rules, game.position, line)))
        if "closed" not in view:
            offered = [choice["request"] for choice in view.get("ending", view)["choices"]]
            offered += [{"action": act} for act in ("review", *view["can"])]
            await ask(**walk.dice.choice([one for one in offered if one["action"] not in ("share", "daily")]))
