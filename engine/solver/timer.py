from collections.abc import Callable
from dataclasses import dataclass, field
from time import monotonic


def never() -> bool:
    return False


@dataclass(frozen=True)
class Timer:
    seconds: float
    interrupted: Callable[[], bool] = never
    started: float = field(default_factory=monotonic)

    @property
    def left(self) -> float:
        return 0 if self.interrupted() else max(0, self.started + self.seconds - monotonic())
