from datetime import date
from random import Random

import pytest

from engine.errors import Refusal
from play.daily.days import read_day

TODAY = date(2027, 3, 17)  # a Wednesday


@pytest.mark.parametrize(
    "typed",
    ["1 March", " 1 MARCH ", "March 1st", "1 mar 2027", "Monday 1 March", "2027/03/01", "2027.3.1", "20270301", "1st",
     "“2027–03–01”", "2027-03-01 (Monday)", "\ufeff2027-03-01", "the 1st of March"],
)  # fmt: skip
def test_a_day_as_people_write_it(typed):
    assert read_day(typed, TODAY) == date(2027, 3, 1)


@pytest.mark.parametrize(
    ("typed", "day"),
    [
        ("Yesterday", "2027-03-16"),
        ("today", "2027-03-17"),
        ("tomorrow", "2027-03-18"),
        ("monday", "2027-03-15"),
        ("last Friday", "2027-03-12"),
        ("last Wednesday", "2027-03-10"),
        ("31 December", "2026-12-31"),
        ("25", "2027-02-25"),
        ("13/03/2027", "2027-03-13"),
        ("3/13", "2027-03-13"),
        ("3/3/27", "2027-03-03"),
    ],
)
def test_what_is_left_out_is_the_latest_that_fits(typed, day):
    assert read_day(typed, TODAY) == date.fromisoformat(day)


@pytest.mark.parametrize("typed", ["01/03/2027", "1.3.27", "3/1"])
def test_day_and_month_that_could_be_either_way_round_are_not_guessed(typed):
    with pytest.raises(Refusal, match="3 January or 1 March"):
        read_day(typed, TODAY)


@pytest.mark.parametrize("typed", ["banana", "31 February", "9" * 30, "March", "2027", "10:30", "2027-13-01"])
def test_what_names_no_day_is_refused(typed):
    with pytest.raises(Refusal, match="cannot read"):
        read_day(typed, TODAY)


def test_any_text_gives_a_day_or_a_refusal():
    rng, pieces = (
        Random(1),
        [*"0123456789/.-, :", "march", "mon", "last ", "2027", "z", "utc", "am", "²", "٣", "e9", "inf"],
    )
    for _ in range(3000):
        try:
            assert isinstance(read_day("".join(rng.choices(pieces, k=rng.randint(1, 8))), TODAY), date)
        except Refusal as refusal:
            assert "`" in str(refusal), "it shows a form that works"
