"""What the program needs of its machine, and what to tell the operator if it cannot have it."""

import os
import socket
import sys
from pathlib import Path
from tempfile import TemporaryFile

from platformdirs import user_cache_path

import engine
from engine.errors import Refusal

OPEN_FILES = 8192


def listen(host: str, port: int, remedy: str) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else "There is no such address"
        raise Refusal(f"Cannot listen on port {port} of {host}: {reason}. {remedy}") from None


def allow_many_sockets() -> None:
    """Raise the limit on open files. The usual 1,024 is too few for a full table, or for chat in a rush."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < OPEN_FILES:  # Linux reports no limit as -1.
            resource.setrlimit(resource.RLIMIT_NOFILE, (hard if 0 <= hard < OPEN_FILES else OPEN_FILES, hard))


def check_solver_cache() -> None:
    """Check, without loading Numba, that it has a folder in which to keep the compiled solver."""
    chosen = os.environ.get("NUMBA_CACHE_DIR")
    usual = [Path(engine.__file__).parent / "solver" / "__pycache__", user_cache_path("numba", appauthor=False)]
    folders = [Path(chosen)] if chosen else usual
    if not any(map(_is_writable, folders)):
        raise Refusal(
            f"Cannot keep the compiled solver in {' or '.join(map(str, folders))}. "
            "Set NUMBA_CACHE_DIR, in the environment rather than .env, to a folder that this user may write."
        )


def _is_writable(folder: Path) -> bool:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=folder).close()
    except OSError:
        return False
    return True
