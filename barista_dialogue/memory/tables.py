"""The tables as they are today. A change here needs a migration and a new `VERSION`."""

from datetime import datetime, timezone
from typing import Any

import sqlalchemy as sql

from barista_dialogue.domain.order import Kind, Line, Order

VERSION = "2"
VERSION_TABLE = "barista_version"


class _Time(sql.TypeDecorator[datetime]):
    """Stored as UTC without a zone, since SQLite keeps none."""

    impl = sql.DateTime
    cache_ok = True

    def process_bind_param(self, value: Any, dialect: sql.Dialect) -> Any:
        return value.astimezone(timezone.utc).replace(tzinfo=None)

    def process_result_value(self, value: Any, dialect: sql.Dialect) -> Any:
        return value.replace(tzinfo=timezone.utc)


class _Lines(sql.TypeDecorator[Order]):
    impl = sql.JSON
    cache_ok = True

    def process_bind_param(self, value: Any, dialect: sql.Dialect) -> Any:
        return [{**line.to_json(), "kind": line.kind.value} for line in value]

    def process_result_value(self, value: Any, dialect: sql.Dialect) -> Order:
        return tuple(
            Line(
                line["item"],
                Kind(line["kind"]),
                line["quantity"],
                {g: v if isinstance(v, str) else tuple(v) for g, v in line["options"].items()},
                line.get("note", ""),
            )
            for line in value
        )


metadata = sql.MetaData()

customers = sql.Table(
    "customers",
    metadata,
    sql.Column("id", sql.Text, primary_key=True),
    sql.Column("name", sql.Text, nullable=False),
    sql.Column("name_key", sql.Text, nullable=False, index=True),
    sql.Column("time", _Time, nullable=False),
)

faces = sql.Table(
    "faces",
    metadata,
    sql.Column("recogniser", sql.Text, primary_key=True),
    sql.Column("id", sql.Text, primary_key=True),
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
    sql.Column("id", sql.Text, nullable=False),
    sql.Column("visit_id", sql.ForeignKey(visits.c.id), nullable=False, index=True),
    sql.Column("time", _Time, nullable=False),
    sql.Column("day", sql.Date, nullable=False),
    sql.Column("number", sql.Integer, nullable=False),
    # The revision that stands.
    sql.Column("revision", sql.Integer, nullable=False),
    sql.Column("sets_usual", sql.Boolean, nullable=False),
    sql.UniqueConstraint("id", name="uq_orders_id"),
    sql.UniqueConstraint("day", "number", name="uq_orders_day_number"),
)

revisions = sql.Table(
    "revisions",
    metadata,
    sql.Column("order_id", sql.ForeignKey(orders.c.id), primary_key=True),
    sql.Column("revision", sql.Integer, primary_key=True),
    sql.Column("time", _Time, nullable=False),
    sql.Column("status", sql.Text, nullable=False),
    sql.Column("lines", _Lines, nullable=False),
)

participants = sql.Table(
    "participants",
    metadata,
    sql.Column("study", sql.Text, primary_key=True),
    sql.Column("code", sql.Text, primary_key=True),
    sql.Column("condition", sql.Text, nullable=False),
    sql.Column("customer_id", sql.ForeignKey(customers.c.id, ondelete="SET NULL")),
    sql.Column("visits", sql.Integer, nullable=False),
    sql.Column("visit_id", sql.Text, nullable=False),
    sql.Column("checked_in", sql.Boolean, nullable=False),
)

standing = (revisions.c.order_id == orders.c.id) & (revisions.c.revision == orders.c.revision)
"""Joins an order to the revision that stands."""
