"""Takes members of the large server through every command, button and request of the table."""

import asyncio
from dataclasses import replace
from functools import cache
from itertools import count
from pathlib import Path
from random import Random

from discord import Permissions

from benchmarks import history
from benchmarks.visitor import Timings, Visitor
from data import deals, games
from data.database import open_database
from data.matches import COUNTDOWN_SECONDS
from engine.days import DAY
from engine.results.findings import Rating
from engine.results.starter import starter_ratings
from engine.rules.base import Rules
from engine.rules.catalogue import DAILY_GAMES, FREECELL, GAMES, MAIN_GAMES, MINI_WILDFLOWER, WILDFLOWER
from engine.rules.game import Game
from engine.rules.moves import Line, Move, format_line, parse_line
from engine.rules.plans import next_decision, rest_of
from engine.rules.stuck import at_a_glance
from language import ENGLISH
from play.server.leaderboards import Period
from stand_in import guilds
from stand_in.payloads import Place, server_id
from stand_in.player import known_deals, script, state_of
from stand_in.process import NOON, TODAY, until
from stand_in.server import Discord

ROUNDS = 15  # The main games take turns.
SEATING_SECONDS = 2  # the wait for seats to become boards, which would replace any board resumed meanwhile
SERVER, YESTERDAY = server_id(0), TODAY - DAY
POST_CHANNEL, ROLE = SERVER + 10, SERVER + 1
NEWCOMERS = 10**16  # the first id of the players who left a daily unfinished yesterday, one for each round


def _daily(rules: Rules, days_ago: int = 0) -> Rating:
    return [rating for rating in starter_ratings() if rating.game == rules.id][-1 - days_ago]


async def prepare(path: Path, discord: Discord) -> None:
    """Stocks dailies that can be won, and a server with roles."""
    async with open_database(path) as database, database.transaction() as sql:
        await sql.all("DELETE FROM deals WHERE day <= ?", [TODAY])
        for rules in DAILY_GAMES:
            for ago in (0, 1):
                await deals.add(sql, _daily(rules, ago), day=TODAY - ago * DAY)
                await deals.note_begun(sql, rules.id, TODAY - ago * DAY)
        for number in range(ROUNDS):
            game = Game.start(WILDFLOWER, _daily(WILDFLOWER, 1).deal)
            await games.create(sql, NEWCOMERS + number, game, NOON - 86400, private=True, day=YESTERDAY)
    roles = [guilds.role(SERVER + height, f"Role {height}", height, Permissions.none()) for height in range(3)]
    discord.gateway.describe(guilds.guild(SERVER, 0, roles, [guilds.text_channel(POST_CHANNEL, "daily")]))


async def take(discord: Discord, times: Timings, number: int) -> None:
    def visitor(user: int | None = None, place: Place | None = None) -> Visitor:
        return Visitor(discord, times, place, user)

    for part in (_start, _finish, _get_stuck, _try_freecell):
        await part(visitor(), number)
    for game_part in (_play, _look_back, _solve_puzzles, _at_table, _go_on_at_table):
        one, rules = visitor(), MAIN_GAMES[number % len(MAIN_GAMES)]
        one.game = rules.name
        await game_part(one, rules, number)
    newcomer, channel = visitor(NEWCOMERS + number), Place()
    await _play_dailies(newcomer)
    await _manage(newcomer)
    await _compete(visitor(place=channel), visitor(place=channel))
    await _hold_tournament(visitor(place=Place()))
    await _read_boards(visitor(history.FIRST_PLAYER))
    await forget(newcomer, "a newcomer")


async def forget(one: Visitor, case: str) -> None:
    await one.tap("keep", await one.command("forget"), says="Nothing")
    await one.tap("forget:", await one.command("forget"), case, says="are deleted")


async def _deal(one: Visitor, rules: Rules, number: int) -> tuple[Game, Rating]:
    rating = known_deals(rules.id)[number]
    await one.command("start", "a rated deal", game=rules.id, deal=rating.deal)
    return Game.start(rules, rating.deal), rating


@cache
def _over_par(rating: Rating) -> Line:
    """Returns par's line with a detour, if one fits, so that the solver has something to find."""
    rules, line = GAMES[rating.game], rating.solution.line
    game = Game.start(rules, rating.deal)
    while rest := rest_of(line, game):
        move, position = rest[0], game.position
        for aside in rules.legal_moves(position):
            onward = Move(move.card, aside.target, move.target)
            is_detour = (aside.card, aside.source) == (move.card, move.source) and not aside.goes_home
            if is_detour and onward in rules.legal_moves(position.after((aside,))):
                return (*game.moves, aside, onward, *rest[1:])
        game = game.play(next_decision(rules, position, rest))
    return line


def _last_paid(line: Line) -> int:
    """Returns the index of the last move that does not go home."""
    return max(index for index, move in enumerate(line) if not move.goes_home)


