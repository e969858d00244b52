"""A database that is locked, full or down gives an error, and serves again afterwards."""

import os
import signal
from contextlib import closing, contextmanager
from dataclasses import replace

import pytest
import sqlalchemy as sql
from regulars import TEA, enrol, look_up, order

from barista_dialogue.domain.errors import StorageError
from barista_dialogue.memory import engines
from barista_dialogue.memory.database import Database
from barista_dialogue.memory.failures import UnavailableError
from barista_dialogue.memory.store import Store
from barista_dialogue.memory.tables import customers, faces

WAIT = "barista_dialogue.memory.engines.WAIT_SECONDS"


def test_an_order_is_stored_once_while_a_report_holds_a_read_open(store, url):
    """The report stays open throughout, so a store that waited for it would fail."""
    store.answer(order(TEA))
    with closing(Store(url, create=False)) as office:
        next(report := office.orders())
        assert [store.answer(request).number for request in [order(TEA)] * 2] == [2, 2]
        assert list(report) == []
        assert len(list(office.orders())) == 2


def test_a_writer_holds_up_only_writers_and_the_request_can_be_resent(store, url, monkeypatch):
    wren, request = enrol(store), order(TEA)
    monkeypatch.setattr(WAIT, 0.05)
    with (
        closing(Database(url)) as other,
        other.writing(patient=True),
        closing(Store(url)) as started_meanwhile,
    ):
        assert look_up(started_meanwhile, face="7") == wren
        monkeypatch.undo()
        with pytest.raises(UnavailableError, match="lock"):
            started_meanwhile.answer(request)
    assert store.answer(request).number == 2


def test_a_robot_that_falls_silent_loses_the_servers_lock(server, monkeypatch):
    with closing(Store(url := server.url)) as store, closing(Database(url)) as silent:
        monkeypatch.setattr(WAIT, 0.2)
        with pytest.raises(UnavailableError), silent.writing() as connection:  # noqa: PT012
            monkeypatch.undo()
            assert store.answer(order(TEA)).number
            connection.execute(customers.select())


def test_a_full_disk_stores_nothing_by_halves(file):
    def fill(connection, _record):
        connection.execute("PRAGMA max_page_count = 1")  # No more pages than it has.

    Store(file).close()
    request = order(replace(TEA, note="hot " * 5000))
    sql.event.listen(sql.Engine, "connect", fill)
    try:
        with closing(Store(file)) as store:
            with pytest.raises(UnavailableError, match="disk is full"):
                store.answer(request)
            assert list(store.orders()) == []
    finally:
        sql.event.remove(sql.Engine, "connect", fill)
    with closing(Store(file)) as store:
        assert store.answer(request).number == 1


def test_a_store_outlives_a_crash_of_its_server(server):
    with closing(Store(server.fresh())) as store:
        wren, request = enrol(store), order(TEA)
        with server.down("immediate"), pytest.raises(UnavailableError) as raised:
            store.answer(request)
        assert server.password not in str(raised.value)
        assert (look_up(store, face="7"), store.answer(request).number) == (wren, 2)


def test_a_frozen_server_is_given_up_on_and_long_work_is_not(server):
    @contextmanager
    def frozen(process):
        os.kill(process, signal.SIGSTOP)
        try:
            yield
        finally:
            os.kill(process, signal.SIGCONT)

    def process_of(connection):
        return connection.exec_driver_sql("SELECT pg_backend_pid()").scalar()

    with closing(Database(server.url)) as database:
        with database.writing(patient=True) as connection:
            first, limits = process_of(connection), connection.info
            assert limits["patience"] == engines.LONG_WORK_SECONDS
        assert limits["patience"] == engines.NETWORK_SECONDS
        limits["patience"] = 0.2
        with frozen(first), database.reading() as connection:  # It froze while it lay idle.
            second = process_of(connection)
        with (  # noqa: PT012
            pytest.raises(UnavailableError, match="does not answer"),
            database.reading() as connection,
            frozen(second),
        ):
            assert connection.info["patience"] > engines.STATEMENT_SECONDS
            connection.info["patience"] = 0.2
            process_of(connection)
        with database.writing() as connection:
            assert len({first, second, process_of(connection)}) == 3


def test_a_wrong_url_is_not_worth_waiting_for(server):
    latin = server.fresh("ENCODING 'LATIN1' TEMPLATE template0")
    for url, message in [
        (server.url.replace(server.password, "sesame"), "password authentication failed"),
        (f"{server.url}_typo", "does not exist"),
        (f"{server.url}?colour=red", "invalid connection option"),
        (f"{server.url}?sslmode=maybe", "invalid sslmode"),
        (f"{server.url}?connect_timeout=soon", "connect_timeout"),
        (latin, "names need UTF8"),
    ]:
        with pytest.raises(StorageError, match=message) as raised:
            Store(url)
        assert not isinstance(raised.value, UnavailableError)
        assert server.password not in str(raised.value) and "sesame" not in str(raised.value)


def test_the_password_may_stay_out_of_the_url(server, tmp_path, monkeypatch):
    url = server.url.replace(f":{server.password}", "")
    monkeypatch.delenv("PGPASSWORD", raising=False)
    monkeypatch.setenv("PGPASSFILE", str(passwords := tmp_path / "pgpass"))
    with pytest.raises(StorageError, match="no password supplied; put it in"):
        Store(url)
    passwords.touch(0o600)
    passwords.write_text(f"127.0.0.1:{server.port}:*:barista:{server.password}\n")
    Store(url).close()


def test_an_error_quotes_no_value(store, url):
    face = {"recogniser": "default", "id": "Okafor", "customer_id": enrol(store, face="Okafor").id}
    not_a_number = "SELECT CAST(name AS integer) FROM customers LIMIT (SELECT name FROM customers)"
    statements = [
        faces.insert().values(face),
        customers.update().values(time="Okafor"),
        sql.text(not_a_number),
    ]
    with closing(Database(url)) as database:
        for statement in statements:
            with pytest.raises(StorageError) as raised, database.writing() as connection:
                connection.execute(statement)
            assert "Okafor" not in str(raised.value) and raised.value.__suppress_context__
