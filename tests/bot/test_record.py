"""What a restore must not undo."""

import gzip
import shutil

import pytest

from data import files, members, record
from play import profile
from play.player import Player
from stand_in.storage import query
from tests.bot.test_champion_role import WEEK, chores, holders, made
from tests.bot.test_leaderboard import DAY, deal_day, no_pause, win  # noqa: F401
from tests.bot.test_membership import MONTH, holding, remove
from tests.bot.test_restore import go_back_to, put_in_place, restore_onto_another_machine
from tests.cores import open_test_core
from tests.data.release import RELEASES
from tests.play.test_erasing import holding as tables_with


@pytest.fixture
async def played(world, admin, alice, bob):
    await admin.command("daily-post", channel=admin.channel)
    await deal_day(world)
    for player in (alice, bob):
        await win(player)


def back_up(world, name="copy.db"):
    files.backup(world.path, copy := world.path.with_name(name))
    return copy


async def forget(player):
    await player.send_id(f"forget:{player.id}")


async def board(viewer):
    return (await viewer.command("leaderboard", period="all")).text


@pytest.mark.parametrize("how", [files.restore, restore_onto_another_machine, put_in_place])
async def test_the_erased_and_the_hidden_stay_so(world, admin, alice, bob, played, how):
    await admin.posts()[0].seen_by(alice).tap("Remind me")
    copy = back_up(world)
    await forget(alice)
    await admin.command("hide", player=bob.actor)
    for _ in range(2):
        await go_back_to(world, copy, how)
        await chores(world, DAY)
        assert not any(word in post.text for post in admin.posts() for word in ("Alice", "Bob", str(alice.id)))
        assert not tables_with(world.path, "player", alice.id)
    await world.stop()
    assert alice.id.to_bytes(8) not in record.file_of(world.path).read_bytes()
    await world.restart()


async def test_an_unhide_stands_and_so_does_the_hide_of_an_erased_player(world, admin, alice, bob, played):
    await admin.command("hide", player=alice.actor)
    copy = back_up(world)
    await admin.command("unhide", player=alice.actor)
    await admin.command("hide", player=bob.actor)
    await forget(bob)
    await go_back_to(world, copy)
    await chores(world, DAY)
    await deal_day(world)
    await win(bob)
    assert "Alice" in await board(admin) and "Bob" not in await board(admin)


async def test_a_player_who_came_back_before_the_backup_keeps_their_games_until_they_erase_again(world, admin, alice):
    await forget(alice)
    await deal_day(world)
    await win(alice)
    copy = back_up(world)
    await admin.command("hide", player=world.join("Bob").actor)
    await go_back_to(world, copy)
    assert "Alice" in await board(admin)
    await forget(alice)
    await go_back_to(world, copy)
    assert "Alice" not in await board(admin)


async def test_posts_are_sent_once_and_a_role_given_since_is_taken_back(world, admin, alice):
    await admin.command("daily-post", channel=admin.channel)
    copy = back_up(world)
    await (await admin.command("setup")).tap("Turn on")
    await deal_day(world)
    await win(alice)
    await chores(world, WEEK)
    await (await admin.command("leaderboard", period="all")).tap("Post here")
    (role,) = made(world)
    assert holders(world, role) == {alice.id}
    await go_back_to(world, copy)
    await chores(world, 600)
    assert len(admin.posts()) == 2 and made(world) == [role] and not holders(world, role)
    assert len(query(world.path, "SELECT * FROM posted_boards WHERE message")) == 1
    await chores(world, DAY)
    assert len(admin.posts()) == 3


async def test_a_deleted_server_is_deleted_again_with_the_hides_of_its_erased_players(world, admin, alice, played):
    await admin.command("hide", player=alice.actor)
    await forget(alice)
    copy = back_up(world)
    assert "erased_hides" in await holding(world)
    await remove(world)
    await world.bot.servers.call_the_roll(MONTH)
    assert not await holding(world)
    await go_back_to(world, copy)
    assert not await holding(world) and not tables_with(record.file_of(world.path), "server", world.server.id)


@pytest.mark.parametrize("fault", ["behind", "missing", "damaged"])
async def test_a_start_mends_the_record(world, admin, alice, played, fault):
    """A crash between the two files' commits leaves the record behind."""
    copy, file = back_up(world), record.file_of(world.path)
    await world.stop()
    earlier = file.read_bytes()
    await world.restart()
    await forget(alice)
    await world.stop()
    file.unlink()
    if fault != "missing":
        file.write_bytes(earlier if fault == "behind" else earlier[:4096] + b"\xff" * (len(earlier) - 4096))
    assert ("missing or unreadable" in record.describe_carry_over(world.path)) == (fault != "behind")
    await world.restart()
    await go_back_to(world, copy)
    assert "Alice" not in await board(admin) and "Bob" in await board(admin)


@pytest.mark.parametrize("version", [1, 2, 3])
async def test_a_backup_of_an_older_format_catches_up_too(tmp_path, version):
    (copy := tmp_path / "copy.db").write_bytes(gzip.decompress((RELEASES / f"v{version}.db.gz").read_bytes()))
    shutil.copy(copy, path := tmp_path / "bot.db")
    ((server, bob),), ((alice,),) = query(copy, "SELECT * FROM hidden"), query(copy, "SELECT min(player) FROM games")
    async with open_test_core(path) as core:
        await profile.forget(Player(core, alice, "Alice"))
        await members.set_hidden(core.db.write, server, 5, True)
    files.restore(path, copy)
    assert "begun after this backup" in record.describe_carry_over(path)
    async with open_test_core(path) as core:
        assert not any((await members.names(core.db.read, server, [alice, bob, 5])).values())
        assert {player for (player,) in query(path, "SELECT player FROM hidden")} == {bob, 5}


async def test_another_bots_record_unhides_nobody(world, admin, alice, played, tmp_path):
    await admin.command("hide", player=alice.actor)
    copy = back_up(world)
    async with open_test_core(path := tmp_path / "new.db") as core:
        await core.db.write.all("UPDATE hash_key SET key = x'00'")
        await core.db.write.all("UPDATE record_revision SET revision = 100000000000000")
    async with open_test_core(path):
        pass  # The start writes the record afresh.
    files.restore(path, copy)
    assert "begun after this backup" in record.describe_carry_over(path)
    async with open_test_core(path):
        assert query(path, "SELECT player FROM hidden") == [(alice.id,)]
