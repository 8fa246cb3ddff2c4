"""The slash command. Each subcommand only names its options and its handler."""

from collections.abc import Awaitable, Callable, Iterable
from typing import TypeVarTuple

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice, choices, command, describe, locale_str

from bot import ui
from bot.answering.responder import Responder
from bot.reply import Reply
from bot.screens import daily, help, profile
from bot.screens.game import rules, starting, typed
from bot.screens.match import matches
from bot.screens.server import ladder, leaderboard, managing
from bot.screens.server.managing import Managing
from bot.screens.tournament import listing
from bot.screens.tournament.hosting import Hosting
from bot.screens.tournament.wording import MIX, PACES
from engine.errors import Refusal
from engine.results.findings import Difficulty
from engine.rules.base import Rules
from engine.rules.catalogue import DAILY_GAMES, GAMES, MINI_WILDFLOWER, WILDFLOWER
from play import admission
from play.game.starting import NewGame
from play.player import Player
from play.server.leaderboards import Period
from play.tournament.organising import USUAL, Pace, Plan
from render.wording import DIFFICULTIES

Arguments = TypeVarTuple("Arguments")
LADDER = Choice(name=locale_str("Puzzles"), value="puzzles")
TOURNAMENTS = Choice(name=locale_str("Tournaments"), value="tournaments")
DIFFICULTY = [Choice(name=name.english, value=level.value) for level, name in DIFFICULTIES.items()]


def _games(games: Iterable[Rules]) -> list[Choice[str]]:
    return [Choice(name=game.name, value=game.id) for game in games]


