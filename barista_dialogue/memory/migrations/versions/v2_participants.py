"""Version 2: the participants of studies."""

import sqlalchemy as sql
from alembic import op

revision = "2"
down_revision = "1"


def upgrade() -> None:
    op.create_table(
        "participants",
        sql.Column("study", sql.Text, primary_key=True),
        sql.Column("code", sql.Text, primary_key=True),
        sql.Column("condition", sql.Text, nullable=False),
        sql.Column("customer_id", sql.Text, sql.ForeignKey("customers.id", ondelete="SET NULL")),
        sql.Column("visits", sql.Integer, nullable=False),
        sql.Column("visit_id", sql.Text, nullable=False),
        sql.Column("checked_in", sql.Boolean, nullable=False),
    )
