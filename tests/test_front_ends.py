"""The same scripts in chat and at the table. Both must say and offer the same."""

import re
import socket

import aiohttp
import pytest

from data import puzzles
from engine.results.findings import Reach
from engine.rules.moves import parse_line
from engine.rules.plans import next_decision, rest_of
from engine.solver.judging import judge
from play.solver.jobs import FindDeal
from tests.bot.world import solved
from tests.web.house import connect, request_for
from web.site import serve_table

# The table cannot post or show a leaderboard, is always up to date, and has the rules and both replays built in.
CHAT_ALONE = {
    *("Challenge others", "Rematch", "Leaderboard", "Standings", "Refresh", "Watch my game"),
    *("Watch a par win", "Table", "Menu", "Back", "All moves", "Rules", "Settings"),
}
OPENING_WORDS = r"👋.*|Send \d+ cards home to win\..*move\.|Tap or drag.*next\."
REMATCH_ELSEWHERE = " For a rematch, go to the race's message in its channel."


def alike(words):
    """Removes what each front end writes in its own way: emphasis, times, moves, and how to make one."""
    words = " ".join(re.sub(r"^(-#|### 🎉) ", "", line) for line in words.splitlines())
    words = words.replace(REMATCH_ELSEWHERE, "")
    words = re.sub(r"\*\*(\d|[AJQK]\W|ace|jack|queen|king|the \w+ of)[^*]*\*\*", "MOVE", words)
    return re.sub(OPENING_WORDS, "HOW TO MOVE", re.sub(r"<t:(\d+)[^>]*>", r"\1", words)).replace("**", "").strip()


class InChat:
    def __init__(self, player, board):
        self.player, self.board, self.review = player, board, None

    async def move(self, game, turn):
        saved = await self.board.saved()
        offered = self.board.plays.get(turn)
        self.board = await (
            self.board.use(offered) if offered else self.player.send_id(f"play:{saved.id}:{saved.revision}:{turn[0]}")
        )

    async def choose(self, label):
        if self.review:
            self.board, self.review = await self.review.tap(label), None
        elif label == "Review":
            self.review = await self.board.tap(label)
        else:
            self.board = await (self.board if label in self.board.buttons else await self.board.tap("Menu")).tap(label)

    async def seen(self):
        if self.review:
            return alike(self.review.text.split("\n", 1)[1]), set(self.review.buttons) - CHAT_ALONE
        if "Start a new game" in self.board.text:
            return set(self.board.buttons) - CHAT_ALONE, [option["label"] for _, option in self.board.options]
        title, subtitle, moves, *said = self.board.text.splitlines()
        said = [re.sub(r"^-# [▰▱]+ \W*(\w+)\W* · (\d+) of \d+$", r"\1 \2", line) for line in said]
        offered = self._offered()
        if "Keep playing" in offered:
            return alike(said[-1]), offered
        if "Menu" in self.board.buttons:
            saved = await self.board.saved()
            offered |= InChat(self.player, await self.player.send_id(f"menu:{saved.id}"))._offered()
        if "together" in title and "Play again" in offered:  # Only chat can start another shared board.
            offered ^= {"Play again", "Practice game"}
        return title.strip("*"), alike(subtitle).removeprefix("Alice · "), alike(moves), alike("\n".join(said)), offered

    def _offered(self):
        buttons = self.board.buttons
        return {label for label in buttons if not buttons[label]["custom_id"].startswith("play:")} - CHAT_ALONE


class AtTheTable:
    def __init__(self, client):
        self.client, self.setting = client, client.view["setting"]

    async def move(self, game, turn):
        await self._ask(request_for(game, turn))

    async def choose(self, label):
        await self._ask(self._offered()[label])

    async def _ask(self, request):
        view = await self.client.ask(**request)
        assert not view["refused"]
        self.setting = view.get("setting", self.setting)

    async def seen(self):
        view = await self.client.until(lambda view: not re.search("⏳|Play on, or Undo", view["said"]))
        if review := view.get("review"):
            return alike("\n".join([review["summary"], *(one["said"] for one in review["findings"])])), set(
                self._offered()
            )
        if chooser := view.get("chooser"):
            return {game["label"] for game in chooser["games"]}, [game["label"] for game in chooser["open"]]
        if question := view.get("question"):
            return alike(question["asked"]), {*self._offered(), "Keep playing"}
        said = "\n".join([view["ending"]["headline"], *view["ending"]["lines"]]) if "ending" in view else view["said"]
        lanes = [f"{lane['name']} {lane['figure']}" for lane in view.get("lanes", [])]
        said = "\n".join([*lanes, said] if "ending" in view else [said, *lanes])
        facts = view["facts"].removeprefix("Assisted · ")
        moves = [f"Moves {view['moves']}", view["par"] and f"Par {view['par']}", facts != view["facts"] and "assisted"]
        return self.setting["title"], facts, " · ".join(filter(None, moves)), alike(said), set(self._offered())

    def _offered(self):
        view = self.client.view
        if "review" in view:
            choices = [finding["retry"] for finding in view["review"]["findings"]]
        elif "question" in view:
            choices = [view["question"]["yes"]]
        elif "ending" in view or "\n" in view["said"]:  # or a missed puzzle, which in chat has only these
            choices = view.get("ending", view)["choices"]
        else:
            controls = [{"label": self.setting["words"][act], "request": {"action": act}} for act in view["can"]]
            choices = [*view["choices"], *controls, *self.client.menu]
        return {choice["label"]: choice["request"] for choice in choices}


def start(game, deal):
    return command("start", game=game, deal=str(deal), private=True)


