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
        ("state", "i8", WORDS),  # the whole state that the hop leads to, so equal words mean equal positions
        ("kind", "i8"),  # states that differ only in details have the same kind
        ("stage", "i8"),  # states that have dug equally far have the same stage
        ("cards", "i8"),  # the cards that move, in the family's own encoding
        ("swapped", "i8"),  # pairs of cards that trade names, in this hop and all before it
        ("target", "i4"),  # where they move to
        ("cost", "i4"),
        ("bound", "i4"),  # no win from the state costs less
        ("score", "i4"),  # a state with a lower score looks more promising
        ("left", "i4"),  # how many cards are left in the piles, which is 0 for a win
    ],
    align=True,
)
# An entry with this cost is not a real hop. It holds the state being expanded, with one card taken back into the
# reserve. That state can do all that the expanded one can, so if the search has met it, the expanded one is skipped.
# Such entries come first in the list of hops.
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
    """Compile a function that only compiled code calls. It gets no wrapper for Python, which shortens compiling."""
    return cast(Function, njit(**_OPTIONS, **_INNER)(function))


def entry_point(signature: Any) -> Callable[[Function], Function]:
    """Compile a function that Python calls, or load it from the cache. This happens on import."""

    def compile_or_load(function: Function) -> Function:
        # Numba's cache misses a change in another file that the function uses. A new name forces a new compilation.
        function.__qualname__ += f"_{_ENGINE_CHECKSUM}"
        return cast(Function, njit(signature, cache=True, nogil=True, **_OPTIONS)(function))

    return compile_or_load


@compiled
def mix(word: int) -> int:
    """Hash a word."""
    word = (word ^ word >> 31) * 0x2545F4914F6CDD1D
    return word ^ (word >> 32 & 0xFFFFFFFF)


class SearchResult(IntEnum):
    PAUSED = 0  # this is the only result after which a search may go on
    WON = 1
    EXHAUSTED = 2  # this proves that no win costs less than the limit
    FULL = 3


class Refutation(Protocol):
    """A search of an easier game. If it ends EXHAUSTED, the real game is lost. Its other results prove nothing."""

    def advance(self, expansions: int) -> SearchResult: ...


class Space(ABC):
    """All the states that one position leads to. That position must have cards left, and no safe move."""

    expand: ClassVar[Callable[[Array, State, int, Array], int]]
    most_hops: ClassVar[int]  # the most hops that any one state has

    memory: Array  # the family's look-ups and scratch space, as bytes
    start: Array

    @abstractmethod
    def write(self, hops: list[Record]) -> Line:
        """Turn a path of hops from the start into the taps that it stands for."""

    def sharpen(self) -> None:  # noqa: B027
        """Work out better lower bounds. That takes a few milliseconds, so it is worth it only for a long search."""

    def refutation(self) -> Refutation | None:
        """Return a quicker way to prove a hard position lost, if the family has one."""
        return None
