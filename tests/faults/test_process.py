"""Starting, stopping, being killed and being run twice."""

import asyncio
import signal
import sys

import pytest

from benchmarks.load import kill_repeatedly
from data import files
from data.posts import RETRY_AFTER
from stand_in import faults
from stand_in.payloads import server_id
from stand_in.player import Player
from stand_in.process import is_gone, launch, until
from stand_in.server import TOKEN
from stand_in.storage import query, stock, verify
from tests.app.test_cli import solitaire

pytestmark = pytest.mark.slow

SERVERS = 12


def posted(discord):
    return sorted(post.message.channel for post in discord.posts)


def settled(database):
    return query(database, "SELECT count(message) FROM posts") == [(SERVERS,)]


async def test_kill_9_under_load_loses_no_move_that_was_shown(database):
    shown, _ = await kill_repeatedly(database, 3)  # which checks the database and the solver after each
    assert shown


async def test_a_rejected_token_ends_with_a_short_message(discord, database):
    discord.token = "another"
    async with launch(discord, database, wait=False) as bot:
        assert await bot.ended() == 1
    assert "Discord rejected DISCORD_TOKEN" in bot.log.splitlines()[-1]
    assert "Traceback" not in bot.log and TOKEN not in bot.log


async def test_a_first_start_deals_a_daily_and_logs_no_secret(discord, tmp_path):
    async with launch(discord, tmp_path / "new.db") as bot:
        daily = await Player(discord).command("daily")
        await until(lambda: daily.message.controls)
        assert "Daily Mini Wildflower" in daily.text
        await until(lambda: "Buffalo Bill daily" in bot.log)
    secrets = [deal for (deal,) in query(bot.database, "SELECT deal FROM deals WHERE day IS NOT NULL")]
    assert len(secrets) >= 2
    assert not [secret for secret in [TOKEN, *secrets] if secret in bot.log]


async def test_the_solver_comes_back_after_it_is_killed(bot, discord):
    player = Player(discord)
    await player.start()
    await player.win()
    for _ in range(2):  # as it loads, perhaps, and then at rest
        solver = await bot.solver()
        solver.kill()
        await until(lambda: not solver.is_running())  # noqa: B023 - awaited at once
        replay = await player.replay()
        await until(replay.followed_up.is_set)
        assert "played by" in replay.text


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
async def test_a_signal_lets_the_taps_in_flight_finish(bot, discord, stop):
    player, late, solver = Player(discord), Player(discord), await bot.solver()
    await asyncio.gather(player.start(), late.start())
    discord.faults["answer"].append(hold := faults.Hold(applied=False))
    in_flight = asyncio.create_task(player.move())
    await until(hold.reached.is_set)
    bot.child.send_signal(stop)
    await until(lambda: "Stopping" in bot.log)
    assert "restarting" in (await late.move()).text
    hold.released.set()
    await in_flight
    assert await bot.ended() == 0
    await until(lambda: is_gone(solver))
    assert (player.revision, late.revision) == (1, 0)
    assert await verify(bot.database, [player, late]) == 0
    assert "Traceback" not in bot.log


@pytest.mark.skipif(sys.platform != "linux", reason="reads the libraries that a process has loaded")
async def test_a_hint_leaves_numba_out_of_the_bots_own_process(bot, discord):
    player = Player(discord)
    board = (await player.command("daily", game="wildflower")).message  # where a hint needs a search
    await player.tap("hint", board)
    await player.tap("hint!", board)
    await until(lambda: "💡" in str(board.components))

    def has_numba(process):
        return any("llvmlite" in region.path for region in process.memory_maps())

    assert has_numba(await bot.solver()) and not has_numba(bot.process)


async def test_a_damaged_database_ends_with_a_short_message(discord, database):
    database.write_bytes(database.read_bytes()[:-4096] + b"\xff" * 4096)
    async with launch(discord, database, wait=False) as bot:
        assert await bot.ended() == 1
    _version, message = bot.log.splitlines()
    assert "solitaire restore" in message and not discord.requests


async def test_a_running_bot_can_be_backed_up_but_not_restored_over(discord, database, tmp_path):
    def run(command):
        return asyncio.to_thread(solitaire, command, str(tmp_path / "copy.db"), SOLITAIRE_DATABASE=str(database))

    player = Player(discord)
    async with launch(discord, database):
        await player.start()
        await player.move()
        assert (await run("backup")).returncode == 0
        assert "Stop the bot first" in (await run("restore")).stderr
        await player.move()
    assert query(database, "SELECT revision FROM games") == [(2,)]
    restored = await run("restore")
    assert restored.returncode == 0 and "are carried over when the bot starts" in restored.stdout
    assert query(database, "SELECT revision FROM games") == [(1,)]
    (replaced,) = tmp_path.glob("bot-replaced-*.db")
    assert query(replaced, "SELECT revision FROM games") == [(2,)]


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGKILL])
async def test_a_second_process_waits_its_turn_and_leaves_no_spare_game(bot, discord, stop):
    player = Player(discord)
    async with launch(discord, bot.database, wait=False) as new:
        await until(lambda: "Waiting" in new.log)
        await player.start()
        await player.move()
        bot.child.send_signal(stop)
        await new.connected()
        await player.move()
    assert query(bot.database, "SELECT revision FROM games") == [(2,)]


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
async def test_a_waiting_process_stays_away_from_discord_and_can_be_stopped(discord, database, stop):
    with files.owned(database):
        async with launch(discord, database, wait=False) as bot:
            await until(lambda: "Waiting" in bot.log)
            bot.child.send_signal(stop)
            assert await bot.ended() == 0
    assert not discord.requests and "Traceback" not in bot.log


async def test_of_two_processes_that_start_together_on_a_new_file_one_runs(discord, tmp_path):
    path = tmp_path / "new" / "bot.db"
    async with launch(discord, path, wait=False) as one, launch(discord, path, wait=False) as other:
        await until(lambda: discord.gateway.identified and "Waiting" in one.log + other.log)
        assert (await Player(discord).start()).message.controls
    assert query(path, "SELECT count(*) FROM games") == [(1,)]
    assert "Traceback" not in one.log + other.log


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGTERM])
async def test_a_stop_in_the_middle_of_posting_loses_and_repeats_nothing(discord, tmp_path, stop):
    database = await stock(tmp_path / "bot.db", posting_servers=SERVERS)
    holds = [faults.Hold(applied=True), faults.Hold(applied=False)]
    discord.faults["post"].extend(holds)
    async with launch(discord, database) as bot:
        await until(lambda: all(hold.reached.is_set() for hold in holds))
        bot.child.send_signal(stop)
        await bot.ended()
    for hold in holds:
        hold.released.set()
    assert len(discord.posts) < SERVERS
    ((claimed,),) = query(database, "SELECT max(claimed_at) FROM posts")
    async with launch(discord, database, now=claimed + RETRY_AFTER):
        await until(lambda: settled(database))
    assert posted(discord) == [server_id(number) + 1 for number in range(SERVERS)]
