"""The bot on a disk that a test can stop: no commit ends while the file that $STALL names exists."""

import os
import time
from pathlib import Path

from app import cli
from stand_in.launcher import before_each_commit


def wait_for_the_disk():
    stall = Path(os.environ["STALL"])
    while stall.exists():
        stall.with_suffix(".reached").touch()
        time.sleep(0.01)


def main():
    before_each_commit(wait_for_the_disk)
    cli.main()
