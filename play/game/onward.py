"""Going on from one game to another."""

from dataclasses import replace

from engine.errors import Refusal
from engine.rules.catalogue import GAMES
from language import tr
from play import notices
from play.answers import Slow
from play.daily import dailies
from play.game import lessons, resume, review, starting
from play.game.open_game import OpenGame, bring_here
from play.game.screens import Choosing, Playing, Screen, Waiting, current
from play.game.starting import NewGame
from play.offers import Act, Offer
from play.puzzle import choosing

MOST_LISTED = 10  # A player is offered this many of their open games.
ACTS = {
    *(Act.START, Act.RESUME, Act.PLAY_AGAIN, Act.PRACTISE, Act.RETRY),
    *(Act.LESSON, Act.SKIP_LESSON, Act.PUZZLE, Act.DROP, Act.DAILY, Act.YESTERDAY),
}


async def choice_of_games(opened: OpenGame) -> Choosing:
    new_games = [Offer(Act.START, rules=rules) for rules in GAMES.values()]
    others = [game for game in await resume.find(opened.player, "", MOST_LISTED) if game.id != opened.saved.id]
    open_games = {Offer(Act.RESUME, number=game.id): resume.name_of(game) for game in others}
    return Choosing(await current(opened), new_games, open_games)


def game_to_start(opened: OpenGame, offer: Offer) -> NewGame:
    """Returns the game that START, PRACTISE, SKIP_LESSON or PLAY_AGAIN asks for."""
    saved = opened.saved
    if offer.act is Act.PLAY_AGAIN:
        return opened.mode.another_like(saved)
    return NewGame(offer.rules or saved.game.rules, None if offer.text else saved.asked, saved.private)


async def go_on(opened: OpenGame, offer: Offer) -> Screen:
    begun = await _begin(opened, offer)
    if isinstance(begun, Slow):
        return Waiting(await current(opened), notices.DEALING, later=begun.then(current), is_awaited=True)
    board = await current(begun)
    is_retry = offer.act is Act.RETRY and not board.later
    return board.saying(notices.RETRYING) if is_retry and isinstance(board, Playing) else board


async def _begin(opened: OpenGame, offer: Offer) -> OpenGame | Slow[OpenGame]:
    player, rules = opened.player, opened.game.rules
    match offer.act:
        case Act.RETRY:
            return await review.retry(opened, offer.number, offer.turns)
        case Act.RESUME:
            return await bring_here(player, offer.number)
        case Act.PUZZLE | Act.DROP:
            return await choosing.next_puzzle(player, offer.rules or rules)
        case Act.LESSON:
            return await lessons.begin(player, rules)
        case Act.DAILY:
            return await dailies.attempt(player, offer.rules or await dailies.next_after(opened))
        case Act.YESTERDAY:
            if not (saved := await dailies.left_over(player)):
                raise Refusal(tr("Your streak does not depend on any unfinished daily."))
            return await bring_here(player, saved.id)
    wanted = game_to_start(opened, offer)
    player = replace(player, in_private=player.in_private and not wanted.together)
    return await starting.start(player, wanted, offer.text or None)
