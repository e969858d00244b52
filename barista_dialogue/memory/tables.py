"""The tables as they are today. A change here needs a migration and a new `VERSION`."""

import sqlalchemy as sql

from barista_dialogue.domain.order import Status
from barista_dialogue.memory.columns import Chosen, Lines, Time, Total, UsersText

VERSION = "7"
VERSION_TABLE = "barista_version"

metadata = sql.MetaData()

customers = sql.Table(
    "customers",
    metadata,
    sql.Column("id", UsersText, primary_key=True),
    sql.Column("name", UsersText, nullable=False),
    sql.Column("name_key", UsersText, nullable=False, index=True),
    sql.Column("time", Time, nullable=False),
    # When they last ordered or, failing that, enrolled.
    sql.Column("seen", Time, index=True),
)

# Ids that an open visit may still hold: merged into `heir_id` or, without one, forgotten.
former_customers = sql.Table(
    "former_customers",
    metadata,
    sql.Column("id", UsersText, primary_key=True),
    sql.Column("heir_id", sql.ForeignKey(customers.c.id, ondelete="SET NULL"), index=True),
)

faces = sql.Table(
    "faces",
    metadata,
    sql.Column("recogniser", UsersText, primary_key=True),
    sql.Column("id", UsersText, primary_key=True),
    sql.Column(
        "customer_id",
        sql.ForeignKey(customers.c.id, ondelete="CASCADE"),
        nullable=False,
        index=True,
    ),
)

# What the camera's recogniser knows a face by, in the sequence in which it was learned.
templates = sql.Table(
    "templates",
    metadata,
    sql.Column("recogniser", UsersText, primary_key=True),
    sql.Column("face_id", UsersText, primary_key=True),
    sql.Column("position", sql.Integer, primary_key=True, autoincrement=False),
    sql.Column("time", Time, nullable=False, index=True),
    sql.Column("vector", sql.LargeBinary, nullable=False),
    sql.ForeignKeyConstraint(
        ["recogniser", "face_id"], [faces.c.recogniser, faces.c.id], ondelete="CASCADE"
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
    sql.Column("id", UsersText, nullable=False),
    sql.Column("visit_id", sql.ForeignKey(visits.c.id), nullable=False, index=True),
    sql.Column("time", Time, nullable=False),
    sql.Column("day", sql.Date, nullable=False),
    sql.Column("number", sql.Integer, nullable=False),
    # The revision that stands, and its status.
    sql.Column("revision", sql.Integer, nullable=False),
    sql.Column("status", sql.Text),
    sql.Column("sets_usual", sql.Boolean, nullable=False),
    sql.Column("for_others", sql.Boolean, nullable=False, server_default=sql.false()),
    # The revision that the staff last acted on or acknowledged or, before that, the first.
    sql.Column("seen", sql.Integer),
    # The last day on which the counter lists it, if it is closed.
    sql.Column("listed_until", sql.Date, index=True),
    sql.UniqueConstraint("id", name="uq_orders_id"),
    sql.UniqueConstraint("day", "number", name="uq_orders_day_number"),
    sql.Index("ix_orders_status_position", "status", "position"),
)

revisions = sql.Table(
    "revisions",
    metadata,
    sql.Column("order_id", sql.ForeignKey(orders.c.id), primary_key=True),
    sql.Column("revision", sql.Integer, primary_key=True),
    sql.Column("time", Time, nullable=False),
    sql.Column("status", sql.Text, nullable=False),
    sql.Column("lines", Lines, nullable=False),
    # The robot's own count, which skips the staff's revisions. Null in those.
    sql.Column("robot_revision", sql.Integer),
    # What the customer was changing the lines to when they left. Empty for cancelling.
    sql.Column("wish", Lines),
    # The visit that sent it, which may be later than the order's. Null stands for the order's.
    sql.Column("visit_id", sql.Text),
    # Those of the whole order, and what it came to when it was confirmed.
    sql.Column("options", Chosen),
    sql.Column("total", Total),
    sql.Column("by_staff", sql.Boolean, nullable=False, server_default=sql.false()),
    # What has been made of the order so far, and what the staff have voided and `lines` leaves out.
    sql.Column("made", Lines),
    sql.Column("voided", Lines),
)

# Standing wishes, in the sequence in which they were said. Those that were replaced stay.
preferences = sql.Table(
    "preferences",
    metadata,
    sql.Column("position", sql.Integer, primary_key=True, autoincrement=False),
    sql.Column("visit_id", sql.ForeignKey(visits.c.id), nullable=False, index=True),
    sql.Column("request", sql.Integer, nullable=False),
    sql.Column("time", Time, nullable=False),
    sql.Column("group_name", UsersText, nullable=False),
    sql.Column("value", UsersText),
    sql.Column("how_many", sql.Integer),
    # The items or categories that it holds for. None or an empty list stands for all.
    sql.Column("held_for", sql.JSON),
)

# A revision's notes, if it has any: one for each of its lines, then for each of its wish's. They
# are a customer's own words, so they are kept apart, in a table that is small enough to rewrite.
notes = sql.Table(
    "notes",
    metadata,
    sql.Column("order_id", sql.ForeignKey(orders.c.id), primary_key=True),
    sql.Column("revision", sql.Integer, primary_key=True),
    sql.Column("texts", sql.JSON, nullable=False),
)

# Orders of nobody's or of the forgotten, whose notes go at the hand-over or at the end of `day`.
expiring_notes = sql.Table(
    "expiring_notes",
    metadata,
    sql.Column("order_id", sql.ForeignKey(orders.c.id), primary_key=True),
    sql.Column("day", sql.Date, nullable=False, index=True),
)

# What a customer must avoid, in their words. The text is emptied at the hand-over or at the end of
# `day`. The row stays until that day is over and the order is closed, to warn the staff.
alerts = sql.Table(
    "alerts",
    metadata,
    sql.Column("order_id", sql.ForeignKey(orders.c.id), primary_key=True),
    sql.Column("text", UsersText, nullable=False),
    sql.Column("day", sql.Date, nullable=False, index=True),
)

# Cancellations that came too late. A resent one is refused again, whatever has happened since.
refusals = sql.Table(
    "refusals",
    metadata,
    sql.Column("visit_id", sql.Text, primary_key=True),
    sql.Column("request", sql.Integer, primary_key=True),
)

# Orders that are stored as placed, and whose robot has yet to say so in that visit.
untold = sql.Table(
    "untold",
    metadata,
    sql.Column("order_id", sql.ForeignKey(orders.c.id), primary_key=True),
    sql.Column("revision", sql.Integer, nullable=False),
    sql.Column("visit_id", sql.Text, nullable=False, index=True),
    sql.Column("robot", sql.Text, nullable=False, index=True),
)

sold_out = sql.Table("sold_out", metadata, sql.Column("name", UsersText, primary_key=True))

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

PERSONAL = (customers, faces, templates, notes, alerts, preferences)
"""The tables that hold names, face ids, templates, customers' words or their standing wishes."""

OPEN = (Status.PLACED.value, Status.CHECK.value, Status.MADE.value)
"""The statuses of an order that has yet to be handed over."""

standing = (revisions.c.order_id == orders.c.id) & (revisions.c.revision == orders.c.revision)
"""Joins an order to the revision that stands."""
