"""The solver's own process: runs one job at a time for the queue, and dies with the bot."""

import os
import pickle
import signal
import sys
import threading
import time
import traceback
from queue import SimpleQueue

HEADER_BYTES = 4
INTERRUPT = bytes(HEADER_BYTES)  # a frame with no job in it


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def frame(value: object) -> bytes:
    data = pickle.dumps(value)
    return len(data).to_bytes(HEADER_BYTES) + data


def main() -> None:
    """Runs jobs from standard input. For each it writes a pair: the answer, and the traceback if the job failed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the bot too, which then stops this process
    if sys.platform != "win32":
        os.nice(3)  # On a single core, taps then get two thirds of the time, and hints still arrive.
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    jobs: SimpleQueue[bytes] = SimpleQueue()
    stop = threading.Event()

    def listen() -> None:
        # Reading sys.stdin would hold its lock in this thread, which aborts the interpreter as it exits.
        with open(0, "rb", closefd=False) as requests:
            while header := requests.read(HEADER_BYTES):
                if header == INTERRUPT:
                    stop.set()
                else:
                    stop.clear()
                    jobs.put(requests.read(int.from_bytes(header)))
        os._exit(0)  # The input ends when the bot has stopped or crashed.

    threading.Thread(target=listen, daemon=True).start()
    from engine.solver import warm_up

    warm_up()
    answer = frame((time.process_time(), None))
    while True:
        answers.write(answer)
        answers.flush()
        try:
            answer = frame((pickle.loads(jobs.get()).run(stop.is_set), None))
        except Exception:
            answer = frame((None, traceback.format_exc()))


if __name__ == "__main__":
    main()
