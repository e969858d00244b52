"""Forgetting leaves no byte behind, and nothing brings the customer back."""

import random
import re
import subprocess
import sys
from collections import Counter
from contextlib import closing
from dataclasses import replace
from datetime import datetime, timedelta, timezone
from pathlib import Path

import sqlalchemy as sql
from regulars import LATTE, TEA, enrol, look_up, order, revised

from barista_dialogue.domain.events import Forget, Link, ProfileLoaded, Unlink
from barista_dialogue.domain.order import Status
from barista_dialogue.memory.database import Database
from barista_dialogue.memory.store import Store
from barista_dialogue.memory.tables import customers

NOTED = replace(LATTE, note="write Wrennie on it")
OTHER_PROCESS = """
import sqlite3, sys
connection = sqlite3.connect(sys.argv[1])
print(connection.execute("SELECT count(*) FROM customers").fetchall(), flush=True)
sys.stdin.read()
"""


def test_no_form_of_the_name_nor_a_face_or_note_is_left(store, traces):
    stays = enrol(store, "Idris Vale", "face-of-idris", (replace(TEA, note="two bags"),))
    store.answer(first := order(NOTED))
    store.answer(Link(first.visit, 2, "Misheard Name", "face-4f2ab"))
    wren = store.answer(Link(first.visit, 3, "ZOË Straße 李", "face-4f2ab")).profile
    store.mark(first.id, Status.COLLECTED)
    store.merge(wren.id, enrol(store, "Okafor", "face-kqzrt").id)
    personal = [
        "ZOË",
        "zoë",
        "Straße",
        "strasse",
        "Straße 李",
        "face-4f2ab",
        "face-kqzrt",
        "Wrennie",
    ]
    assert traces(*personal) == personal
    assert traces("Misheard", "Okafor") == []

    assert store.answer(Forget("visit", 1, wren.id)) == ProfileLoaded("visit", 1, None)
    assert traces(*personal) == []
    assert list(store.customers()) == [stays] == [look_up(store, face="face-of-idris")]
    assert [(stored.customer, stored.order) for stored in store.orders()] == [
        ("Idris Vale", (replace(TEA, note="two bags"),)),
        *[(None, (LATTE,))] * 2,
    ]


def test_names_that_moved_between_pages_go_too(url, content):
    def copies():
        return Counter(name.decode() for name in re.findall(rb"quux[0-9a-f]{8}", content()))

    rng, now = random.Random(0), datetime.now(timezone.utc)
    rows = []
    for _ in range(2000):
        name = f"quux{rng.getrandbits(32):08x} {'x' * rng.randrange(60)}"
        rows.append(
            {"id": str(len(rows)), "name": name, "name_key": name, "time": now, "seen": now}
        )
    with closing(Database(url)) as database, database.writing() as connection:
        connection.execute(customers.insert(), rows)
        connection.exec_driver_sql("ANALYZE")
    # Those with the most copies, which are stale ones, and enough others for several batches.
    gone = {name for name, _ in copies().most_common(210)}
    with closing(Database(url)) as database, database.writing() as connection:
        theirs = sql.func.substr(customers.c.name, 1, 12).in_(gone)
        connection.execute(customers.update().where(theirs), {"seen": now - timedelta(days=9)})
    with closing(Store(url)) as store:
        assert store.forget_unseen(7) == 210
        assert store.wipe()
        assert {row["name"][:12] for row in rows} - set(copies()) == gone


def test_of_a_whole_server_only_the_write_ahead_log_keeps_the_name(server):
    with closing(Store(server.fresh())) as store:
        assert store.forget(enrol(store, "Thessaly Quorn").id)
    search = ["grep", "-rlia", "quorn", server.data, server.log]
    found = subprocess.run(search, capture_output=True, text=True, check=False).stdout
    assert {Path(name).parent.name for name in found.splitlines()} == {"pg_wal"}


