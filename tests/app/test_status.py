"""`solitaire status`, beside a core that is open as the running bot's is."""

import json
import re
import time
from dataclasses import replace
from random import Random
from zoneinfo import ZoneInfo

import pytest
from typer.testing import CliRunner

from app import cli, vitals
from app.backups import Backups
from app.settings import load_settings
from app.status import simulated
from app.status.gathering import gather
from app.status.wording import in_words
from app.version import VERSION
from app.vitals import Vitals
from data import files
from engine.errors import Refusal
from engine.results.findings import Difficulty
from engine.rules.catalogue import GAMES, MINI_WILDFLOWER
from play.game import lessons, starting
from play.match import challenges, races
from play.offers import Act
from play.puzzle import choosing
from plumbing.traffic import last_day
from stand_in.storage import query
from tests.data.test_upgrade import first_release
from tests.play.conftest import club  # noqa: F401
from tests.play.steps import daily, do, of, win
from tests.play.test_matches import begin

DAY = 86400
COUNTED_AFRESH = "SELECT game, deal, kind, count(*), sum(won), sum(unaided) FROM counted_games GROUP BY 1, 2, 3"


@pytest.fixture
def settings(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SOLITAIRE_DATABASE", "test.db")
    monkeypatch.setenv("SOLITAIRE_TIMEZONE", "UTC")
    return load_settings()


async def easy_mini(player):
    return await of(await starting.start(player, starting.NewGame(MINI_WILDFLOWER, Difficulty.EASY), None))


async def test_it_counts_a_fortnight_of_play_and_names_nobody(club, settings):  # noqa: F811
    alice, bob, carol, dave = map(club.player, ("Alice", "Bobby", "Carol", "David"))
    await win(await easy_mini(alice))
    left_open = await easy_mini(bob)
    await of(await lessons.begin(dave, MINI_WILDFLOWER))
    lesson = await of(await lessons.begin(carol, MINI_WILDFLOWER))
    while not lesson.opened.saved.outcome:
        lesson = await do(lesson, Act.MOVE, move=lesson.marked)
    club.now += DAY
    await do(await of(await choosing.next_puzzle(alice, MINI_WILDFLOWER)), Act.SKIP, confirmed=True)
    club.now += 6 * DAY
    await win(left_open)  # He begins no game this week.
    club.now += DAY
    await daily(carol, MINI_WILDFLOWER)

    status = gather(settings, club.now)
    assert status["players"] == {
        "today": 1,
        "week": 2,
        "month": 4,
        "total": 4,
        "after_a_day": {"came_back": 3, "of": 4},
        "after_a_week": {"came_back": 2, "of": 4},
    }
    assert status["lesson"] == {"begun": 2, "finished": 1}
    assert last_day(club.core.traffic.hours, time.time()).wins == 3
    assert {kind: count for kind, count in status["games"].items() if count} == {
        "practice": 2,
        "daily": 1,
        "lesson": 2,
        "puzzle": 1,
    }
    wins = status["wins"]
    assert (wins[0]["game"], wins[0]["difficulty"], wins[0]["simulated"]) == ("mini-wildflower", "easy", 1)
    assert [sum(band[count] for band in wins) for count in ("begun", "won", "unaided")] == [3, 2, 2]
    assert [(band["tried"], band["solved"]) for band in status["puzzles"]] == [(1, 0)]
    assert status["servers"] == [{"id": "7", "has_bot": False, "players_this_week": 1}]
    shown = json.dumps(status) + in_words(status)
    assert not any(player.name in shown or str(player.id) in shown for player in (alice, bob, carol, dave))
    assert re.search(r"Came back after a week +2 of 4 \(50%\)", shown)
    in_tokyo, evening = replace(settings, solitaire_timezone=ZoneInfo("Asia/Tokyo")), club.now + 6 * 3600
    assert [gather(where, evening)["players"]["today"] for where in (settings, in_tokyo)] == [1, 0]

    await (await club.core.eraser.begin(carol.id))
    status = gather(settings, club.now)
    assert (status["players"]["today"], status["lesson"]["finished"], status["games"]["daily"]) == (0, 0, 0)


async def test_races_and_challenges_are_counted_apart(club, settings):  # noqa: F811
    alice, bob = map(club.player, ("Alice", "Bobby"))
    await begin(await races.open_lobby(alice, MINI_WILDFLOWER), alice, bob)
    await challenges.take(bob, await challenges.open_challenge(alice, MINI_WILDFLOWER))
    games = gather(settings, club.now)["games"]
    assert {kind: count for kind, count in games.items() if count} == {"race": 2, "challenge": 1}


async def test_it_shows_what_the_running_bot_knows(club, settings):  # noqa: F811
    def run(*options):
        return CliRunner().invoke(cli.app, ["status", *options], catch_exceptions=False).output

    assert f"Solitaire {VERSION} is not running" in run() and "backup: none" in run()
    traffic, database = club.core.traffic, settings.solitaire_database
    for seconds in (0.02, 0.03, 0.9, None):
        traffic.note_tap(seconds, None)
    traffic.note_table_tap(0.004, failed=True)
    traffic.note_refusal("10062")
    vitals.save(database, Vitals("0.9.9", 3 * DAY, ["It rains."], hours=traffic.hours).to_json())
    Backups(database, 1).make(await club.core.calendar.today())
    assert "Solitaire 0.9.9 has run for 3 days.\nUnhealthy: It rains." in run()
    status = json.loads(run("--json"))
    assert status["last_backup"] and status["database_bytes"] >= database.stat().st_size
    assert status["last_day"] == {
        "taps": 4,
        "table_taps": 1,
        "table_median_ms": 4,
        "table_slowest_ms": 4,
        "table_failed": 1,
        "wins": 0,
        "median_ms": 30,
        "slowest_ms": 900,
        "missed_deadlines": 1,
        "failed": 0,
        "refusals": {"10062": 1},
    }


@pytest.mark.parametrize("version", [1, 2, 3])
def test_an_upgrade_counts_the_old_games_and_the_counts_follow_every_change(version, settings, tmp_path):
    path, dice = first_release(tmp_path, version=version), Random(version)
    with pytest.raises(Refusal, match="older version"):
        gather(replace(settings, solitaire_database=path), 0)
    files.prepare(path)
    changes = [
        """INSERT INTO games (player, game, deal, private, first, started_at, touched_at, steps)
        SELECT player, game, deal, 0, 0, 0, 0, '' FROM games WHERE id = {}""",
        "UPDATE games SET outcome = 'won' WHERE id = {} AND outcome IS NULL",
        "UPDATE games SET outcome = 'late', undos = 1 WHERE id = {} AND outcome IS NULL",
        "UPDATE games SET outcome = 'given-up' WHERE id = {} AND outcome IS NULL",
        "DELETE FROM games WHERE id = {}",
    ]
    for change in dice.sample(changes * 4, 20):
        assert query(path, "SELECT * FROM game_counts") == query(path, COUNTED_AFRESH) != []
        query(path, change.format(*dice.choice(query(path, "SELECT id FROM games ORDER BY id DESC LIMIT 9"))))


def test_the_simulated_wins_are_those_in_the_manual(request):
    manual = (request.config.rootpath / "docs" / "solver.md").read_text(encoding="utf-8")
    table = manual.partition("| Game | Deals in each band |")[2].partition("\n\n")[0]
    for rules in GAMES.values():
        row = table.partition(f"\n| {rules.name} |")[2].partition("\n")[0]
        measured = [int(percent) / 100 for percent in re.findall(r": (\d+)", row)] or [None] * 3
        assert [simulated.share_won(rules.id, level) for level in Difficulty] == measured, rules.id
