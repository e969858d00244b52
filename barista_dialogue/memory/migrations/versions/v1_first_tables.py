"""Version 1: customers, faces, visits, orders and their revisions."""

import sqlalchemy as sql
from alembic import op

revision = "1"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "customers",
        sql.Column("id", sql.Text, primary_key=True),
        sql.Column("name", sql.Text, nullable=False),
        sql.Column("name_key", sql.Text, nullable=False, index=True),
        sql.Column("time", sql.DateTime, nullable=False),
    )
    op.create_table(
        "faces",
        sql.Column("recogniser", sql.Text, primary_key=True),
        sql.Column("id", sql.Text, primary_key=True),
        sql.Column(
            "customer_id",
            sql.Text,
            sql.ForeignKey("customers.id", ondelete="CASCADE"),
            nullable=False,
            index=True,
        ),
    )
    op.create_table(
        "visits",
        sql.Column("id", sql.Text, primary_key=True),
        sql.Column(
            "customer_id", sql.Text, sql.ForeignKey("customers.id", ondelete="SET NULL"), index=True
        ),
        sql.Column("enrolled", sql.Boolean, nullable=False),
        sql.Column("link_request", sql.Integer, nullable=False),
    )
    op.create_table(
        "orders",
        sql.Column("position", sql.Integer, primary_key=True),
        sql.Column("id", sql.Text, nullable=False),
        sql.Column("visit_id", sql.Text, sql.ForeignKey("visits.id"), nullable=False, index=True),
        sql.Column("time", sql.DateTime, nullable=False),
        sql.Column("day", sql.Date, nullable=False),
        sql.Column("number", sql.Integer, nullable=False),
        sql.Column("revision", sql.Integer, nullable=False),
        sql.Column("sets_usual", sql.Boolean, nullable=False),
        sql.UniqueConstraint("id", name="uq_orders_id"),
        sql.UniqueConstraint("day", "number", name="uq_orders_day_number"),
    )
    op.create_table(
        "revisions",
        sql.Column("order_id", sql.Text, sql.ForeignKey("orders.id"), primary_key=True),
        sql.Column("revision", sql.Integer, primary_key=True),
        sql.Column("time", sql.DateTime, nullable=False),
        sql.Column("status", sql.Text, nullable=False),
        sql.Column("lines", sql.JSON, nullable=False),
    )
