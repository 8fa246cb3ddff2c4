"""What a family of games gives the search: a packed state, and a compiled function that lists the hops from one.

A hop leads from one state to the next, and stands for one tap or several.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from enum import IntEnum
from pathlib import Path
from typing import Any, ClassVar, Protocol, TypeVar, cast
from zlib import crc32

import numpy as np
from numba import from_dtype, njit, types
from numpy.typing import NDArray

from engine.rules.moves import Line

# Numba reads a record's fields as attributes, which no annotation can describe.
Record = Any
Array = NDArray[Any]
State = tuple[int, ...]
Function = TypeVar("Function", bound=Callable[..., Any])

WORDS = 4
HOP = np.dtype(
    [
        ("state", "i8", WORDS),  # where the hop leads, in full: equal words are equal positions
        ("kind", "i8"),  # the same for states that differ only in details
        ("stage", "i8"),  # the same for all that have dug equally far
        ("cards", "i8"),  # what moves, in the family's own terms
        ("swapped", "i8"),  # pairs of cards that trade names, in this hop and all before it
        ("target", "i4"),  # where they move to
        ("cost", "i4"),
        ("bound", "i4"),  # no win from the state costs less
        ("score", "i4"),  # lower looks more promising
        ("left", "i4"),  # cards in the piles: none is a win
    ],
    align=True,
)
# As a hop's cost: no hop, but a state from which putting down one reserve card leads to the one being expanded. Such
# states come first in the list. They can do all that it can, so if one has been met, it need not be searched.
TAKEN_BACK = -1
# expand(memory, state, budget, hops) fills in the hops and returns their number. It may leave out any whose cost and
# bound exceed the budget. The search calls it through a pointer of this type, so the search is compiled once for all
# families.
EXPAND = types.int64(types.uint8[::1], types.UniTuple(types.int64, WORDS), types.int64, from_dtype(HOP)[::1])  # type: ignore[no-untyped-call]

# Compiled code never allocates, so it can do without Numba's reference counts, which would dominate small functions.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy"}
_INNER: dict[str, Any] = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}
_ENGINE_CHECKSUM = crc32(b"".join(path.read_bytes() for path in sorted(Path(__file__).parents[1].rglob("*.py"))))


def compiled(function: Function) -> Function:
    """For functions that only compiled code calls. Leaving out Python's way in shortens the first start."""
    return cast(Function, njit(**_OPTIONS, **_INNER)(function))


def entry_point(signature: Any) -> Callable[[Function], Function]:
    """For functions that Python calls. They compile, or load from the cache, on import."""

    def compile_or_load(function: Function) -> Function:
        # Numba watches only a function's own file, and not those of what it calls. But it caches by name.
        function.__qualname__ += f"_{_ENGINE_CHECKSUM}"
        return cast(Function, njit(signature, cache=True, nogil=True, **_OPTIONS)(function))

    return compile_or_load


@compiled
def mix(word: int) -> int:
    """A hash."""
    word = (word ^ word >> 31) * 0x2545F4914F6CDD1D
    return word ^ (word >> 32 & 0xFFFFFFFF)


class SearchResult(IntEnum):
    PAUSED = 0  # the only one after which a search may go on
    WON = 1
    EXHAUSTED = 2  # a proof: no win costs less than the limit
    FULL = 3


class Refutation(Protocol):
    """A search of an easier game. If that is exhausted the real game is lost, and no other outcome means anything."""

    def advance(self, expansions: int) -> SearchResult: ...


class Space(ABC):
    """The states that one position leads to. That position has cards left, and no safe move."""

    expand: ClassVar[Callable[[Array, State, int, Array], int]]
    most_hops: ClassVar[int]  # from any one state

    memory: Array  # the family's look-ups and scratch space, as bytes
    start: Array

    @abstractmethod
    def write(self, hops: list[Record]) -> Line:
        """The taps that hops from the start stand for."""

    def sharpen(self) -> None:  # noqa: B027
        """Work out better lower bounds, which repay their few milliseconds only in a long search."""

    def refutation(self) -> Refutation | None:
        """A quicker way to prove a loss, for a position that turns out to be hard."""
        return None
