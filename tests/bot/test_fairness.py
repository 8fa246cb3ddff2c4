"""Nothing that a player can tap makes a board unfair."""

import asyncio
import re
import sqlite3
from contextlib import closing

import discord
import pytest

from play import eraser
from tests.bot.test_leaderboard import DAY, deal_day, ranking, win
from tests.bot.world import over_par, solved


async def forget(player):
    return await (await player.command("forget")).tap("Delete everything")


def stored_bytes(world):
    return b"".join(path.read_bytes() for path in world.path.parent.glob("test.db*"))


@pytest.mark.parametrize("erasures", [1, 2])
async def test_a_hide_outlasts_erasure_until_a_moderator_lifts_it(world, alice, erasures):
    moderator = world.join("Mod", manage_guild=True)
    await moderator.command("daily-post", channel=moderator.channel)
    await moderator.command("hide", player=alice.actor)
    for _ in range(erasures):
        await forget(alice)
        assert alice.id.to_bytes(8) not in stored_bytes(world)
        world.now += DAY
        await deal_day(world)
        assert "hidden you" in (await (await win(alice)).tap("Share")).text
    assert ranking(await moderator.command("leaderboard")) == []
    world.now += DAY
    await world.bot.keep_posts_up()
    assert "Alice" not in alice.posts()[-1].text
    await forget(alice)
    await moderator.command("unhide", player=alice.actor)
    await deal_day(world)
    await win(alice)
    assert ranking(await moderator.command("leaderboard", game="wildflower")) == [(1, "Alice", 15)]


@pytest.mark.parametrize("help", ["Watch a par win", "Review", "hint", "coach"])
async def test_after_help_with_a_deal_every_play_of_it_is_assisted(alice, bob, help):
    already_open, line = await alice.start()
    board, _ = await alice.start()
    if help == "hint":
        await board.hint()
    elif help == "coach":
        await alice.switch("Coach")
        await board.tap_first_move()
        await alice.switch("Coach")
    else:
        await board.give_up()
        review = await board.tap("Review")
        if help == "Watch a par win":
            await review.tap(help)
    await already_open.tap_line(line)
    await alice.start()
    for ending in (already_open, await alice.type_line(line)):
        assert "assisted" in ending.text and "Best in this server" not in ending.text
    assert not (await (await alice.start(index=1))[0].saved()).assisted
    await bob.start()
    unaided = (await bob.type_line(over_par(1))).text
    assert "first win without help" in unaided and "on this deal" not in unaided


async def test_help_carries_over_to_a_game_with_the_same_layout_only(alice):
    board, _ = await alice.start("flower-garden")
    await board.hint()
    deal = str((await board.saved()).game.deal)
    assert "assisted" in (await alice.command("start", game="wildflower", deal=deal)).text
    assert "assisted" not in (await alice.command("start", game="buffalo-bill", deal=deal)).text


@pytest.mark.parametrize("watched", ["Watch a par win", "Watch the best", None])
async def test_watching_a_past_daily_assists_its_practice_and_a_late_attempt(world, alice, bob, watched):
    await deal_day(world)
    await win(alice, over=2)
    late = await bob.command("daily", game="wildflower")
    world.now += DAY
    past = await bob.command("daily", game="wildflower", day="yesterday")
    if watched:
        await past.tap(watched)
    assert (
        (await late.saved()).assisted == (await (await past.tap("Play as practice")).saved()).assisted == bool(watched)
    )


async def test_practice_sets_a_deals_best_and_leaves_a_closed_dailys_alone(world, alice, bob):
    await deal_day(world)
    await win(alice, over=3)
    await win(world.join("Helped"), hint=True)
    world.now += DAY
    assert "18 moves, by Alice" in (await bob.command("daily", game="wildflower", day="yesterday")).text
    await bob.command("start", game="wildflower", deal="100001")
    assert "Nobody in this server has done better" in (await bob.type_line(over_par(1))).text
    assert "18 moves, by Alice" in (await alice.command("daily", game="wildflower", day="yesterday")).text


async def test_a_repeated_deal_counts_once_against_par(alice):
    await alice.switch("Text board")
    for over in (4, 1, 1, 0):
        board, _ = await alice.start()
        if not over:
            await board.hint()
        await alice.type_line(over_par(over))
    said = (await alice.command("stats")).text
    assert "4 games, 4 wins" in said
    assert re.findall(r"\d+ (?:at par|at \d+ to \d+ moves over)", said) == ["1 at 1 to 2 moves over"]


@pytest.mark.parametrize("how", ["Add to this server", "Share"])
async def test_a_closed_board_is_final(world, alice, bob, how):
    await deal_day(world)
    await win(alice.in_dm())
    old_message = await alice.command("daily", game="wildflower")
    await win(bob, over=5)
    world.now += DAY
    await old_message.tap(how)
    assert ranking(await bob.command("leaderboard", game="wildflower", period="yesterday")) == [(1, "Bob", 20)]
    assert ranking(await bob.command("leaderboard", game="wildflower", period="all")) == [(1, "Bob", 19)]
    again = await (await alice.command("daily", game="wildflower", day="yesterday")).tap("Your attempt")
    assert "Add to this server" not in again.buttons


