"""`barista db backup` and `restore`."""

import os
import sqlite3
import threading
from contextlib import closing
from dataclasses import replace
from datetime import datetime, timedelta

import pytest
from regulars import TEA, enrol, look_up, order
from sqlalchemy import make_url

from barista_dialogue.domain.order import Status
from barista_dialogue.memory.address import database_url, lasting, with_password_of
from barista_dialogue.memory.database import Database
from barista_dialogue.memory.store import Store


@pytest.fixture
def copy(tmp_path_factory):
    return tmp_path_factory.mktemp("backups") / "monday's 100%?.db"


def contents(store):
    exports = [store.export(profile.id) for profile in store.customers()]
    return exports, list(store.orders()), store.sold_out()


def test_a_backup_is_a_database_and_restores_into_either_kind(url, copy, barista):
    with closing(Store()) as original:
        wren = enrol(original, "李 O'Brien", lines=(replace(TEA, note="two bags"),))
        original.merge(wren.id, (other := enrol(original, "Ren", "8")).id)
        original.mark(original.queue()[0].id, Status.MADE)
        original.answer(order(TEA, status=Status.CHECK, alert="no sesame", wish=(TEA, TEA)))
        original.set_sold_out("tea", True)
        expected = contents(original)
        assert barista("db", "backup", first := copy.with_name("first"))[0] == 0
    assert barista("db", "restore", first, "--database", url)[0] == 0
    assert barista("db", "backup", copy, "--database", url)[0] == 0
    assert sorted(copy.parent.iterdir()) == [first, copy]
    assert copy.stat().st_mode & 0o077 == 0
    assert "not empty" in barista("db", "restore", first, "--database", url)[2]
    for place in (url, copy):
        with closing(Store(place)) as store:
            assert contents(store) == expected
            stored, _ = store.store_order(order(TEA, customer=other.id))
            assert (stored.customer_id, store.queue()[-1]) == (wren.id, stored)


def test_whoever_was_forgotten_since_the_backup_stays_forgotten(url, copy, barista, traces):
    with closing(Store()) as present:
        wren = enrol(present, lines=(replace(TEA, note="two bags"),))
        present.mark(present.queue()[0].id, Status.COLLECTED)
        double, _ = enrol(present, "Ren Okafor", "8"), enrol(present, "Idris Vale", "9")
        assert barista("db", "backup", copy)[0] == 0
        present.merge(wren.id, double.id)
        present.forget(wren.id)
    assert "stays forgotten" in barista("db", "restore", copy, "--database", url)[1]
    assert traces("Okafor", "two bags", "Idris") == ["Idris"]
    with closing(Store(url)) as store:
        assert [one.customer for one in store.orders()] == [None, None, "Idris Vale"]


def test_a_restore_asks_the_database_that_the_backup_came_from(
    store, url, copy, barista, monkeypatch
):
    wren = enrol(store)
    monkeypatch.chdir(copy.parent)
    given = url if "://" in url else os.path.relpath(url)
    assert barista("db", "backup", copy, "--database", given)[0] == 0
    store.forget(wren.id)
    store.forget((later := enrol(store, "Idris Vale", "8")).id)
    if password := make_url(url).password if "://" in url else None:
        assert password.encode() not in copy.read_bytes()
        monkeypatch.setenv("PGPASSWORD", password)
    monkeypatch.chdir(copy.anchor)
    status, output, errors = barista("db", "restore", copy)
    assert (status, errors) == (0, "") and "stays forgotten" in output
    with closing(Store()) as restored:
        assert list(restored.customers()) == [] and restored.is_forgotten(later.id)


def test_a_restore_also_asks_the_default_database_to_which_the_cafe_has_moved(file, copy, barista):
    with closing(Store(file)) as retired:
        wren = enrol(retired)
    assert barista("db", "backup", copy, "--database", file)[0] == 0
    assert barista("db", "restore", copy)[0] == 0
    with closing(Store()) as present:
        present.forget(wren.id)
    assert barista("db", "restore", copy, "--database", new := copy.with_name("new.db"))[0] == 0
    assert b"Okafor" not in new.read_bytes()


