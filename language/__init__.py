"""Translates what players read. docs/languages.md says how to write a sentence and how to add a language."""

from language.catalogue import ENGLISH, Language, language_for, offered
from language.context import current, per_language, speak, speaking
from language.formats import (
    all_of,
    day_name,
    format_day,
    listed,
    month_name,
    number,
    one_of,
    weekday_initials,
    weekday_name,
)
from language.sentences import Phrase, Plural, ordinal, plural, tr, tr_as

__all__ = [
    "ENGLISH",
    "Language",
    "Phrase",
    "Plural",
    "all_of",
    "current",
    "day_name",
    "format_day",
    "language_for",
    "listed",
    "month_name",
    "number",
    "offered",
    "one_of",
    "ordinal",
    "per_language",
    "plural",
    "speak",
    "speaking",
    "tr",
    "tr_as",
    "weekday_initials",
    "weekday_name",
]
