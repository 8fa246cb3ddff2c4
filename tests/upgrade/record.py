"""Plays ten days on a release's own bot, and records what an upgrade would then find. README.md says how to run it.

Its imports from the project come from the release that is being recorded, so it must work with every one of them.
"""

import asyncio
import json
import shutil
import sqlite3
import sys
from contextlib import closing
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from data import deals, files
from tests.bot.world import open_world, over_par

FORMAT = len(files.MIGRATIONS)
RECORDED = Path(__file__).parent / "recorded"
DAY = 86400
PLAYERS = "Alice", "Bob", "Cat", "Dan", "Eve"
MESSAGE_FIELDS = "id", "channel_id", "author_id", "timestamp", "type", "flags", "components", "interaction_metadata"
# These players win Wildflower on each day from Monday 1 March. Alice takes the first week, and Bob leads the second.
WINNERS = ["AB", "ABD", "AC", "AB", "AD", "A", "ABC", "ABCD", "AB", "AB", "BD"]
OVER_PAR_DAY = 8  # Alice wins three moves over par on the second Tuesday.


class Cast:
    """The server's people and roles. simcord numbers them in order, so they get the same ids under every release."""

    def __init__(self, world):
        self.world, self.admin = world, world.join("Admin", manage_guild=True, manage_roles=True)
        self.players = self.alice, self.bob, self.cat, self.dan, self.eve = [world.join(name) for name in PLAYERS]
        self.champion, self.gardeners = (world.server.create_role(name) for name in ("Champion", "Gardeners"))

    @property
    def ids(self):
        return [one.id for one in (self.world.server, self.admin, *self.players, self.champion, self.gardeners)]

    def holders(self, role):
        members = self.world.env.backend.get_guild(self.world.server.id).members
        return [player for player in self.players if role.id in members[player.id].role_ids]

    async def line_of(self, board):
        game = (await board.saved()).game
        return (await deals.rating(self.world.db.read, game.rules.id, game.deal)).solution.line


