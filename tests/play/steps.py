"""Playing through `play` alone."""

from data import deals
from engine.results.starter import starter_ratings
from engine.rules.catalogue import DAILY_GAMES
from engine.rules.moves import format_line, parse_line
from engine.rules.plans import next_decision, rest_of
from engine.solver.judging import judge
from play.answers import Slow
from play.daily import dailies
from play.game import acts, starting
from play.game.screens import Asking, Declined, Ended, Missed, current
from play.notices import WithFields
from play.offers import Act, Offer
from play.puzzle.notices import TwoLines
from tests.bot.world import solved


async def settled(screen):
    """Once the solver has had its say."""
    while screen.later and (news := await screen.later.wait()):
        screen = news
    return screen


async def of(opened):
    return await settled(await current(await opened.wait() if isinstance(opened, Slow) else opened))


async def do(screen, offer, **fields):
    offer = Offer(offer, **fields) if isinstance(offer, Act) else offer
    return await settled(await acts.perform(screen.opened, offer))


async def play(screen, moves):
    for move in parse_line(moves):
        screen = await do(screen, Act.MOVE, move=(move,))
    return screen


async def deal(player, rules, number):
    return await of(await starting.start(player, starting.NewGame(rules), str(number)))


async def daily(player, rules):
    today = await player.core.calendar.today()
    await deals.add(player.db.write, solved(rules.id, today.weekday() + DAILY_GAMES.index(rules)), day=today)
    return await of(await dailies.attempt(player, rules))


async def par_line(screen):
    game = screen.opened.game
    return (await deals.rating(screen.opened.player.db.read, game.rules.id, game.deal)).solution.line


async def win(screen):
    """At par, a tap at a time."""
    line = await par_line(screen)
    while not isinstance(screen, Ended):
        game = screen.opened.game
        screen = await do(screen, Act.MOVE, move=next_decision(game.rules, game.position, rest_of(line, game)))
    return screen


async def solve_puzzle(screen):
    while not isinstance(screen, Ended):
        game = screen.opened.game
        line = judge(screen.opened.mode.puzzle, game, 10).line
        screen = await do(screen, Act.MOVE, move=next_decision(game.rules, game.position, line))
    return screen


async def paste_win(screen):
    return await do(screen, Act.TYPE, text=format_line(await par_line(screen)))


async def todays(player, rules):
    """A daily with a proven par, and a different one each day."""
    today = await player.core.calendar.today()
    if not await deals.daily(player.db.read, rules.id, today):
        proven = [one for one in starter_ratings() if one.game == rules.id and one.solution.optimal and one.par > 1]
        rating = proven[today.toordinal() % len(proven)]
        await player.db.write.all("DELETE FROM deals WHERE game = ? AND deal = ?", [rules.id, str(rating.deal)])
        await deals.add(player.db.write, rating, day=today)
    return await of(await dailies.attempt(player, rules))


async def careful(player, rules, undos=0):
    screen = await todays(player, rules)
    for _ in range(undos):
        screen = await do(screen, Act.MOVE, move=rules.decisions(screen.opened.game.position)[0])
        screen = await do(screen, Act.UNDO)
    return await paste_win(screen)


def said(screen):
    match screen:
        case Ended():
            return [screen.headline, *screen.lines]
        case Missed():
            return [*screen.why, *screen.lines]
        case Asking():
            return [screen.question]
        case Declined():
            return [screen.why]
    notice = screen.notice
    return [notice.first, notice.second] if isinstance(notice, TwoLines) else [notice]


def kinds(screen):
    return [type(notice) if isinstance(notice, WithFields) else notice for notice in said(screen)]


def offered(screen):
    return [offer.act for offer in screen.offers]
