"""The solver's own process: runs one job at a time for bot.solver, and dies with the bot."""

import os
import pickle
import signal
import sys
import threading
import time
from collections.abc import Callable
from queue import SimpleQueue
from typing import Any

HEADER_BYTES = 4


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the bot too, which then stops this process
    if sys.platform != "win32":
        os.nice(10)  # taps come first on a machine with one core
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    jobs: SimpleQueue[tuple[str, tuple[Any, ...], dict[str, Any]]] = SimpleQueue()
    stop = threading.Event()

    def listen() -> None:
        try:
            while True:
                if job := pickle.load(sys.stdin.buffer):
                    stop.clear()
                    jobs.put(job)
                else:
                    stop.set()
        finally:
            os._exit(0)  # the bot has gone, however it went

    def answer(result: object) -> None:
        data = pickle.dumps(result)
        answers.write(len(data).to_bytes(HEADER_BYTES) + data)
        answers.flush()

    threading.Thread(target=listen, daemon=True).start()
    functions = _load(stop.is_set)
    answer(time.process_time())
    while True:
        name, args, kwargs = jobs.get()
        answer(functions[name](*args, **kwargs))


def _load(interrupted: Callable[[], bool]) -> dict[str, Callable[..., object]]:
    from functools import partial

    from engine.solver import analysis, rating, solve, warm_up
    from render.replay import draw_replay

    warm_up()
    return {
        "warm_up": lambda: None,  # asking starts this process, which has just done it
        "solve": partial(solve, interrupted=interrupted),
        "find_deal": partial(rating.find_deal, interrupted=interrupted),
        "rate": rating.rate,
        "advise": analysis.advise,
        "review": analysis.review,
        "draw_replay": draw_replay,
    }


if __name__ == "__main__":
    main()
