"""The database as a file: creating, checking, migrating, copying and restoring it."""

import errno
import logging
import os
import shutil
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from stat import S_ISREG
from tempfile import TemporaryDirectory

from data.ownership import hand_over, make_folder, sole_use
from engine.errors import Refusal

log = logging.getLogger(__name__)

MIGRATIONS = sorted((Path(__file__).parent / "migrations").glob("*.sql"))
APPLICATION_ID = int.from_bytes(b"Soli")
OLDEST_SQLITE = (3, 35)  # This is the first version that has RETURNING.
START_CHECK_SECONDS = 0.5
PAGES_AT_A_TIME, CHECK_STEPS_AT_A_TIME = 1000, 10**6

# Old buttons carry ids and revisions, which a restored database would give out again. So each start takes its ids from
# the clock's milliseconds, or jumps ahead at random if the clock is behind them. In a restored database, each open game
# also counts its revisions in steps of a new random size.
_FRESH_IDS = "UPDATE sqlite_sequence SET seq = iif(seq < {now}, {now}, seq + 1000000 + abs(random() % 1000000000));"
_FRESH_REVISIONS = "UPDATE games SET stride = 100000 + abs(random() % 900000) WHERE outcome IS NULL;"
# A backup does not know which servers have since been welcomed or have invited the bot back, or what their posts say.
_FRESH_SERVERS = """UPDATE servers SET absent = 0;
UPDATE posts SET shown = NULL, changes = changes + 1 WHERE NOT closed;
UPDATE welcoming SET since = strftime('%s') WHERE EXISTS (SELECT 1 FROM days);"""
# Earlier formats keep no record. If the host went back to one, the record that is left has missed what happened there.
_FIRST_WITH_A_RECORD = 4
_UNRECORDED = "UPDATE record_revision SET revision = -1;"

_CHECK_THE_SETTING = "Set SOLITAIRE_DATABASE to a file that this user may write, in a folder that it may write."
_RESTORE = "Put a backup in its place with `solitaire restore FILE`, or set SOLITAIRE_DATABASE to another file."
_GIVE_A_BACKUP = "Give a file made by `solitaire backup`."


class _Unsound(sqlite3.DatabaseError):
    """The file's contents are damaged."""


@contextmanager
def owned(path: Path) -> Iterator[None]:
    """Check the database, and be the one process that uses it. Raise InUse if another process does."""
    with ExitStack() as stack:
        with _using(path):
            _require_a_file(path)
            stack.enter_context(sole_use(path))
            if path.exists():
                _version(path)
                _check_briefly(path)
        try:
            yield
        except sqlite3.Error:  # This may be damage that the brief check did not reach.
            with _using(path):
                raise


def prepare(path: Path) -> None:
    """Create the database or bring it up to date, keeping a copy of it as it was."""
    with _using(path):
        _require_a_file(path)
        path = path.resolve()
        if not path.exists():
            make_folder(path.parent)
            path.touch(mode=0o600)
        if 0 < (version := _version(path)) < len(MIGRATIONS):
            copy = _dated_path(path, f"v{version}")
            log.info(
                "Upgrading the database from format %d to %d, after copying it to %s.", version, len(MIGRATIONS), copy
            )
            backup(path, copy)
        with closing(sqlite3.connect(path, isolation_level=None)) as connection:
            is_backup = connection.execute("PRAGMA journal_mode").fetchall() != [("wal",)]
            script = [
                "PRAGMA journal_mode = WAL; BEGIN IMMEDIATE;",
                *(migration.read_text(encoding="utf-8") for migration in MIGRATIONS[version:]),
                _FRESH_IDS.format(now=int(time.time() * 1000)),
                _FRESH_REVISIONS + _FRESH_SERVERS if is_backup else "",
                _UNRECORDED if version < _FIRST_WITH_A_RECORD and not is_backup else "",
                f"PRAGMA user_version = {len(MIGRATIONS)}; PRAGMA application_id = {APPLICATION_ID}; COMMIT;",
            ]
            connection.executescript("\n".join(script))


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """Open the database only to read it, whether or not the bot is running."""
    with _explained(f"Cannot read {path}", "Run this as the bot's user.", _RESTORE):
        _require_a_database(path)
        if _version(path) < len(MIGRATIONS):
            raise Refusal(f"{path} is from an older version. Start this version of the bot, which upgrades it.")
        with _read_only(path) as connection:
            yield connection


def backup(path: Path, copy: Path, check_in: Callable[[], None] = lambda: None) -> None:
    """Write a consistent, checked copy, whether or not the bot is running. `check_in` may raise, to give it up."""
    problem = f"Cannot copy {path}"
    with _explained(problem, "Run this as the bot's user.", _RESTORE):
        _require_a_database(path)
    if os.path.lexists(copy):
        raise Refusal(f"{copy} exists already. Choose a new file name.")
    with (
        _explained(f"{problem} to {copy}", "Choose a folder that exists, and that you may write.", _RESTORE),
        _checked_copy(path, copy.parent, check_in) as made,
    ):
        made.rename(copy)