def test_the_original_s_address_has_no_secret_and_gets_only_its_own_server_s_password():
    address = lasting(database_url("postgresql://me:a@office/cafe?sslmode=require&sslpassword=b"))
    assert address == "postgresql+psycopg://me@office/cafe?sslmode=require"
    for host, lent in [("office", True), ("home", False)]:
        new = database_url(f"postgres://me:c@{host}/new?sslmode=require")
        assert with_password_of(new, address) == address.replace("me@", "me:c@" if lent else "me@")


@pytest.mark.parametrize("fate", ["moved", "made afresh", "an older state is the default"])
def test_a_restore_that_cannot_ask_the_original_must_be_told_whom(fate, file, copy, barista):
    with closing(Store(file)) as present:
        wren = enrol(present)
        assert barista("db", "backup", copy, "--database", file)[0] == 0
        if "default" in fate:
            assert barista("db", "restore", copy)[0] == 0
        present.forget(wren.id)
    moved = file.rename(file.with_name("moved.db"))
    if fate == "made afresh":
        Store(file).close()
    restore = ("db", "restore", copy, "--database", new := copy.with_name("new.db"))
    status, _, errors = barista(*restore)
    assert status == 1 and "--replaces" in errors and not new.exists()
    assert barista(*restore, "--replaces", "typo.db")[0] == 1 and not new.exists()
    assert barista(*restore, "--replaces", moved)[0] == 0 and b"Okafor" not in new.read_bytes()
    # If nothing later is left, the backup itself is the last word.
    assert barista("db", "restore", copy, "--database", file, "--replaces", copy)[::2] == (0, "")
    with closing(Store(file)) as restored:
        assert [one.id for one in restored.customers()] == [wren.id]


def test_the_first_release_s_backup_names_no_original_and_still_restores(file, copy, barista):
    with closing(Store(file)) as present:
        enrol(present)
    assert barista("db", "backup", copy, "--database", file)[0] == 0
    with closing(sqlite3.connect(copy)) as older:
        older.execute("DROP TABLE backup_origin")
    Store().close()
    status, output, errors = barista("db", "restore", copy, "--database", copy.with_name("new.db"))
    assert status == 0 and "forgotten" not in output and "--replaces" in errors


def test_a_backup_clears_what_a_power_cut_left_but_not_one_under_way(copy, barista):
    Store().close()
    for name in ("old/backup.db", "old/backup.db-wal", "new/backup.db"):
        (part := copy.parent / f".unfinished-{name}").parent.mkdir(exist_ok=True)
        part.touch()
        os.utime(part, (0, 0) if "old" in name else None)
    assert barista("db", "backup", copy)[0] == 0
    assert {one.name for one in copy.parent.iterdir()} == {copy.name, ".unfinished-new"}


def test_no_copy_has_the_alerts_of_a_day_that_is_over(url, copy, barista, traces):
    yesterday = datetime.now().astimezone() - timedelta(days=1)
    with closing(Store(old := copy.with_name("old"), clock=lambda: yesterday)) as store:
        store.answer(order(TEA, alert="no sesame"))
    assert barista("db", "backup", copy, "--database", old)[0] == 0
    assert b"sesame" in old.read_bytes() and b"sesame" not in copy.read_bytes()
    assert barista("db", "restore", old, "--database", url)[0] == 0
    assert traces("sesame", "small") == ["small"]


def test_a_backup_is_one_moment_of_a_robot_at_work(store, url, copy, barista):
    wren, done = enrol(store), threading.Event()

    def serve():
        while not done.is_set():
            store.answer(order(TEA, customer=wren.id))

    (robot := threading.Thread(target=serve)).start()
    try:
        assert barista("db", "backup", copy, "--database", url)[0] == 0
    finally:
        done.set()
        robot.join()
    with closing(Store(copy)) as backup:
        orders = list(backup.orders())
        assert orders == list(store.orders())[: look_up(backup, face="7").orders] != []


def test_a_backup_neither_overwrites_nor_leaves_half_a_file(server, copy, barista):
    Store().close()
    copy.write_text("last week's")
    assert "exists; name a new file" in barista("db", "backup", copy)[2]
    assert "cannot write" in barista("db", "backup", copy.parent / "missing" / "copy.db")[2]
    with closing(Database(url := server.fresh())) as database, database.writing() as connection:
        connection.exec_driver_sql("DROP TABLE notes")
    status, _, error = barista("db", "backup", copy.with_name("new.db"), "--database", url)
    assert status == 1 and "failed" in error
    assert [file.read_text() for file in copy.parent.iterdir()] == ["last week's"]
