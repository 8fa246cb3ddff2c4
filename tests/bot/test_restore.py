"""Old buttons outlive a restore, and must not act on what is played after it."""

import shutil
from types import SimpleNamespace

import pytest

from bot.buttons import actions
from bot.buttons.ids import read_number
from data import files
from engine.rules.base import LONGEST_SWEEP
from engine.rules.moves import parse_line
from stand_in.storage import query

YEAR = 365 * 86400


def restore_onto_another_machine(path, copy):
    path.unlink()
    files.restore(path, copy)


def put_in_place(path, copy):
    shutil.copyfile(copy, path)


async def go_back_to(world, copy, how=files.restore):
    await world.stop()
    how(world.path, copy)
    await world.restart()


def set_machine_clock(monkeypatch, seconds):
    monkeypatch.setattr(files, "time", SimpleNamespace(time=lambda: seconds))


@pytest.mark.parametrize("how", [files.restore, restore_onto_another_machine, put_in_place])
async def test_a_lost_games_buttons_act_on_no_other(world, alice, tmp_path, how):
    files.backup(world.path, copy := tmp_path / "copy.db")
    lost, _ = await alice.start()
    await lost.tap("Menu")
    await lost.tap("Give up")
    await go_back_to(world, copy, how)
    board, _ = await alice.start(index=1)
    assert "no longer exists" in (await lost.tap("Give up")).text
    assert (await board.saved()).outcome is None


async def test_a_lost_races_card_joins_no_other(world, alice, bob, tmp_path):
    files.backup(world.path, copy := tmp_path / "copy.db")
    lost = await alice.command("race")
    await go_back_to(world, copy)
    await world.join("Cat", world.add_server("South")).command("race")
    await lost.seen_by(bob).tap("Join")
    assert not query(world.path, "SELECT 1 FROM entrants WHERE player = ?", bob.id)


async def test_a_game_that_was_rolled_back_keeps_its_board_and_repeats_no_revision(world, alice, tmp_path):
    board, _ = await alice.start()
    first_move = next(iter(board.plays.values()))
    files.backup(world.path, copy := tmp_path / "copy.db")
    revisions = []
    for _ in range(3):
        await (await (await alice.send_id(first_move)).tap("Undo")).tap("Redo")
        saved = await board.saved()
        assert (saved.game.turns, saved.game.undos) == (1, 1)
        revisions.append(saved.revision)
        await go_back_to(world, copy)
    assert len(set(revisions)) == 3


@pytest.mark.parametrize(
    "years", [(57, 57.1, 57.2), (57, 57, 57), (57, 0, 0), (0, 0, 0), (157, 57, 57), (8000, 57, 57)], ids=str
)
def test_no_id_comes_twice_whatever_the_clock_says_at_each_start(tmp_path, monkeypatch, years):
    def run(year):
        set_machine_clock(monkeypatch, year * YEAR)
        files.prepare(path)
        race = "INSERT INTO matches (kind, channel, opened_at, ends_at) VALUES ('race', 1, 0, 0)"
        return [query(path, f"{race} RETURNING id")[0][0] for _ in range(5)]

    path, copy = tmp_path / "bot.db", tmp_path / "copy.db"
    ids = run(years[0])
    files.backup(path, copy)
    for year in years[1:]:
        ids += run(year)
        put_in_place(path, copy)
    assert len(set(ids)) == len(ids)
    assert read_number(str(max(ids))) < 2**53


def test_the_longest_sweep_fits_in_a_button_with_the_largest_id_and_revision():
    opened = SimpleNamespace(saved=SimpleNamespace(id=10**15 - 1, revision=10**12))
    assert len(actions.PLAY(opened, parse_line("TC-12-down") * LONGEST_SWEEP)) <= 100
