"""Measures how long the heaviest requests hold the event loop: `python -m benchmarks.stalls`. It needs Linux."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable
from pathlib import Path
from statistics import median

from benchmarks.measuring import FULL_GAMES, bot_at_rest, run
from benchmarks.tap_cost import at_move, there_and_back
from engine.rules.game import MAX_MOVES
from engine.rules.moves import format_line
from stand_in.player import Player, known_deals, state_of, with_button
from stand_in.process import Bot
from stand_in.server import Exchange
from stand_in.storage import stock

GAMES, TYPED = 10, 200


class Stalls:
    """Counts all the CPU time that the loop's thread spends on a request as one stall."""

    def __init__(self, bot: Bot) -> None:
        self._clock = Path(f"/proc/{bot.process.pid}/task/{bot.process.pid}/schedstat")
        self._taken = defaultdict[str, list[tuple[float, float]]](list)

    def _milliseconds(self) -> float:
        return int(self._clock.read_text().split()[0]) / 1e6

    async def take(self, name: str, asking: Awaitable[Exchange]) -> None:
        before, exchange = self._milliseconds(), await asking
        await asyncio.sleep(0.005)  # the clock is exact once the thread sleeps
        assert exchange.size > 20_000, f"{name} was answered without a picture: {exchange.text}"
        self._taken[name].append((self._milliseconds() - before, 1000 * exchange.seconds))

    def show(self) -> None:
        for name, taken in self._taken.items():
            held, waited = zip(*taken, strict=True)
            print(
                f"{name:44} {len(taken):5,} times: on the loop {median(held):.1f} ms, worst {max(held):.1f};"
                f" answered in {median(waited):.1f} ms, worst {max(waited):.1f}"
            )


async def _without_autoplay(bot: Bot, stalls: Stalls, game: str, index: int) -> None:
    player = Player(bot.discord)
    await player.tap("set:autoplay", (await player.command("settings")).message)
    await player.start(game, index)
    game_id, _ = state_of(player.board)
    for revision, move in enumerate(player.rating.solution.line):
        action = f"play:{game_id}:{revision}:{move}"
        await stalls.take(f"{game}: a tap with autoplay off", player.tap(action, with_button(player.board, action)))


async def _typed(bot: Bot, stalls: Stalls, name: str, game: str, deal: int, moves: str) -> None:
    player = Player(bot.discord)
    await player.command("start", game=game, deal=deal)
    await stalls.take(name, player.command("move", moves=moves))


async def heaviest(folder: Path) -> None:
    opening, *shuttle = there_and_back()
    async with bot_at_rest(await stock(folder / "bot.db")) as bot:
        stalls, longest = Stalls(bot), await at_move(bot, MAX_MOVES - 10)
        for index in range(GAMES):
            for rules in FULL_GAMES:
                await _without_autoplay(bot, stalls, rules.id, index)
                rating = known_deals(rules.id)[index]
                line = format_line(rating.solution.line)
                await _typed(bot, stalls, f"{rules.id}: a whole game typed", rules.id, rating.deal, line)
            line = format_line(tuple(shuttle) * (TYPED // 2))
            await _typed(bot, stalls, f"{TYPED} typed moves", opening.rules.id, opening.deal, line)
            await stalls.take(longest.name, longest.tap())
    stalls.show()


if __name__ == "__main__":
    run(__doc__, heaviest)