@cache
def _dead_end(rules: Rules) -> tuple[int, Line]:
    """Returns a deal, and moves after which it is plainly stuck."""
    rng = Random(1)
    for rating in (rng.choice(known_deals(rules.id)) for _ in count()):
        game = Game.start(rules, rating.deal)
        while game.turns < 20 and (decisions := rules.decisions(game.position)):
            game = game.play(rng.choice(decisions))
            if game.position.cards_left and at_a_glance(rules, game.position):
                return rating.deal, game.moves[len(game.steps[0]) :]
    raise AssertionError


async def _start(one: Visitor, number: int) -> None:
    await one.tap("help:", await one.command("help"))
    rules = await one.command("rules")
    await one.command("learn")
    deal = known_deals(WILDFLOWER.id)[number].deal
    for action in ("rules:{}", "lesson:{}", "new:{}::False", f"deal:{{}}:{deal}", f"same-deal:{{}}:{deal}"):
        await one.tap(action.format(WILDFLOWER.id), rules)
    await one.tap("together:wildflower:", rules)
    await one.tap("play:", one.board, "on a shared board")
    settings = await one.tap("settings", await one.command("settings"))
    await one.tap("set:four_colours", settings)
    await one.tap(f"language:{ENGLISH.code}", settings)


async def _try_freecell(one: Visitor, number: int) -> None:
    """Only FreeCell has a lesson that can be skipped, and a button for a move that the rules refuse."""
    await one.command("learn", game=FREECELL.id)
    async with one.at_table() as page:
        await page.do("skip-lesson", rules=FREECELL.id)
    game, _ = await _deal(one, FREECELL, number)
    whole_column = Move(game.position.pile(1)[0], 1, 2)
    await one.on_board(f"try:{format_line((whole_column,))}", says=str(whole_column.card))


async def _play(one: Visitor, rules: Rules, number: int) -> None:
    await one.command("start", game=rules.id)
    await one.command("start", "an unrated deal", game=rules.id, deal=10**9 + number)
    await one.on_board("hint!", case="an unrated deal")
    _, rating = await _deal(one, rules, number)
    await one.suggest("move", "moves")
    await one.command("move", moves=script(rating)[0])
    await one.suggest("resume", "game")
    await one.command("resume")
    await one.on_board("undo", "redo", "undo!", "redo", "rewind:0", "hint", "hint!", "menu", "moves", "board", "how")
    await one.command("resume")
    await one.tap("play:", one.board)
    await one.on_board("games", f"resume:{state_of(one.board)[0]}")
    await one.on_board("coach?", "coach", "no-coach", "restart?", "restart", "give-up?", "give-up")


async def _finish(one: Visitor, number: int) -> None:
    await one.tap("set:autoplay", await one.command("settings"))
    _, rating = await _deal(one, WILDFLOWER, number)
    line = rating.solution.line[: _last_paid(rating.solution.line) + 1]
    await one.type_moves(line, "a whole game")
    await one.on_board("finish")
    await _deal(one, WILDFLOWER, number)
    await one.type_moves(line, "a whole game")
    async with one.at_table() as page:
        await page.do("finish")


async def _get_stuck(one: Visitor, _: int) -> None:
    deal, line = _dead_end(MINI_WILDFLOWER)
    for is_in_chat in (True, False):
        await one.command("start", "a rated deal", game=MINI_WILDFLOWER.id, deal=deal)
        await one.type_moves(line)
        if is_in_chat:
            await one.on_board("unstick", "give-up", "retry-from:1:0")
        else:
            async with one.at_table() as page:
                await page.do("go-back")


async def _look_back(one: Visitor, rules: Rules, number: int) -> None:
    _, rating = await _deal(one, rules, number)
    won = await one.type_moves(_over_par(rating), "a whole game")
    for action in ("review", "replay", "par-line", "challenge", "retry:1"):
        one.board = won
        await one.on_board(action)


async def _solve_puzzles(one: Visitor, rules: Rules, _: int) -> None:
    await one.tap("play:", await one.command("puzzle", game=rules.id), "in a puzzle")
    await one.on_board("try-again", "show-me", "skip", "next-puzzle", "skip?", "skip", "drop")
    await one.on_board("hint!", case="in a puzzle")
    await one.tap("puzzle:", await one.command("leaderboard", "the ladder", game="puzzles"))
    async with one.at_table() as page:
        await page.do("show-me", "try-again", "skip", "puzzle", "skip", "drop", confirmed=True)
    await one.command("puzzle", game=rules.id)
    await one.on_board("skip")
    await one.tap("try-puzzle:", await one.on_board("share", case="a puzzle"))
    await one.tap("post-stats:", await one.command("stats"))


async def _at_table(one: Visitor, rules: Rules, number: int) -> None:
    game, rating = await _deal(one, rules, number)
    async with one.at_table() as page:
        await page.drag(game, parse_line(script(rating)[0]))
        await page.do("undo", "redo", "look", "rewind")
        await page.do("redo")
        await page.do("hint", "coach", "stop-coach", "restart", "give-up", confirmed=True)


async def _go_on_at_table(one: Visitor, rules: Rules, number: int) -> None:
    _, rating = await _deal(one, rules, number)
    line = _over_par(rating)
    await one.type_moves(line[: _last_paid(line) - 1], "most of a game")
    async with one.at_table() as page:
        await page.do("give-up", confirmed=True)
        await page.do("review")
        await page.do("retry", turns=1)
        await page.do("new", "start", "play-again", "practise", "lesson", "daily")
        await page.do("resume", number=state_of(one.board)[0])


