import re

import discord
import pytest
from markdown_it import MarkdownIt

from data import deals, ladder
from engine.puzzles.skill import Skill
from tests.bot.world import over_par, solved

DAY = 86400
WILDFLOWER = solved("wildflower")


@pytest.fixture(autouse=True)
def no_pause(monkeypatch):
    monkeypatch.setattr("play.server.posts.PAUSE", 0)
    monkeypatch.setattr("play.server.posts.LANE_PATIENCE", None)


async def deal_day(world):
    """The same cards every day would be one row, so yesterday's gives up its place."""
    await world.db.write.all("DELETE FROM helped")
    await world.db.write.all(
        "DELETE FROM deals WHERE game = 'wildflower' AND (deal = ? OR day = ?)",
        [str(WILDFLOWER.deal), await world.today()],
    )
    await deals.add(world.db.write, WILDFLOWER, day=await world.today())


async def win(player, over=0, undos=0, seconds=0, hint=False):
    board = await player.command("daily", game="wildflower")
    if hint:
        await board.tap("Hint")
        await board.tap("Take the hint")
    for _ in range(undos):
        await board.tap_first_move()
        await board.tap("Undo")
    player.world.now += seconds
    board = await player.type_line(over_par(over))
    player.world.now -= seconds
    return board


def ranking(screen):
    """Each line of a board as a place, a name and its first figure."""
    lines = re.findall(r"^(🥇|🥈|🥉|`\d+`) (\w+) · \*\*(\d+)", screen.text, re.MULTILINE)
    return [("🥇🥈🥉".find(place) + 1 or int(place.strip("`")), name, int(figure)) for place, name, figure in lines]


def expected(keys, figure):
    """Standard competition ranking, worked out without the bot."""
    return sorted((1 + sum(other < key for other in keys.values()), name, figure(key)) for name, key in keys.items())


async def test_pages_always_show_the_callers_place(world):
    await deal_day(world)
    players = [world.join(f"P{number}") for number in range(12)]
    for over, player in enumerate(players):
        await win(player, over)
    board = await players[-1].command("leaderboard", game="wildflower")
    assert [place for place, *_ in ranking(board)] == [*range(1, 11), 12]
    await board.tap("Next")
    assert [place for place, *_ in ranking(board)] == [11, 12]
    await board.tap("This week")
    assert ranking(board)[0] == (1, "P0", 25)
    await board.tap("Buffalo Bill")
    assert "No wins here yet" in board.text


@pytest.mark.parametrize("how", ["Add to this server", "Share"])
async def test_a_result_from_a_dm_reaches_a_server_only_by_choice(world, alice, how):
    await deal_day(world)
    await win(alice.in_dm())
    assert "server" in (await alice.in_dm().command("leaderboard", game="wildflower")).text
    board = await alice.command("daily")
    assert ranking(await alice.command("leaderboard", game="wildflower")) == []
    await board.tap(how)
    await board.tap("Share")
    assert ranking(await alice.command("leaderboard", period="all")) == [(1, "Alice", 25)]


@pytest.mark.parametrize(
    "name",
    ["@everyone", "**x**", "[a](https://b.co)", "discord.gg/x", "\u202eabc", "שלום", "👩‍🌾", "<@1>", "||`x`||", "a\\"],
)
async def test_names_stay_plain_text(world, name):
    await deal_day(world)
    player = world.join(name)
    shared = await (await win(player)).tap("Share")
    ranked = await player.command("leaderboard", game="wildflower")
    for line in (shared.text, ranked.text.partition("🥇 ")[2]):
        written = line.split(" · ")[0]
        tokens = MarkdownIt("gfm-like").parseInline(written)[0].children
        assert {token.type for token in tokens} == {"text"}
        assert re.sub("[\u200b\u2068\u2069]", "", tokens[0].content) == name.replace("\u202e", "")
        assert not re.search(r"@\w|://", written)
        assert name.replace("\u202e", "").isascii() or written[0] + written[-1] == "\u2068\u2069"
    answers = [request.json["data"] for request in world.env.http_requests if request.path.endswith("/callback")]
    assert all(answer["allowed_mentions"] == {"parse": []} for answer in answers)


