"""Databases of earlier versions keep their data, and serve on."""

import json
from contextlib import closing
from dataclasses import replace
from datetime import datetime, timezone
from pathlib import Path

import pytest
import sqlalchemy as sql
from alembic import command, config
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from regulars import BAGEL, TEA, look_up

from barista_dialogue.domain.errors import StorageError
from barista_dialogue.domain.events import Prefer, StoreOrder
from barista_dialogue.domain.order import Choice, Status
from barista_dialogue.memory import migrations, tables
from barista_dialogue.memory.address import database_url
from barista_dialogue.memory.database import Database
from barista_dialogue.memory.store import Store

NOTED = (replace(TEA, note="write Wrennie on it"), BAGEL)
LINES = json.dumps([line.to_json() | {"kind": line.kind.value} for line in NOTED])
MAY, JUNE = "2030-05-01 09:00:00.000000", "2030-06-01 09:00:00.000000"
ROWS = [
    f"customers VALUES ('c', 'Wren Okafor', 'wren okafor', '{MAY}')",
    "faces VALUES ('default', '7', 'c')",
    "visits VALUES ('v1', 'c', true, 2), ('v2', 'c', false, 1)",
    f"""orders (id, visit_id, time, day, number, revision, sets_usual) VALUES
        ('o1', 'v1', '{MAY}', '2030-05-01', 1, 1, false),
        ('o2', 'v2', '{JUNE}', '2030-06-01', 1, 2, false)""",
    f"""revisions VALUES ('o1', 1, '{MAY}', 'placed', '{LINES}'),
        ('o2', 1, '{JUNE}', 'placed', '{LINES}'), ('o2', 2, '{JUNE}', 'cancelled', '{LINES}')""",
]


def write_old_database(url, version):
    engine = sql.create_engine(database_url(url), poolclass=sql.NullPool)
    with engine.begin() as connection:
        settings = config.Config(attributes={"connection": connection})
        settings.set_main_option("script_location", str(Path(migrations.__file__).parent))
        command.upgrade(settings, "1")
        for rows in ROWS:
            connection.exec_driver_sql(f"INSERT INTO {rows}")
        command.upgrade(settings, version)


@pytest.mark.parametrize("version", ["1", "2", "3"])
def test_an_earlier_version_is_upgraded_with_its_data(url, version, traces):
    write_old_database(url, version)
    july = datetime(2030, 7, 1, 12, tzinfo=timezone.utc)
    with closing(Store(url, create=False, clock=lambda: july)) as store:
        profile = look_up(store, face="7")
        assert (profile.name, profile.usual, profile.orders) == ("Wren Okafor", NOTED, 1)
        assert look_up(store, face="7", whole_usual=False).usual == (TEA, BAGEL)
        assert [(o.total, o.options, o.for_others) for o in store.orders()] == [
            (None, {}, False)
        ] * 2
        assert [(o.id, o.status, o.order) for o in store.queue()] == [("o1", Status.PLACED, NOTED)]
        assert (store.count_unseen(31), store.count_unseen(30)) == (0, 1)
        assert store.store_order(StoreOrder("v1", 1, "o1", 1, NOTED))[1] is False
        assert store.mark("o1", Status.MADE).revision == 2
        assert store.store_order(StoreOrder("v3", 1, "o3", 1, NOTED[1:]))[0].number == 2
        store.answer(StoreOrder("v1", 3, "o1", 2, NOTED, Status.CHECK, alert="sesame", wish=()))
        assert [(o.status, o.alert, o.wish) for o in store.orders()] == [
            (Status.MADE, "sesame", ()),
            (Status.CANCELLED, "", None),
            (Status.PLACED, "", None),
        ]
        assert traces("wrennie")
        assert store.forget("c")
        assert not traces("wrennie", "okafor")


def test_an_earlier_wish_holds_for_every_item(url):
    write_old_database(url, "6")
    with sql.create_engine(database_url(url), poolclass=sql.NullPool).begin() as connection:
        row = f"1, 'v1', 3, '{MAY}', 'milk', 'oat milk', NULL"
        connection.exec_driver_sql(f"INSERT INTO preferences VALUES ({row})")
    soy = Choice("milk", "soy milk", within=("tea",))
    with closing(Store(url, create=False)) as store:
        profile = store.answer(Prefer("v3", 1, "c", (soy,))).profile
        assert profile.preferences == (Choice("milk", "oat milk"), soy)


def test_a_failed_migration_leaves_the_database_as_it_was(url, file):
    def run(statement):
        with engine.begin() as connection:
            connection.exec_driver_sql(statement)

    def state():
        with engine.connect() as connection:
            (found := sql.MetaData()).reflect(connection)
            rows = {
                name: (table.c.keys(), connection.execute(table.select()).all())
                for name, table in found.tables.items()
            }
        return rows, file.read_bytes() if url == str(file) else None

    write_old_database(url, "3")
    engine = sql.create_engine(database_url(url), poolclass=sql.NullPool)
    run("CREATE TABLE preferences (other TEXT)")  # The last table that version 4 adds.
    before = state()
    with pytest.raises(StorageError, match="preferences"):
        Store(url, create=False)
    assert state() == before
    run("DROP TABLE preferences")
    with closing(Store(url, create=False)) as store:
        assert look_up(store, face="7").usual == NOTED


def test_a_new_file_has_the_keys_and_defaults_of_a_migrated_one(tmp_path):
    def schema(file):
        with closing(Database(file)) as database, database.reading() as connection:
            found = sql.inspect(connection)
            parts = found.get_columns, found.get_foreign_keys, found.get_indexes
            return {
                table: [sorted(map(repr, part(table))) for part in parts]
                for table in found.get_table_names()
            }

    write_old_database(str(tmp_path / "old.db"), "1")
    assert schema(tmp_path / "new.db") == schema(tmp_path / "old.db")


def test_the_migrations_build_the_tables_as_defined(url):
    write_old_database(url, "1")
    with closing(Database(url)) as database, database.reading() as connection:
        context = MigrationContext.configure(
            connection, opts={"version_table": tables.VERSION_TABLE}
        )
        assert compare_metadata(context, tables.metadata) == []
        assert context.get_current_revision() == tables.VERSION
