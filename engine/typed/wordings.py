"""Finds a template's words among the pieces of a typed move, and puts their meaning in their place."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from string import Formatter
from typing import NamedTuple

from engine.typed.tokens import Meaning, Piece, words_of

Fields = dict[str, Piece]
Test = Callable[[Piece], bool]


class Field(NamedTuple):
    name: str
    fits: Test


class Wording(NamedTuple):
    parts: tuple[str | Field, ...]  # each stands for one piece
    words: frozenset[str]  # the parts that are not fields
    meaning: Callable[[Fields], Meaning]


def parts_of(template: str, tests: Mapping[str, Test]) -> tuple[str | Field, ...]:
    parts: list[str | Field] = []
    for literal, name, _, _ in Formatter().parse(template):
        parts += words_of(literal)
        parts += [Field(name, tests[name])] if name else []
    return tuple(parts)


def wording_of(template: str, tests: Mapping[str, Test], meaning: Callable[[Fields], Meaning]) -> Wording:
    """`tests` says, for each field's name, which pieces may fill it."""
    parts = parts_of(template, tests)
    return Wording(parts, frozenset(part for part in parts if isinstance(part, str)), meaning)


def replace_all(pieces: Sequence[Piece], wordings: Iterable[Wording]) -> list[Piece]:
    """Replaces each wording in turn, wherever it occurs."""
    replaced, present = list(pieces), set(pieces)
    for wording in wordings:
        if wording.parts and wording.words <= present:
            _replace(replaced, wording)
    return replaced


def _replace(pieces: list[Piece], wording: Wording) -> None:
    start, length = 0, len(wording.parts)
    while start + length <= len(pieces):
        if (fields := _fields_at(pieces, start, wording)) is not None:
            pieces[start : start + length] = [wording.meaning(fields)]
        start += 1


def _fields_at(pieces: list[Piece], start: int, wording: Wording) -> Fields | None:
    """Returns None unless the wording begins at that piece."""
    fields = {}
    for at, part in enumerate(wording.parts, start):
        if isinstance(part, Field) and part.fits(pieces[at]):
            fields[part.name] = pieces[at]
        elif part != pieces[at]:
            return None
    return fields
