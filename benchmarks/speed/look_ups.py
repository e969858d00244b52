"""The memory as it grows, in SQLite files."""

import random
import sqlite3
import time
from contextlib import closing
from functools import partial
from uuid import uuid4

from measuring import Row, in_turns, timed

from barista_dialogue.domain.events import Link, LookUp, StoreOrder
from barista_dialogue.domain.order import Line
from barista_dialogue.memory.store import Store

ORDERS_EACH = 10
LATTE = (Line("latte", options={"size": "large", "milk": "oat milk"}),)


def by_size(options, scratch):
    sizes = (1000, 10) if options.quick else (100_000, 1000)
    many, few = (f"with {size:,} customers and {size * ORDERS_EACH:,} orders" for size in sizes)
    with closing(_filled(scratch, sizes[0])) as large, closing(_filled(scratch, sizes[1])) as small:
        look_ups = partial(_look_ups, large, sizes[0]), partial(_look_ups, small, sizes[1])
        ours, floor = in_turns(range(20), *look_ups)
        yield Row(f"A look-up {many}", ours, few, floor, most=2, tail=95)
        ours, floor = in_turns(range(10), partial(_orders, large), partial(_orders, small))
        yield Row(f"Storing an order {many}", ours, few, floor, tail=95)


def _look_ups(store, customers, seed):
    def look_up(face):
        profile = store.answer(LookUp("", 1, face=str(face), window=30)).profile
        assert (profile.usual, profile.orders) == (LATTE, ORDERS_EACH)

    return [timed(look_up, face) for face in random.Random(seed).choices(range(customers), k=20)]


def _orders(store, _):
    """In wall time, since each waits for the disk."""
    requests = (StoreOrder(str(uuid4()), 1, str(uuid4()), 1, LATTE) for _ in range(20))
    return [timed(store.answer, request, clock=time.perf_counter) for request in requests]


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
        days = {"day": "date(day, (-1 - n / 500) || ' days')", "number": "1 + n % 500"}
        copy("orders", "what", position="NULL", id="new.id", visit_id="visit", **days)
        copy("revisions", "what", order_id="new.id")
    return Store(file)


def _copy(database, table, source, **changes):
    """Copy the table's one row for each row of `source`, with these columns changed."""
    columns = [column[1] for column in database.execute(f"PRAGMA table_info({table})")]
    values = ", ".join(changes.get(column, f'old."{column}"') for column in columns)
    rows = f"(SELECT * FROM {table} LIMIT 1) old, {source} new"
    database.execute(f"INSERT INTO {table} SELECT {values} FROM {rows}")
