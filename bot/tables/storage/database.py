"""The SQLite file: opening, migrating, transactions and backups."""

import asyncio
import logging
import sqlite3
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from pathlib import Path
from typing import Any

import aiosqlite

from bot.tables.storage.migrations import MIGRATIONS

log = logging.getLogger(__name__)


class UnusableDatabase(Exception):
    """The operator has to act before the bot can run."""


class StorageError(Exception):
    """The disk refused a write, and nothing changed. Its text is for players."""

    def __init__(self) -> None:
        super().__init__(
            "I could not save that, so nothing changed: my disk may be full or read-only. "
            "The game is safe. Tell whoever hosts me, and try again later."
        )


def prepare(path: Path) -> None:
    """Create the database for its owner alone, or bring it to the current format."""
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.touch(mode=0o600)
        with closing(sqlite3.connect(path)) as connection:
            (version,) = connection.execute("PRAGMA user_version").fetchone()
            if version > len(MIGRATIONS):
                raise UnusableDatabase(
                    f"{path} was written by a newer Parkbot (format {version}; this one knows up to "
                    f"{len(MIGRATIONS)}). Upgrade Parkbot, or restore a backup made by this version."
                )
            if not version and connection.execute("SELECT 1 FROM sqlite_master").fetchone():
                raise UnusableDatabase(f"{path} is another program's database. Name a new file instead.")
            # A restored copy may be looser. Side files that SQLite makes later take the same mode.
            for file in filter(Path.exists, (path, Path(f"{path}-wal"), Path(f"{path}-shm"))):
                file.chmod(0o600)
            connection.execute("PRAGMA journal_mode = WAL")
            for number, migration in enumerate(MIGRATIONS[version:], version + 1):
                migration.apply(connection, number)
    except (OSError, sqlite3.Error) as error:
        hint = ". Is the disk full or read-only?" if isinstance(error, sqlite3.OperationalError) else ""
        raise UnusableDatabase(f"Cannot use the database {path}: {error}{hint}") from error


def back_up(path: Path, target: Path) -> None:
    """Copy a database, in use or not, to a new file that only its owner can read."""
    try:
        if not path.exists():
            raise UnusableDatabase(f"There is no database at {path}. Set PARKBOT_DATABASE as for the bot.")
        if target.exists():
            raise UnusableDatabase(f"{target} already exists. Choose another name; backups never overwrite.")
        # Renaming last means that a failed backup leaves nothing that looks like a good one.
        with (
            closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as source,
            tempfile.TemporaryDirectory(dir=target.parent) as folder,
        ):
            partial = Path(folder, target.name)
            partial.touch(mode=0o600)
            with closing(sqlite3.connect(partial)) as copy:
                source.backup(copy)
            partial.rename(target)
    except (OSError, sqlite3.Error) as error:
        raise UnusableDatabase(f"Cannot back up {path} to {target}: {error}") from error


class Database:
    """Reads have their own connection, so they see only what is committed and never wait for the disk."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._reader = aiosqlite.connect(path)
        self._writer = aiosqlite.connect(path, isolation_level="IMMEDIATE")
        self._writing = asyncio.Lock()

    async def open(self) -> None:
        await asyncio.to_thread(prepare, self.path)
        await self._reader
        await self._writer
        await self._writer.executescript(
            "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON"
        )

    async def close(self) -> None:
        async with self._writing:
            await self._reader.close()
            await self._writer.close()

    async def fetch(self, sql: str, *values: object) -> list[Any]:
        return list(await self._reader.execute_fetchall(sql, values))

    async def write(self, sql: str, *values: object) -> None:
        async with self.transaction() as connection:
            await connection.execute_fetchall(sql, values)

    async def empty_log(self) -> None:
        """Truncate the write-ahead log, which still holds what was just deleted."""
        await self.write("PRAGMA wal_checkpoint(TRUNCATE)")

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[aiosqlite.Connection]:
        async with self._writing:
            try:
                yield self._writer
                await self._writer.commit()
            except BaseException as error:
                await self._writer.rollback()
                if isinstance(error, sqlite3.OperationalError):
                    log.error("Cannot write to %s: %s", self.path, error)
                    raise StorageError from error
                raise
