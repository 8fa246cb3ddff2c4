"""A small database of each format version. `python -m tests.data.release` adds the current one."""

import asyncio
import gzip
import json
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

from data import deals, files, games, players, posts, standings
from engine.rules.moves import format_line
from tests.bot.world import open_world, over_par

RELEASES = Path(__file__).parent / "releases"
DAY = date(2027, 3, 1)


async def contents(database):
    """What the bot reads from a database, by the bot's own queries."""
    sql = database.read
    ((server,),) = await sql.all("SELECT server FROM post_settings")
    saved = [
        await games.load_for(sql, player, number)
        for number, player in await sql.all("SELECT id, player FROM games ORDER BY id")
    ]
    boards = [
        await standings.for_day(sql, server, "wildflower", DAY),
        await standings.for_span(sql, server, "wildflower", "all", 0, 0),
    ]
    daily = (await deals.daily(sql, "wildflower", DAY)).rating
    return {
        "games": [
            f"{s.player} {s.game.rules.id} {s.game.deal} {s.day} {s.outcome} par {s.par and s.par.moves} "
            f"assisted {s.assisted} "
            f"private {s.private} {s.seconds}s undos {s.game.undos} redo {len(s.game.undone)} "
            f"{s.game.position.cards_left} left, four colours {preferences.four_colours}: "
            + "; ".join(map(format_line, s.game.steps))
            for s, preferences in saved
        ],
        "boards": [[await _listed(sql, row) for row in board.rows] for board in boards],
        "best": list(await standings.best_score(sql, server, "wildflower", daily.deal))[:3],
        "daily": [str(daily.deal), format_line(daily.solution.line)],
        "dailies": [str(day) for day in await players.dailies(sql, saved[0][0].player, DAY)],
        "channel": (await posts.settings(sql, server)).channel,
    }


async def _listed(sql, row):
    """A day's line is listed with its game's time."""
    if isinstance(row, standings.Result):
        seconds = (await games.load(sql, row.game_id)).seconds
        return [row.player, row.assisted, row.cost, row.undos, seconds, row.game_id, row.place, row.name]
    return [row.player, row.points, row.wins, row.place, row.name]


async def record(folder):
    async with open_world(folder / "live.db") as world:
        alice, bob = world.join("Alice", manage_guild=True), world.join("Bob")
        await world.db.write.all("DELETE FROM deals")
        await world.set_daily()
        await alice.switch("Four-colour")
        await alice.command("daily-post", channel=alice.channel)
        for over, player in enumerate((alice, bob)):
            await player.command("daily", game="wildflower")
            world.now += 60
            await player.type_line(over_par(over))
        await alice.command("hide", player=bob.actor)
        board, line = await bob.start("buffalo-bill", index=1, private=True)
        await board.tap_line(line, turns=4)
        await board.tap("Undo")
        board, _ = await alice.start("flower-garden", index=2)
        await board.hint()
        await board.give_up()
        await alice.command("start", game="little-billie", deal="9" * 20)
        await world.db.write.all("VACUUM")
        files.backup(world.path, folder / "copy.db")
        return await contents(world.db), (folder / "copy.db").read_bytes()


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        expected, database = asyncio.run(record(Path(temporary)))
    name = f"v{len(files.MIGRATIONS)}"
    (RELEASES / f"{name}.db.gz").write_bytes(gzip.compress(database))
    (RELEASES / f"{name}.json").write_text(json.dumps(expected, indent=1) + "\n")
