"""The language that is being spoken. Each task has its own, so two requests never mix."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache, wraps
from typing import ParamSpec, TypeVar

from language.catalogue import ENGLISH, Language

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_spoken = ContextVar("language", default=ENGLISH)
current: Callable[[], Language] = _spoken.get


def speak(language: Language) -> None:
    """Sets the language for the rest of the current task."""
    _spoken.set(language)


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    before = _spoken.set(language)
    try:
        yield
    finally:
        _spoken.reset(before)


def per_language(maxsize: int | None = None) -> Callable[[Callable[Arguments, Result]], Callable[Arguments, Result]]:
    """Works as `lru_cache` does, but keeps a result for each language. All languages share `maxsize`."""

    def decorate(make: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
        @lru_cache(maxsize)
        def kept(_: str, *arguments: Arguments.args, **named: Arguments.kwargs) -> Result:
            return make(*arguments, **named)

        @wraps(make)
        def find(*arguments: Arguments.args, **named: Arguments.kwargs) -> Result:
            return kept(current().code, *arguments, **named)  # type: ignore[arg-type]  # mypy cannot tell that they hash

        return find

    return decorate