class Recording(Cast):
    def __init__(self, world):
        super().__init__(world)
        self.screens, self._practice_deals = {}, iter(range(20, 99))

    async def chores(self):
        world = self.world
        world.now += 61
        if FORMAT == 1:
            await import_module("bot.posting").send_due_posts(world.bot, world.services)
        else:
            await world.bot.keep_posts_up()
            with world.env.time_context():
                await import_module("play.matches" if FORMAT == 2 else "play.match.matches").close_overdue(world.core)
            await world.redrawn()
        if FORMAT >= 3:
            await world.bot.keep_roles_up()

    async def play(self, board, turns=None):
        await board.tap_line(await self.line_of(board), turns)
        return board

    async def practice(self, player, game="wildflower", turns=2, **options):
        board, line = await player.start(game, next(self._practice_deals), **options)
        await board.tap_line(line, turns)
        return board

    async def set_up(self):
        panel = await self.admin.command("daily-post", channel=self.admin.channel)
        if FORMAT >= 3:
            await panel.pick("mention", self.gardeners)
            await (panel.pick("champion", self.champion) if FORMAT == 3 else panel.tap("Turn on"))
        await self.cat.switch("Text board")
        await self.bob.switch("Four-colour")

    async def play_day(self, number):
        world, screens = self.world, self.screens
        index = 0 if number == OVER_PAR_DAY else number + 1
        line = (await world.set_daily("wildflower", index)).solution.line
        await world.set_daily("buffalo-bill", index)
        if FORMAT >= 2:
            await world.set_daily("mini-wildflower", number)
        await (self.chores() if number else self.set_up())
        for player in self.players:
            if player.user.name[0] in WINNERS[number]:
                await player.command("daily", game="wildflower")
                world.now += 60
                won = await player.type_line(over_par(3) if (player, index) == (self.alice, 0) else line)
                screens[f"{player.user.name}'s last daily"] = won
        if number == 2:
            screens["closed challenge"] = await self.challenge()
        if number == 7:
            await self.admin.command("hide", player=self.dan.actor)
        if number == 9:
            await self.play(await self.bob.command("daily", game="buffalo-bill"))
            screens["yesterday's daily"] = await self.play(await self.cat.command("daily", game="wildflower"), 2)
        await self.chores()

    async def leave_games(self):
        alice, bob, cat, _, eve = self.players
        screens = self.screens
        screens["daily"] = await self.play(await alice.command("daily", game="wildflower"), 4)
        screens["shared result"] = await posted(screens["Bob's last daily"], "Share")
        screens["hint question"] = await (await eve.command("daily", game="wildflower")).tap("Hint")
        screens["daily given up"] = await tap(await eve.command("daily", game="buffalo-bill"), "Menu", *["Give up"] * 2)
        screens["board"] = await (await self.practice(alice, turns=3)).tap("Undo")
        screens["invitation"] = await screens["board"].seen_by(eve).tap_first_move()
        screens["text board"] = await self.practice(cat, "buffalo-bill")
        screens["board in a DM"] = await self.practice(bob.in_dm(), "little-billie")
        screens["menu"] = await tap(await self.practice(bob, "flower-garden"), "Menu")
        screens["all moves"] = await tap(await self.practice(bob, private=True), "Menu", "All moves")
        screens["give-up question"] = await tap(await self.practice(bob), "Menu", "Give up")
        screens["hint"] = await hinted(await self.practice(bob))
        screens["win"] = await self.practice(alice, "buffalo-bill", turns=None)
        screens["stuck"] = await self.get_stuck(eve)
        screens["lost hint"] = await hinted(await self.get_stuck(eve))
        screens["given up"] = await tap(await self.get_stuck(eve), "Menu", "Give up", "Give up")
        screens["review"] = await tap(await self.get_stuck(eve), "Menu", "Give up", "Give up", "Review")
        if FORMAT >= 2:
            screens["lesson"] = await (await eve.command("learn")).tap_first_move()
            screens["table link"] = (await screens["daily"].tap("Table")).also[0]
            for name, turns in ("shared win", None), ("shared board", 2):
                screens[name] = await self.practice(alice, "buffalo-bill", turns=1, together=True)
                await self.play(screens[name].seen_by(bob), turns)

    async def get_stuck(self, player):
        """Plays a Buffalo Bill badly, until no move is left."""
        board = await self.practice(player, "buffalo-bill", turns=0)
        while board.plays:
            await board.use(board.plays[min(board.plays, key=lambda line: line[-1].goes_home)])
        return board

    async def challenge(self):
        """Bob opens it and wins. Until format 3, a challenge began with a win."""
        if FORMAT < 3:
            return await posted(await self.practice(self.bob, turns=None, private=True), "Challenge others")
        scoreboard = await self.bob.command("challenge")
        await self.play(await own_message(scoreboard, self.bob, "Take the challenge"))
        return scoreboard

    async def race(self, *turns):
        """Alice races Bob, and each plays that many turns."""
        scoreboard = await self.alice.command("race")
        boards = [*scoreboard.also, await own_message(scoreboard, self.bob, "Join")]
        await scoreboard.tap("Start")
        await self.world.redrawn()
        return scoreboard, *[await self.play(board, count) for board, count in zip(boards, turns, strict=True)]

    async def leave_matches(self):
        screens = self.screens
        screens["challenge"] = await self.challenge()
        taken = await own_message(screens["challenge"], self.alice, "Take the challenge")
        screens["challenge board"] = await self.play(taken, 1)
        if FORMAT >= 2:
            screens["finished race"], screens["race won"], _ = await self.race(None, None)
            screens["race"], screens["race board"], _ = await self.race(1, 1)
            screens["lobby"] = await self.cat.command("race")
            await own_message(screens["lobby"], self.eve, "Join")

    async def solve(self, player, turns=99):
        board = await player.command("puzzle", game="wildflower")
        attempt = await import_module("data.puzzles").attempt(self.world.db.read, (await board.saved()).id)
        puzzle = attempt.stocked.puzzle
        await board.tap_line(puzzle.game.moves + puzzle.line, puzzle.game.turns + turns)
        return board

    async def leave_puzzles(self):
        self.screens["puzzle solved"] = await self.solve(self.bob)
        while not (half_solved := await self.solve(self.alice, turns=1)).plays:
            pass  # The easiest puzzles take only one turn.
        self.screens["puzzle"] = half_solved
        missed = await self.solve(self.eve, turns=0)
        while missed.plays:
            await missed.use([*missed.plays.values()][-1])
        self.screens["puzzle missed"] = missed
        self.screens["ladder"] = await self.bob.command("leaderboard", game="puzzles")

    async def leave_screens(self):
        alice, screens = self.alice, self.screens
        screens["post"] = self.screens_sent_unasked()[-1]
        screens["panel"] = await self.admin.command("daily-post")
        for period in "today", "week", "all", *["last-week"] * (FORMAT >= 2):
            screens[f"leaderboard {period}"] = await alice.command("leaderboard", game="wildflower", period=period)
        screens["past daily"] = await alice.command("daily", game="wildflower", day="yesterday")
        for command in "stats", "settings", "rules", "forget", *["help"] * (FORMAT >= 3):
            screens[command] = await alice.command(command)
        if FORMAT >= 2:
            screens["posted leaderboard"] = await posted(await alice.command("leaderboard", period="week"), "Post here")
            screens["reminder"] = await own_message(screens["post"], self.cat, "Remind me")

    def screens_sent_unasked(self):
        sent = [message for message in self.admin.channel.history() if message.interaction_metadata is None]
        return [type(self.screens["daily"])(self.alice, message) for message in sent]

    def in_discord(self):
        channels = self.world.env.backend.messages.values()
        return {
            "now": self.world.now,
            "ids": self.ids,
            "dm": self.screens["board in a DM"].stored.channel_id,
            "champions": [player.id for player in self.holders(self.champion)],
            "names": {name: screen.stored.id for name, screen in self.screens.items()},
            "messages": [
                {field: getattr(message, field) for field in MESSAGE_FIELDS}
                for channel in channels
                for message in channel.values()
            ],
        }


