"""The tie-break of the crown, on results that are written straight to the boards."""

from collections import defaultdict
from datetime import date
from fractions import Fraction
from math import floor
from random import Random

import pytest

from data import games, results, squares, standings
from data.standings import ALL_GAMES
from engine.days import DAY
from engine.results.squares import Marking
from engine.rules.catalogue import BUFFALO_BILL, DAILY_GAMES, MINI_WILDFLOWER, WILDFLOWER
from engine.rules.game import Game
from play import profile
from play.daily import crown
from play.daily.crown import Chance
from play.server import digest, leaderboards, names
from play.server.leaderboards import Period
from play.server.posts import Post

MONDAY, PAR = date(2027, 3, 1), 10


class Won:
    """Stands for a game that was won in that many moves. The boards ask no more of it."""

    def __init__(self, rules, cost, undos):
        self.rules, self.cost, self.undos = rules, cost, undos


async def win(player, day, rules, cost=PAR, undos=0, assisted=False):
    deal = 10**12 + day.toordinal()
    async with player.db.transaction() as sql:
        await sql.all(
            """INSERT OR REPLACE INTO deals (game, deal, verdict, par, optimal, line, day)
            VALUES (?, ?, 'winnable', ?, 1, '', ?)""",
            [rules.id, str(deal), PAR, day],
        )
        dealt = Game.start(rules, deal)
        saved = await games.create(
            sql, player.id, dealt.play(rules.decisions(dealt.position)[0]), 0, private=True, day=day
        )
        await sql.all("UPDATE games SET outcome = 'won' WHERE id = ?", [saved.id])
        await names.keep(sql, player)
        await results.enter(sql, saved, player.server)
        await results.rank(sql, saved._replace(game=Won(rules, cost, undos), assisted=assisted), day)
    return saved


async def post_of(club, day):
    return await digest.gather(club.core, Post(7, day, 70))


async def test_in_a_week_of_22_members_whoever_won_every_daily_at_par_is_champion_alone(club):
    """Fourteen make par on five Minis, one wins all 21 dailies at par, and seven play now and then."""
    steady = [club.player(f"M{number:02}") for number in range(14)]
    casual = [club.player(f"C{number}") for number in range(7)]
    keen = club.player("Zoe")  # whose id sorts last, so that a tie would leave her off the post
    for weekday in range(7):
        day = MONDAY + weekday * DAY
        for rules in DAILY_GAMES:
            await win(keen, day, rules, undos=1)
        for player in steady if weekday < 5 else []:
            await win(player, day, MINI_WILDFLOWER)
        await win(casual[weekday], day, MINI_WILDFLOWER, cost=PAR + 1 + weekday)
    club.now += 7 * 86400

    ((champion,), more) = next(iter((await post_of(club, MONDAY + 7 * DAY)).champions.values()))
    assert (champion.name, champion.figure, champion.second_best, champion.undos, more) == ("Zoe", 125, 125, None, 0)
    pages = [await leaderboards.board(keen, None, Period.LAST_WEEK, page) for page in range(3)]
    shown = [(line.place, line.figure, line.second_best) for page in pages for line in page.lines]
    assert shown[:15] == [(1, 125, 125)] + 14 * [(2, 125, 0)]
    assert [(place, second_best) for place, _, second_best in shown[15:]] == [(place, None) for place in range(16, 23)]
    assert [(await profile.look_back(player, None)).weeks_won for player in (keen, steady[0])] == [1, 0]


def plain_sum(days, most):
    """Adds up a player's days with none of the bot's code. Points are negative, so that lower is better throughout."""
    counted = []
    for wins in days:
        (first, first_undos), (second, second_undos) = sorted([*wins, (0, 0)])[:2]
        counted.append((first, second, first_undos + second_undos))
    return tuple(sum(day[part] for day in sorted(counted)[:most]) for part in range(3))


@pytest.mark.parametrize("seed", range(3))
async def test_every_board_agrees_with_a_plain_sum(club, seed):
    random, players = Random(seed), [club.player(f"P{number}") for number in range(6)]
    days = [MONDAY + number * DAY for number in range(-4, 24)]  # a month's turn, and a month of over 20 days
    plays = [(day, player, rules) for day in days for player in players for rules in DAILY_GAMES]
    plays = [play for play in plays if random.random() < 0.6]
    random.shuffle(plays)
    wins = defaultdict(list)
    for day, player, rules in plays:
        cost, undos = random.choice([PAR] * 6 + [PAR + 1, 20, 90]), random.choice([0, 0, 0, 1, 2])
        assisted = random.random() < 0.05
        await win(player, day, rules, cost, undos, assisted)
        earned = 3 if assisted else max(5, floor(Fraction(25 * PAR, cost) + Fraction(1, 2)))
        wins[player.name, day].append((-earned, undos))

    for pattern, most in (("%Y-%m-%d", 1), ("%G-W%V", 5), ("%Y-%m", 20), ("all", None)):
        for key in {day.strftime(pattern) for day in days}:
            played = defaultdict(list)
            for (name, day), won in wins.items():
                if day.strftime(pattern) == key:
                    played[name].append(won)
            sums = {name: plain_sum(own, most) for name, own in played.items()}
            expected = {
                (
                    name,
                    1 + sum(other < own for other in sums.values()),
                    -own[0],
                    -own[1] if any(other[0] == own[0] and other[1] != own[1] for other in sums.values()) else None,
                    own[2] if any(other[:2] == own[:2] and other != own for other in sums.values()) else None,
                )
                for name, own in sums.items()
            }
            board = await standings.for_span(club.core.db.read, 7, ALL_GAMES, key, 0, 0)
            lines = [row.listed for row in board.rows]
            assert {(one.name, one.place, one.figure, one.second_best, one.undos) for one in lines} == expected, key


