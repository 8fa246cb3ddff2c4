"""Playing through `play` alone."""

from data import deals
from engine.results.starter import starter_ratings
from engine.rules.catalogue import DAILY_GAMES
from engine.rules.moves import format_line, parse_line
from engine.rules.plans import next_decision, rest_of
from engine.solver.judging import judge
from play.answers import Slow
from play.daily import dailies
from play.game import acts, standing, starting, turns
from play.offers import Act, Offer
from tests.bot.world import solved


async def settled(situation):
    """Once the solver has had its say."""
    while situation.later and (news := await situation.later.wait()):
        situation = news
    return situation


async def of(opened):
    return await settled(await standing.of(await opened.wait() if isinstance(opened, Slow) else opened))


async def do(situation, offer, **fields):
    offer = Offer(offer, **fields) if isinstance(offer, Act) else offer
    return await settled(await acts.perform(situation.opened, offer))


async def play(situation, moves):
    for move in parse_line(moves):
        situation = await do(situation, Act.MOVE, move=(move,))
    return situation


async def deal(player, rules, number):
    return await of(await starting.start(player, starting.NewGame(rules), str(number)))


async def daily(player, rules):
    today = await player.core.calendar.today()
    await deals.add(player.db.write, solved(rules.id, today.weekday() + DAILY_GAMES.index(rules)), day=today)
    return await of(await dailies.attempt(player, rules))


async def par_line(situation):
    game = situation.opened.game
    return (await deals.rating(situation.opened.player.db.read, game.rules.id, game.deal)).solution.line


async def win(situation):
    """At par, a tap at a time."""
    line = await par_line(situation)
    while not situation.ending:
        game = situation.opened.game
        situation = await do(situation, Act.MOVE, move=next_decision(game.rules, game.position, rest_of(line, game)))
    return situation


async def solve_puzzle(situation):
    while not situation.ending:
        game = situation.opened.game
        line = judge(situation.opened.mode.puzzle, game, 10).line
        situation = await do(situation, Act.MOVE, move=next_decision(game.rules, game.position, line))
    return situation


async def paste_win(situation):
    return await of(await turns.type_moves(situation.opened, format_line(await par_line(situation))))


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
    situation = await todays(player, rules)
    for _ in range(undos):
        situation = await do(situation, Act.MOVE, move=rules.decisions(situation.opened.game.position)[0])
        situation = await do(situation, Act.UNDO)
    return await paste_win(situation)


def kinds(situation):
    return [notice.kind for notice in situation.ending] or [situation.notice.kind]


def offered(situation):
    return [offer.act for offer in situation.offers]
