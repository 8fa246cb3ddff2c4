"""The commands and buttons that open and enter challenges and races."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from bot.reply import Reply, note
from bot.screens.game.presenting import new_message
from bot.screens.match import scoreboard
from engine.errors import Refusal
from engine.rules.base import Rules
from language import tr
from play.match import challenges, matches, races
from play.player import Player

Handler = Callable[[Player, int], Awaitable[Reply]]


def _on_scoreboard(act: Callable[[Player, int], Awaitable[list[Reply] | None]]) -> Handler:
    """Every tap brings the scoreboard up to date, even a refused one, because in some places nothing else can."""

    async def tapped(player: Player, match: int) -> Reply:
        await matches.check_is_here(player, match)
        try:
            also = await act(player, match) or []
        except Refusal as refusal:
            also = [note(str(refusal))]
        return replace(await scoreboard.current(player.core, match, player.public_language), also=also)

    return tapped


async def challenge(player: Player, rules: Rules) -> Reply:
    match = await challenges.open_challenge(player, rules)
    attempt = await new_message(await challenges.take(player, match))
    return replace(await scoreboard.post(player, match), also=[attempt])


async def race(player: Player, rules: Rules) -> Reply:
    lobby, seat = await scoreboard.lobby_and_seat(player, await races.open_lobby(player, rules), is_new=True)
    return replace(lobby, also=[seat])


@_on_scoreboard
async def take_challenge(player: Player, match: int) -> list[Reply]:
    return [await new_message(await challenges.take(player, match))]


@_on_scoreboard
async def practise(player: Player, match: int) -> list[Reply]:
    return [await new_message(await matches.practise(player, match))]


@_on_scoreboard
async def join(player: Player, match: int) -> list[Reply]:
    await races.join(player, match)
    return await scoreboard.lobby_and_seat(player, match, is_new=False)


@_on_scoreboard
async def rematch(player: Player, match: int) -> list[Reply]:
    lobby, is_new = await races.rematch(player, match)
    return await scoreboard.lobby_and_seat(player, lobby, is_new=is_new)


@_on_scoreboard
async def own_board(player: Player, match: int) -> list[Reply]:
    if player.id in (await races.seats(player.core, match)).waiting:
        return [scoreboard.seat(player, match)]
    opened = await matches.own_game(player, match)
    return [
        await new_message(opened) if opened else note(tr("You did not enter this one, so you have no board in it."))
    ]


leave = _on_scoreboard(races.leave)
start = _on_scoreboard(races.start)


async def after_waiting(player: Player, match: int) -> Reply:
    """Returns what takes the place of a racer's seat."""
    opened = await matches.own_game(player, match)
    return await new_message(opened) if opened else note(await races.why_unseated(player, match))
