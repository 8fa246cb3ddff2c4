"""The daily post through a day and a week, against values worked out here."""

import re
from collections import Counter

import pytest
from simcord.components import validate_components

from bot.answering.view import PartsView
from bot.screens.server.post import compose
from data import deals
from data.posts import Post
from data.standings import Listed
from engine.results.scoring import Span
from engine.rules.catalogue import BUFFALO_BILL, DAILY_GAMES
from language import offered, speaking
from play.server import digest, reminders
from stand_in.components import length_of, text_of
from tests.bot.test_leaderboard import DAY, expected, no_pause, ranking  # noqa: F401
from tests.bot.world import solved


@pytest.fixture
async def admin(world):
    await deal(world, 0)
    admin = world.join("Admin", manage_guild=True)
    await admin.command("daily-post", channel=admin.channel)
    return admin


async def deal(world, number):
    for rules in DAILY_GAMES:
        await deals.add(world.db.write, solved(rules.id, number), day=await world.today())


async def after(world, seconds):
    world.now += seconds
    await world.bot.keep_posts_up()


async def play(player, number, game="mini-wildflower", undos=0, hint=False):
    """A win at par, of the deal that day number has."""
    board = await player.command("daily", game=game)
    if hint:
        await board.hint()
    for _ in range(undos):
        await (await board.tap_first_move()).tap("Undo")
    await player.type_line(solved(game, number).solution.line)


def named(line):
    return [
        ("🥇🥈🥉".find(p) + 1 or int(p.strip("`")), name, int(n))
        for p, name, n in re.findall(r"(🥇|🥈|🥉|`\d+`)\s(\w+)\s(?:\*\*|in\s)(\d+)", line)
    ]


def edits(world):
    return sum(
        request.method == "PATCH" and request.path.startswith("/channels") for request in world.env.http_requests
    )


