"""Translating sentences. `update.py` finds them in the source, so each must be a literal string."""

from dataclasses import dataclass

from language.context import current
from language.formats import number


def tr(english: str, /, **fields: object) -> str:
    return current().translations.gettext(english).format_map(fields)


def tr_as(meaning: str, english: str, /, **fields: object) -> str:
    """Translates words that English uses for more than one thing. `meaning` tells the translator which."""
    return current().translations.pgettext(meaning, english).format_map(fields)


def plural(one: str, many: str, count: int, /, **fields: object) -> str:
    """Translates a sentence whose form depends on a number, which fills the field `{count}`."""
    return current().translations.ngettext(one, many, count).format(count=number(count), **fields)


@dataclass(frozen=True)
class Phrase:
    """A sentence that is kept as a constant, and translated only when it is called with its fields."""

    english: str

    def template(self) -> str:
        return current().translations.gettext(self.english)

    def __call__(self, **fields: object) -> str:
        return self.template().format_map(fields)

    __str__ = __call__


@dataclass(frozen=True)
class Plural:
    """A sentence that is kept as a constant, and whose form depends on a number."""

    one: str
    many: str

    def template(self, count: int) -> str:
        return current().translations.ngettext(self.one, self.many, count)

    def __call__(self, count: int, **fields: object) -> str:
        return plural(self.one, self.many, count, **fields)


def ordinal(place: int) -> str:
    match current().locale.ordinal_form(place):
        case "one":
            return tr_as("ordinal, CLDR category one", "{place}st", place=number(place))
        case "two":
            return tr_as("ordinal, CLDR category two", "{place}nd", place=number(place))
        case "few":
            return tr_as("ordinal, CLDR category few", "{place}rd", place=number(place))
    return tr_as("ordinal, any other", "{place}th", place=number(place))
