"""Opening and entering challenges and races."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

from bot.reply import Reply, SeatAt, note
from bot.screens.game import board
from bot.screens.match import scorecard
from engine.errors import Refusal
from engine.rules.base import Rules
from language import Language, speaking, tr
from play.core import Core
from play.game.modes import InMatch
from play.game.open_game import OpenGame
from play.match import challenges, matches, races
from play.player import Player


async def current_card(core: Core, match: int, language: Language) -> Reply:
    scores = await matches.scorecard(core, match)
    with speaking(language):
        return scorecard.card(scores)


def _on_card(act: Callable[[Player, int], Awaitable[list[Reply] | None]]) -> Callable[[Player, int], Awaitable[Reply]]:
    """Any tap brings the card up to date, a refused one too: in some places nothing else can."""

    async def tapped(player: Player, match: int) -> Reply:
        await matches.check_is_here(player, match)
        try:
            also = await act(player, match) or []
        except Refusal as refusal:
            also = [note(str(refusal))]
        return replace(await current_card(player.core, match, player.public_language), also=also)

    return tapped


async def challenge(player: Player, rules: Rules) -> Reply:
    return await _new_challenge(player, await challenges.open_challenge(player, rules))


async def challenge_others(opened: OpenGame) -> Reply:
    match = await challenges.follow_win(opened)
    card = await _new_challenge(opened.player, match)
    return replace(card, unless_public=partial(challenges.withdraw, opened, match))


@_on_card
async def take_challenge(player: Player, match: int) -> list[Reply]:
    return [await board.new_message(await challenges.take(player, match))]


@_on_card
async def practise(player: Player, match: int) -> list[Reply]:
    return [await board.new_message(await matches.practise(player, match))]


async def race(player: Player, rules: Rules) -> Reply:
    match = await races.open_lobby(player, rules)
    return replace(await _new_card(player, match), also=[_seat(player, match)])


@_on_card
async def join(player: Player, match: int) -> list[Reply]:
    await races.join(player, match)
    return [_seat(player, match)]


async def _race_again(player: Player, match: int) -> list[Reply]:
    lobby, is_new = await races.rematch(player, match)
    return [await _new_card(player, lobby), _seat(player, lobby)] if is_new else [_seat(player, lobby)]


leave = _on_card(races.leave)
start = _on_card(races.start)
rematch = _on_card(_race_again)


async def rematch_from_board(opened: OpenGame) -> Reply:
    if not isinstance(opened.mode, InMatch):
        raise Refusal(matches.GONE())
    await matches.check_is_here(opened.player, opened.mode.match.id)
    first, *rest = await _race_again(opened.player, opened.mode.match.id)
    return replace(first, also=rest)


@_on_card
async def own_board(player: Player, match: int) -> list[Reply]:
    return [await seat_now(player, match)]


async def seat_now(player: Player, match: int) -> Reply:
    """What takes the place of a seat once the lobby is over."""
    opened = await matches.own_game(player, match)
    return await board.new_message(opened) if opened else note(tr("You have no board in this match."))


async def _new_challenge(player: Player, match: int) -> Reply:
    attempt = await board.new_message(await challenges.take(player, match))
    return replace(await _new_card(player, match), also=[attempt])


async def _new_card(player: Player, match: int) -> Reply:
    card = await current_card(player.core, match, player.public_language)
    return replace(card, replace=False, unless_public=partial(matches.withdraw, player.core, match))


def _seat(player: Player, match: int) -> Reply:
    words = tr("🏁 You are in. Your board appears here when the race starts, and the race's card can bring it back.")
    return replace(note(words), subject=SeatAt(match, player))
