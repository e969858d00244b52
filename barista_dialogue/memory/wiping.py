"""Clears the bytes of deleted names, face ids, notes and alerts out of the database's files.

Deleting is not enough. SQLite's `secure_delete` misses the copies left behind when rows move
between pages, and its log keeps old pages; PostgreSQL only marks a row as dead. So the personal
tables are written afresh, which takes time in proportion to the customers, not to the orders.
"""

from collections.abc import Sequence
from uuid import uuid4

import sqlalchemy as sql

from barista_dialogue.memory.database import Database
from barista_dialogue.memory.engines import BULK_CACHE, allow_long_work
from barista_dialogue.memory.tables import PERSONAL, erasures

_READER_MILLISECONDS = 250
"""How long to wait for readers to finish. Orders wait meanwhile."""

_OLDER_SNAPSHOT = """
    SELECT 1 FROM pg_stat_activity, erasures
    WHERE datname = current_database()
        AND greatest(age(backend_xmin), age(backend_xid)) >= age(erasures.xmin)
"""


def ask_for(connection: sql.Connection) -> None:
    """Call in the transaction that deletes, so that no crash can leave the wiping undone."""
    connection.execute(erasures.insert(), {"id": str(uuid4()), "rewritten": False})


def wipe(database: Database) -> bool:
    """Whether nothing that was deleted before this call is left."""
    with database.reading() as connection:
        due = connection.execute(erasures.select()).all()
    if not due:
        return True
    if database.file:
        done = _wipe_sqlite(database, rewrite=not all(erasure.rewritten for erasure in due))
    else:
        done = database.is_sqlite or _wipe_postgresql(database)
    if done:
        _tick_off(database, [erasure.id for erasure in due])
    return done


def _wipe_sqlite(database: Database, rewrite: bool) -> bool:
    with database.maintaining() as connection:
        run = connection.exec_driver_sql
        if rewrite:
            # With no foreign keys to check, DELETE frees whole pages, which are then zeroed.
            run("PRAGMA foreign_keys = OFF")
            run(BULK_CACHE)
            run("BEGIN IMMEDIATE")
            for table in PERSONAL:
                run(f"CREATE TEMP TABLE kept AS SELECT * FROM {table.name}")
                run(f"DELETE FROM {table.name}")
                run(f"INSERT INTO {table.name} SELECT * FROM kept")
                run("DROP TABLE kept")
            connection.execute(erasures.update(), {"rewritten": True})
            run("COMMIT")
        run(f"PRAGMA busy_timeout = {_READER_MILLISECONDS}")
        return not run("PRAGMA wal_checkpoint(TRUNCATE)").one().busy


def _wipe_postgresql(database: Database) -> bool:
    with database.maintaining() as connection:
        run = connection.exec_driver_sql
        # VACUUM would copy the deleted rows along for as long as anyone can still see them.
        for _ in range(_READER_MILLISECONDS // 50):
            if not run(_OLDER_SNAPSHOT).first():
                break
            run("SELECT pg_sleep(0.05)")
        else:
            return False
        run(f"SET lock_timeout = {_READER_MILLISECONDS}")
        run("SET statement_timeout = 0")
        allow_long_work(connection)
        run(f"VACUUM FULL {', '.join(table.name for table in PERSONAL)}")
    return True


def _tick_off(database: Database, ids: Sequence[str]) -> None:
    removal = erasures.delete().where(erasures.c.id == sql.bindparam("done"))
    with database.writing() as connection:
        connection.execute(removal, [{"done": erasure} for erasure in ids])
