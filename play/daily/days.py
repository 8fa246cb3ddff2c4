"""Reading a day as people type it."""

import re
from contextlib import suppress
from datetime import date, datetime, time
from itertools import product
from typing import Literal

from babel.dates import get_day_names, get_month_names
from dateutil import parser
from dateutil.relativedelta import relativedelta

from engine.days import DAY
from engine.errors import Refusal, Unreadable
from engine.pasted import any_of, synonyms, tidied
from language import ENGLISH, Phrase, current, format_day, per_language, tr, tr_as
from play.answers import check_length

_NEAR = {"": 0, "today": 0, "yesterday": -1, "tomorrow": 1}
_HALF_A_YEAR = 183 * DAY  # A date that would next come later than this is taken to be the one that has passed.
_MONTH = any_of(name.lower() for name in get_month_names(locale=ENGLISH.code).values())
_WIDTHS: tuple[Literal["wide", "abbreviated"], ...] = "wide", "abbreviated"
_CONTEXTS: tuple[Literal["format", "stand-alone"], ...] = "format", "stand-alone"
# Note: Write "yesterday" as in your "typed as a day" list. {named} is such as 1 March, and {numbered} 2027-03-01.
_UNREADABLE = Phrase("I cannot read that as a day. Try `yesterday`, `{named}` or `{numbered}`.")


def read_day(typed: str, today: date, *, coming_by: date | None = None) -> date:
    """Read a day such as `Monday` or `1 March` as the latest that fits and has begun.

    With `coming_by`, it is the next that fits, and `8/1` is ambiguous only if both readings come by that day.
    """
    check_length(typed)
    text = days_into_english(tidied_with_colons(typed).replace("–", "-"))
    text = re.sub(r"(?<=\d)\.(?=\d)", "/", text)  # Otherwise 1.03 would be read as a fraction.
    text = re.sub(rf"^{_MONTH}(?=.*{_MONTH})", "", text)  # In Spanish and French, "mar" is Tuesday as well as March.
    text, is_last = re.subn(r"\blast\b", "", text)
    text = re.sub(r"[^\w/.,:-]+", " ", text).strip(" .,")
    if text in _NEAR and not is_last:
        return today + _NEAR[text] * DAY
    latest = today - DAY if is_last else today
    is_coming = bool(coming_by) and not is_last
    days = sorted({day for order in _orders(text) if (day := _read(text, latest, is_coming, day_first=order))})
    if coming_by:
        days = [day for day in days if today <= day <= coming_by] or days[-1:]
    match days:
        case [day]:
            return day
        case [one, other]:
            raise Refusal(
                tr(
                    "That could be {one} or {other}. Name the month, or put the year first: `{first}` or `{second}`.",
                    one=format_day(one, "MMMMd"),
                    other=format_day(other, "MMMMd"),
                    first=one,
                    second=other,
                )
            )
    raise Unreadable(_UNREADABLE(named=format_day(today.replace(month=3, day=1), "MMMMd"), numbered=today - DAY))


def tidied_with_colons(typed: str) -> str:
    """A time keeps its colon, or 10:30 would be read as a day."""
    return ":".join(map(tidied, typed.split(":")))


def days_into_english(tidied_text: str) -> str:
    english = _english_words()
    return re.sub(any_of(english), lambda word: english[word[0]], tidied_text)


def _orders(text: str) -> list[bool]:
    """List the values of `day_first` to try. English is written both ways, and a year is followed by its month."""
    if re.match(r"\D*\d{4}", text):
        return [False]
    pattern = current().locale.date_formats["short"].pattern
    return [False, True] if current() == ENGLISH else [pattern.index("d") < pattern.index("M")]


@per_language()
def _english_words() -> dict[str, str]:
    """Map each word for a day in the reader's language to English. A word with two meanings gets the later one."""
    lists = {
        # Note: Each "typed" entry lists, with commas, words or phrases that a player may type for the same thing.
        # These are skipped, as in "on the 1st of March". Include what follows the digits of an ordinal.
        "": tr_as("typed as a day", "the, of"),
        "today": tr_as("typed as a day", "today"),
        "yesterday": tr_as("typed as a day", "yesterday"),
        "tomorrow": tr_as("typed as a day", "tomorrow"),
        # Note: Before or after a weekday, in every gender and case.
        "last": tr_as("typed as a day", "last"),
    }
    written = tidied(format_day(date(2027, 3, 1), "yMMMMEEEEd"))
    # The words that only join a date's parts are skipped.
    words = dict.fromkeys(["the", *re.findall(r"[^\W\d]+", written)], "")
    words |= {word: meaning for meaning, listed in lists.items() for word in synonyms(listed)}
    # Note: Seven lists in this order, with semicolons between them. Each has any other forms of that weekday, such
    # as the one in "on Saturday".
    weekdays = tr_as("typed as a day", "Monday; Tuesday; Wednesday; Thursday; Friday; Saturday; Sunday")
    for number, listed in enumerate(weekdays.split(";")):
        words |= dict.fromkeys(synonyms(listed), get_day_names("wide", locale=ENGLISH.locale)[number].lower())
    for names in (get_day_names, get_month_names):
        english = names("wide", locale=ENGLISH.locale)
        for language, width, context in product((ENGLISH, current()), _WIDTHS, _CONTEXTS):
            for number, name in names(width, context, language.locale).items():
                whole = tidied(name).rstrip(".")
                # People shorten Portuguese "segunda-feira" to "segunda".
                words |= dict.fromkeys((whole, whole.partition("-")[0]), english[number].lower())
    return words


def _read(text: str, today: date, is_coming: bool, *, day_first: bool) -> date | None:
    # The parser fills in what is missing from a default day, and looks for a weekday from that day on.
    way = 1 if is_coming else -1
    defaults = today, today + way * 6 * DAY, today + relativedelta(months=way), today + relativedelta(years=way)
    days = []
    for default in defaults:
        with suppress(ValueError, ArithmeticError):
            start = datetime.combine(default, time())
            days.append(parser.parse(text, default=start, dayfirst=day_first, ignoretz=True).date())
    if len(days) > 1 and days[0].day != days[1].day and days[0].weekday() != days[1].weekday():
        return None  # The text names a month, a year or a time, but no day.
    fitting = (day for day in days if (today <= day < today + _HALF_A_YEAR if is_coming else day <= today))
    return next(fitting, next(iter(days), None))
