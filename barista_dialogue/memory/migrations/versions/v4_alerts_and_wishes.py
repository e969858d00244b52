"""Version 4: totals, the whole order's options, alerts, wishes, and what the counter waits for."""

import sqlalchemy as sql
from alembic import op

revision = "4"
down_revision = "3"


def upgrade() -> None:
    op.add_column("revisions", sql.Column("wish", sql.JSON))
    op.add_column("revisions", sql.Column("visit_id", sql.Text))
    op.add_column("revisions", sql.Column("options", sql.JSON))
    op.add_column("revisions", sql.Column("total", sql.JSON))
    op.add_column(
        "orders", sql.Column("for_others", sql.Boolean, nullable=False, server_default=sql.false())
    )
    op.create_table(
        "alerts",
        sql.Column("order_id", sql.Text, sql.ForeignKey("orders.id"), primary_key=True),
        sql.Column("text", sql.Text, nullable=False),
        sql.Column("day", sql.Date, nullable=False, index=True),
    )
    op.create_table(
        "expiring_notes",
        sql.Column("order_id", sql.Text, sql.ForeignKey("orders.id"), primary_key=True),
        sql.Column("day", sql.Date, nullable=False, index=True),
    )
    op.create_table(
        "refusals",
        sql.Column("visit_id", sql.Text, primary_key=True),
        sql.Column("request", sql.Integer, primary_key=True),
    )
    op.create_table(
        "untold",
        sql.Column("order_id", sql.Text, sql.ForeignKey("orders.id"), primary_key=True),
        sql.Column("revision", sql.Integer, nullable=False),
        sql.Column("visit_id", sql.Text, nullable=False, index=True),
        sql.Column("robot", sql.Text, nullable=False, index=True),
    )
    op.create_table(
        "preferences",
        sql.Column("position", sql.Integer, primary_key=True, autoincrement=False),
        sql.Column("visit_id", sql.Text, sql.ForeignKey("visits.id"), nullable=False, index=True),
        sql.Column("request", sql.Integer, nullable=False),
        sql.Column("time", sql.DateTime, nullable=False),
        sql.Column("group_name", sql.Text, nullable=False),
        sql.Column("value", sql.Text),
        sql.Column("how_many", sql.Integer),
    )
    if op.get_bind().dialect.name != "sqlite":
        # ANALYZE would keep samples in pg_statistic.
        op.execute("ALTER TABLE alerts ALTER text SET STATISTICS 0")
        op.execute("ALTER TABLE preferences ALTER group_name SET STATISTICS 0")
        op.execute("ALTER TABLE preferences ALTER value SET STATISTICS 0")