async def test_a_third_daily_gains_nothing_and_another_server_is_counted_apart(club):
    ann, ben = club.player("Ann"), club.player("Ben")
    for rules in DAILY_GAMES:
        await win(ann, MONDAY, rules)
    for rules in (MINI_WILDFLOWER, WILDFLOWER):
        await win(ben, MONDAY, rules)
    await win(club.player("Ben", server=8), MONDAY + DAY, BUFFALO_BILL)
    for period in (Period.TODAY, Period.WEEK, Period.MONTH, Period.ALL):
        lines = (await leaderboards.board(ann, None, period)).lines
        assert [(line.place, line.figure, line.second_best) for line in lines] == 2 * [(1, 25, None)]


async def test_the_outlook_says_what_stands_between_a_player_and_the_crown(club):
    club.now += 6 * 86400
    sunday = MONDAY + 6 * DAY
    ann, ben, cat, dan, eve = map(club.player, ("Ann", "Ben", "Cat", "Dan", "Eve"))
    assert await crown.outlook(ann, sunday) is None
    await win(ann, sunday, MINI_WILDFLOWER)
    assert await crown.outlook(ann, sunday) == (Chance.LEADING, 25, 0)
    await win(ben, sunday, MINI_WILDFLOWER)
    await win(cat, sunday, MINI_WILDFLOWER, undos=1)
    assert [(await crown.outlook(player, sunday)).chance for player in (ben, cat)] == [
        Chance.SHARING,
        Chance.BEHIND_ON_UNDOS,
    ]
    await win(ann, sunday, WILDFLOWER)
    assert await crown.outlook(ben, sunday) == (Chance.BEHIND_ON_SECOND_BEST, 25, 0)
    await win(dan, sunday, MINI_WILDFLOWER, cost=20)
    assert await crown.outlook(dan, sunday) == (Chance.POINTS_AWAY, 13, 12)
    for rules in DAILY_GAMES[1:]:  # Her last daily could bring her level on points, but not on the tie-break.
        await win(eve, sunday, rules, cost=20)
    assert await crown.outlook(eve, sunday) == (Chance.OUT_OF_REACH, 13, 12)


@pytest.mark.parametrize("how", ["forget", "hide"])
async def test_past_days_of_the_servers_streak_do_not_change(club, how):
    ann, ben, moderator = club.player("Ann"), club.player("Ben"), club.player("Mod", may_moderate=True)
    for number in range(9):
        await win(ann if number in (2, 8) else ben, MONDAY + number * DAY, MINI_WILDFLOWER)
    club.now += 9 * 86400
    await (profile.forget(ann) if how == "forget" else names.set_hidden(moderator, ann.id, True))
    post = await post_of(club, MONDAY + 9 * DAY)
    assert (post.streak, post.ended_streak) == (9, 0)


async def test_a_hidden_players_win_counts_for_the_streak_only_if_they_are_shown_again_that_day(club):
    ann, moderator = club.player("Ann"), club.player("Mod", may_moderate=True)
    await names.set_hidden(moderator, ann.id, True)
    for day in (MONDAY - DAY, MONDAY):
        await win(ann, day, MINI_WILDFLOWER)
    assert (await post_of(club, MONDAY)).streak == 0
    await names.set_hidden(moderator, ann.id, False)
    assert (await post_of(club, MONDAY)).streak == 1


async def test_the_costliest_move_is_told_only_when_three_won_that_game_without_help(club):
    ann, ben, cat, dan = map(club.player, ("Ann", "Ben", "Cat", "Dan"))
    saved = await win(ann, MONDAY, WILDFLOWER, cost=PAR + 1)
    mistake = WILDFLOWER.decisions(saved.game.rewind(0).position)[0]
    async with club.core.db.transaction() as sql:
        await squares.add(sql, saved.id, Marking((), ((0, mistake, 1),)))
    await win(ben, MONDAY, WILDFLOWER)
    await win(cat, MONDAY, MINI_WILDFLOWER)
    await win(cat, MONDAY, WILDFLOWER, assisted=True)
    club.now += 86400
    assert (await post_of(club, MONDAY)).costliest is None
    await win(dan, MONDAY, WILDFLOWER)
    assert (await post_of(club, MONDAY)).costliest.decision == mistake
    await names.set_hidden(club.player("Mod", may_moderate=True), dan.id, True)
    assert (await post_of(club, MONDAY)).costliest is None
