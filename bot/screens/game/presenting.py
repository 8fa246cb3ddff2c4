"""Turning each of `play`'s screens into messages, and deciding which message they go in."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from typing import assert_never

from bot.reply import Later, Reply, note, waiting
from bot.screens.game import board, menu, review
from bot.screens.match import scoreboard
from bot.screens.server import shared_puzzle, sharing
from language import speaking
from play import notices
from play.answers import Slow
from play.game import acts
from play.game.open_game import OpenGame, own_copy
from play.game.screens import (
    Asking,
    Challenging,
    Choosing,
    Declined,
    Ended,
    Missed,
    Playing,
    Rematching,
    Reviewing,
    Screen,
    Sharing,
    SharingPuzzle,
    Waiting,
    Watching,
    current,
)
from play.match import challenges
from play.offers import Act, Offer
from play.puzzle import posting
from play.server import posted_boards


async def answer(tapped: OpenGame, offer: Offer, screen: Screen) -> Reply:
    """Another game gets a message of its own, except that the next puzzle takes the last one's place."""
    reply, is_same_game = await present(screen), screen.opened.saved.id == tapped.saved.id
    if tapped.is_everyones and offer.is_personal:
        return await _following_board(tapped, reply)
    if tapped.is_everyones and isinstance(screen, Declined):
        return await _following_board(tapped, note(board.say(tapped, screen.why)))
    if offer.act in (Act.PUZZLE, Act.DROP):
        return replace(reply, replace=True)
    return await _with_private_copy(screen, reply) if is_same_game else replace(reply, replace=False)


async def new_message(begun: OpenGame | Slow[OpenGame], *, private: bool = True) -> Reply:
    """If the game takes a while to deal, `private` must say at once whether its message will be private."""
    if isinstance(begun, Slow):
        return waiting(notices.DEALING(), begun, new_message, private)
    screen = await current(begun)
    return replace(await _with_private_copy(screen, await present(screen)), replace=False)


async def as_it_stands(opened: OpenGame) -> Reply:
    return await present(await current(opened))


async def table_link(opened: OpenGame) -> Reply:
    return await _following_board(opened, await menu.send_link(opened))


async def in_private_if_shared(show: Callable[[OpenGame], Awaitable[Reply]], opened: OpenGame) -> Reply:
    if opened.is_everyones:
        return await _following_board(opened, await show(await own_copy(opened)))
    return await show(opened)


async def present(screen: Screen) -> Reply:
    opened = screen.opened
    with speaking(opened.language):
        reply = await _draw(screen)
    if not (slow := screen.later):
        return reply

    async def work() -> Reply | None:
        news = await slow.wait()
        return await present(news) if news else None

    def instead(why: str) -> Reply:
        with speaking(opened.language):
            return board.playing(screen.saying(notices.Refused(why))) if isinstance(screen, Playing) else note(why)

    return replace(reply, later=Later(work, instead if screen.is_awaited else None))


async def _draw(screen: Screen) -> Reply:
    opened = screen.opened
    match screen:
        case Playing():
            return board.playing(screen)
        case Missed():
            return board.missed(screen)
        case Ended():
            return board.ended(screen)
        case Asking():
            return board.asking(screen)
        case Declined(board=behind):
            return await present(behind.saying(screen.why) if isinstance(behind, Playing) else behind)
        case Waiting():
            return note(board.say(opened, screen.notice))
        case Choosing():
            return menu.choosing(screen)
        case Reviewing():
            return review.reviewing(screen)
        case Watching():
            return await review.watch(opened.player, screen.recording, private=opened.is_private or not screen.is_own)
        case Sharing():
            return sharing.share(screen)
        case SharingPuzzle(post=post):
            shared = shared_puzzle.post(await posting.find(opened.player, post))
            return replace(shared, unless_public=partial(posted_boards.withdraw, opened.player.core, post))
        case Challenging():
            posted = await scoreboard.post(opened.player, screen.match)
            withdraw = partial(challenges.withdraw, opened, screen.match)
            return replace(posted, also=[await present(screen.attempt)], unless_public=withdraw)
        case Rematching():
            first, *rest = await scoreboard.lobby_and_seat(opened.player, screen.lobby, is_new=screen.is_new)
            return replace(first, also=rest)
        case _:
            assert_never(screen)


async def _with_private_copy(screen: Screen, reply: Reply) -> Reply:
    copy = await acts.private_copy(screen.opened)
    return replace(reply, also=[await present(copy)]) if copy else reply


async def _following_board(opened: OpenGame, private: Reply) -> Reply:
    """The board is the answer, so that there is a fresh token to edit it with. The private reply follows it."""
    return replace(await as_it_stands(opened), also=[private, *private.also])