async def test_a_week_in_two_servers(world):
    south = world.add_server("South")
    ann, ben, cat = (world.join(name, manage_guild=True) for name in ("Ann", "Ben", "Cat"))
    dan, ann_south = world.join("Dan", south, manage_guild=True), world.join(ann, south)
    for admin in (ann, dan):
        await admin.command("daily-post", channel=admin.channel)
    mini, full = "mini-wildflower", "wildflower"
    # For each day, who wins what where, with how many undos, and whether with a hint.
    week = [
        [(ann, mini, 0, False), (ben, mini, 0, False), (cat, mini, 1, False), (dan, full, 0, False)],
        [(ann, mini, 2, False), (ben, full, 0, True), (ben, mini, 0, False), (dan, mini, 1, False)],
        [(ann_south, mini, 0, False), (ben, mini, 1, False), (cat, full, 0, False)],
        [(ann, mini, 0, False), (cat, mini, 0, True)],
        [],
        [(ben, mini, 0, False), (dan, mini, 0, False)],
        [(ann, mini, 1, False), (ann, full, 1, False), (dan, mini, 0, True)],
    ]
    days, wins, streaks = {ann: [], dan: []}, Counter(), Counter()

    def table(some_days, most=None):
        """A day holds each player's wins, each as its points below zero and its undos."""
        sums = {}
        for name in {name for day in some_days for name in day}:
            pairs = [[*sorted(day[name]), (0, 0)][:2] for day in some_days if name in day]
            best = sorted((first[0], second[0], first[1] + second[1]) for first, second in pairs)[:most]
            sums[name] = tuple(map(sum, zip(*best, strict=True)))
        return expected(sums, lambda key: -key[0])

    for number, plays in enumerate(week):
        await deal(world, number)
        today = {ann: {}, dan: {}}
        for player, game, undos, hint in plays:
            await play(player, number, game, undos, hint)
            viewer, name = ann if player.channel is ann.channel else dan, player.user.name
            today[viewer].setdefault(name, []).append((-3 if hint else -25, undos))
            wins[viewer] += 1
        await after(world, 60)
        for viewer in (ann, dan):
            days[viewer].append(today[viewer])
            garden = viewer.posts()[-1].pictures[0]["description"]
            assert re.search(rf"\b{wins[viewer]} flowers?", garden), garden
            assert sorted(ranking(await viewer.command("leaderboard"))) == table([today[viewer]])
            for period, most in (("week", 5), ("month", 20), ("all", None)):
                assert sorted(ranking(await viewer.command("leaderboard", period=period))) == table(days[viewer], most)
        await after(world, DAY - 60)
        for viewer in (ann, dan):
            (*_, closed, post), before = viewer.posts(), streaks[viewer]
            streaks[viewer] = before + 1 if today[viewer] else 0
            assert sorted(named(post.text)) == table([today[viewer]])
            assert re.findall(r"Server streak: (\d+)", post.text) == [str(streaks[viewer])] * bool(streaks[viewer])
            assert ("🎊" in post.text) == (streaks[viewer] == 3)
            assert (f"ended, at {before} days" in post.text) == (before > 1 and not streaks[viewer])
            assert ("champion" in post.text) == ("Last week's" in post.pictures[0]["description"]) == (number == 6)
            is_charted = any(points == -25 for won in today[viewer].values() for points, _ in won)
            assert ("moves over par" in closed.pictures[0]["description"]) == is_charted
    # Ann and Ben both have 100 points. Her second win on Sunday is worth more than his assisted one on Tuesday.
    assert ann.posts()[-1].text.startswith("## 👑 Ann is last week's champion\n**100 points** · tie-break 25\n")
    assert dan.posts()[-1].text.startswith("## 👑 Dan is last week's champion\n**78 points**\n")
    assert "second-best" in ann.posts()[-1].text and "second-best" not in dan.posts()[-1].text
    assert len(ann.posts()) == len(dan.posts()) == 1 + 7
    assert ranking(await ann.command("leaderboard", period="week")) == []
    last_week = await ann.posts()[-1].seen_by(cat).tap("Leaderboard")
    assert (
        "Last week\n🥇 Ann · **100 points** · tie-break 25\n🥈 Ben · **100 points** · tie-break 3\n" in last_week.text
    )
    world.now += 23 * DAY
    await after(world, DAY)
    assert "Ann is last month's champion\n**100 points**" in ann.posts()[-1].text
    assert ranking(await dan.command("leaderboard", period="last-month"))[0] == (1, "Dan", 78)
    for player in (ben, ann):
        await player.switch("Text board")
    other, champion = [(await player.command("stats")).text for player in (ben, ann)]
    assert "1 week" in champion and "1 month" in champion
    assert "1 week" not in other and "5 in March (bronze)" in champion


async def test_it_names_winners_counts_the_rest_and_gives_away_no_deal(world, admin, alice, bob):
    (post,) = admin.posts()
    par = solved("mini-wildflower").par
    assert f"**Mini Wildflower** · par {par} · " in post.text and next(iter(post.buttons)) == "Play the Mini"
    await play(alice, 0)
    await (await post.seen_by(bob).tap("Play the Mini")).give_up()
    await post.seen_by(world.join("Cat")).tap("Wildflower")
    await after(world, 60)
    assert named(post.text) == [(1, "Alice", par)] and "2 others" in post.text
    assert not re.search("Bob|Cat|10000", str(post.stored.components))


async def test_it_is_edited_at_most_once_a_minute_only_for_a_change_and_across_a_restart(world, admin, alice, bob):
    await after(world, 600)
    assert edits(world) == 0
    await play(alice, 0)
    await after(world, 1)
    await play(bob, 0)
    await after(world, 58)
    assert edits(world) == 1 and "Bob" not in admin.posts()[0].text
    await world.restart()
    await after(world, 1)
    assert edits(world) == 1
    await after(world, 1)
    assert edits(world) == 2 and "Bob" in admin.posts()[0].text
    await alice.command("daily", game="wildflower")  # she is counted already
    await after(world, 600)
    assert edits(world) == 2


