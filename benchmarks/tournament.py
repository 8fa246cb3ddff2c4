"""Fills a tournament to its limit: `python -m benchmarks.tournament [PART]`."""

import asyncio
import sqlite3
import time
from bisect import bisect_left
from contextlib import closing
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from zoneinfo import ZoneInfo

from benchmarks.measuring import bot_at_rest, crowd, exchanges, run, summary
from bot.screens.match import scoreboard
from bot.screens.tournament.playing import show_standings
from data import matches as stored
from data import members, tournaments
from language import ENGLISH
from play.core import open_core
from play.match import matches
from play.player import Player as Member
from play.server.panel import Permission
from play.tournament import organising, rounds
from play.tournament.organising import ROUNDS, Pace, Plan
from render.wording import PLAYERS
from stand_in.payloads import Message, Place
from stand_in.player import Player, known_deals
from stand_in.process import NOON, cpu_seconds, until
from stand_in.storage import stock, verify

ENTRANTS, OTHERS = rounds.TERMS.most_entrants, 50
RUSH_SECONDS = 60
EDIT_WINDOW = 6  # Discord allows a channel three edits of old messages in this many seconds.


def _query(path: Path, statement: str) -> list[tuple[str, ...]]:
    with closing(sqlite3.connect(path)) as database:
        return database.execute(statement).fetchall()


async def rush(folder: Path) -> None:
    await _rush(folder, pause=1)


async def flat_out(folder: Path) -> None:
    await _rush(folder, pause=0)


async def _rush(folder: Path, pause: float) -> None:
    """Entrants tap Play at a steady rate, and then type a win. The others play, and pause after each answer."""
    async with bot_at_rest(path := await stock(folder / "bot.db")) as bot:
        discord, place = bot.discord, Place()
        organiser, others = Player(discord, place), crowd(discord, OTHERS)
        opened = await organiser.tap("open-plan", (await organiser.command("tournament")).message)
        (shown,) = await until(lambda: opened.follow_ups)
        first_line = "SELECT line FROM rounds JOIN deals USING (game, deal) WHERE number = 1"
        ((line,),) = await until(lambda: _query(path, first_line))
        entrants, edits = [Player(discord, place) for _ in range(ENTRANTS)], list[float]()

        def note_edit(message: Message) -> None:
            if message is shown:
                edits.append(time.monotonic())

        async def enter(entrant: Player, delay: float) -> None:
            await asyncio.sleep(delay)
            await entrant.tap("play-round", shown)
            await entrant.command("move", moves=line)

        async def play_on(other: Player, delay: float) -> None:
            await asyncio.sleep(delay)
            while not entering.done():
                await (other.move() if other.in_play else other.start(index=other.id + len(other.history)))
                await asyncio.sleep(pause)

        discord.channels.on_change = note_edit
        started, cpu = time.monotonic(), cpu_seconds(bot.process)
        entering = asyncio.gather(*(enter(one, RUSH_SECONDS * n / ENTRANTS) for n, one in enumerate(entrants)))
        await asyncio.gather(entering, *(play_on(one, n / OTHERS) for n, one in enumerate(others)))
        seconds, cpu = time.monotonic() - started, cpu_seconds(bot.process) - cpu
        ((entered,),) = _query(path, "SELECT count(*) FROM entrants")
        await until(lambda: PLAYERS(int(entered)) in shown.text)
        too_many = await Player(discord, place).tap("play-round", shown)
    ((won,),) = _query(path, "SELECT count(*) FROM entrants WHERE points = 25")
    most = max(bisect_left(edits, at + EDIT_WINDOW) - index for index, at in enumerate(edits))
    print(f"{ENTRANTS:,} entrants in {seconds:.0f} s, with {cpu / seconds:.0%} of a core")
    print(f"Play: {summary([entrant.history[0] for entrant in entrants])}")
    print(f"typed wins: {summary([entrant.history[1] for entrant in entrants])}; {won:,} have 25 points")
    print(f"{OTHERS} others: {summary(exchanges(others))}")
    print(f"the scoreboard: {len(edits)} edits, at most {most} in {EDIT_WINDOW} s")
    print(f"one more entrant: {too_many.text.splitlines()[0]}")
    await verify(path, others)


async def standings(folder: Path) -> None:
    """Every entrant has won every round. Each figure covers the queries, the words and any picture."""
    now, rng = NOON, Random(1)
    async with open_core(folder / "bot.db", ZoneInfo("UTC"), lambda: now) as core:
        host = Member(core, 1, "Host", server=7, channel=70, may_post=True, may_organise=True)
        draft = await organising.draft(host, Plan(rounds=ROUNDS[-1], pace=Pace.ALL_AT_ONCE), "in 1 hour")
        assert draft.id and draft.rules
        match = await matches.load(core.db.read, await organising.open_tournament(host, _Unseen(), draft.id))
        now += 3600
        async with core.db.transaction() as sql:
            for player in range(1, ENTRANTS + 1):
                await members.add(sql, 7, player, f"Player {player}")
                for number, rating in zip(ROUNDS, known_deals(draft.rules.id), strict=False):
                    game = await matches.deal_to(sql, player, match, rating.deal, now, number)
                    await tournaments.add_points(sql, game, rng.randrange(5, 26), rng.randrange(4))
        for state in ("open", "over"):
            for name, draw in (
                ("the scoreboard", partial(scoreboard.current, core, match.id, ENGLISH)),
                ("a player's standings", partial(show_standings, host, match.id, 50)),
            ):
                times = []
                for _ in range(101):
                    started = time.process_time()
                    await draw()
                    times.append(1000 * (time.process_time() - started))
                first, *rest = times
                print(f"{name}, {state}: CPU median {median(rest):.1f} ms, worst {max(rest):.1f}, first {first:.1f}")
            await stored.close(core.db.write, match.id)


class _Unseen:
    """The benchmark's server has no roles, and no channel to announce in."""

    def roles_in(self, server: int) -> None:
        return None

    def granted(self, server: int, channel: int) -> set[Permission]:
        return set()


if __name__ == "__main__":
    run(__doc__, rush, flat_out, standings)
