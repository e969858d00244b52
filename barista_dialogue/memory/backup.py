"""Backups. Whatever the database, its backup is one SQLite file, which is a database itself."""

import os
import tempfile
import time
from collections.abc import Generator, Set
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path
from typing import Any

import sqlalchemy as sql

from barista_dialogue.domain.errors import BaristaError, StorageError
from barista_dialogue.memory import forgetting
from barista_dialogue.memory.address import database_url, lasting
from barista_dialogue.memory.database import Database
from barista_dialogue.memory.engines import BULK_CACHE
from barista_dialogue.memory.store import Store
from barista_dialogue.memory.tables import customers, erasures, former_customers, metadata

_TABLES = [table for table in metadata.sorted_tables if table is not erasures]
_ORIGIN = sql.Table("backup_origin", sql.MetaData(), sql.Column("address", sql.Text))
"""Only in a backup: the database that it was copied from."""
_BATCH = 1_000
_UNFINISHED = ".unfinished-"
_ABANDONED_SECONDS = 12 * 3600


def back_up(url: str | None, file: Path) -> None:
    """Copy one moment's state without holding up a robot. `file` appears whole, or not at all."""
    with closing(Database(url, create=False)) as source:
        try:
            _require_new(file)
            _clear_abandoned(file.parent)
            with tempfile.TemporaryDirectory(prefix=_UNFINISHED, dir=file.parent) as folder:
                draft = Path(folder, "backup.db").absolute()
                _write(source, draft)
                _note_origin(draft, lasting(database_url(url)))
                _expire(draft)
                _require_new(file)
                draft.rename(file)
        except OSError as error:
            raise BaristaError(f"cannot write {file}: {error.strerror}") from None
        except StorageError as error:
            raise StorageError(f"the backup to {file} failed: {error}") from None


def describe_backup(file: Path) -> tuple[str | None, set[str]]:
    """The database that it was copied from, if it says, and its customers' ids."""
    with closing(Database(file.absolute(), create=False)) as copy, copy.reading() as connection:
        says = sql.inspect(connection).has_table(_ORIGIN.name)
        origin = connection.scalar(_ORIGIN.select()) if says else None
        return origin, set(connection.scalars(sql.select(customers.c.id)))


def restore(file: Path, url: str | None, without: Set[str] = frozenset()) -> None:
    """Fill a new or empty database from a backup, or from any SQLite database of ours.

    The customers in `without` are forgotten in the same transaction.
    """
    with (
        closing(Database(file.absolute(), create=False)) as source,
        closing(Database(url)) as target,
    ):
        _copy(source, target, without)
    _expire(url)


def _expire(url: str | Path | None) -> None:
    """A copy must not keep the alerts of a day that is over, though its source still had them."""
    with closing(Store(url, create=False)) as store:
        store.wipe()


def _note_origin(file: Path, address: str) -> None:
    with closing(Database(file, create=False)) as copy, copy.writing() as connection:
        _ORIGIN.create(connection, checkfirst=True)
        connection.execute(_ORIGIN.delete())
        connection.execute(_ORIGIN.insert(), {"address": address})


def _clear_abandoned(folder: Path) -> None:
    """What a power cut left of a backup is hidden, so it would outlive those that are deleted."""
    for part in list(folder.glob(f"{_UNFINISHED}*/backup.db*")):
        with suppress(OSError):
            if time.time() - part.stat().st_mtime > _ABANDONED_SECONDS:
                part.unlink()
                part.parent.rmdir()


def _require_new(file: Path) -> None:
    if os.path.lexists(file):
        raise BaristaError(f"{file} exists; name a new file")


def _write(source: Database, file: Path) -> None:
    file.touch(mode=0o600)
    if source.file:
        with source.maintaining() as connection:
            connection.exec_driver_sql("VACUUM INTO ?", (str(file),))
    else:
        with closing(Database(file)) as target:
            _copy(source, target)
    with file.open("rb") as written:
        os.fsync(written.fileno())


def _copy(source: Database, target: Database, without: Set[str] = frozenset()) -> None:
    with target.writing(patient=True) as connection, closing(_batches(source)) as batches:
        if any(connection.execute(table.select().limit(1)).first() for table in _TABLES):
            raise BaristaError("the database is not empty; restore into a new one, with --database")
        if target.is_sqlite:
            connection.exec_driver_sql(BULK_CACHE)
        for table, rows in batches:
            connection.execute(table.insert(), rows)
        for customer in without & set(connection.scalars(sql.select(customers.c.id))):
            forgetting.forget(connection, customer, datetime.now().astimezone().date())
        # Those who came and went since the backup are still in bags, which ask by these ids.
        if since := without - set(connection.scalars(sql.select(former_customers.c.id))):
            connection.execute(former_customers.insert(), [{"id": one} for one in since])
        if not target.is_sqlite:
            connection.exec_driver_sql(
                "SELECT setval(pg_get_serial_sequence('orders', 'position'), max(position))"
                " FROM orders"
            )


def _batches(source: Database) -> Generator[tuple[sql.Table, list[dict[str, Any]]], None, None]:
    with source.reading() as connection:
        for table in _TABLES:
            with connection.execute(table.select().execution_options(yield_per=_BATCH)) as rows:
                for batch in rows.partitions():
                    yield table, [row._asdict() for row in batch]
