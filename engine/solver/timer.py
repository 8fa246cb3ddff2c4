"""A time limit, which ends early if the work is interrupted."""

from collections.abc import Callable
from time import monotonic


def never() -> bool:
    return False


class Timer:
    def __init__(self, seconds: float, interrupted: Callable[[], bool] = never) -> None:
        self.seconds, self._interrupted, self._end = seconds, interrupted, monotonic() + seconds

    @property
    def left(self) -> float:
        return 0 if self._interrupted() else max(0, self._end - monotonic())
