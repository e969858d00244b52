"""Gives up on a PostgreSQL server that has fallen silent.

A frozen server keeps none of its own time limits, and its computer still acknowledges packets.
"""

import time
from typing import Any

import psycopg
import sqlalchemy as sql


def watch(engine: sql.Engine, idle_seconds: float, busy_seconds: float) -> None:
    """A connection gets `idle_seconds` to answer the pool, and `busy_seconds` for a statement."""

    def connect(_dialect: object, record: Any, arguments: list[Any], named: Any) -> _Watched:
        connection = _Watched.connect(*arguments, **named)
        connection.limits = record.info
        record.info["patience"] = idle_seconds
        return connection

    sql.event.listen(engine, "do_connect", connect)
    sql.event.listen(engine, "checkout", lambda _, it, __: it.info.update(patience=busy_seconds))
    sql.event.listen(engine, "checkin", lambda _, it: it.info.update(patience=idle_seconds))


class _Watched(psycopg.Connection[Any]):
    limits: dict[str, float]

    def wait(self, gen: Any, *arguments: Any, **named: Any) -> Any:
        try:
            return super().wait(_in_time(gen, self.limits["patience"]), *arguments, **named)
        except TimeoutError:
            self.close()
            raise psycopg.OperationalError("the server does not answer") from None


def _in_time(exchange: Any, seconds: float) -> Any:
    """psycopg resumes an exchange with what its socket is ready for, or else ten times a second."""
    heard, ready = time.monotonic(), None
    try:
        while time.monotonic() < heard + seconds:
            if ready := (yield exchange.send(ready)):
                heard = time.monotonic()
    except StopIteration as done:
        return done.value
    raise TimeoutError