def restore(path: Path, copy: Path) -> Path | None:
    """Put a copy in the database's place, and return where the database that it replaces is kept."""
    with _explained(f"Cannot restore {copy}", _GIVE_A_BACKUP, _GIVE_A_BACKUP):
        if not (copy.is_file() and _version(copy)):
            raise _Unsound("there is no database there")
    with _explained(f"Cannot restore {copy} to {path}", _CHECK_THE_SETTING, _GIVE_A_BACKUP):
        _require_a_file(path)
        path = path.resolve()  # A symbolic link stays, and then leads to the restored file.
        with sole_use(path), _checked_copy(copy, path.parent) as incoming:
            hand_over(incoming, like=path)
            if existed := path.exists():
                shutil.copymode(path, incoming)
            # The old database is moved, since it may be too damaged to copy. Its log must go with it.
            kept = _dated_path(path, "replaced")
            for suffix in ("", "-wal", "-shm", "-journal"):
                if (part := Path(f"{path}{suffix}")).exists():
                    part.rename(f"{kept}{suffix}")
            incoming.rename(path)
            return kept if existed else None


@contextmanager
def _checked_copy(path: Path, folder: Path, check_in: Callable[[], None] = lambda: None) -> Iterator[Path]:
    """Yield a checked copy of the database, made in that folder. It is deleted unless the caller moves it."""
    with TemporaryDirectory(prefix="solitaire-partial-", dir=folder) as scratch:
        copy = Path(scratch) / "copy.db"
        copy.touch(mode=0o600)
        with _read_only(path) as source, closing(sqlite3.connect(copy)) as target:
            # All the steps read one snapshot, or each write would start the copy again. A snapshot keeps the log from
            # being emptied, so it ends before the slow check begins.
            source.executescript("BEGIN; SELECT count(*) FROM sqlite_schema;")
            source.backup(target, pages=PAGES_AT_A_TIME, progress=lambda *_: check_in())
            source.rollback()
            target.set_progress_handler(check_in, CHECK_STEPS_AT_A_TIME)
            # The copy is then one file, and `prepare` knows a backup by this mode.
            target.execute("PRAGMA journal_mode = DELETE")
            _check(target)
        yield copy


def _check(connection: sqlite3.Connection) -> None:
    if connection.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
        raise _Unsound("it is damaged")


def _check_briefly(path: Path) -> None:
    """Check all of a small database, and as much of a large one as will not keep players waiting."""
    with _read_only(path) as connection:
        alarm = threading.Timer(START_CHECK_SECONDS, connection.interrupt)
        alarm.start()
        try:
            _check(connection)
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_INTERRUPT:
                raise
        finally:
            alarm.cancel()
            alarm.join()


def _require_a_database(path: Path) -> None:
    if not (path.is_file() and _version(path)):
        raise Refusal(f"There is no database at {path}. Set SOLITAIRE_DATABASE as it is set for the bot.")


def _require_a_file(path: Path) -> None:
    with suppress(FileNotFoundError):  # A missing file will be made.
        if not S_ISREG(path.stat().st_mode):
            raise Refusal(f"{path} is not a file. Set SOLITAIRE_DATABASE to one, such as {path / 'solitaire.db'}.")


def _version(path: Path) -> int:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise Refusal(
            f"This Python has SQLite {sqlite3.sqlite_version}, and the bot needs {'.'.join(map(str, OLDEST_SQLITE))} "
            "or later. Upgrade the system's SQLite, or use a Python that brings its own, as uv's and conda's do."
        )
    with _read_only(path) as connection:
        version, application, contents = connection.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_schema) FROM pragma_user_version, pragma_application_id"
        ).fetchone()
    if (contents or version) and application != APPLICATION_ID:
        raise Refusal(f"{path} is another program's database, and was left untouched. Check the file's name.")
    if version > len(MIGRATIONS):
        raise Refusal(f"{path} is from a newer version of the bot, and was left untouched. Upgrade the bot to use it.")
    return int(version)


def _read_only(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True))


def _dated_path(path: Path, label: str) -> Path:
    return path.with_stem(f"{path.stem}-{label}-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}")


def _using(path: Path) -> AbstractContextManager[None]:
    return _explained(f"Cannot use the database {path}", _CHECK_THE_SETTING, _RESTORE)


@contextmanager
def _explained(problem: str, remedy: str, if_damaged: str) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF  # The low byte is SQLite's primary result code.
        if isinstance(error, _Unsound) or code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            remedy = if_damaged
        elif code == sqlite3.SQLITE_FULL or getattr(error, "errno", 0) in (errno.ENOSPC, errno.EDQUOT):
            remedy = "Free some room on that disk."
        elif code == sqlite3.SQLITE_BUSY:
            remedy = "Close the other program that is writing to it."
        raise Refusal(f"{problem}: {getattr(error, 'strerror', None) or error}. {remedy}") from error
