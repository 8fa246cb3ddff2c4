"""Days as people type them."""

import re
from contextlib import suppress
from datetime import date, datetime, time

from dateutil import parser
from dateutil.relativedelta import relativedelta

from engine.days import DAY
from engine.errors import Refusal
from play.answers import check_length

_NEAR = {"": 0, "today": 0, "yesterday": -1, "tomorrow": 1}


def read_day(typed: str, today: date) -> date:
    """What is left out is taken to be the latest that is not in the future: `Monday`, `1 March`."""
    check_length(typed)
    text = re.sub(r"\bthe\b|[^\w/.,:-]+", " ", typed.lower().replace("–", "-")).strip(" .,")
    if text in _NEAR:
        return today + _NEAR[text] * DAY
    latest = today - DAY if text.startswith("last ") else today
    orders = [False] if re.match(r"\D*\d{4}", text) else [False, True]  # after a year, the month comes first
    match sorted({day for order in orders if (day := _read(text.removeprefix("last "), latest, day_first=order))}):
        case [day]:
            return day
        case [one, other]:
            raise Refusal(
                f"That could be {one.day} {one:%B} or {other.day} {other:%B}. Name the month, or put the year first: "
                f"`{one}` or `{other}`."
            )
    raise Refusal(f"I cannot read that as a day. Try `yesterday`, `1 March` or `{today - DAY}`.")


def _read(text: str, latest: date, *, day_first: bool) -> date | None:
    # The parser takes what is left out from a default, and looks for a weekday from there on.
    defaults = latest, latest - 6 * DAY, latest - relativedelta(months=1), latest - relativedelta(years=1)
    days = []
    for default in defaults:
        with suppress(ValueError, ArithmeticError):
            start = datetime.combine(default, time())
            days.append(parser.parse(text, default=start, dayfirst=day_first, ignoretz=True).date())
    if len(days) > 1 and days[0].day != days[1].day and days[0].weekday() != days[1].weekday():
        return None  # it names a month, a year or a time, and no day
    return next((day for day in days if day <= latest), next(iter(days), None))
