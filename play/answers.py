"""What `play` gives in place of a value: work that takes a while, or a refusal."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from engine.errors import Refusal
from language import plural

LONGEST_OPTION = 100  # characters
Value = TypeVar("Value", covariant=True)
Result = TypeVar("Result")


@dataclass(frozen=True)
class Slow(Generic[Value]):
    """A value that has to wait for the solver. A front end says so before it waits, and may cancel the wait."""

    wait: Callable[[], Awaitable[Value]]

    def then(self, step: Callable[[Value], Awaitable[Result]]) -> "Slow[Result]":
        async def both() -> Result:
            return await step(await self.wait())

        return Slow(both)


def check_length(typed: str, most: int = LONGEST_OPTION) -> None:
    if len(typed) > most:
        raise Refusal(
            plural(
                "That is too long: type at most {count} character.",
                "That is too long: type at most {count} characters.",
                most,
            )
        )
