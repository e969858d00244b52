"""What the robot and the counter do all day must not slow down as the years go by."""

import sqlite3
from contextlib import closing

import sqlalchemy
from regulars import TEA, enrol, look_up, order, revised

from barista_dialogue.domain.events import Link, Prefer, Unlink
from barista_dialogue.domain.order import Choice, Status
from barista_dialogue.memory.store import Store


def test_no_request_scans_a_table(file):
    statements = []

    def note(connection, cursor, statement, parameters, context, many):
        if "erasures" not in statement and "kept" not in statement and not many:
            statements.append((statement, parameters))

    with closing(Store(file)) as store:
        sqlalchemy.event.listen(sqlalchemy.Engine, "before_cursor_execute", note)
        try:
            wren = enrol(store).id
            store.store_order(request := order(TEA, customer=wren, alert="no nuts"), "till")
            store.untold_orders("till").sweep(0, print)
            store.untold_orders("till").tell(request.visit)
            store.answer(revised(request))
            store.answer(Prefer("wishing", 1, wren, (Choice("milk", "oat milk"),)))
            store.answer(Link(request.visit, 3, "Idris", "8"))
            store.answer(Unlink(request.visit, 4))
            look_up(store, face="7", window=30)
            look_up(store, name="Wren Okafor")
            store.mark(store.queue()[0].id, Status.COLLECTED)
            store.answer(revised(request, status=Status.CANCELLED))
            store.mark(store.queue()[0].id, Status.MADE)
            store.answer(Link("faceless", 1, "Idris Vale"))
            store.export(wren)
            store.merge(wren, enrol(store, "Ren", "9").id)
            store.forget_unseen(30)
            store.forget(wren)
            store.is_forgotten(wren)
        finally:
            sqlalchemy.event.remove(sqlalchemy.Engine, "before_cursor_execute", note)
    with closing(sqlite3.connect(file)) as connection:
        steps = [
            row[-1]
            for statement, parameters in statements
            for row in connection.execute(f"EXPLAIN QUERY PLAN {statement}", parameters)
        ]
        [(statement, parameters), *_] = (
            one for one in statements if "CASE WHEN (orders.day" in one[0]
        )
        plan = connection.execute(f"EXPLAIN QUERY PLAN {statement}", parameters)
        looking_up = [row[-1] for row in plan]
    assert any(step.startswith("SEARCH") for step in steps)
    # An open order is found among its customer's, and not among the whole day's.
    assert "ix_visits_customer_id" in looking_up[0] and "ix_orders_visit_id" in looking_up[1]
    # The hourly sweep reads through the notes, which are few, and holds up no writer meanwhile.
    assert [step.split()[1] for step in steps if step.startswith("SCAN")] == ["notes"]
