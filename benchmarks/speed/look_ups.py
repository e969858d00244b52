"""The memory as it grows, in SQLite files. Times are wall times, since a disk takes part."""

import random
import sqlite3
import time
from contextlib import closing
from functools import partial
from uuid import uuid4

from measuring import Row, blocks, in_turns, timed

from barista_dialogue.domain.events import Link, LookUp, StoreOrder
from barista_dialogue.domain.order import Line
from barista_dialogue.memory.store import Store

ORDERS_EACH = 10
LATTE = (Line("latte", options={"size": "large", "milk": "oat milk"}),)


def by_size(options, scratch):
    sizes = (1000, 10) if options.quick else (100_000, 1000)
    with closing(_filled(scratch, sizes[0])) as large, closing(_filled(scratch, sizes[1])) as small:
        jobs = blocks([random.Random(number).random() for number in range(400)], 20)
        many, few = (f"{size:,} customers and {size * ORDERS_EACH:,} orders" for size in sizes)
        for name, action, most in (("A look-up", _look_up, 2), ("Storing an order", _store, None)):
            rivals = (
                partial(_times, action, *pair) for pair in zip((large, small), sizes, strict=True)
            )
            ours, floor = in_turns(jobs, *rivals)
            yield Row(f"{name} with {many}", ours, f"with {few}", floor, most, tail=95)


def _times(action, store, size, draws):
    return [timed(action, store, int(draw * size), clock=time.perf_counter) for draw in draws]


def _look_up(store, number):
    profile = store.answer(LookUp("", 1, face=str(number), window=30)).profile
    assert (profile.usual, profile.orders) == (LATTE, ORDERS_EACH)


def _store(store, number):
    store.answer(StoreOrder(str(uuid4()), 1, str(uuid4()), 1, LATTE))


def _filled(folder, customers):
    """The store writes one customer and one order, and SQL copies them, which is far quicker.

    Ids are random, and a customer's orders lie far apart, as they would after years.
    """
    file, visit = folder / f"{customers}.db", str(uuid4())
    with closing(Store(file)) as store:
        customer = store.answer(Link(visit, 1, "Robin Vale", "first")).profile.id
        store.answer(StoreOrder(visit, 2, str(uuid4()), 1, LATTE, customer=customer))
    count, new_id = customers * ORDERS_EACH, "lower(hex(randomblob(18)))"
    with closing(sqlite3.connect(file)) as database, database:
        database.executescript(f"""
            PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -500000;
            CREATE TEMP TABLE who (n INTEGER PRIMARY KEY, id);
            WITH RECURSIVE up(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM up LIMIT {customers})
            INSERT INTO who SELECT n, {new_id} FROM up;
            CREATE TEMP TABLE what AS
            WITH RECURSIVE up(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM up LIMIT {count})
            SELECT up.n, {new_id} AS id, {new_id} AS visit, who.id AS customer
            FROM up CROSS JOIN who ON who.n = up.n % {customers};
        """)
        copy = partial(_copy, database)
        copy("customers", "who", id="new.id", name="'Guest ' || n", name_key="'guest ' || n")
        copy("faces", "who", id="n", customer_id="new.id")
        copy("visits", "what", id="visit", customer_id="customer")
        days = {"day": "date(day, -1 - n / 500 || ' days')", "number": "1 + n % 500"}
        copy("orders", "what", position="NULL", id="new.id", visit_id="visit", **days)
        copy("revisions", "what", order_id="new.id")
    return Store(file)


def _copy(database, table, source, **changes):
    """Copy the table's one row for each row of `source`, with these columns changed."""
    columns = [column[1] for column in database.execute(f"PRAGMA table_info({table})")]
    values = ", ".join(changes.get(column, f'old."{column}"') for column in columns)
    rows = f"(SELECT * FROM {table} LIMIT 1) old, {source} new"
    database.execute(f"INSERT INTO {table} SELECT {values} FROM {rows}")
