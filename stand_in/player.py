"""A simulated player, who uses commands and taps what is on the screen."""

import asyncio
import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from random import Random

from discord import AppCommandOptionType, InteractionType

from bot.answering.boards import NOTICING_SECONDS
from engine.results.findings import Rating
from engine.results.starter import starter_ratings
from engine.rules.catalogue import GAMES
from engine.rules.game import Game
from engine.rules.moves import format_line, parse_line
from engine.rules.plans import next_decision, rest_of
from language import Phrase, language_for, speaking
from plumbing.limiter import BUSY
from stand_in import payloads
from stand_in.payloads import Json, Message, Place
from stand_in.server import Discord, Exchange

BOARD_ID = re.compile(r"[^:]+:(\d+):(\d+)")
LATE, SLOWEST_ANSWER = 1.9, 30  # These are in seconds.
MISTAKES = 0.1  # This share of moves comes after a random move and its undo.
ONE_MOMENT = Phrase("⏳ One moment…")
OPTION_TYPES = {"channel": AppCommandOptionType.channel, "player": AppCommandOptionType.user}


@cache
def known_deals(game: str) -> list[Rating]:
    return [rating for rating in starter_ratings() if rating.game == game][:30]


def after(game: Game, tap: str) -> Game:
    return game.undo() if tap == "undo" else game.play(parse_line(tap))


@cache
def script(rating: Rating) -> list[str]:
    """List the taps that win a whole game. The tap to make at each revision is at that index."""
    game, rng, taps = Game.start(GAMES[rating.game], rating.deal), Random(rating.deal), []
    while game.position.cards_left:
        mistake = rng.choice(game.rules.decisions(game.position))
        if rng.random() < MISTAKES and game.play(mistake).position.cards_left:
            taps += [format_line(mistake), "undo"]
        taps.append(format_line(next_decision(game.rules, game.position, rest_of(rating.solution.line, game))))
        game = after(game, taps[-1])
    return taps


def state_of(board: Message) -> tuple[int, int]:
    """Return the game and the revision that a board shows."""
    game, revision = next(filter(None, map(BOARD_ID.match, board.controls))).groups()
    return int(game), int(revision)


def with_button(board: Message, action: str) -> Message:
    """Put a button on the board that a player would reach only after several taps."""
    board.show([{"type": 1, "components": [{"type": 2, "style": 2, "label": "Next", "custom_id": action}]}])
    return board


def says(exchange: Exchange, phrase: Phrase) -> bool:
    with speaking(language_for(exchange.locale)):
        return phrase() in exchange.text


def is_busy(exchange: Exchange) -> bool:
    return says(exchange, BUSY)


class Player:
    board: Message
    rating: Rating

    def __init__(
        self, discord: Discord, place: Place | None = None, user: int | None = None, locale: str = payloads.LOCALE
    ) -> None:
        self.discord, self.place, self.id = discord, place or Place(), user or payloads.snowflake()
        self.locale = locale
        self.history: list[Exchange] = []

    async def command(self, name: str, **options: str | int) -> Exchange:
        return await self._send(InteractionType.application_command, self._command(name, options))

    async def suggestions(self, name: str, option: str) -> Exchange:
        data = self._command(name, {option: ""})
        data["options"][0]["options"][0]["focused"] = True
        return await self._send(InteractionType.autocomplete, data)

    async def tap(self, action: str, message: Message | None = None) -> Exchange:
        """Use the first control whose id starts with `action`."""
        message = message or self.board
        controls = message.controls
        data = controls.get(action) or next(data for id, data in controls.items() if id.startswith(action))
        return await self._send(InteractionType.component, data, message)

    async def replay(self) -> Exchange:
        """Ask for the game's replay, without waiting for the review that offers it."""
        game, revision = state_of(self.board)
        return await self.tap("replay", with_button(self.board, f"replay:{game}:{revision}"))

    async def start(self, game: str = "wildflower", index: int = 0) -> Exchange:
        rating = known_deals(game)[index % len(known_deals(game))]
        exchange = await self.command("start", game=game, deal=str(rating.deal))
        if exchange.message and exchange.message.controls:
            self.board, self.rating = exchange.message, rating
        return exchange

    @property
    def revision(self) -> int:
        return state_of(self.board)[1]

    @property
    def in_play(self) -> bool:
        return hasattr(self, "board") and self.revision < len(script(self.rating))

    async def move(self) -> Exchange:
        """Make the script's next tap on the board that is on the screen."""
        game, revision = state_of(self.board)
        tap = script(self.rating)[revision]
        if tap == "undo":
            action = f"undo:{game}"
        elif (action := f"play:{game}:{revision}:{tap}") not in self.board.controls:
            action = "moves:"  # The move is not among the buttons, so open the full list.
        was_stuck = f"unstick:{game}:{revision}" in self.board.controls
        exchange = await self.tap(action)
        if was_stuck:
            await asyncio.sleep(NOTICING_SECONDS)  # The bot ignores a move that comes sooner on the new screen.
        return exchange

    async def win(self) -> None:
        while self.in_play:
            await self.move()

    async def play_while(self, wanted: Callable[[], bool], game: str) -> None:
        """Play one game after another, and make each tap as soon as the last is answered."""
        while wanted():
            await (self.move() if self.in_play else self.start(game, self.id + len(self.history)))

    async def _send(self, kind: InteractionType, data: Json, tapped: Message | None = None) -> Exchange:
        asked = payloads.interaction(kind, data, self.id, self.place, tapped, self.locale)
        exchange = await self.discord.interact(asked, tapped)
        # An answer follows a late acknowledgement. None follows a prompt one, since a newer tap has the message.
        is_late = exchange.deferred and exchange.seconds > LATE
        if is_late or says(exchange, ONE_MOMENT):
            with suppress(TimeoutError):
                async with asyncio.timeout(SLOWEST_ANSWER):
                    await (exchange.answered if is_late else exchange.followed_up).wait()
        self.history.append(exchange)
        return exchange

    def _command(self, name: str, options: dict[str, str | int]) -> Json:
        given = [
            {"name": key, "type": AppCommandOptionType.boolean.value, "value": value}
            if isinstance(value, bool)
            else {"name": key, "type": OPTION_TYPES.get(key, AppCommandOptionType.string).value, "value": str(value)}
            for key, value in options.items()
        ]
        resolved = {}
        if "channel" in options:
            resolved["channels"] = {str(options["channel"]): payloads.channel(self.place)}
        if "player" in options:
            resolved["users"] = {str(options["player"]): payloads.user(int(options["player"]))}
        subcommand = {"name": name, "type": AppCommandOptionType.subcommand.value, "options": given}
        return {"id": "1", "name": "solitaire", "type": 1, "options": [subcommand], "resolved": resolved}
