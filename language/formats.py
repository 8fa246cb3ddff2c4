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
    """Facts in a row. Babel's "unit" style, which is meant for this, fails in Spanish and German."""
    return ", ".join(map(str, items))


@per_language(256)
def format_day(day: date, fields: str) -> str:
    """The fields are a CLDR skeleton, such as MMMd for 3 Jan. The language orders and joins them."""
    return format_skeleton(fields, day, locale=current().locale)


def weekday_name(day: date) -> str:
    return format_date(day, "cccc", current().locale)


def weekday_initials() -> list[str]:
    """From Monday."""
    initials = get_day_names("narrow", "stand-alone", current().locale)
    return [initials[weekday].upper() for weekday in range(7)]


def month_name(day: date, width: Literal["wide", "abbreviated"] = "wide") -> str:
    """As it stands by itself."""
    return str(get_month_names(width, "stand-alone", current().locale)[day.month])


def day_name(day: date) -> str:
    return format_day(day, "MMMMEEEEd")
