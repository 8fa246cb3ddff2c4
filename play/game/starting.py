"""New practice games, and checking a deal that was chosen by number."""

import asyncio
from dataclasses import dataclass

from data import deals, games, history, players
from data.database import Sql
from data.games import Kind, SavedGame
from engine.errors import Refusal
from engine.results.findings import Difficulty, Rating, Verdict
from engine.rules.base import Rules
from engine.rules.deals import parse_deal
from engine.rules.game import Game
from engine.rules.moves import Line
from language import plural, tr
from play.answers import Slow, check_length
from play.dealer import LOW_STOCK
from play.game.open_game import OpenGame, look_at
from play.player import Player
from play.server import public_channels
from play.solver.jobs import Rate, Refine
from play.solver.queue import Urgency

STARTS_PER_MINUTE = 30
GLANCE_SECONDS, RATING_SECONDS = 0.4, 2


@dataclass(frozen=True)
class NewGame:
    """This is the new game that a player has asked for."""

    rules: Rules
    difficulty: Difficulty | None = None
    private: bool = False
    together: bool = False


async def start(player: Player, wanted: NewGame, deal: str | None) -> OpenGame | Slow[OpenGame]:
    if wanted.together:
        public_channels.check_may_gather(player)
    if wanted.together and is_private(player, wanted.private):
        raise Refusal(tr("A board for the whole channel cannot be private. Give one or the other."))
    if wanted.together and not player.may_post:
        raise Refusal(tr("You may not write in this channel, so you cannot start a board for it."))
    if deal is None:
        return await _new_game(player, wanted)
    if wanted.difficulty:
        raise Refusal(tr("A deal number fixes the difficulty. Give one or the other."))
    check_length(deal)
    return await numbered_game(player, wanted, parse_deal(deal))


async def _new_game(player: Player, wanted: NewGame) -> OpenGame | Slow[OpenGame]:
    """Deals a winnable game that the player has not had. By default it is easy until their first win."""
    dealer, rules = player.core.dealer, wanted.rules
    async with player.db.transaction() as sql:  # Otherwise two starts at once could draw the same deal.
        await check_pace(player, sql)
        has_won = await history.has_won(sql, player.id, rules.id)
        level = wanted.difficulty or (Difficulty.MEDIUM if has_won else Difficulty.EASY)
        fresh = await deals.unplayed(sql, player.id, rules.id, level, LOW_STOCK)
        saved = await _create(player, sql, wanted, fresh[0]) if fresh else None
    if len(fresh) < LOW_STOCK:
        dealer.note_running_low(rules, level)
    if saved:
        return await look_at(player, saved.id)

    async def find_one() -> OpenGame:
        return await numbered_game(player, wanted, await dealer.add_to_pool(player.id, rules, level))

    return Slow(find_one)


async def numbered_game(player: Player, wanted: NewGame, deal: int) -> OpenGame:
    if await deals.is_secret(player.db.read, deal, await player.core.calendar.today()):
        raise Refusal(tr("That deal is not open for practice. `/solitaire daily` has today's deals."))
    async with player.db.transaction() as sql:
        await check_pace(player, sql)
        saved = await _create(player, sql, wanted, deal)
    return await look_at(player, saved.id)


async def begin(player: Player, game: Game, *, private: bool, kind: Kind | None = None) -> OpenGame:
    async with player.db.transaction() as sql:
        await check_pace(player, sql)
        now, private = player.core.calendar.now(), is_private(player, private)
        saved = await games.create(sql, player.id, game, now, private=private, kind=kind)
    return await look_at(player, saved.id)


async def opening(sql: Sql, player: int, rules: Rules, deal: int) -> Game:
    return Game.start(rules, deal, autoplay=(await players.preferences(sql, player)).autoplay)


async def _create(player: Player, sql: Sql, wanted: NewGame, deal: int) -> SavedGame:
    return await games.create(
        sql,
        player.id,
        await opening(sql, player.id, wanted.rules, deal),
        player.core.calendar.now(),
        private=is_private(player, wanted.private),
        asked=wanted.difficulty,
        kind=Kind.SHARED if wanted.together else None,
        channel=player.channel if wanted.together else None,
    )


def is_private(player: Player, wanted: bool) -> bool:
    """A game that is begun from a private message is private too, as is one outside a server's public channels."""
    return wanted or player.in_private or player.boards_are_private


def check_deal(opened: OpenGame, known: Line = ()) -> Slow[bool]:
    """Has the solver rate the deal, perhaps from a known win. The work goes on even if nobody waits for it."""
    player, game = opened.player, opened.game

    async def rate() -> bool:
        for seconds in (GLANCE_SECONDS, RATING_SECONDS):
            rating = await player.core.solver.ask(player.id, Rate(game.rules, game.deal, known, seconds=seconds))
            if rating.solution.verdict is not Verdict.UNKNOWN:
                break
        await deals.add(player.db.write, rating)
        if not rating.is_final:
            player.core.background.start("Refining a par", _refine(player, rating))
        return True

    checks, key = player.core.deal_checks, (game.rules.id, game.deal)
    if not (checking := checks.get(key)):
        checking = checks[key] = player.core.background.start("Checking a deal", rate())
        checking.add_done_callback(lambda _: checks.pop(key))
    return Slow(lambda: asyncio.shield(checking))


async def _refine(player: Player, rating: Rating) -> None:
    """Looks for a lower par in spare time. The board shows it from its next tap."""
    seconds = float(RATING_SECONDS)
    while seconds and not rating.is_final:
        rating, seconds = await player.core.solver.ask(player.id, Refine(rating, seconds), Urgency.SPARE)
    await deals.add(player.db.write, rating)


async def check_pace(player: Player, sql: Sql) -> None:
    now = player.core.calendar.now()
    starts = (await history.newest(sql, player.id, STARTS_PER_MINUTE)).values()
    if sum(now - 60 < start <= now for start in starts) >= STARTS_PER_MINUTE:
        raise Refusal(
            plural(
                "That is over {count} new game in a minute. Wait a little, or `/solitaire resume`.",
                "That is over {count} new games in a minute. Wait a little, or `/solitaire resume`.",
                STARTS_PER_MINUTE,
            )
        )