def command(name, **options):
    return lambda player, rival: player.command(name, **options)


async def race(player, rival):
    scoreboard = await rival.command("race", game="mini-wildflower")
    (seat,) = (await scoreboard.seen_by(player).tap("Join")).also
    await scoreboard.tap("Start")
    await player.world.redrawn()
    return seat


async def challenge(player, rival):
    scoreboard = await rival.command("challenge", game="mini-wildflower")
    (board,) = (await scoreboard.seen_by(player).tap("Take the challenge")).also
    return board


async def tournament(player, rival):
    organiser = player.world.join("Organiser", player.actor.guild, manage_events=True)
    (scoreboard,) = (await (await organiser.command("tournament", rounds=2, pace="all-at-once")).tap("Open")).also
    return await scoreboard.seen_by(player).tap("Play")


GIVE_UP, WIN, RIVAL_WINS = ["Give up", "Give up"], "win", "the rival wins"
SCRIPTS = {
    "a review of a loss": (
        start("mini-buffalo-bill", 2000046),
        [*["park 1"] * 4, "park 5", "park 5", *GIVE_UP, "Review", "Retry"],
    ),
    "stuck from the deal": (start("mini-wildflower", 100200), [*GIVE_UP, "Review"]),
    "the way back": (
        start("wildflower", 2000537),
        ["3C-r-4", "4C-4-6", "8S-r-5", "2C-2-6", "3C-6-2", "3D-r-6", "Go back", "Redo", "Restart", "Restart"],
    ),
    "help": (
        start("mini-wildflower", 100001),
        ["Hint", "Take the hint", "Turn coach on", "Turn it on", "next", "Turn coach off", "next", "Undo", WIN],
    ),
    "the dailies": (command("daily"), ["next", "Next daily", *GIVE_UP, "Play today's Mini", WIN, "Daily Buffalo Bill"]),
    "a puzzle": (
        command("puzzle"),
        ["miss", "Try again", "Hint", "miss", "Show me", "shown", "Next", "Hint", "Take the hint"],
    ),
    "another game": (start("mini-wildflower", 100001), ["next", "Learn to play", "New game"]),
    "a race won": (race, ["next", "Undo", WIN]),
    "a race lost": (race, ["next", RIVAL_WINS, WIN]),
    "a challenge": (challenge, ["next", RIVAL_WINS, "next", "Hint", "Take the hint", WIN]),
    "a tournament": (tournament, ["next", "Undo", WIN, "Next round", "Hint", "Take the hint", *GIVE_UP]),
    "a shared board": (
        command("start", game="mini-wildflower", deal="100001", together=True),
        ["next", "Undo", "Redo", WIN],
    ),
    "the lesson": (command("learn"), ["2D-2-3", "Undo", "3S-5-4", "Restart", "Restart", *GIVE_UP, "Learn to play"]),
}


@pytest.mark.parametrize("script", SCRIPTS)
async def test_both_front_ends_say_and_offer_the_same(world, script, monkeypatch):
    async def known_deal(job, ask):
        return solved(job.rules.id)

    begin, steps = SCRIPTS[script]
    monkeypatch.setattr("bot.answering.live.GAP_SECONDS", 0)
    monkeypatch.setattr("play.puzzle.selecting._draw", min)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        world.table_url = f"http://127.0.0.1:{listener.getsockname()[1]}/"
        await world.restart()
        if script == "the dailies":
            await world.set_dailies()
        if begin in (race, challenge, tournament):
            world.intercept(monkeypatch, FindDeal, known_deal)
        # Each front end has a server of its own, with players of the same names.
        servers = world.server, world.add_server("Other")
        alices, rivals = ([world.join(name, server) for server in servers] for name in ("Alice", "Bob"))
        chat = InChat(alices[0], await begin(alices[0], rivals[0]))
        note = await (await begin(alices[1], rivals[1])).tap("Table")
        link = next(part["url"] for screen in (note, *note.also) for part in screen.parts if "url" in part)
        async with serve_table(world.core, listener), aiohttp.ClientSession() as session:
            table = AtTheTable(await connect(session, link))
            assert await chat.seen() == await table.seen()
            for step in steps:
                if step == RIVAL_WINS:
                    for rival in rivals:
                        await rival.type_line(solved("mini-wildflower").solution.line)
                    await world.redrawn()
                    await table.client.ask("look")
                    if begin is challenge:  # Chat shows a challenge's new leader at the player's next tap.
                        continue
                else:
                    await take(step, chat, table)
                assert await chat.seen() == await table.seen(), step


async def take(step, chat, table):
    game = (await chat.player.latest()).game
    if step == "Retry":
        step = next(iter(chat.review.buttons))
    if step in ("next", WIN):
        turn = next_decision(game.rules, game.position, rest_of(solved(game.rules.id).solution.line, game))
    elif step == "miss":
        puzzle = (await puzzles.latest_attempt(chat.player.world.db.read, chat.player.id)).stocked.puzzle
        turn = next(tap for tap in chat.board.plays if judge(puzzle, game.play(tap), 9).reach is Reach.NO)
    elif step == "shown":
        turn = parse_line(
            next(one for label, one in chat.board.buttons.items() if "💡" in label)["custom_id"].split(":")[3]
        )
    elif step.startswith("park"):
        turn = next((move,) for move in game.rules.paid_moves(game.position) if move.source == int(step[-1]))
    else:
        turn = parse_line(step) if "-" in step else None
    for front_end in (chat, table):
        await (front_end.move(game, turn) if turn else front_end.choose(step))
    if step == WIN and not (await chat.player.latest()).outcome:
        await take(step, chat, table)