async def test_a_moderator_hides_a_player_in_that_server_only_and_can_undo_it(world, alice, bob):
    await deal_day(world)
    elsewhere, moderator = world.join(alice, world.add_server("Other")), world.join("Mod", moderate_members=True)
    await elsewhere.command("daily", game="wildflower")
    await win(alice)
    await win(bob, over=1)
    assert "permission" in (await bob.command("hide", player=alice.actor)).text
    await moderator.command("hide", player=alice.actor)
    assert ranking(await bob.command("leaderboard", game="wildflower")) == [(1, "Bob", 16)]
    assert ranking(await bob.command("leaderboard", period="all")) == [(1, "Bob", 23)]
    assert ranking(await elsewhere.command("leaderboard", game="wildflower")) == [(1, "Alice", 15)]
    await moderator.command("unhide", player=alice.actor)
    assert ranking(await bob.command("leaderboard", game="wildflower")) == [(1, "Alice", 15), (2, "Bob", 16)]


async def test_a_practice_win_shows_the_servers_best(world, alice, bob):
    _, line = await alice.start()
    await alice.type_line(line)
    await bob.start()
    detour = over_par(1)
    assert "15 moves, by Alice" in (await bob.type_line(detour)).text
    stranger = world.join("Stranger", other := world.add_server("Other"))
    await stranger.start()
    assert "on this deal" not in (await stranger.type_line(detour)).text
    rival = world.join("Rival", other)
    await rival.start()
    assert "Nobody in this server has done better" in (await rival.type_line(line)).text


async def test_the_combined_table_comes_first_and_counts_the_best_daily(world, alice, bob):
    mini, *_ = await world.set_dailies()
    await deal_day(world)
    await alice.command("daily")
    await alice.type_line(mini.solution.line)
    await win(alice, over=3, undos=1)
    await win(bob, over=12)
    await win(world.join("Cat"), hint=True)
    board = await bob.command("leaderboard")
    assert ranking(board) == [(1, "Alice", 25), (2, "Bob", 14), (3, "Cat", 3)]
    assert ranking(await board.tap("Wildflower")) == [(1, "Alice", 18), (2, "Bob", 27), (3, "Cat", 15)]


async def test_a_member_posts_a_board_but_not_over_and_over(world, alice, bob):
    assert "Post here" not in (await bob.command("leaderboard")).buttons
    assert "Nobody" in (await bob.send_id("post-board::today")).text
    await deal_day(world)
    await win(alice)
    board = await alice.command("leaderboard", period="week")
    posted = await board.tap("Post here")
    assert not posted.private and ranking(posted) == [(1, "Alice", 25)] and "← you" not in posted.text
    assert (await board.tap("Post here")).private
    assert (await posted.seen_by(bob).tap("Leaderboard")).private
    world.now += 600
    assert not (await board.tap("Post here")).private


async def test_the_post_is_off_by_default_and_takes_manage_server(world, alice):
    admin = world.join("Admin", manage_guild=True)
    assert "is off" in (await admin.command("daily-post")).text
    assert "Manage Server" in (await alice.command("daily-post", channel=alice.channel)).text
    closed = world.server.create_text_channel(
        "closed", overwrites={world.server.default_role: discord.PermissionOverwrite(send_messages=False)}
    )
    world.env.inject_error("POST", f"/channels/{closed.id}/messages", status=403, code=50013, times=None)
    assert "cannot post" in (await admin.command("daily-post", channel=closed)).text
    assert "is off" in (await admin.command("daily-post")).text
    await admin.command("daily-post", channel=admin.channel)
    await admin.command("daily-post", off=True)
    world.now += DAY
    await world.bot.keep_posts_up()
    assert len(admin.posts()) == 1


