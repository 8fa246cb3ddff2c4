"""What `play` gives in place of a value: work that takes a while, or a refusal that says more than its text."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from engine.errors import Refusal

LONGEST_OPTION = 100  # characters
Value = TypeVar("Value", covariant=True)


@dataclass(frozen=True)
class Slow(Generic[Value]):
    """A value that needs the solver, so that a front end should say so first. Its wait can be cancelled."""

    wait: Callable[[], Awaitable[Value]]


class NotYet(Refusal):
    """Its sentence has a place for the time, which each front end writes in its own way."""

    def __init__(self, sentence: str, until: int) -> None:
        super().__init__(sentence.format(when="when the day closes"))
        self.sentence, self.until = sentence, until


class Unconfirmed(Refusal):
    """The player must first agree to what it costs."""


def check_length(typed: str, most: int = LONGEST_OPTION) -> None:
    if len(typed) > most:
        raise Refusal(f"That is too long: type at most {most:,} characters.")
