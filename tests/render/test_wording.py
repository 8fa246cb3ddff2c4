import subprocess
import sys
from datetime import date

import pytest

from language import day_name
from render.wording import UNDOS, Grade, cards_spelled_out, duration, grade_of, moves_and_par


@pytest.mark.parametrize(
    ("cost", "par", "line"),
    [
        (16, 15, "Moves 16 · Par 15"),
        (0, 0, "Moves 0 · Par 0"),
        (16, None, "Moves 16"),
    ],
)
def test_moves_are_shown_beside_par(cost, par, line):
    assert moves_and_par(cost, par) == line


@pytest.mark.parametrize(("par", "last_close"), [(0, 1), (3, 4), (7, 9), (25, 31)])
def test_close_grows_with_par(par, last_close):
    assert grade_of(par, par) is grade_of(par - 1, par) is Grade.PERFECT
    assert grade_of(par + 1, par) is grade_of(last_close, par) is Grade.CLOSE
    assert grade_of(last_close + 1, par) is grade_of(par, None) is Grade.WON


def test_counts_times_and_days():
    assert [UNDOS(number) for number in (0, 1, 1200)] == ["0 undos", "1 undo", "1,200 undos"]
    times = {1: "1 second", 30: "30 seconds", 120: "2 minutes", 125: "2 min 5 s", 3601: "1 hour", 3660: "1 h 1 min"}
    assert {seconds: duration(seconds) for seconds in times} == times
    assert day_name(date(2027, 3, 1)) == "Monday 1 March"


def test_wording_loads_no_picture_library():
    check = "import sys, render.wording; sys.exit(bool({'numpy', 'PIL'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0


def test_a_suit_in_a_name_is_no_card():
    assert cards_spelled_out("Ann♥ and x1♠ played 10♥.") == "Ann♥ and x1♠ played 10 of hearts."