@pytest.mark.parametrize(("status", "code", "tries_next_day"), [(404, 10003, 0), (403, 50001, 1)])
async def test_a_broken_channel_affects_no_other_and_is_not_retried_in_a_loop(world, status, code, tries_next_day):
    broken, fine = (world.join(name, world.add_server(name), manage_guild=True) for name in ("Broken", "Fine"))
    for admin in (broken, fine):
        await admin.command("daily-post", channel=admin.channel)
    path = f"/channels/{broken.channel.id}/messages"
    world.env.inject_error("POST", path, status=status, code=code, times=None)
    for pause in (3 * DAY, 30, 30, DAY, 30):  # three days offline first
        world.now += pause
        await world.restart()
        await world.bot.keep_posts_up()
    assert sum(request.path == path for request in world.env.http_requests) == 2 + tries_next_day
    assert len(fine.posts()) == 1 + 2


async def test_stats_are_a_picture_or_words(world, alice):
    await deal_day(world)
    await win(alice, over=2)
    await alice.start("buffalo-bill", index=1)
    assert "2 games, 1 win" in (await alice.command("stats")).pictures[0]["description"]
    await alice.switch("Text board")
    words = await alice.command("stats", game="wildflower")
    assert not words.pictures
    assert all(fact in words.text for fact in ("1 game, 1 win", "1 at 1 to 2 moves over", "1 March won"))


async def test_forgetting_asks_first_and_leaves_no_trace_in_the_files(world, bob):
    await deal_day(world)
    player = world.join("Zebedee")
    await player.switch("Four-colour")
    await win(player)
    await win(bob, over=1)
    await (await player.command("forget")).tap("Keep my data")
    assert len(ranking(await bob.command("leaderboard", game="wildflower"))) == 2
    await (await player.command("forget")).tap("Delete everything")
    assert ranking(await bob.command("leaderboard", period="all")) == [(1, "Bob", 23)]
    stored = b"".join(path.read_bytes() for path in world.path.parent.glob("test.db*"))
    assert bob.id.to_bytes(8) in stored
    assert player.id.to_bytes(8) not in stored
    assert b"Zebedee" not in stored


async def test_the_leaderboard_button_opens_the_latest_board_that_has_someone_on_it(world, alice):
    async def tap():
        return await (await alice.command("help")).tap("Leaderboard")

    assert "first daily won here" in (await tap()).text
    await deal_day(world)
    await win(alice)
    for days, period in ((0, "Today"), (1, "This week"), (6, "Last week"), (7, "This month"), (99, "All time")):
        world.now += days * DAY
        board = await tap()
        assert f"All dailies · {period}\n" in board.text and ranking(board) == [(1, "Alice", 25)]


async def test_the_rules_are_behind_a_button_that_leads_back(world, alice, bob):
    await deal_day(world)
    await win(alice)
    await win(bob, undos=1)
    board = await alice.command("leaderboard", game="wildflower")
    assert "🥇 Alice · **15 moves** ← you\n🥈 Bob · **15 moves** · 1 undo\n" in board.text
    assert "25 × par" not in (before := board.text)
    assert "25 × par" in (await board.tap("How ranking works")).text
    assert (await board.tap("Back")).text == before


async def test_the_ladder_says_how_far_a_rating_is_from_settling_and_leads_back(world, alice):
    board = await (await alice.command("leaderboard")).tap("Puzzle ladder")
    assert f"Play about {Skill().puzzles_to_settle} puzzles" in board.text
    await ladder.set_skill(world.db.write, alice.id, unsettled := Skill(1034.4, 180), 6)
    board = await alice.command("leaderboard", game="puzzles")
    assert f"**1034** so far. You join when it settles, in about {unsettled.puzzles_to_settle} more" in board.text
    await ladder.set_skill(world.db.write, alice.id, Skill(1100, 100), 30)
    assert "**1100**. Play one puzzle in this server" in (await alice.command("leaderboard", game="puzzles")).text
    assert "All dailies" in (await board.tap("Daily leaderboards")).text


async def test_help_leads_to_stats_and_settings_show_whether_the_language_is_automatic(alice):
    screen = await alice.command("help")
    assert "**Learn**\n-# Start here" in screen.text and (await screen.tap("Stats")).pictures
    settings = await screen.tap("Settings")
    for choice, shown in (("English", "🌐 English"), ("Automatic", "🌐 Automatic (English)")):
        await settings.tap(choice)
        assert [part["placeholder"] for part in settings.parts if "placeholder" in part] == [shown]