def test_another_process_may_have_the_file_open(file):
    command = [sys.executable, "-c", OTHER_PROCESS, file]
    with closing(Store(file)) as store:
        wren = enrol(store)
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as other:
            assert other.stdout.readline() == b"[(1,)]\n"
            assert store.forget(wren.id)
            assert len(files := list(file.parent.iterdir())) == 3
            assert b"okafor" not in subprocess.check_output(["cat", *files]).lower()


def test_an_open_report_puts_the_wiping_off_and_any_store_finishes_it(store, url, traces):
    wren = enrol(store)
    with closing(Store(url)) as office:
        report = office.orders()
        next(report)
        assert store.forget(wren.id) is False
        assert look_up(store, face="7") is None
        assert store.answer(order(TEA)).number == 2
        assert traces("okafor")
        report.close()
        assert office.wipe()
        assert not traces("okafor")


def test_no_resent_or_late_request_brings_them_back(store, traces):
    first = order(NOTED)
    sent = [first, Link(first.visit, 2, "Wren Okafor", "face-4f2ab")]
    wren = [store.answer(request) for request in sent][-1].profile
    store.mark(first.id, Status.COLLECTED)
    assert store.forget(wren.id)
    late = [
        replace(first, request=3, revision=2, order=(NOTED, TEA)),
        Link(first.visit, 4, "Wren Okafor", "face-4f2ab"),
        Unlink(first.visit, 5),
        Forget(first.visit, 6, wren.id),
        Link(first.visit, 7, "Wren Okafor", "face-4f2ab"),
        order(NOTED, customer=wren.id, sets_usual=True),
        order(TEA, customer=wren.id),
    ]
    for request in [*sent, *late] * 2:
        assert getattr(store.answer(request), "profile", None) is None
    assert not traces("okafor", "face-4f2ab", "wrennie")
    assert [(stored.customer_id, stored.status, stored.order) for stored in store.orders()] == [
        (None, Status.CHECK, (LATTE, TEA)),
        (None, Status.CHECK, (LATTE,)),
        (None, Status.PLACED, (TEA,)),
    ]


def test_whoever_asks_to_be_forgotten_may_order_and_agree_afresh(store):
    wren = enrol(store)
    store.answer(first := order(TEA, customer=wren.id))
    store.answer(forget := Forget(first.visit, 3, wren.id))
    assert store.answer(Link(first.visit, 2, "Wren Okafor", "7")).profile is None
    store.answer(replace(revised(first, order=(NOTED,), customer=None), request=4))
    anew = store.answer(Link(first.visit, 5, "Wren", "7")).profile
    store.answer(forget)
    assert anew.id != wren.id and anew.orders == 1
    assert look_up(store, face="7") == anew
    assert list(store.orders())[-1].order == (NOTED,)


def test_a_participant_keeps_their_condition_but_not_their_record(store):
    roster, link = store.roster("study"), Link("visit", 1, "Wren Okafor", "7")
    participant = roster.attend("P01", "visit", True, lambda _: "generic")
    roster.claim(participant, link, wren := store.answer(link).profile.id)
    store.forget(wren)
    assert roster.all() == [participant]


def test_retention_counts_from_the_latest_order_that_was_theirs(url, traces):
    now = datetime(2030, 5, 1, tzinfo=timezone.utc)
    with closing(Store(url, clock=lambda: now)) as store:
        absent, regular = enrol(store), enrol(store, "Idris Vale", "8", (NOTED,))
        store.answer(order(replace(TEA, note="a stranger's old words")))
        now += timedelta(days=20)
        store.answer(order(TEA, customer=regular.id))
        store.answer(order(replace(TEA, note="recent words")))
        store.answer(mistaken := order(TEA, customer=absent.id))
        store.answer(Unlink(mistaken.visit, 2))
        now += timedelta(days=10)
        assert store.forget_unseen(30) == 0
        now += timedelta(seconds=1)
        assert store.count_unseen(30) == store.forget_unseen(30) == 1
        assert store.wipe()
        kept = ["idris", "wrennie", "recent words"]
        assert traces("okafor", "old words", *kept) == kept
        assert len(list(store.orders())) == 6