@pytest.mark.parametrize("how", ["forget", "hide"])
async def test_a_player_who_is_erased_or_hidden_leaves_it(world, admin, alice, how):
    await admin.posts()[0].seen_by(alice).tap("Remind me")
    await play(alice, 0)
    world.now += DAY
    await deal(world, 1)
    await play(alice, 1)
    await after(world, 0)
    assert admin.posts()[-1].text.count("Alice") == 2 and str(alice.id) in admin.posts()[-1].text
    if how == "hide":
        await admin.command("hide", player=alice.actor)
    else:
        await (await alice.command("forget")).tap("Delete everything")
    await after(world, 60)
    assert not re.search(f"Alice|{alice.id}", admin.posts()[-1].text)


async def test_only_those_who_ask_are_pinged_until_they_stop_or_go_a_week_without_play(world, admin, alice, bob):
    def pinged(method="POST"):
        requests = [r for r in world.env.http_requests if r.path.startswith("/channels") and r.method == method]
        sent = requests[-1].json["allowed_mentions"]
        assert not sent["parse"]
        return {int(user) for user in sent.get("users", ())}

    cat, post = world.join("Cat"), admin.posts()[0]
    notes = [await post.seen_by(player).tap("Remind me") for player in (alice, bob, cat)]
    await after(world, DAY)
    assert pinged() == {alice.id, bob.id, cat.id} and f"<@{bob.id}>" in admin.posts()[-1].text
    await notes[2].tap("Stop reminding me")
    world.now += 30
    await (await bob.start())[0].tap_first_move()
    await after(world, 30)
    assert pinged("PATCH") == {alice.id, bob.id}  # or the edit would take their mentions back
    for _ in range(6):
        await after(world, DAY)
    assert pinged() == {alice.id, bob.id}
    await after(world, DAY)
    assert pinged() == {bob.id}
    await (await post.seen_by(bob).tap("Remind me")).tap("Stop reminding me")
    await after(world, DAY)
    assert pinged() == set()


async def test_remind_me_shows_its_state_and_a_second_tap_changes_nothing(world, admin, alice):
    post = admin.posts()[0].seen_by(alice)
    assert "is on" in (await post.tap("Remind me")).text
    answer = await post.tap("Remind me")
    assert "already on" in answer.text and answer.private
    assert "is off" in (await answer.tap("Stop reminding me")).text
    assert "is on" in (await answer.tap("Remind me")).text


async def test_a_clock_that_leaps_a_month_ahead_ends_no_reminder(world, admin, alice):
    await admin.posts()[0].seen_by(alice).tap("Remind me")
    board, _ = await alice.start(index=2)
    for _ in range(9):
        await (await board.tap_first_move()).tap("Undo")
        await after(world, DAY)
    for seconds in (30 * DAY, -30 * DAY, DAY):
        await after(world, seconds)
    assert f"<@{alice.id}>" in admin.posts()[-1].text