class _TextChannel(app_commands.Transformer):
    """An option that gives a channel's id. discord.py's own fails in a server that the bot is not a member of."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        return ui.POST_CHANNELS

    async def transform(self, interaction: Interaction, value: app_commands.AppCommandChannel) -> int:
        return value.id


class SolitaireCommand(app_commands.Group):
    def __init__(self, responder: Responder, panel: Managing, hosting: Hosting) -> None:
        super().__init__(
            name="solitaire",
            description=locale_str("Solitaire with every card face up"),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=True),
        )
        self._responder, self._panel, self._hosting = responder, panel, hosting

    @command(description=locale_str("Dailies, puzzles, races, challenges, shared boards and the rules"))
    async def help(self, interaction: Interaction) -> None:
        await self._answer(interaction, help.overview, MINI_WILDFLOWER)

    @command(description=locale_str("Start a game that is proven winnable, alone or on a shared board"))
    @describe(
        game=locale_str("Which game"),
        deal=locale_str("A deal number, to play one deal in particular"),
        private=locale_str("Show the board only to you"),
        difficulty=locale_str("Easy until your first win, then medium"),
        together=locale_str("Let anyone in this channel move"),
    )
    @choices(game=_games(GAMES.values()), difficulty=DIFFICULTY)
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

    @command(description=locale_str("Win a small game in a minute, with each move explained"))
    @describe(game=locale_str("Which game"))
    @choices(game=_games(GAMES.values()))
    async def learn(self, interaction: Interaction, game: str = WILDFLOWER.id) -> None:
        await self._answer(interaction, rules.lesson, GAMES[game])

    @command(description=locale_str("Find the right move in a short puzzle, and earn a rating"))
    @describe(game=locale_str("The same as your last, unless you pick another"))
    @choices(game=_games(GAMES.values()))
    async def puzzle(self, interaction: Interaction, game: str = "") -> None:
        await self._answer(interaction, starting.puzzle, GAMES.get(game))

    @command(description=locale_str("Race others on one deal: the first to finish wins"))
    @describe(game=locale_str("Mini Wildflower, unless you pick another"))
    @choices(game=_games(GAMES.values()))
    async def race(self, interaction: Interaction, game: str = MINI_WILDFLOWER.id) -> None:
        await self._answer(interaction, matches.race, GAMES[game])

    @command(description=locale_str("Challenge the channel for a day: the fewest moves on one deal win"))
    @describe(game=locale_str("Mini Wildflower, unless you pick another"))
    @choices(game=_games(GAMES.values()))
    async def challenge(self, interaction: Interaction, game: str = MINI_WILDFLOWER.id) -> None:
        await self._answer(interaction, matches.challenge, GAMES[game])

    @command(description=locale_str("Manage Events: hold a tournament of up to seven rounds"))
    @describe(
        name=locale_str("What to call it"),
        game=locale_str("Mini Wildflower, unless you pick another"),
        rounds=locale_str("From 1 to 7, or else 3"),
        pace=locale_str("A round each day, or all open for two days"),
        start=locale_str("Such as Friday 19:00, or else now"),
        difficulty=locale_str("Medium, unless you pick another"),
    )
    @choices(
        game=[*_games(GAMES.values()), Choice(name=MIX.english, value="mix")],
        pace=[Choice(name=words.english, value=pace.value) for pace, words in PACES.items()],
        difficulty=DIFFICULTY,
    )
    async def tournament(
        self,
        interaction: Interaction,
        name: str = "",
        game: str = MINI_WILDFLOWER.id,
        rounds: app_commands.Range[int, 1, 7] = USUAL.rounds,
        pace: str = USUAL.pace.value,
        start: str = "",
        difficulty: str = USUAL.difficulty.value,
    ) -> None:
        plan = Plan(name, GAMES.get(game), rounds, Pace(pace), difficulty=Difficulty(difficulty))
        await self._answer(interaction, self._hosting.plan, plan, start)

    @command(description=locale_str("Play today's deal: the same for everyone, one attempt"))
    @describe(
        game=locale_str("The Mini first, unless you pick another"),
        day=locale_str("A past day, to practise or watch its deal"),
    )
    @choices(game=_games(DAILY_GAMES))
    async def daily(self, interaction: Interaction, game: str | None = None, day: str | None = None) -> None:
        await self._answer(interaction, daily.daily, GAMES.get(game or ""), day)

    @command(description=locale_str("Bring an unfinished game here"))
    @describe(game=locale_str("Your latest, unless you pick another"))
    async def resume(self, interaction: Interaction, game: str = "") -> None:
        await self._answer(interaction, starting.resume, game)

    @command(description=locale_str("Type one move or several in your latest game"))
    @describe(moves=locale_str("Such as: 7h 8s, 10h home, qc cell, 7H-3-5, undo"))
    async def move(self, interaction: Interaction, moves: str) -> None:
        await self._answer(interaction, typed.move, moves)

    @command(description=locale_str("See a game's rules on one screen"))
    @describe(game=locale_str("Which game"))
    @choices(game=_games(GAMES.values()))
    async def rules(self, interaction: Interaction, game: str = WILDFLOWER.id) -> None:
        await self._answer(interaction, rules.teach, GAMES[game])

    @command(description=locale_str("See this server's best daily results, or its puzzle ladder"))
    @describe(
        game=locale_str("All the dailies together, unless you pick one"),
        period=locale_str("Today, unless you pick another"),
    )
    @choices(
        game=[*_games(DAILY_GAMES), LADDER, TOURNAMENTS],
        period=[Choice(name=period.label.english, value=period.value) for period in Period],
    )
    async def leaderboard(self, interaction: Interaction, game: str = "", period: str = "today") -> None:
        if game == LADDER.value:
            await self._answer(interaction, ladder.ladder, 0)
        elif game == TOURNAMENTS.value:
            await self._answer(interaction, listing.tournaments)
        else:
            await self._answer(interaction, leaderboard.leaderboard, GAMES.get(game), Period(period))

    @command(description=locale_str("See your wins, streaks, medals and puzzle rating"))
    @describe(game=locale_str("All games, unless you pick one"))
    @choices(game=_games(GAMES.values()))
    async def stats(self, interaction: Interaction, game: str | None = None) -> None:
        await self._answer(interaction, profile.stats, GAMES.get(game or ""))

    @command(description=locale_str("Deck colours, autoplay, text board, coach and language"))
    async def settings(self, interaction: Interaction) -> None:
        await self._answer(interaction, profile.settings)

    @command(description=locale_str("Delete everything that the bot holds about you"))
    async def forget(self, interaction: Interaction) -> None:
        await self._responder.answer(interaction, profile.confirm_forgetting, erases=True)

    @command(description=locale_str("Manage Server: set up the daily post, its roles and the language"))
    async def setup(self, interaction: Interaction) -> None:
        await self._answer(interaction, self._panel.show)

    @command(name="daily-post", description=locale_str("Manage Server: post the daily and its winners in a channel"))
    @describe(
        channel=locale_str("Where to post each day"),
        hour=locale_str("When, from 0 (midnight) to 23"),
        zone=locale_str("The hour's time zone, unless it is the bot's: type a city"),
        off=locale_str("Stop posting"),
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

    @command(description=locale_str("Moderators: hide a player from this server's leaderboards"))
    @describe(player=locale_str("Whom to hide"))
    async def hide(self, interaction: Interaction, player: discord.User) -> None:
        await self._answer(interaction, leaderboard.set_hidden, player.id, player.display_name, True)

    @command(description=locale_str("Moderators: show a hidden player on this server's leaderboards again"))
    @describe(player=locale_str("Whom to show"))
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
            player = await self._responder.greet(interaction)
            admission.check(player)
            player.core.eraser.check_is_done_with(player.id)
            found = await source(player, current)
        except Refusal:
            return []
        return [Choice(name=ui.legible(name), value=value) for name, value in found[: ui.MAX_OPTIONS]]
