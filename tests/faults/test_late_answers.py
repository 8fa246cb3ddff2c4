"""Answers that are slow, overtaken or refused, between the real process and the stand-in."""

import asyncio
import re
import signal
from dataclasses import replace

import pytest
import pytest_asyncio
from discord import Permissions

from benchmarks.table import table_settings
from bot.answering.boards import NOTICING_SECONDS
from stand_in import faults
from stand_in.payloads import Place, server_id
from stand_in.player import Player, state_of
from stand_in.process import launch, until
from stand_in.server import open_discord
from stand_in.storage import query, stock
from tests.faults.test_together import start_race

pytestmark = [pytest.mark.slow, pytest.mark.asyncio(loop_scope="module")]


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def bot(tmp_path_factory):
    database = await stock(tmp_path_factory.mktemp("late") / "bot.db")
    async with open_discord(deadline=4.5) as discord, launch(discord, database) as bot:  # shorter than any fault here
        await bot.settled()
        yield bot
    assert "ERROR" not in bot.log


class Stopped:
    """Keeps the solver from answering."""

    def __init__(self, bot):
        (self.solver,) = bot.process.children()

    def __enter__(self):
        self.solver.suspend()

    def __exit__(self, *_):
        self.solver.resume()


async def at_daily(bot):
    """A player about to take a hint that needs a search."""
    player = Player(bot.discord)
    player.board = (await player.command("daily", game="wildflower")).message
    await player.tap("hint")
    return player


@pytest.mark.parametrize(("taps", "offered"), [(["menu"], "give-up?:"), (["menu", "give-up?"], "give-up:")])
async def test_a_late_hint_does_not_cover_what_the_player_opened_meanwhile(bot, taps, offered):
    player = await at_daily(bot)
    with Stopped(bot):
        assert "⏳" in (await player.tap("hint!")).text
        for tap in taps:
            await player.tap(tap)
    next_in_line = await (await at_daily(bot)).tap("hint!")
    await until(lambda: "💡" in next_in_line.text)
    assert any(control.startswith(offered) for control in player.board.controls)
    assert query(bot.database, "SELECT assisted FROM games WHERE player = ?", player.id) == [(0,)]


@pytest.mark.parametrize("overtakes", [False, True])
async def test_a_move_made_while_a_hint_is_on_its_way_is_not_drawn_back(bot, overtakes):
    player = await at_daily(bot)
    bot.discord.faults["edit"].append(slow := faults.Hold(applied=False))
    hint = await player.tap("hint!")
    await slow.reached.wait()
    await asyncio.sleep(NOTICING_SECONDS)  # The moves have only just taken the question's place.
    move = asyncio.create_task(player.tap("play"))
    await until(lambda: query(bot.database, "SELECT 1 FROM games WHERE player = ? AND revision > 0", player.id))
    if overtakes:
        await move
    slow.released.set()
    await move
    await until(lambda: hint.edits)
    await until(lambda: state_of(player.board)[1] == 1)
    assert "💡" not in player.board.text


async def test_a_deals_check_outlives_a_hint_that_is_asked_for_meanwhile(bot):
    blocker, player = await at_daily(bot), Player(bot.discord)
    with Stopped(bot):
        await blocker.tap("hint!")
        player.board = (await player.command("start", game="wildflower", deal=100001)).message
        await player.tap("hint")
        await player.tap("hint!")
    await until(lambda: "Par 15" in player.board.text)
    assert "💡" in player.board.text


async def test_quick_taps_on_undo_from_a_phone_that_lags_all_count(bot):
    player = Player(bot.discord)
    await player.start()
    for _ in range(3):
        await player.tap("play")
    lagging, (game, _) = player.board.snapshot(), state_of(player.board)
    bot.discord.faults["answer"].append(faults.delay(0.3))
    taps = [*await asyncio.gather(*(player.tap("undo", lagging) for _ in range(2))), await player.tap("undo", lagging)]
    await until(lambda: state_of(player.board) == (game, 6))
    assert all(tap.acknowledged.is_set() and not tap.rejected for tap in taps)
    assert query(bot.database, "SELECT undos FROM games WHERE id = ?", game) == [(3,)]


@pytest.mark.parametrize("fault", [faults.rate_limit(20), faults.delay(6)], ids=["429", "slow upload"])
async def test_an_answer_that_cannot_be_in_time_is_acknowledged_and_then_given(bot, fault):
    async def both(ask, other):
        bot.discord.faults["answer"].extend([fault, fault])
        return await asyncio.gather(ask, other)

    player, newcomer = Player(bot.discord), Player(bot.discord)
    await player.start()
    tap, command = await both(player.move(), newcomer.start())
    assert tap.deferred and player.revision == 1
    await until(lambda: command.original.deleted)
    assert not newcomer.board.private and newcomer.board.files
    await newcomer.move()
    assert newcomer.revision == 1


@pytest.mark.parametrize(
    ("refusal", "cause"), [({"uploads_limited": True}, "limited uploads"), ({"pictures_explicit": True}, "filter")]
)
async def test_where_pictures_are_refused_the_game_goes_on_in_words(bot, refusal, cause):
    player = Player(bot.discord, Place(server_id(70 + len(cause))))
    await player.start()
    vars(bot.discord.channels[player.place.channel]).update(refusal)
    await player.move()
    assert cause in player.board.text and "Pile 6:" in player.board.text
    await player.win()
    assert "🎉" in player.board.text
    replay = await player.replay()
    await until(lambda: cause in replay.text)
    assert "⏳" not in replay.text and "try again" not in replay.text


