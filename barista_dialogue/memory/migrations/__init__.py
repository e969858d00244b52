"""The Alembic migrations, which run when a database is opened."""
