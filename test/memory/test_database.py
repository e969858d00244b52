"""Opening a database: addresses, versions, and other processes."""

import socket
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from barista_dialogue.domain.errors import StorageError
from barista_dialogue.domain.events import StoreOrder
from barista_dialogue.domain.order import Line
from barista_dialogue.files.data_files import default_file
from barista_dialogue.memory.database import Database
from barista_dialogue.memory.failures import UnavailableError
from barista_dialogue.memory.store import Store

ROBOTS = """
import multiprocessing, sys, uuid
import alembic.command
from barista_dialogue.domain.events import Link, StoreOrder
from barista_dialogue.memory.failures import UnavailableError
from barista_dialogue.memory.store import Store

def resend(action, argument):
    while True:
        try:
            return action(argument)
        except UnavailableError:
            pass

def serve():
    together.wait()
    store = resend(Store, sys.argv[1])
    for face in "01234567":
        visit = str(uuid.uuid4())
        resend(store.answer, StoreOrder(visit, 1, str(uuid.uuid4()), 1, ()))
        together.wait()
        resend(store.answer, Link(visit, 2, f"Customer {face}", face))

forking = multiprocessing.get_context("fork")
together = forking.Barrier(4, timeout=90)
for _ in range(4):
    forking.Process(target=serve).start()
"""


def order(number):
    return StoreOrder(f"visit {number}", 1, f"order {number}", 1, (Line("tea"),))


def test_the_default_is_a_private_and_careful_sqlite_file():
    with closing(Database(None)) as database, database.reading() as connection:
        pragmas = ("journal_mode", "foreign_keys", "secure_delete", "synchronous")
        values = [connection.exec_driver_sql(f"PRAGMA {name}").scalar() for name in pragmas]
    assert values == ["wal", 1, 1, 2]
    assert default_file().stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("name", ["cafe.db", "my café 100%?.db"])
def test_a_bare_path_is_an_sqlite_file(tmp_path, name):
    Store(str(tmp_path / name)).close()
    assert (tmp_path / name).read_bytes().startswith(b"SQLite")


def test_four_robots_that_start_together_share_their_numbers_and_customers(url):
    robots = subprocess.run([sys.executable, "-c", ROBOTS, url], capture_output=True, check=True)
    assert robots.stderr == b""
    with closing(Store(url)) as store:
        assert [stored.number for stored in store.orders()] == list(range(1, 33))
        customers = [(profile.name, profile.orders) for profile in store.customers()]
    assert customers == [(f"Customer {face}", 4) for face in range(8)]


def test_threads_share_a_database_in_memory():
    with closing(Store("sqlite://")) as store, ThreadPoolExecutor(4) as pool:
        receipts = pool.map(store.answer, map(order, range(20)))
        assert sorted(receipt.number for receipt in receipts) == list(range(1, 21))


def test_a_newer_database_is_refused(url):
    with closing(Database(url)) as database, database.writing() as connection:
        connection.exec_driver_sql("UPDATE barista_version SET version_num = '99'")
    with pytest.raises(StorageError, match=r"version 99, newer .* upgrade"):
        Store(url)


def test_another_programs_files_are_refused_and_left_alone(file, tmp_path):
    with closing(sqlite3.connect(file)) as connection:
        connection.execute("CREATE TABLE recipes (name)")
    notes = tmp_path / "notes.txt"
    notes.write_text("buy more oat milk\n" * 20)
    for path, message in [(file, "not a barista_dialogue database"), (notes, "not a database")]:
        before = path.read_bytes()
        with pytest.raises(StorageError, match=message):
            Store(path)
        assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("url", "message"),
    [
        ("not a url", "malformed"),
        ("://", "malformed"),
        ("sqlite:cafe.db", "malformed"),
        ("sqlite://cafe.db", "sqlite:///relative.db"),
        ("sqlite://?timeout=soon", "malformed"),
        ("sqlite+nothing://", "cannot use"),
        ("postgresql:/robot:sesame@localhost/cafe", "malformed"),
        ("postgresql://robot:sesame/cafe", "malformed"),
        ("postgresql://robot:open@sesame@localhost/cafe", "%40"),
        ("oracle://robot:sesame@localhost/cafe", "'oracle', which is not supported"),
        ("missing/cafe.db", "folder missing does not exist"),
        (".", "is a folder"),
    ],
)
def test_a_bad_address_gets_one_line_without_the_password(url, message, tmp_path, monkeypatch):
    (tmp_path / "here").mkdir()
    monkeypatch.chdir(tmp_path / "here")
    with pytest.raises(StorageError, match=message) as raised:
        Store(url)
    assert "sesame" not in str(raised.value)
    assert "\n" not in str(raised.value)
    assert not isinstance(raised.value, UnavailableError)
    assert list((tmp_path / "here").iterdir()) == []


def test_an_unreachable_server_is_named_without_the_password():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        host = f"127.0.0.1:{deaf.getsockname()[1]}"
        with pytest.raises(UnavailableError, match=host) as raised:
            Store(f"postgresql://robot:sesame@{host}/cafe?password=sesame")
    assert "sesame" not in str(raised.value)