async def test_what_automod_blocks_in_public_goes_on_in_private(bot):
    player = Player(bot.discord, Place(name="Rudeword"))
    bot.discord.channels[player.place.channel].blocked_word = "rudeword"
    await player.start()
    assert player.board.private and "AutoMod" in player.board.text
    await player.move()
    assert player.revision == 1


@pytest.mark.parametrize("fault", [faults.refuse(400, 50035), faults.hang_up(applied=False)], ids=["400", "hang-up"])
async def test_a_late_edit_that_fails_leaves_no_hourglass(bot, fault):
    player = await at_daily(bot)
    bot.discord.faults["edit"].append(fault)
    hint, messages = await player.tap("hint!"), bot.discord.channels[player.place.channel].messages
    await until(lambda: "💡" in hint.text)
    await until(lambda: not any("⏳" in message.text for message in messages.values()))
    assert hint.message.files and not bot.discord.faults["edit"]


@pytest.mark.parametrize("troubles", [[], [faults.hang_up(applied=False)]], ids=["at once", "hang-up"])
async def test_a_picture_follows_a_note_and_is_not_edited_into_it(bot, troubles):
    player, logged = Player(bot.discord), len(bot.log)
    await player.start()
    await player.win()
    bot.discord.faults["follow-up"].extend(troubles)
    replay, messages = await player.replay(), bot.discord.channels[player.place.channel].messages
    await until(lambda: "played by" in replay.text)
    await until(lambda: not any("⏳" in message.text for message in messages.values()))
    assert replay.message.files and replay.message.private and replay.original.deleted
    assert "did not reach" not in bot.log[logged:]


@pytest.mark.parametrize("with_resource", [True, False])
async def test_an_answer_is_completed_though_its_receipt_names_no_message(bot, with_resource):
    player = Player(bot.discord)
    await player.start()
    await player.win()
    bot.discord.faults["answer"].append(faults.bare_receipt(with_resource=with_resource))
    replay = await player.replay()
    await until(lambda: replay.original.deleted)
    assert "played by" in replay.text and replay.message.private


async def test_what_the_filter_of_links_blocks_is_not_tried_in_public_again(bot):
    player = Player(bot.discord)
    await player.start()
    bot.discord.faults["answer"].extend([faults.refuse(400, 240000)] * 2)  # as it is, and in words
    tap = await player.move()
    assert tap.message.private and "harmful links" in tap.text and state_of(tap.message)[1] == 1


async def test_a_long_rate_limit_on_a_card_holds_up_no_later_redraw(tmp_path):
    async with open_discord(deadline=60) as discord, launch(discord, await stock(tmp_path / "bot.db")) as bot:
        card, (first, second, _) = await start_race(discord, Place(), 3)
        discord.clock.skip(16 * 60)  # so that it must be edited through the channel
        discord.faults["edit-post"].append(faults.rate_limit(1163))
        for action in ("menu", "give-up?", "give-up:"):
            await first.tap(action)
        await until(lambda: not discord.faults["edit-post"])
        for action in ("menu", "give-up?", "give-up:"):
            await second.tap(action)
        await until(lambda: card.text.count("· gave up") == 2)
    assert "ERROR" not in bot.log


async def test_a_post_that_discord_makes_private_is_said_to_be_and_can_be_tried_again(bot):
    allowed = Place(server_id(80), user_install=True)
    player = Player(bot.discord, replace(allowed, permissions=Permissions(send_messages=True, view_channel=True)))
    await player.start()
    await player.win()
    challenge = await player.tap("challenge")
    await until(lambda: "Only you can see" in challenge.text)
    player.place = allowed
    assert not (await player.tap("challenge")).message.private


@pytest.mark.parametrize("code", [50035, 240000])
async def test_a_link_button_that_is_refused_comes_as_an_address(tmp_path, code):
    database = await stock(tmp_path / "bot.db")
    async with open_discord(deadline=60) as discord, launch(discord, database, environment=table_settings()) as bot:
        await (player := Player(discord)).start()
        discord.faults["follow-up"].append(faults.refuse(400, code))
        tap = await player.tap("table")
        (link,) = await until(lambda: tap.follow_ups)
    secret = re.search(r"`http\S*#(\S+)`", link.text)[1]
    assert link.private and secret not in bot.log


async def test_a_restart_leaves_no_hourglass(tmp_path):
    async with open_discord(deadline=60) as discord, launch(discord, await stock(tmp_path / "bot.db")) as bot:
        await bot.settled()
        hinted, watcher = await at_daily(bot), Player(discord)
        await watcher.start()
        await watcher.win()
        Stopped(bot).solver.suspend()
        waits = [await hinted.tap("hint!"), await watcher.replay()]
        assert all("⏳" in wait.text for wait in waits)
        bot.child.send_signal(signal.SIGTERM)
        assert await bot.ended() == 0
    assert all("restarting" in wait.text and "⏳" not in wait.text for wait in waits)
    assert hinted.board.controls


@pytest.mark.parametrize("fault", [faults.refuse(400, 50035), faults.rate_limit(1163)], ids=["400", "429"])
async def test_a_failed_sync_is_not_followed_by_ready(tmp_path, fault):
    async with open_discord() as discord:
        discord.faults["sync"].append(fault)
        async with launch(discord, await stock(tmp_path / "bot.db")) as bot:
            await until(lambda: "Connected as" in bot.log)
    assert "User Install" in bot.log and "Ready" not in bot.log
