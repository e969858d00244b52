"""Opens the database, brings it up to date and hands out transactions."""

import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import sqlalchemy as sql
from sqlalchemy.exc import SQLAlchemyError

from barista_dialogue.domain.errors import StorageError
from barista_dialogue.files.data_files import default_file
from barista_dialogue.memory import engines, failures
from barista_dialogue.memory.address import database_url, sqlite_file
from barista_dialogue.memory.tables import VERSION, VERSION_TABLE, metadata

_POSTGRESQL_LOCK = 0xC0FFEE
_migrating = threading.Lock()  # Alembic keeps its context in a global.


class Database:
    def __init__(self, url: str | Path | None, create: bool = True) -> None:
        self._url = database_url(url)
        self.is_sqlite = self._url.get_backend_name() == "sqlite"
        self.file = sqlite_file(self._url)
        """None for a database in memory or on a server."""
        with self._explained():
            if self.file:
                self._prepare_file(self.file, create)
            self._engine = engines.create_engine(self._url)
            try:
                self._bring_up_to_date(create)
            except BaseException:
                self.close()
                raise

    @contextmanager
    def reading(self) -> Iterator[sql.Connection]:
        """A snapshot, which neither waits for a writer nor holds one up."""
        snapshot = "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"
        with self._explained(), self._engine.begin() as connection:
            connection.exec_driver_sql("BEGIN" if self.is_sqlite else snapshot)
            yield connection

    @contextmanager
    def writing(self, patient: bool = False) -> Iterator[sql.Connection]:
        """A transaction that takes the one write lock first, so what it reads stays true.

        A server takes the lock back from a robot that falls silent, unless the work is `patient`.
        """
        limits = f"SET LOCAL idle_in_transaction_session_timeout = '{engines.WAIT_SECONDS}s'"
        lock = f"SELECT pg_advisory_xact_lock({_POSTGRESQL_LOCK})"
        with self._explained(), self._engine.begin() as connection:
            if not self.is_sqlite:
                connection.exec_driver_sql("SET LOCAL statement_timeout = 0" if patient else limits)
            if patient:
                engines.allow_long_work(connection)
            connection.exec_driver_sql("BEGIN IMMEDIATE" if self.is_sqlite else lock)
            yield connection

    @contextmanager
    def maintaining(self) -> Iterator[sql.Connection]:
        """A connection outside any transaction. It is not reused, so its settings may change."""
        with self._explained(), self._engine.connect() as connection:
            connection.execution_options(isolation_level="AUTOCOMMIT")
            try:
                yield connection
            finally:
                connection.invalidate()

    def close(self) -> None:
        self._engine.dispose()

    def _prepare_file(self, file: Path, create: bool) -> None:
        if file.is_dir():
            raise self._error("it is a folder; name a file in it")
        if file.exists():
            return
        if not create:
            raise self._error("the file does not exist; the first chat or launch creates it")
        if file == default_file():
            file.parent.mkdir(parents=True, exist_ok=True)
        if not file.parent.is_dir():
            raise self._error(f"the folder {file.parent} does not exist")
        # It will hold people's names. SQLite gives its side files the same permissions.
        file.touch(mode=0o600)

    def _bring_up_to_date(self, create: bool) -> None:
        with self.reading() as connection:
            version = self._version(connection, create)
            if not self.is_sqlite:
                self._check_encoding(connection)
        if create and self.is_sqlite:
            self._use_write_ahead_log()
        if version != VERSION:
            with _migrating, self.writing(patient=True) as connection:
                # On a server, the migrations also keep names out of the planner's statistics.
                is_new = self.is_sqlite and not sql.inspect(connection).get_table_names()
                (_create if is_new else _migrate)(connection)

    def _version(self, connection: sql.Connection, may_be_new: bool) -> str | None:
        tables = sql.inspect(connection).get_table_names()
        if VERSION_TABLE not in tables:
            # A server's database may be shared; a file with other tables is another program's.
            if not may_be_new or (tables and self.is_sqlite):
                raise self._error("it is not a barista_dialogue database")
            return None
        version = str(connection.scalar(sql.text(f"SELECT version_num FROM {VERSION_TABLE}")))
        if not version.isdecimal() or int(version) > int(VERSION):
            raise self._error(
                f"it is version {version}, newer than this program's {VERSION}; "
                "upgrade barista_dialogue"
            )
        return version

    def _check_encoding(self, connection: sql.Connection) -> None:
        if (encoding := connection.exec_driver_sql("SHOW server_encoding").scalar()) != "UTF8":
            raise self._error(
                f"its encoding is {encoding}, and names need UTF8; "
                "make it with `createdb --encoding=UTF8 --template=template0 --locale=C`"
            )

    def _use_write_ahead_log(self) -> None:
        # Two processes that switch together would deadlock, so SQLite fails one without waiting.
        deadline = time.monotonic() + engines.WAIT_SECONDS
        with closing(self._engine.raw_connection()) as connection:
            while True:
                try:
                    connection.cursor().execute("PRAGMA journal_mode = WAL")
                    return
                except sqlite3.OperationalError as error:
                    if "locked" not in str(error) or time.monotonic() > deadline:
                        raise
                    time.sleep(0.01)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (SQLAlchemyError, sqlite3.Error, OSError) as error:
            raise failures.explain(self._url, error) from None

    def _error(self, reason: str) -> StorageError:
        return failures.refusal(self._url, reason)


def _create(connection: sql.Connection) -> None:
    """Today's tables at once, and their version as Alembic notes it."""
    metadata.create_all(connection, checkfirst=False)
    number = sql.Column("version_num", sql.String(32), primary_key=True)
    version = sql.Table(VERSION_TABLE, sql.MetaData(), number)
    version.create(connection)
    connection.execute(version.insert().values(version_num=VERSION))


def _migrate(connection: sql.Connection) -> None:
    # Alembic is slow to import, and seldom needed.
    from alembic import command, config

    settings = config.Config(attributes={"connection": connection})
    folder = Path(__file__).with_name("migrations")
    settings.set_main_option("script_location", str(folder).replace("%", "%%"))
    command.upgrade(settings, "head")
