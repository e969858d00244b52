"""The tables as they are today. A change here needs a migration and a new `VERSION`."""

import re
from dataclasses import replace
from datetime import datetime, timezone
from typing import Any

import sqlalchemy as sql

from barista_dialogue.domain.order import Kind, Line, Order

VERSION = "3"
VERSION_TABLE = "barista_version"


class _Words(sql.TypeDecorator[str]):
    """Users' text. A character that a database would refuse must not hold up every later order."""

    impl = sql.Text
    cache_ok = True

    def process_bind_param(self, value: Any, dialect: sql.Dialect) -> Any:
        return value and re.sub("[\0\ud800-\udfff]", "\N{REPLACEMENT CHARACTER}", value)


class _Time(sql.TypeDecorator[datetime]):
    """Stored as UTC without a zone, since SQLite keeps none."""

    impl = sql.DateTime
    cache_ok = True

    def process_bind_param(self, value: Any, dialect: sql.Dialect) -> Any:
        return value.astimezone(timezone.utc).replace(tzinfo=None)

    def process_result_value(self, value: Any, dialect: sql.Dialect) -> Any:
        return value.replace(tzinfo=timezone.utc)


class _Lines(sql.TypeDecorator[Order]):
    """Without their notes, which have a table of their own."""

    impl = sql.JSON
    cache_ok = True

    def process_bind_param(self, value: Any, dialect: sql.Dialect) -> Any:
        return [{**replace(line, note="").to_json(), "kind": line.kind.value} for line in value]

    def process_result_value(self, value: Any, dialect: sql.Dialect) -> Order:
        return tuple(
            Line(
                line["item"],
                Kind(line["kind"]),
                line["quantity"],
                {g: v if isinstance(v, str) else tuple(v) for g, v in line["options"].items()},
            )
            for line in value
        )


metadata = sql.MetaData()

customers = sql.Table(
    "customers",
    metadata,
    sql.Column("id", _Words, primary_key=True),
    sql.Column("name", _Words, nullable=False),
    sql.Column("name_key", _Words, nullable=False, index=True),
    sql.Column("time", _Time, nullable=False),
    # When they last ordered or, failing that, enrolled.
    sql.Column("seen", _Time, index=True),
)

# Ids that an open visit may still hold: merged into `heir_id` or, without one, forgotten.
former_customers = sql.Table(
    "former_customers",
    metadata,
    sql.Column("id", _Words, primary_key=True),
    sql.Column("heir_id", sql.ForeignKey(customers.c.id, ondelete="SET NULL"), index=True),
)

faces = sql.Table(
    "faces",
    metadata,
    sql.Column("recogniser", _Words, primary_key=True),
    sql.Column("id", _Words, primary_key=True),
    sql.Column(
        "customer_id",
        sql.ForeignKey(customers.c.id, ondelete="CASCADE"),
        nullable=False,
        index=True,
    ),
)

visits = sql.Table(
    "visits",
    metadata,
    sql.Column("id", sql.Text, primary_key=True),
    sql.Column("customer_id", sql.ForeignKey(customers.c.id, ondelete="SET NULL"), index=True),
    # Whether the customer was enrolled in this very visit.
    sql.Column("enrolled", sql.Boolean, nullable=False),
    # The latest request to say whose visit this is. An older one, resent, has no say.
    sql.Column("link_request", sql.Integer, nullable=False),
)

orders = sql.Table(
    "orders",
    metadata,
    # Says which order is the latest, even if the clock has been set back.
    sql.Column("position", sql.Integer, primary_key=True),
    sql.Column("id", _Words, nullable=False),
    sql.Column("visit_id", sql.ForeignKey(visits.c.id), nullable=False, index=True),
    sql.Column("time", _Time, nullable=False),
    sql.Column("day", sql.Date, nullable=False),
    sql.Column("number", sql.Integer, nullable=False),
    # The revision that stands, and its status.
    sql.Column("revision", sql.Integer, nullable=False),
    sql.Column("status", sql.Text),
    sql.Column("sets_usual", sql.Boolean, nullable=False),
    sql.UniqueConstraint("id", name="uq_orders_id"),
    sql.UniqueConstraint("day", "number", name="uq_orders_day_number"),
    sql.Index("ix_orders_status_position", "status", "position"),
)

revisions = sql.Table(
    "revisions",
    metadata,
    sql.Column("order_id", sql.ForeignKey(orders.c.id), primary_key=True),
    sql.Column("revision", sql.Integer, primary_key=True),
    sql.Column("time", _Time, nullable=False),
    sql.Column("status", sql.Text, nullable=False),
    sql.Column("lines", _Lines, nullable=False),
    # The robot's own count, which skips the staff's revisions. Null in those.
    sql.Column("robot_revision", sql.Integer),
)

# A revision's notes, one for each line, if it has any. They are a customer's own words, so they
# are kept apart from the orders, in a table that is small enough to rewrite.
notes = sql.Table(
    "notes",
    metadata,
    sql.Column("order_id", sql.ForeignKey(orders.c.id), primary_key=True),
    sql.Column("revision", sql.Integer, primary_key=True),
    sql.Column("texts", sql.JSON, nullable=False),
)

sold_out = sql.Table("sold_out", metadata, sql.Column("name", _Words, primary_key=True))

# Each row is a deletion whose bytes may still be in the database's files.
erasures = sql.Table(
    "erasures",
    metadata,
    sql.Column("id", sql.Text, primary_key=True),
    # Whether the tables have been rewritten since, so that only SQLite's log is left to empty.
    sql.Column("rewritten", sql.Boolean, nullable=False),
)

participants = sql.Table(
    "participants",
    metadata,
    sql.Column("study", sql.Text, primary_key=True),
    sql.Column("code", sql.Text, primary_key=True),
    sql.Column("condition", sql.Text, nullable=False),
    sql.Column("customer_id", sql.ForeignKey(customers.c.id, ondelete="SET NULL"), index=True),
    sql.Column("visits", sql.Integer, nullable=False),
    sql.Column("visit_id", sql.Text, nullable=False),
    sql.Column("checked_in", sql.Boolean, nullable=False),
)

PERSONAL = (customers, faces, notes)
"""The tables that hold names, face ids or customers' words."""

standing = (revisions.c.order_id == orders.c.id) & (revisions.c.revision == orders.c.revision)
"""Joins an order to the revision that stands."""
