"""Numbers, lists and days, as the language writes them."""

from collections.abc import Iterable
from datetime import date
from typing import Literal

from babel.dates import format_date, format_skeleton, get_day_names, get_month_names
from babel.lists import format_list
from babel.numbers import format_decimal

from language.context import current, per_language


@per_language(2048)
def number(value: int) -> str:
    return format_decimal(value, locale=current().locale)


def all_of(items: Iterable[object]) -> str:
    return format_list([str(item) for item in items], locale=current().locale)


def one_of(items: Iterable[object]) -> str:
    return format_list([str(item) for item in items], "or", current().locale)


def listed(items: Iterable[object]) -> str:
    """Joins items with commas. Babel's "unit" style, which is meant for this, fails in Spanish and German."""
    return ", ".join(map(str, items))


@per_language(256)
def format_day(day: date, fields: str) -> str:
    """Writes a day. `fields` is a CLDR skeleton, such as MMMd for 3 Jan, which each language orders in its own way."""
    return format_skeleton(fields, day, locale=current().locale)


def weekday_name(day: date) -> str:
    return format_date(day, "cccc", current().locale)


def weekday_initials() -> list[str]:
    """Returns a letter for each day of the week, beginning with Monday."""
    initials = get_day_names("narrow", "stand-alone", current().locale)
    return [initials[weekday].upper() for weekday in range(7)]


def month_name(day: date, width: Literal["wide", "abbreviated"] = "wide") -> str:
    """Returns the month's name in the form that it has outside a date, which differs in some languages."""
    return str(get_month_names(width, "stand-alone", current().locale)[day.month])


def day_name(day: date) -> str:
    return format_day(day, "MMMMEEEEd")
