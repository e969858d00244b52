"""Runs the migrations inside the transaction that opened the database."""

from alembic import context

from barista_dialogue.memory.tables import VERSION_TABLE

context.configure(connection=context.config.attributes["connection"], version_table=VERSION_TABLE)
context.run_migrations()
