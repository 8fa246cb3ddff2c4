"""The solver finds whether a position can be won, and how cheaply. Importing it compiles it or loads Numba's cache."""

from engine.solver.solving import solve, warm_up

__all__ = ["solve", "warm_up"]