@pytest.mark.parametrize(("days_late", "best_streak"), [(1, 1), (2, 0)])
async def test_a_late_win_keeps_a_streak_only_during_the_next_day(world, alice, days_late, best_streak):
    await deal_day(world)
    await alice.command("daily", game="wildflower")
    world.now += days_late * DAY
    assert "🌙" in (await alice.type_line(over_par(0))).text
    said = (await alice.command("stats")).pictures[0]["description"]
    assert "1 win" in said and f"best {best_streak} day" in said


async def test_time_counts_play(world, alice):
    await deal_day(world)
    board, line = await alice.command("daily", game="wildflower"), solved("wildflower").solution.line
    for turns, gap in enumerate((9 * 3600, 7, -600, 20), 1):
        world.now += gap
        await board.tap_line(line, turns=turns)
        board = await alice.command("resume")
    await board.tap_line(line)
    assert "2 min 27 s" in board.text


async def test_a_new_name_reaches_the_board_with_anything_that_its_player_does(world, alice, bob):
    await deal_day(world)
    await win(alice)
    member = world.env.backend.get_member(world.server.id, alice.id)
    for name, command in (("Alicia", "leaderboard"), ("Ali", "settings")):
        member.nick = name
        await alice.command(command)
        assert ranking(await bob.command("leaderboard", game="wildflower")) == [(1, name, 15)]


@pytest.mark.parametrize(
    ("nick", "shown"),
    [("می\u200cخواهم", "می\u200cخواهم"), *((unseen, "Alice") for unseen in ("\u3164", "\u200b\u2800", "\u200d\ufe0f"))],
)
async def test_a_name_keeps_its_joiners_and_is_never_blank(world, alice, nick, shown):
    world.env.backend.get_member(world.server.id, alice.id).nick = nick
    await deal_day(world)
    await win(alice)
    assert shown in (await alice.command("leaderboard", game="wildflower")).text


async def finished(player, how):
    if how == "Share":
        await deal_day(player.world)
        return await win(player)
    _, line = await player.start(private=True)
    return await player.type_line(line)


@pytest.mark.parametrize("how", ["Share", "Challenge others"])
async def test_a_game_is_posted_once_in_a_channel(world, alice, how):
    board = await finished(alice, how)
    posted = await board.tap(how)
    assert not posted.private
    await world.restart()
    again = await board.tap(how)
    assert again.private and "already" in again.text
    if how == "Share":
        elsewhere = await alice.at(world.server.create_text_channel("other")).command("daily", game="wildflower")
        assert not (await elsewhere.tap(how)).private


@pytest.mark.parametrize("how", ["Share", "Challenge others"])
async def test_nothing_is_posted_where_the_player_may_not_write(world, alice, how):
    silent = {world.server.default_role: discord.PermissionOverwrite(send_messages=False)}
    board = await finished(alice.at(world.server.create_text_channel("news", overwrites=silent)), how)
    saved = await alice.latest()
    refusal = await board.player.send_id(f"{how.split()[0].lower()}:{saved.id}:{saved.revision}")
    assert how not in board.buttons and refusal.private and "may not write" in refusal.text


async def test_after_forgetting_the_daily_offers_the_one_not_yet_played(world, alice):
    await world.set_dailies()
    first = await (await alice.command("daily")).saved()
    await forget(alice)
    second = await (await alice.command("daily")).saved()
    assert second.day and second.game.rules != first.game.rules


async def test_forgetting_beside_a_reader_says_so_and_finishes_when_it_can(world, monkeypatch):
    monkeypatch.setattr(eraser, "PAUSE", 0)
    await deal_day(world)
    await win(player := world.join("Zebedee"))
    empty_log, tries = type(world.db).empty_log, []
    with closing(sqlite3.connect(world.path, isolation_level=None)) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT * FROM games").fetchall()

        async def watched(database):
            tries.append(await empty_log(database))
            if len(tries) == 2:
                backup.rollback()
            return tries[-1]

        monkeypatch.setattr(type(world.db), "empty_log", watched)
        said = (await forget(player)).text
    assert "are deleted" in said and "Done" not in said
    assert tries == [False, False, True]
    assert b"Zebedee" not in stored_bytes(world)


async def test_forgetting_clears_a_public_board_that_is_still_in_reach(alice):
    board, _ = await alice.start()
    await forget(alice)
    assert "Alice" not in board.text and "no longer exists" in board.text


async def test_a_player_is_shown_nothing_until_a_slow_erasure_ends(world, alice, monkeypatch):
    board, _ = await alice.start()
    in_steps, disk_is_back = eraser.in_steps, asyncio.Event()

    async def held_up(*arguments):
        await world.env.external_wait(disk_is_back.wait(), reason="the disk")
        await in_steps(*arguments)

    monkeypatch.setattr(eraser, "in_steps", held_up)
    monkeypatch.setattr("play.profile.PATIENCE", 0)
    for answer in (await forget(alice), await alice.command("stats"), await board.tap_first_move()):
        assert "still deleting" in answer.text
    assert not await alice.suggestions("resume", "game")
    disk_is_back.set()
    await next(task for task in asyncio.all_tasks() if task.get_name() == "Erasing a player")
    assert "no unfinished game" in (await alice.command("resume")).text
