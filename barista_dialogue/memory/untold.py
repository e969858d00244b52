"""Marks an order `check` if its customer is never told that it is placed."""

from collections.abc import Callable
from datetime import datetime

import sqlalchemy as sql

from barista_dialogue.domain.order import Status
from barista_dialogue.memory import ledger, revising
from barista_dialogue.memory.database import Database
from barista_dialogue.memory.ledger import StoredOrder
from barista_dialogue.memory.tables import untold


class UntoldOrders:
    """One robot's rows of `untold`, which `Store.store_order` adds in the order's transaction.

    Time is counted in sweeps, so a program that was down or held up first hears what it missed.
    """

    def __init__(self, database: Database, clock: Callable[[], datetime], robot: str) -> None:
        self._database, self._clock, self._robot = database, clock, robot
        self._told: set[str] = set()
        self._sweeps: dict[tuple[str, int], int] = {}

    def tell(self, visit: str) -> None:
        """The visit's customer has been told. If the database fails, `flush` tries again."""
        self._told.add(visit)
        self.flush()

    def flush(self) -> None:
        """Call before storing an order, or an earlier telling might count for it."""
        if self._told:
            with self._database.writing() as connection:
                connection.execute(untold.delete().where(untold.c.visit_id.in_(self._told)))
            self._told.clear()

    def sweep(self, patience: int, announce: Callable[[StoredOrder], None]) -> None:
        """Mark and announce the orders that have stayed untold for over `patience` sweeps."""
        self.flush()
        query = sql.select(untold.c.order_id, untold.c.revision).filter_by(robot=self._robot)
        with self._database.reading() as connection:
            waiting = [(row.order_id, row.revision) for row in connection.execute(query)]
        self._sweeps = {key: self._sweeps.get(key, 0) + 1 for key in waiting}
        for (order_id, revision), sweeps in self._sweeps.items():
            if sweeps > patience:
                self._mark({"order_id": order_id, "revision": revision}, announce)

    def _mark(self, key: dict[str, object], announce: Callable[[StoredOrder], None]) -> None:
        """The row goes last, so that a crash repeats the announcement and does not lose it."""
        with self._database.writing() as connection:
            order_id = connection.scalar(sql.select(untold.c.order_id).filter_by(**key))
            order = order_id and ledger.standing_order(connection, order_id, self._clock().date())
            if not order:
                return
            if order.status is Status.PLACED:
                order = revising.restate(connection, order, Status.CHECK, self._clock())
        announce(order)
        with self._database.writing() as connection:
            connection.execute(untold.delete().filter_by(**key))
