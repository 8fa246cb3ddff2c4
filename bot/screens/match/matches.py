"""Opening and entering challenges and races."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

from bot.reply import Reply, SeatAt, explain, note
from bot.screens.game import board
from bot.screens.match import scorecard
from engine.errors import Refusal
from engine.rules import Rules
from play.core import Core
from play.game.modes import InMatch
from play.game.sitting import Sitting
from play.match import challenges, matches, races
from play.player import Player


async def current_card(core: Core, match: int) -> Reply:
    return scorecard.card(await matches.scorecard(core, match))


async def challenge(player: Player, rules: Rules) -> Reply:
    return await _new_challenge(player, await challenges.open_challenge(player, rules))


async def challenge_others(sitting: Sitting) -> Reply:
    match = await challenges.follow_win(sitting)
    card = await _new_challenge(sitting.player, match)
    return replace(card, unless_public=partial(challenges.withdraw, sitting, match))


async def take_challenge(player: Player, match: int) -> Reply:
    async def take() -> list[Reply]:
        return [await board.new_message(await challenges.take(player, match))]

    return await _on_card(player, match, take)


async def practise(player: Player, match: int) -> Reply:
    async def start() -> list[Reply]:
        return [await board.new_message(await matches.practise(player, match))]

    return await _on_card(player, match, start)


async def race(player: Player, rules: Rules) -> Reply:
    match = await races.open_lobby(player, rules)
    return replace(await _new_card(player, match), also=[_seat(player, match)])


async def join(player: Player, match: int) -> Reply:
    async def enter() -> list[Reply]:
        await races.join(player, match)
        return [_seat(player, match)]

    return await _on_card(player, match, enter)


async def leave(player: Player, match: int) -> Reply:
    return await _on_card(player, match, partial(races.leave, player, match))


async def start(player: Player, match: int) -> Reply:
    return await _on_card(player, match, partial(races.start, player, match))


async def rematch(player: Player, match: int) -> Reply:
    return await _on_card(player, match, partial(_race_again, player, match))


async def rematch_from_board(sitting: Sitting) -> Reply:
    if not isinstance(sitting.mode, InMatch):
        raise Refusal(matches.GONE)
    await matches.check_is_here(sitting.player, sitting.mode.match.id)
    first, *rest = await _race_again(sitting.player, sitting.mode.match.id)
    return replace(first, also=rest)


async def own_board(player: Player, match: int) -> Reply:
    async def fetch() -> list[Reply]:
        return [await seat_now(player, match)]

    return await _on_card(player, match, fetch)


async def seat_now(player: Player, match: int) -> Reply:
    """What takes the place of a seat once the lobby is over."""
    sitting = await matches.own_game(player, match)
    return await board.new_message(sitting) if sitting else note("You have no board in this match.")


async def _race_again(player: Player, match: int) -> list[Reply]:
    lobby, is_new = await races.rematch(player, match)
    return [await _new_card(player, lobby), _seat(player, lobby)] if is_new else [_seat(player, lobby)]


async def _new_challenge(player: Player, match: int) -> Reply:
    own_board = await board.new_message(await challenges.take(player, match))
    return replace(await _new_card(player, match), also=[own_board])


async def _on_card(player: Player, match: int, act: Callable[[], Awaitable[list[Reply] | None]]) -> Reply:
    """Any tap brings the card up to date, a refused one too: in some places nothing else can."""
    await matches.check_is_here(player, match)
    try:
        also = await act() or []
    except Refusal as refusal:
        also = [note(explain(refusal))]
    return replace(await current_card(player.core, match), also=also)


async def _new_card(player: Player, match: int) -> Reply:
    card = await current_card(player.core, match)
    return replace(card, replace=False, unless_public=partial(matches.withdraw, player.core, match))


def _seat(player: Player, match: int) -> Reply:
    words = "🏁 You are in. Your board appears here when the race starts, and **My board** on its card brings it back."
    return replace(note(words), subject=SeatAt(match, player))
