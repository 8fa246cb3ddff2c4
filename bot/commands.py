"""The slash command. Each subcommand only names its options and its handler."""

from collections.abc import Awaitable, Callable, Iterable
from typing import TypeVarTuple

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice, choices, command, describe

from bot import ui
from bot.answering.responder import Responder
from bot.reply import Reply
from bot.screens import daily, help, profile, puzzles
from bot.screens.game import rules, starting, typed
from bot.screens.match import matches
from bot.screens.server import leaderboard, managing
from bot.screens.server.managing import Managing
from engine.catalogue import DAILY_GAMES, GAMES, MINI_WILDFLOWER, WILDFLOWER
from engine.errors import Refusal
from engine.findings import Difficulty
from engine.rules import Rules
from play.game.starting import NewGame
from play.player import Player
from play.server.leaderboards import Period

Arguments = TypeVarTuple("Arguments")
LADDER = Choice(name="Puzzles", value="puzzles")


def _games(games: Iterable[Rules]) -> list[Choice[str]]:
    return [Choice(name=game.name, value=game.id) for game in games]


class _TextChannel(app_commands.Transformer):
    """A channel's id. discord.py's own TextChannel option fails where the bot is not a member."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        return ui.POST_CHANNELS

    async def transform(self, interaction: Interaction, value: app_commands.AppCommandChannel) -> int:
        return value.id


class SolitaireCommand(app_commands.Group):
    def __init__(self, responder: Responder, panel: Managing) -> None:
        super().__init__(
            name="solitaire",
            description="Solitaire with every card face up",
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=True),
        )
        self._responder, self._panel = responder, panel

    @command(description="Every way to play: dailies, puzzles, races, challenges and shared boards")
    async def help(self, interaction: Interaction) -> None:
        await self._answer(interaction, help.overview, MINI_WILDFLOWER)

    @command(description="Start a game that is proven winnable, alone or on a shared board")
    @describe(
        game="Which game",
        deal="A deal number, to play one deal in particular",
        private="Show the board only to you",
        difficulty="Easy until your first win, then medium",
        together="Let anyone in this channel move",
    )
    @choices(
        game=_games(GAMES.values()), difficulty=[Choice(name=level.title(), value=level.value) for level in Difficulty]
    )
    async def start(
        self,
        interaction: Interaction,
        game: str,
        deal: str | None = None,
        private: bool = False,
        difficulty: str | None = None,
        together: bool = False,
    ) -> None:
        level = Difficulty(difficulty) if difficulty else None
        await self._answer(interaction, starting.start, NewGame(GAMES[game], level, private, together), deal)

    @command(description="Win a small game in a minute, with each move explained")
    @describe(game="Which game")
    @choices(game=_games(GAMES.values()))
    async def learn(self, interaction: Interaction, game: str = WILDFLOWER.id) -> None:
        await self._answer(interaction, rules.lesson, GAMES[game])

    @command(description="Solve a thirty-second position, and climb the ladder")
    @describe(game="The same as your last, unless you pick another")
    @choices(game=_games(GAMES.values()))
    async def puzzle(self, interaction: Interaction, game: str = "") -> None:
        await self._answer(interaction, puzzles.puzzle, GAMES.get(game))

    @command(description="Race others on one deal: the first to finish wins")
    @describe(game="Mini Wildflower, unless you pick another")
    @choices(game=_games(GAMES.values()))
    async def race(self, interaction: Interaction, game: str = MINI_WILDFLOWER.id) -> None:
        await self._answer(interaction, matches.race, GAMES[game])

    @command(description="Challenge the channel for a day: one fresh deal, and the lowest score wins")
    @describe(game="Mini Wildflower, unless you pick another")
    @choices(game=_games(GAMES.values()))
    async def challenge(self, interaction: Interaction, game: str = MINI_WILDFLOWER.id) -> None:
        await self._answer(interaction, matches.challenge, GAMES[game])

    @command(description="Play today's deal: the same for everyone, one attempt")
    @describe(game="The Mini first, unless you pick another", day="A past day, to practise or watch its deal")
    @choices(game=_games(DAILY_GAMES))
    async def daily(self, interaction: Interaction, game: str | None = None, day: str | None = None) -> None:
        await self._answer(interaction, daily.daily, GAMES.get(game or ""), day)

    @command(description="Bring an unfinished game here")
    @describe(game="Your latest, unless you pick another")
    async def resume(self, interaction: Interaction, game: str = "") -> None:
        await self._answer(interaction, starting.resume, game)

    @command(description="Type one move or several in your latest game")
    @describe(moves="Such as: 7h 8s, 10h home, qc cell, 7H-3-5, undo")
    async def move(self, interaction: Interaction, moves: str) -> None:
        await self._answer(interaction, typed.move, moves)

    @command(description="See a game's rules on one screen")
    @describe(game="Which game")
    @choices(game=_games(GAMES.values()))
    async def rules(self, interaction: Interaction, game: str = WILDFLOWER.id) -> None:
        await self._answer(interaction, rules.teach, GAMES[game])

    @command(description="See this server's best daily results, or its puzzle ladder")
    @describe(game="All the dailies together, unless you pick one", period="Today, unless you pick another")
    @choices(
        game=[*_games(DAILY_GAMES), LADDER],
        period=[Choice(name=period.label(), value=period.value) for period in Period],
    )
    async def leaderboard(self, interaction: Interaction, game: str = "", period: str = "today") -> None:
        if game == LADDER.value:
            await self._answer(interaction, puzzles.ladder, 0)
        else:
            await self._answer(interaction, leaderboard.leaderboard, GAMES.get(game), Period(period))

    @command(description="See your wins, streaks and scores")
    @describe(game="All games, unless you pick one")
    @choices(game=_games(GAMES.values()))
    async def stats(self, interaction: Interaction, game: str | None = None) -> None:
        await self._answer(interaction, profile.stats, GAMES.get(game or ""))

    @command(description="Deck colours, autoplay, text board and coach")
    async def settings(self, interaction: Interaction) -> None:
        await self._answer(interaction, profile.settings)

    @command(description="Delete everything that the bot holds about you")
    async def forget(self, interaction: Interaction) -> None:
        await self._answer(interaction, profile.confirm_forgetting)

    @command(description="Manage Server: set up the daily post and its roles")
    async def setup(self, interaction: Interaction) -> None:
        await self._answer(interaction, self._panel.show)

    @command(name="daily-post", description="Manage Server: post the daily and its winners in a channel")
    @describe(
        channel="Where to post each day",
        hour="When, from 0 (midnight) to 23",
        zone="The hour's time zone, unless it is the bot's: type a city",
        off="Stop posting",
    )
    async def daily_post(
        self,
        interaction: Interaction,
        channel: app_commands.Transform[int, _TextChannel] | None = None,
        hour: app_commands.Range[int, 0, 23] | None = None,
        off: bool = False,
        zone: str | None = None,
    ) -> None:
        await self._answer(interaction, self._panel.daily_post, channel, hour, zone, off)

    @command(description="Moderators: hide a player from this server's boards")
    @describe(player="Whom to hide")
    async def hide(self, interaction: Interaction, player: discord.User) -> None:
        await self._answer(interaction, leaderboard.set_hidden, player.id, player.display_name, True)

    @command(description="Moderators: show a hidden player on this server's boards again")
    @describe(player="Whom to show")
    async def unhide(self, interaction: Interaction, player: discord.User) -> None:
        await self._answer(interaction, leaderboard.set_hidden, player.id, player.display_name, False)

    @move.autocomplete("moves")
    async def _moves(self, interaction: Interaction, current: str) -> list[Choice[str]]:
        return await self._suggest(interaction, typed.suggest_moves, current)

    @resume.autocomplete("game")
    async def _unfinished(self, interaction: Interaction, current: str) -> list[Choice[str]]:
        return await self._suggest(interaction, starting.suggest_games, current)

    @daily.autocomplete("day")
    async def _days(self, interaction: Interaction, current: str) -> list[Choice[str]]:
        return await self._suggest(interaction, daily.suggest_days, current)

    @daily_post.autocomplete("zone")
    async def _zones(self, interaction: Interaction, current: str) -> list[Choice[str]]:
        return await self._suggest(interaction, managing.suggest_zones, current)

    async def _answer(
        self,
        interaction: Interaction,
        handler: Callable[[Player, *Arguments], Awaitable[Reply]],
        *arguments: *Arguments,
    ) -> None:
        await self._responder.answer(interaction, lambda player: handler(player, *arguments))

    async def _suggest(
        self, interaction: Interaction, source: Callable[[Player, str], Awaitable[list[tuple[str, str]]]], current: str
    ) -> list[Choice[str]]:
        try:
            found = await source(await self._responder.greet(interaction), current)
        except Refusal:
            return []
        return [Choice(name=ui.legible(name), value=value) for name, value in found[: ui.MAX_OPTIONS]]
