"""Version 3: the staff's revisions, sold-out switches, merging, forgetting and retention."""

import sqlalchemy as sql
from alembic import op

revision = "3"
down_revision = "2"

_PERSONAL_COLUMNS = {"customers": ("name", "name_key"), "faces": ("id",), "notes": ("texts",)}


def upgrade() -> None:
    op.create_table("sold_out", sql.Column("name", sql.Text, primary_key=True))
    op.create_table(
        "erasures",
        sql.Column("id", sql.Text, primary_key=True),
        sql.Column("rewritten", sql.Boolean, nullable=False),
    )
    op.create_table(
        "former_customers",
        sql.Column("id", sql.Text, primary_key=True),
        sql.Column(
            "heir_id", sql.Text, sql.ForeignKey("customers.id", ondelete="SET NULL"), index=True
        ),
    )
    op.create_index("ix_participants_customer_id", "participants", ["customer_id"])

    op.add_column("customers", sql.Column("seen", sql.DateTime))
    op.execute(
        "UPDATE customers SET seen = coalesce((SELECT max(orders.time) FROM visits"
        " JOIN orders ON visit_id = visits.id WHERE customer_id = customers.id), time)"
    )
    op.create_index("ix_customers_seen", "customers", ["seen"])

    op.add_column("orders", sql.Column("status", sql.Text))
    op.execute(
        "UPDATE orders SET status = (SELECT status FROM revisions"
        " WHERE order_id = orders.id AND revisions.revision = orders.revision)"
    )
    op.create_index("ix_orders_status_position", "orders", ["status", "position"])

    op.add_column("revisions", sql.Column("robot_revision", sql.Integer))
    op.execute("UPDATE revisions SET robot_revision = revision")
    _move_notes()
    _leave_no_copies()


def _move_notes() -> None:
    notes = op.create_table(
        "notes",
        sql.Column("order_id", sql.Text, sql.ForeignKey("orders.id"), primary_key=True),
        sql.Column("revision", sql.Integer, primary_key=True),
        sql.Column("texts", sql.JSON, nullable=False),
    )
    old = sql.table(
        "revisions", sql.column("order_id"), sql.column("revision"), sql.column("lines", sql.JSON)
    )
    connection = op.get_bind()
    noted = old.select().where(sql.cast(old.c.lines, sql.Text).contains('"note"'))
    for order, number, lines in connection.execute(noted).all():
        key = {"order_id": order, "revision": number}
        texts = [line.pop("note", "") for line in lines]
        connection.execute(notes.insert(), key | {"texts": texts})
        connection.execute(old.update().filter_by(**key).values(lines=lines))


def _leave_no_copies() -> None:
    """Write `revisions` afresh, since its pages still have the notes' bytes."""
    if op.get_bind().dialect.name == "sqlite":
        with op.batch_alter_table("revisions", recreate="always"):
            pass
        return
    # A change of type rewrites the table, unless PostgreSQL can see that it changes nothing.
    op.execute("ALTER TABLE revisions ALTER lines TYPE json USING (lines::text || '')::json")
    # ANALYZE would keep samples of these in pg_statistic.
    for table, columns in _PERSONAL_COLUMNS.items():
        for column in columns:
            op.execute(f"ALTER TABLE {table} ALTER {column} SET STATISTICS 0")
