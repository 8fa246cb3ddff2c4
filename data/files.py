"""The database as a file: creating, migrating, copying and restoring it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from engine.errors import Refusal

MIGRATIONS = sorted((Path(__file__).parent / "migrations").glob("*.sql"))
APPLICATION_ID = int.from_bytes(b"Soli")


def prepare(path: Path) -> None:
    """Create the database or bring it up to date, keeping a copy of it as it was."""
    with _explained(f"Cannot use the database {path}", "Set SOLITAIRE_DATABASE to a file that the bot may write."):
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            path.touch(mode=0o600)
        if 0 < (version := _version(path)) < len(MIGRATIONS):
            backup(path, _beside(path, f"v{version}"))
        with closing(sqlite3.connect(path, isolation_level=None)) as connection:
            _switch_to_wal(connection)
            connection.execute("BEGIN IMMEDIATE")
            # Read again under the lock: another process may have been first.
            (version,) = connection.execute("PRAGMA user_version").fetchone()
            for number, migration in enumerate(MIGRATIONS[version:], version + 1):
                for statement in _statements(migration):
                    connection.execute(statement)
                connection.execute(f"PRAGMA user_version = {number}")
            connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            connection.execute("COMMIT")


def backup(path: Path, copy: Path) -> None:
    """Write a consistent copy, whether or not the bot is running."""
    if not path.is_file():
        raise Refusal(f"There is no database at {path}. Set SOLITAIRE_DATABASE as it is set for the bot.")
    if copy.exists():
        raise Refusal(f"{copy} exists already. Choose a new file name.")
    with _explained(f"Cannot write the copy {copy}", "Choose a folder that exists and has room."):
        partial = copy.with_name(copy.name + ".partial")
        try:
            partial.touch(mode=0o600)
            with _read_only(path) as source, closing(sqlite3.connect(partial)) as target:
                source.backup(target)
                target.execute("PRAGMA journal_mode = DELETE")  # one self-contained file
            partial.rename(copy)
        finally:
            partial.unlink(missing_ok=True)


def restore(path: Path, copy: Path) -> Path | None:
    """Put a copy in the database's place. Returns where the database that it replaces is kept."""
    with _explained(f"Cannot restore {copy}", "Give a file made by `solitaire backup`, and stop the bot first."):
        if not _version(copy):
            raise sqlite3.DatabaseError("it is empty")
        with _read_only(copy) as source:
            if source.execute("PRAGMA quick_check").fetchone() != ("ok",):
                raise sqlite3.DatabaseError("it is damaged")
        # Moved rather than copied, since it may be too damaged to read. Its log must go with it.
        kept = _beside(path, "replaced") if path.exists() else None
        incoming = _beside(path, "incoming")
        path.parent.mkdir(parents=True, exist_ok=True)
        backup(copy, incoming)
        for suffix in ("", "-wal", "-shm"):
            if (part := Path(f"{path}{suffix}")).exists():
                part.rename(f"{kept or _beside(path, 'replaced')}{suffix}")
        incoming.rename(path)
        return kept


def _switch_to_wal(connection: sqlite3.Connection) -> None:
    # Unlike other statements this one fails at once, instead of waiting, if another process is about to write.
    for _ in range(50):
        with suppress(sqlite3.OperationalError):
            connection.execute("PRAGMA journal_mode = WAL")
            return
        connection.execute("BEGIN IMMEDIATE")  # which waits for that process, or raises the real cause
        connection.execute("ROLLBACK")
    connection.execute("PRAGMA journal_mode = WAL")


def _version(path: Path) -> int:
    with _read_only(path) as connection:
        version, application, tables = connection.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_schema) FROM pragma_user_version, pragma_application_id"
        ).fetchone()
    if version > len(MIGRATIONS):
        raise Refusal(f"{path} is from a newer version of the bot, and was left untouched. Upgrade the bot to use it.")
    if tables and application != APPLICATION_ID:
        raise sqlite3.DatabaseError("it belongs to another program")
    return int(version)


def _read_only(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True))


def _beside(path: Path, label: str) -> Path:
    return path.with_stem(f"{path.stem}-{label}-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}")


def _statements(script: Path) -> Iterator[str]:
    # executescript() would commit, and so let go of the lock.
    statement = ""
    for line in script.read_text(encoding="utf-8").splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""


@contextmanager
def _explained(problem: str, remedy: str) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise Refusal(f"{problem}: {getattr(error, 'strerror', error)}. {remedy}") from error
