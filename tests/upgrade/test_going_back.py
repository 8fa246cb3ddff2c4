"""Restoring a backup that an earlier release made, and upgrading again after going back to that release."""

import shutil

import pytest

from data import files
from stand_in.storage import query
from tests.bot.test_restore import go_back_to
from tests.play.test_erasing import holding
from tests.upgrade.record import DAY
from tests.upgrade.test_week import leaderboard, settle

pytestmark = pytest.mark.slow


async def test_wednesdays_backup_restores_and_undoes_no_erasure_or_hide(upgraded, world):
    await upgraded.chores()
    await (await upgraded.cat.command("forget")).tap("Delete everything")
    await upgraded.admin.command("hide", player=upgraded.bob.actor)
    await go_back_to(world, upgraded.recorded / "backup.db")
    await settle(upgraded)
    assert await leaderboard(upgraded, "week") == [(1, "Alice", 71)]
    assert not holding(world.path, "player", upgraded.cat.id)
    # Format 1 did not store Thursday's post as sent, so the record does not know of it.
    assert len(upgraded.alice.posts()) == 11 + (upgraded.version == 1)
    assert upgraded.crowned() == [("Solitaire champion", "Alice")] * (upgraded.version >= 3)
    lost = upgraded.old("daily")
    board = await upgraded.alice.command("daily", game="wildflower")
    assert "no longer exists" in (await lost.tap("Undo")).text
    await board.tap_line(await upgraded.line_of(board))
    assert "Streak: 11 days" in board.text


async def test_its_backup_moves_the_bot_to_a_new_machine(upgraded, world, tmp_path):
    await world.stop()
    files.restore(path := tmp_path / "moved.db", upgraded.recorded / "backup.db")
    world.path = path
    await world.restart()
    assert await leaderboard(upgraded, "week") == [(1, "Bob", 75), (2, "Alice", 71), (3, "Cat", 25)]


async def come_back_from_the_old_release(upgraded, *changes):
    """The host went back, and the old release made these changes. It knows nothing of the record."""
    world = upgraded.world
    await world.stop()
    shutil.copy(upgraded.recorded / "solitaire.db", world.path)
    for change in changes:
        query(world.path, change)
    await world.restart()


async def test_a_second_upgrade_keeps_the_hides_and_erasures_of_both_releases(upgraded, world):
    await (await upgraded.cat.command("forget")).tap("Delete everything")
    await upgraded.admin.command("hide", player=upgraded.alice.actor)
    await come_back_from_the_old_release(upgraded, f"INSERT INTO hidden VALUES ({world.server.id}, {upgraded.bob.id})")
    assert await leaderboard(upgraded, "week") == []
    files.backup(world.path, copy := world.path.with_name("copy.db"))
    await upgraded.admin.command("unhide", player=upgraded.bob.actor)
    await go_back_to(world, copy)
    assert await leaderboard(upgraded, "week") == [(1, "Bob", 100)]


@pytest.mark.parametrize("upgraded", [3], indirect=True)
async def test_a_second_upgrade_takes_back_a_role_that_the_old_release_gave_meanwhile(upgraded, world):
    await upgraded.chores()
    world.now += 4 * DAY
    world.env.backend.add_member_role(world.server.id, upgraded.bob.id, upgraded.champion.id)
    await come_back_from_the_old_release(upgraded, f"UPDATE crowned SET player = {upgraded.bob.id}")
    await upgraded.chores(0)
    assert upgraded.crowned() == [("Solitaire champion", "Bob")]
