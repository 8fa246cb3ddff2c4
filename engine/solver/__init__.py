"""The solver: is a position winnable, and how cheaply? Importing it compiles it, or loads it from Numba's cache."""

from engine.solver.solving import solve, warm_up

__all__ = ["solve", "warm_up"]
