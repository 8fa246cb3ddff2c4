"""Numbers, lists and days, as the language writes them."""

from collections.abc import Iterable
from datetime import date

from babel.dates import format_date, format_skeleton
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


@per_language(256)
def format_day(day: date, fields: str) -> str:
    """The fields are a CLDR skeleton, such as MMMd for 3 Jan. The language orders and joins them."""
    return format_skeleton(fields, day, locale=current().locale)


def weekday_name(day: date) -> str:
    return format_date(day, "cccc", current().locale)


def day_name(day: date) -> str:
    return format_day(day, "MMMMEEEEd")
