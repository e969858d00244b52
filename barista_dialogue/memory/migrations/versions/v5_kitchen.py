"""Version 5: what of an order is made, voided and seen, and whether the staff placed it."""

import sqlalchemy as sql
from alembic import op

revision = "5"
down_revision = "4"


def upgrade() -> None:
    op.add_column("orders", sql.Column("seen", sql.Integer))
    op.add_column("orders", sql.Column("listed_until", sql.Date))
    op.create_index("ix_orders_listed_until", "orders", ["listed_until"])
    op.add_column(
        "revisions", sql.Column("by_staff", sql.Boolean, nullable=False, server_default=sql.false())
    )
    op.add_column("revisions", sql.Column("made", sql.JSON))
    op.add_column("revisions", sql.Column("voided", sql.JSON))
