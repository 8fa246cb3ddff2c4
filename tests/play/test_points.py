"""The contest: what counts for the crown, and what the ending says of it."""

import pytest

from data import deals, standings
from engine.days import DAY
from engine.results.scoring import Medal, Month
from engine.rules.catalogue import DAILY_GAMES, MINI_WILDFLOWER, WILDFLOWER
from engine.rules.moves import format_line
from engine.rules.plans import next_decision
from engine.solver import solve
from play import profile
from play.daily import dailies
from play.daily.crown import Chance
from play.daily.ending import CROWN, WON_LATE, BehindLeader, PlaceToday, Points, Streak
from play.game import acts
from play.offers import Act, Offer
from play.server import digest, leaderboards
from play.server.leaderboards import Period
from play.server.posts import Post
from tests.bot.world import over_par, solved
from tests.play.steps import careful, daily, do, kinds, of, offered, paste_win, todays


async def careless(player, rules):
    """Make the dearest move that still wins, until over par."""
    screen = await todays(player, rules)
    game = screen.opened.game
    rating = await deals.rating(player.db.read, rules.id, game.deal)
    win = rating.solution.line[len(game.moves) :]
    while game.position.cards_left:
        tries = (game.play((move,)) for move in rules.paid_moves(game.position))
        if game.cost + sum(not move.goes_home for move in win) == rating.par:
            found = ((tried, solve(rules, tried.position, 0.01)) for tried in tries)
            dearer = ((tried, won.line) for tried, won in found if won.line and tried.cost + won.cost > rating.par)
            game, win = next(dearer, (game, win))
        game = game.play(next_decision(rules, game.position, win))
        win = win[len(game.steps[-1]) :]
    return await acts.perform(screen.opened, Offer(Act.TYPE, text=format_line(game.moves)))


async def table(player, period, rules=None):
    board = await leaderboards.board(player, rules, period)
    return [(line.place, line.name, line.figure) for line in board.lines]


@pytest.mark.slow
async def test_in_a_fortnight_the_mini_alone_beats_carelessness_and_loses_the_tie_to_care_at_them_all(club):
    mini, sloppy, keen = map(club.player, ("Min", "Slo", "Kee"))
    for _ in range(2):
        for weekday in range(7):
            if weekday < 5:  # and a weekend away
                await careful(mini, MINI_WILDFLOWER)
            for rules in DAILY_GAMES:
                await careless(sloppy, rules)
                await careful(keen, rules)
            club.now += 86400
        *champions, last = await table(mini, Period.LAST_WEEK)
        assert champions == [(1, "Kee", 125), (2, "Min", 125)]
        assert last[:2] == (3, "Slo") and 25 <= last[2] < 125
    assert [(await profile.look_back(player, None)).weeks_won for player in (mini, sloppy, keen)] == [0, 0, 2]
    assert (await profile.look_back(keen, None)).months[(await club.core.calendar.today()).replace(day=1)] == Month(14)
    assert (await table(keen, Period.LAST_WEEK, WILDFLOWER))[0] == (1, "Kee", 175)


async def test_a_month_counts_its_best_twenty_days_and_all_time_counts_each(club):
    ann = club.player("Ann")
    for day in range(22):
        club.now += 86400
        await careful(ann, MINI_WILDFLOWER, undos=int(day < 3))
    (month,) = (await standings.for_span(club.core.db.read, 7, standings.ALL_GAMES, "2027-03", 0, 0)).rows
    assert (month.points, month.undos, month.wins) == (500, 1, 22)
    assert await table(ann, Period.ALL) == [(1, "Ann", 550)]
    assert [month.medal for month in (await profile.look_back(ann, None)).months.values()] == [Medal.SILVER]


async def test_undos_only_break_ties_and_the_ending_says_what_the_crown_would_take(club):
    ann, ben, cat, dan = map(club.player, ("Ann", "Ben", "Cat", "Dan"))

    async def win(player, over=0, undos=0):
        screen = await daily(player, WILDFLOWER)
        for _ in range(undos):
            screen = await do(
                await do(screen, Act.MOVE, move=WILDFLOWER.decisions(screen.opened.game.position)[0]), Act.UNDO
            )
        return (await acts.perform(screen.opened, Offer(Act.TYPE, text=format_line(over_par(over))))).lines

    club.now += 6 * 86400  # Sunday
    await deals.add(club.core.db.write, solved("wildflower"), day=await club.core.calendar.today())
    assert CROWN[Chance.LEADING] in await win(ann)
    assert CROWN[Chance.SHARING] in await win(ben)
    assert CROWN[Chance.BEHIND_ON_UNDOS] in await win(cat, undos=1)
    ending = await win(dan, over=5)
    assert BehindLeader(count=6) in ending and PlaceToday(count=19, place=4, winners=4) in ending
    assert Streak(count=1) in ending
    for rules in set(DAILY_GAMES) - {WILDFLOWER}:
        given_up = await do(await daily(dan, rules), Act.GIVE_UP, confirmed=True)
    assert BehindLeader not in kinds(given_up)

    club.now += 86400
    assert await table(ann, Period.LAST_WEEK) == [(1, "Ann", 25), (1, "Ben", 25), (3, "Cat", 25), (4, "Dan", 19)]
    assert (await profile.look_back(cat, None)).weeks_won == 0
    monday = await digest.gather(club.core, Post(7, await club.core.calendar.today(), 70))
    assert [[one.name for one in crowned.named] for crowned in monday.champions.values()] == [["Ann", "Ben"]]
    assert monday.is_last_weeks and len(monday.garden) == 4
    assert not (await digest.gather(club.core, Post(7, monday.day + DAY, 70))).garden


async def test_a_win_in_the_grace_day_says_what_it_counted_for(club):
    ann = club.player("Ann")
    await daily(ann, WILDFLOWER)
    club.now += 86400
    late = await paste_win(await of(await dailies.own_attempt(ann, WILDFLOWER, await club.core.calendar.today() - DAY)))
    assert WON_LATE in kinds(late) and not {Points, PlaceToday} & set(kinds(late))
    assert offered(late) == [Act.SHARE, Act.LEADERBOARD, Act.REVIEW, Act.DAILY, Act.DAILY]
    assert not await table(ann, Period.ALL)


async def test_a_win_today_starts_the_servers_streak(club):
    post = Post(7, await club.core.calendar.today(), 70)
    assert (await digest.gather(club.core, post)).streak == 0
    await careful(club.player("Ann"), MINI_WILDFLOWER)
    assert (await digest.gather(club.core, post)).streak == 1


async def test_a_win_led_by_hints_earns_three_and_is_not_among_the_par_figures(club):
    ann = club.player("Ann")
    won = await paste_win(await do(await todays(ann, MINI_WILDFLOWER), Act.HINT, confirmed=True))
    assert PlaceToday(count=3, place=1, winners=1) in won.lines
    record = (await profile.look_back(ann, None)).record
    assert (record.wins, record.against_par) == (1, {})
