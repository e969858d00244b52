"""Times the staff's work on a large memory: `python benchmarks/records.py [--postgresql URL]`."""

import argparse
import itertools
import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path

from barista_dialogue.domain.events import LookUp
from barista_dialogue.memory.backup import back_up
from barista_dialogue.memory.database import Database
from barista_dialogue.memory.engines import BULK_CACHE
from barista_dialogue.memory.store import Store

DAYS = 1000
LINES = '[{"item": "latte", "quantity": 1, "kind": "drink", "options": {"size": "large"}}]'
SQLITE = {
    "id": "printf('%08x-0000-4000-8000-%012d', ({0}) * 2654435761 % 4294967296, {0})",
    "time": "datetime('now', -({0}) || ' days')",
    "day": "date('now', -({0}) || ' days')",
}
POSTGRESQL = {
    "id": "md5(({0})::text)::uuid::text",
    "time": "(now() AT TIME ZONE 'UTC' - ({0}) * interval '1 day')",
    "day": "(current_date - ({0}))",
}


def fill(url, customers):
    """Ten orders each, a thousand a day. Half are still open, and one in twenty has a note."""
    count = 10 * customers
    with closing(Database(url)) as database, database.writing(patient=True) as connection:
        uuid, ago, day = (
            one.format for one in (SQLITE if database.is_sqlite else POSTGRESQL).values()
        )
        run = connection.execution_options(no_parameters=True).exec_driver_sql

        def insert(table, rows, values):
            numbers = f"SELECT 0 UNION ALL SELECT i + 1 FROM up WHERE i < {rows - 1}"
            run(f"WITH RECURSIVE up(i) AS ({numbers}) INSERT INTO {table} SELECT {values} FROM up")

        if run("SELECT 1 FROM visits LIMIT 1").first():
            raise SystemExit("give an empty database")
        if database.is_sqlite:
            run(BULK_CACHE)
        own, age = uuid("i"), f"({count - 1} - i) / 1000"
        seen = f"{ago(DAYS)}, {ago(f'i % {DAYS}')}"
        insert("customers", customers, f"{own}, 'Guest ' || i, 'guest ' || i, {seen}")
        insert("faces", customers, f"'default', '' || i, {own}")
        insert("visits", count, f"{own}, {uuid(f'i % {customers}')}, false, 1")
        insert(
            "orders (id, visit_id, time, day, number, revision, sets_usual, status)",
            count,
            f"{own}, {own}, {ago(age)}, {day(age)}, 1 + i % 1000, 1, false, "
            "CASE WHEN i % 2 = 0 THEN 'placed' ELSE 'collected' END",
        )
        revisions = "revisions (order_id, revision, time, status, lines, robot_revision)"
        run(f"INSERT INTO {revisions} SELECT id, 1, time, status, '{LINES}', 1 FROM orders")
        noted = "FROM orders WHERE position % 20 = 0"
        run(f"""INSERT INTO notes SELECT id, 1, '["extra hot"]' {noted}""")
        if not database.is_sqlite:
            run("ANALYZE")


def measure(url, customers, folder):
    fill(url, customers)
    print(f"{customers:,} customers, {10 * customers:,} orders")
    with closing(Store(url)) as store:
        faces = (str(number * 7 % 900) for number in itertools.count())

        def somebody():
            return store.answer(LookUp("", 1, face=next(faces), window=30)).profile.id

        for name, action, repeats in [
            ("look-up", somebody, 300),
            ("the queue", store.queue, 21),
            ("a search that finds nobody", lambda: store.find("zzz"), 21),
            ("retention, nobody due", lambda: store.forget_unseen(2 * DAYS), 21),
            ("retention, a day's worth", lambda: store.forget_unseen(DAYS - 1), 1),
            ("forgetting and wiping", lambda: store.forget(somebody()), 3),
            ("backup", lambda: back_up(url, folder / "backup.db"), 1),
        ]:
            times = []
            for _ in range(repeats):
                start = time.perf_counter()
                action()
                times.append(time.perf_counter() - start)
            print(f"  {name}: {1000 * statistics.median(times):,.1f} ms", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgresql", metavar="URL", help="an empty database, left filled")
    parser.add_argument("--customers", type=int, default=100_000, help="at least 1,000")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        measure(options.postgresql or f"{scratch}/cafe.db", options.customers, Path(scratch))
