import json
import os
import signal
import subprocess
import sys
from itertools import count

import psutil
import pytest
import typer
from typer.testing import CliRunner

from app import solve_command
from engine.errors import Refusal
from engine.rules.catalogue import WILDFLOWER
from engine.rules.moves import cost_of, format_line, parse_line
from tests.games import reference

app = typer.Typer()
app.command()(solve_command.solve)


def run(*arguments):
    return CliRunner().invoke(app, arguments, catch_exceptions=False)


def reports(*arguments):
    return [json.loads(line) for line in run(*arguments, "--json", "--seconds", "60").stdout.splitlines()]


def test_json_has_a_line_for_each_deal():
    recorded = reference("solved", "wildflower")
    lost = next(record["deal"] for record in recorded if record["verdict"] == "lost")
    *wins, loss = reports("wildflower", "100001-100002", lost)
    assert [win["deal"] for win in wins] == ["100001", "100002"]
    assert set(wins[0]) == {"deal", "verdict", "seconds", "line", "cost", "optimal"}
    assert (set(loss), loss["verdict"]) == ({"deal", "verdict", "seconds"}, "lost")
    for win in wins:
        assert not WILDFLOWER.replay(WILDFLOWER.deal(int(win["deal"])), parse_line(win["line"])).cards_left
        assert win["cost"] == cost_of(parse_line(win["line"]))


def test_the_line_goes_on_from_the_moves_given():
    record = reference("solved", "wildflower")[0]
    played = parse_line(record["line"])[:10]
    (report,) = reports("wildflower", record["deal"], "--moves", format_line(played), "--par")
    assert not WILDFLOWER.replay(WILDFLOWER.deal(100001), played + parse_line(report["line"])).cards_left
    assert (cost_of(played) + report["cost"], report["optimal"]) == (record["cost"], True)


def test_rate_adds_the_game_and_its_grade():
    (report,) = reports("Little Billie", "100001", "--rate")
    assert report["game"] == "little-billie"
    assert report["difficulty"] == ["easy", "medium", "hard"][int(3 * report["hardness"])]


def test_one_deal_shows_its_line_and_a_range_a_summary():
    assert not WILDFLOWER.deal(100001).after(parse_line(run("wildflower", "100001").stdout.splitlines()[1])).cards_left
    assert "3 winnable" in run("buffalo-bill", "1-3").stdout.splitlines()[3]


@pytest.mark.parametrize(
    ("arguments", "deals"),
    [
        (["1,2,3"], [1, 2, 3]),
        (["1,", "2,", "7-8,12"], [1, 2, 7, 8, 12]),
        (["1,234", "#5"], [1234, 5]),
        (["Deal", "100,001-100,002"], [100001, 100002]),
        (["100001,100002"], [100001, 100002]),
    ],
)
def test_commas_part_deals_or_group_digits(arguments, deals):
    assert [int(report["deal"]) for report in reports("buffalo-bill", *arguments)] == deals


def test_several_processes_report_what_one_does_in_the_same_order(monkeypatch):
    def pars(cores):
        monkeypatch.setattr(solve_command, "usable_cores", lambda: cores)
        return [report | {"seconds": 0} for report in reports("mini-wildflower", "30-40", "1-9", "--par")]

    monkeypatch.setattr(solve_command, "AHEAD", 3)
    assert pars(2) == pars(1) != []


def test_deals_are_handed_out_only_so_far_ahead():
    deals = count()
    results = solve_command._in_order(str, deals, 2)
    assert [next(results) for _ in range(3)] == ["0", "1", "2"]
    results.close()
    assert next(deals) == 2 * solve_command.AHEAD + 2


def test_a_refusal_comes_back_from_another_process(monkeypatch):
    monkeypatch.setattr(solve_command, "usable_cores", lambda: 2)
    with pytest.raises(Refusal, match="K♠"):
        run("wildflower", "1-2", "--par", "--moves", "KS-r-up")


@pytest.mark.skipif(sys.platform == "win32", reason="signals a process group")
def test_a_huge_range_starts_at_once_and_ctrl_c_ends_every_process_quietly():
    program = (
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler);"  # a background job starts deaf to it
        "from app import cli, solve_command; solve_command.usable_cores = lambda: 2; cli.main()"
    )
    command = [sys.executable, "-c", program, "solve", "wildflower", "7-" + "9" * 20]
    with psutil.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, start_new_session=True) as solving:
        first, children = solving.stdout.readline(), solving.children()
        os.killpg(solving.pid, signal.SIGINT)
        _, errors = solving.communicate(timeout=60)  # returns only once every process has let go of the pipes
    assert first.startswith(b"Deal 7:")
    assert len(children) >= 2
    assert (solving.returncode, errors.strip()) == (130, b"")


@pytest.mark.parametrize(
    "arguments",
    [
        "klondike 1",
        "wildflower 0",
        "wildflower one",
        "wildflower 5-",
        "wildflower ,",
        "wildflower 100,200",
        "wildflower 1-5,100",
        "wildflower 9-3",
        "wildflower 1-2-3",
        "wildflower 1 --seconds 0",
        "wildflower 1 --seconds nan",
        "wildflower 1 --moves KS-r-up",
        "wildflower 1 --rate --moves AS-r-up",
    ],
)
def test_bad_input_is_refused(arguments):
    with pytest.raises(Refusal):
        run(*arguments.split())
