"""Version 7: the items that a standing wish holds for. Earlier wishes hold for all."""

import sqlalchemy as sql
from alembic import op

revision = "7"
down_revision = "6"


def upgrade() -> None:
    op.add_column("preferences", sql.Column("held_for", sql.JSON))
    if op.get_bind().dialect.name != "sqlite":
        # ANALYZE would keep samples in pg_statistic.
        op.execute("ALTER TABLE preferences ALTER held_for SET STATISTICS 0")