async def _play_dailies(one: Visitor) -> None:
    await one.command("daily", "a new attempt")
    async with one.at_table() as page:
        await page.do("yesterday")
    await one.on_board("left-over")
    await one.tap(f"daily:{WILDFLOWER.id}", one.board)
    await one.on_board("hint!", case="in a daily")
    await one.on_board("next-daily")
    await one.command("daily", "in play", game=MINI_WILDFLOWER.id)
    await one.type_moves(_over_par(_daily(MINI_WILDFLOWER)), "winning a daily")
    await one.on_board("share")
    home = one.player.place
    one.player.place = Place(server_id(1))
    await one.command("daily", "won", game=MINI_WILDFLOWER.id)
    await one.on_board("enter")
    async with one.at_table() as page:
        await page.do("add-to-server")
    one.player.place = home


async def _read_boards(veteran: Visitor) -> None:
    await veteran.command("stats")
    await veteran.suggest("daily", "day")
    await veteran.suggest("resume", "game")
    past = await veteran.command("daily", "a past day", day="yesterday")
    for action in ("past", "attempt", "past-par", "past-best"):
        await veteran.tap(f"{action}:{DAILY_GAMES[0].id}:{YESTERDAY}", past)
    for period in Period:
        board = await veteran.command("leaderboard", period, period=period.value)
        await veteran.tap(f"page::{period}:{history.CROWD}", board, f"the last of {period}")
    await veteran.tap(f"ladder:{history.CROWD}", board, "the last page")
    await veteran.tap("ranking::all", board)
    await veteran.tap("stats", board)
    await veteran.tap("post-board:", await veteran.tap("top:", board))


async def _compete(host: Visitor, guest: Visitor) -> None:
    scoreboard = await host.command("challenge")
    await guest.tap("take:", scoreboard)
    await guest.tap(f"new-challenge:{MINI_WILDFLOWER.id}", await guest.command("help"))
    await guest.tap(f"new-race:{MINI_WILDFLOWER.id}", await guest.command("help"))
    scoreboard = await host.command("race")
    match = next(iter(scoreboard.controls)).split(":")[1]
    for one, action in ((guest, "join"), (guest, "leave"), (guest, "join"), (host, "go"), (guest, "my-board")):
        await one.tap(f"{action}:{match}", scoreboard)
    await asyncio.sleep(COUNTDOWN_SECONDS + SEATING_SECONDS)
    for one in (guest, host):
        await one.command("resume")
        await one.tap("play:", one.board, "in a race")
        await one.on_board("give-up", case="in a race")
    await host.on_board("race-again")
    await guest.tap(f"rematch:{match}", scoreboard)
    await guest.tap(f"practise:{match}", scoreboard)


async def _hold_tournament(one: Visitor) -> None:
    await one.tap("new-tournament", await one.tap("winners:0", await one.tap("tournaments", await one.command("help"))))
    preview = await one.command("tournament", start="now")
    plan = next(control for control in preview.controls if control.startswith("open-plan")).split(":")[1]
    for choice in ("game:{}:mini-wildflower", "rounds:{}:3", "pace:{}:all-at-once", "role:{}:"):
        await one.tap(f"plan-{choice.format(plan)}", preview)
    await one.tap("open-plan", preview, says="tournament")
    (scoreboard,) = await until(lambda: one.player.history[-1].follow_ups)
    match = next(iter(scoreboard.controls)).split(":")[1]
    await one.tap(f"play-round:{match}:False", scoreboard)
    await one.on_board("give-up", "next-round", "give-up", case="in a tournament")
    async with one.at_table() as page:
        await page.do("next-round")
    await one.tap(f"standings-page:{match}:0", await one.tap(f"standings:{match}:False", scoreboard))
    await one.tap("keep-open", await one.tap("end?", scoreboard), says="Nothing")
    await one.tap(f"end:{match}:False", await one.tap("end?", scoreboard), says="ended")
    await one.tap(f"round:{match}:3", await one.tap(f"rounds:{match}", scoreboard))
    await one.tap(f"run-again:{match}", scoreboard)


async def _manage(one: Visitor) -> None:
    one.player.place = replace(one.player.place, channel=POST_CHANNEL)
    await one.suggest("daily-post", "zone")
    await one.command("daily-post", channel=POST_CHANNEL)
    panel = await one.tap("setup", await one.command("setup"))
    roles = "champion:", f"mention:{ROLE}", "mention:", "award:True"
    for action in ("post-off", f"post-in:{POST_CHANNEL}", "post-at:0", "zones:1", "post-zone:UTC", *roles):
        await one.tap(action, panel)
    for action in (f"public-in:{POST_CHANNEL}", "public-in:"):
        await one.tap(action, panel)
    await one.tap(f"server-language:{ENGLISH.code}", panel)
    await one.tap("unremind", await one.tap("remind", panel))
    for name in ("hide", "unhide"):
        await one.command(name, says="Player", player=history.FIRST_PLAYER)