async def test_a_win_in_the_last_minute_reaches_its_days_post(world, admin, alice, bob):
    await after(world, DAY // 2 - 60)
    await play(alice, 0, undos=1)
    await after(world, 0)
    world.now += 27
    await play(bob, 0)
    await after(world, 33)
    old, new = admin.posts()
    assert [(place, name) for place, name, _ in named(old.text)] == [(1, "Bob"), (2, "Alice")]
    assert "has closed" in old.text and "today" not in old.text and "<t:" not in old.text
    assert "Open until <t:" in new.text


@pytest.mark.parametrize("how", ["forget", "hide"])
@pytest.mark.parametrize("days_later", [0, 30])
async def test_a_name_leaves_the_last_posts_even_once_they_are_off(world, admin, alice, how, days_later):
    await play(alice, 0)
    await after(world, DAY)
    await admin.command("daily-post", off=True)
    await after(world, days_later * DAY)
    assert ["Alice" in post.text for post in admin.posts()] == [True, True]
    if how == "hide":
        await admin.command("hide", player=alice.actor)
    else:
        await (await alice.command("forget")).tap("Delete everything")
    await after(world, 60)
    assert ["Alice" in post.text for post in admin.posts()] == [False, False]


async def test_turning_it_on_again_keeps_its_message_and_its_hour(world, admin, alice):
    await admin.command("daily-post", channel=admin.channel, hour=18)
    await admin.command("daily-post", off=True)
    assert "18:00" in (await admin.command("daily-post", channel=admin.channel)).text
    await play(alice, 0)
    await after(world, 7 * 3600)
    (post,) = admin.posts()
    assert "Alice" in post.text


async def test_another_channel_takes_todays_post_with_it(world, admin, alice):
    games = admin.at(world.server.create_text_channel("games"))
    await admin.command("daily-post", channel=games.channel)
    await play(alice, 0)
    await after(world, 60)
    (post,) = games.posts()
    assert "Alice" in post.text and not admin.posts()


async def test_it_goes_out_at_its_hour_and_its_manager_sees_who_played(world, admin, alice, bob):
    await play(alice, 0)
    await bob.command("daily")
    status = (await admin.command("daily-post", hour=18)).text
    assert "18:00" in status and "2 members" in status
    await after(world, DAY + 6 * 3600 - 1)
    assert len(admin.posts()) == 1
    await after(world, 1)
    assert len(admin.posts()) == 2


async def test_without_attach_files_it_goes_on_in_words_and_its_manager_is_told(world, admin, alice):
    world.env.inject_error("POST", f"/channels/{admin.channel.id}/messages", status=403, code=50013)
    await after(world, DAY)
    await deal(world, 1)
    await play(alice, 1)
    await after(world, 60)
    post = admin.posts()[-1]
    assert "Alice" in post.text and not post.pictures
    assert "Attach Files" in (await admin.command("daily-post")).text
    await after(world, DAY)
    assert admin.posts()[-1].pictures and "Attach Files" not in (await admin.command("daily-post")).text


@pytest.mark.parametrize("name", "@🌸♠")
async def test_the_fullest_post_fits_in_a_message(world, admin, name):
    def leaders(count):
        places = range(10_000, 10_000 + count) if count != digest.NAMED_CHAMPIONS else [1] * count
        is_today = count == digest.NAMED_TODAY
        named = [Listed(1, name * 32, place, 3000, is_today, None if is_today else 500, 100) for place in places]
        return digest.Leaders(named, 100_000)

    told = await digest.gather(world.core, Post(world.server.id, await world.today(), channel=0))
    offerings = [offering._replace(winners=leaders(digest.NAMED_TODAY)) for offering in told.offerings]
    champions = dict.fromkeys((Span.WEEK, Span.MONTH), leaders(digest.NAMED_CHAMPIONS))
    fullest = vars(told) | {
        "offerings": offerings,
        "champions": champions,
        "yesterday": leaders(digest.NAMED_YESTERDAY),
    }
    fullest |= {"reminded": [2**63 - 1] * reminders.MOST, "streak": 1000, "others": 100_000, "role": 2**63 - 1}
    dealt = BUFFALO_BILL.deal(1)
    fullest["costliest"] = digest.CostliestMove(BUFFALO_BILL, dealt, BUFFALO_BILL.decisions(dealt)[-1], 100_000)
    for language in reversed(offered()):
        with speaking(language):
            parts = PartsView(compose(digest.Digest(**fullest), pictured=False)).to_components()
        assert sum(length_of(text_of([part])) for part in parts) <= 4000, language
        validate_components(parts, flags=1 << 15)
    assert "and\xa0100,000\xa0more" in parts[0]["content"]