async def tap(screen, *labels):
    for label in labels:
        screen = await screen.tap(label)
    return screen


async def hinted(board):
    await board.tap("Hint")
    return await board.tap("Take the hint") if "Take the hint" in board.buttons else board


async def own_message(screen, player, label):
    """Returns the message that a player gets for tapping a public one."""
    answer = await screen.seen_by(player).tap(label)
    return (getattr(answer, "also", None) or [answer])[0]


async def posted(screen, label):
    answer = await screen.tap(label)
    return next(one for one in [*getattr(answer, "also", []), answer] if not one.private)


def drop_unused_stock(path):
    """Most of a young database is deals and puzzles that nobody has been given. One in twenty of them stays."""
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.execute("DELETE FROM deals WHERE rowid % 20 AND pool IS NOT NULL AND deal NOT IN (SELECT deal FROM games)")
        if FORMAT >= 3:
            given = "SELECT puzzle FROM puzzle_attempts"
            db.execute(f"DELETE FROM puzzles WHERE id % 20 AND owner IS NULL AND id NOT IN ({given})")
        db.execute("VACUUM")


async def record(folder, kept):
    if FORMAT >= 2:
        import_module("bot.live" if FORMAT == 2 else "bot.answering.live").GAP_SECONDS = 0  # It only saves time.
    if FORMAT >= 4:  # The clock stands still during a countdown, and these players tap faster than anyone could.
        import_module("data.matches").COUNTDOWN_SECONDS = import_module("bot.answering.boards").NOTICING_SECONDS = 0
    async with open_world(folder / "solitaire.db") as world:
        recording = Recording(world)
        world.table_url = "https://cards.example/"
        await world.restart()
        for number in range(len(WINNERS)):
            if number == len(WINNERS) - 1:
                files.backup(world.path, kept / "backup.db")  # It is Wednesday's.
            world.now += DAY * bool(number)
            await recording.play_day(number)
        await recording.leave_games()
        if FORMAT >= 3:
            await recording.leave_puzzles()
        await recording.leave_matches()
        await recording.leave_screens()
        await recording.chores()
        (kept / "discord.json").write_text(json.dumps(recording.in_discord()))
    for part in folder.glob("solitaire.db*"):
        if part.suffix in (".db", ".record"):
            shutil.copy(part, kept)
    for database in kept.glob("*.db"):
        drop_unused_stock(database)


if __name__ == "__main__":
    if (archive := RECORDED / f"v{FORMAT}.tar.xz").exists():
        sys.exit(f"{archive} exists already, and a recording never changes.")
    with TemporaryDirectory() as folder, TemporaryDirectory() as kept:
        asyncio.run(record(Path(folder), Path(kept)))
        shutil.make_archive(RECORDED / f"v{FORMAT}", "xztar", kept)
