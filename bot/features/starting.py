"""New practice games."""

from dataclasses import replace
from datetime import date

from bot import ui
from bot.actions import action, flag
from bot.dealer import LOW_STOCK
from bot.features import board, table
from bot.services import Request
from data import deals, games, players
from data.database import Sql
from data.games import SavedGame
from engine.catalogue import find_game
from engine.deals import parse_deal
from engine.errors import Refusal
from engine.findings import Difficulty
from engine.game import Game
from engine.rules import Rules

STARTS_PER_MINUTE = 30
RATING_SECONDS = 2


async def start(
    request: Request, game: str, deal: str | None, difficulty: Difficulty | None, private: bool
) -> ui.Reply:
    rules = find_game(game)
    if deal is None:
        return await new_game(request, rules, difficulty, private)
    if difficulty:
        raise Refusal("A deal number fixes the difficulty. Give one or the other.")
    return await numbered_game(request, rules, parse_deal(deal), private)


@action("new", find_game, lambda word: Difficulty(word) if word else None, flag)
async def new_game(request: Request, rules: Rules, difficulty: Difficulty | None, private: bool) -> ui.Reply:
    """A proven-winnable deal that the player has not had. Easy ones until their first win, by default."""
    async with request.db.transaction() as sql:  # so that two starts at once cannot draw the same deal
        await check_pace(request, sql)
        level = difficulty or (
            Difficulty.MEDIUM if await games.has_won(sql, request.player, rules.id) else Difficulty.EASY
        )
        fresh = await deals.unplayed(sql, request.player, rules.id, level, LOW_STOCK)
        saved = await open_game(request, sql, rules, fresh[0], private) if fresh else None
    if len(fresh) < LOW_STOCK:
        request.dealer.note_running_low(rules, level)
    if saved:
        return new_message(request, saved)

    async def find_one() -> ui.Reply:
        deal = await request.dealer.add_to_pool(request.player, rules, level)
        return await numbered_game(request, rules, deal, private)

    return ui.waiting(f"You have had every {level} deal that I know. Finding a new one…", find_one, private=private)


@action("deal", find_game, parse_deal)
async def numbered_game(request: Request, rules: Rules, deal: int, private: bool = False) -> ui.Reply:
    if await deals.is_secret(request.db.read, deal, await request.calendar.today()):
        raise Refusal("That deal is not open for practice. `/solitaire daily` has today's deals.")
    async with request.db.transaction() as sql:
        await check_pace(request, sql)
        saved = await open_game(request, sql, rules, deal, private)
    return new_message(request, saved)


def new_message(request: Request, saved: SavedGame, notice: str = "") -> ui.Reply:
    """An open game's board in a message of its own. A deal that has no rating yet gets one."""
    if saved.verdict:
        return replace(board.in_play(saved, request.name, notice), replace=False)

    async def rate() -> None:
        rating = await request.solver.rate(request.player, saved.game.rules, saved.game.deal, RATING_SECONDS)
        await deals.add(request.db.write, rating)

    async def tell(rated: SavedGame, _: None) -> ui.Reply:
        return board.in_play(rated, request.name, notice)

    checking = "Checking whether this deal can be won. Play on meanwhile."
    return replace(table.thinking(request, saved, checking, rate, tell), replace=False)


async def open_game(
    request: Request, sql: Sql, rules: Rules, deal: int, private: bool, day: date | None = None
) -> SavedGame:
    game = Game.start(rules, deal, autoplay=(await players.preferences(sql, request.player)).autoplay)
    return await games.create(sql, request.player, game, request.calendar.now(), private=private, day=day)


async def check_pace(request: Request, sql: Sql) -> None:
    recent = await games.started_since(sql, request.player, request.calendar.now() - 60, STARTS_PER_MINUTE)
    if recent >= STARTS_PER_MINUTE:
        raise Refusal(f"That is over {STARTS_PER_MINUTE} new games in a minute. Wait a little, or `/solitaire resume`.")
