"""How connections to SQLite and to PostgreSQL are set up."""

import sqlite3
from typing import Any

import sqlalchemy as sql

from barista_dialogue.memory.address import sqlite_file
from barista_dialogue.memory.failures import refusal

WAIT_SECONDS = 5
"""How long to wait for another writer: half of what a customer waits for a receipt."""
NETWORK_SECONDS = 5
STATEMENT_SECONDS = 10
LONG_WORK_SECONDS = 600
BULK_CACHE = "PRAGMA cache_size = -200000"
"""Up to 200 MB. With its usual 2 MB, SQLite crawls when it fills a whole index of UUIDs."""


def create_engine(url: sql.URL) -> sql.Engine:
    try:
        return _sqlite(url) if url.get_backend_name() == "sqlite" else _postgresql(url)
    except ImportError as error:
        package = '"psycopg[binary]"' if url.get_driver_name() == "psycopg" else error.name
        raise refusal(url, f"its driver is missing; run `pip install {package}`") from None
    except (TypeError, ValueError):
        raise refusal(url, "a setting after the ? in its URL is malformed") from None


def allow_long_work(connection: sql.Connection) -> None:
    """A server may be silent for minutes on this connection, until it is given back."""
    connection.info["patience"] = LONG_WORK_SECONDS


def _sqlite(url: sql.URL) -> sql.Engine:
    arguments = {"timeout": WAIT_SECONDS, "check_same_thread": False}
    # A database in memory lives in one connection, which threads take in turn.
    one = {"poolclass": sql.QueuePool, "pool_size": 1, "max_overflow": 0}
    pool = {} if sqlite_file(url) else one
    engine = sql.create_engine(url, hide_parameters=True, connect_args=arguments, **pool)
    sql.event.listen(engine, "connect", _set_up_sqlite)
    return engine


def _set_up_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    connection.isolation_level = None  # Transactions say BEGIN themselves.
    for pragma in ("foreign_keys = ON", "secure_delete = ON", "synchronous = FULL"):
        connection.execute(f"PRAGMA {pragma}")
    connection.execute("PRAGMA temp_store = MEMORY")  # No name goes into a temporary file.


def _postgresql(url: sql.URL) -> sql.Engine:
    # Without the TCP settings, a query over a Wi-Fi link that has gone waits for many minutes.
    defaults = {
        "connect_timeout": NETWORK_SECONDS,
        "tcp_user_timeout": NETWORK_SECONDS * 1000,
        "keepalives_idle": NETWORK_SECONDS - 2,
        "keepalives_interval": 1,
        "client_encoding": "utf8",
    }
    engine = sql.create_engine(
        url,
        hide_parameters=True,
        pool_pre_ping=True,
        isolation_level="READ COMMITTED",  # A writer must see what was done before it got the lock.
        connect_args={name: value for name, value in defaults.items() if name not in url.query},
    )
    sql.event.listen(engine, "connect", _set_up_postgresql)
    if url.get_driver_name() == "psycopg":
        from barista_dialogue.memory.watchdog import watch

        watch(engine, NETWORK_SECONDS, STATEMENT_SECONDS + 1)  # The server's own limit comes first.
    return engine


def _set_up_postgresql(connection: Any, _record: object) -> None:
    with connection.cursor() as cursor:
        cursor.execute(f"SET lock_timeout = '{WAIT_SECONDS}s'")
        cursor.execute(f"SET statement_timeout = '{STATEMENT_SECONDS}s'")
    connection.commit()
