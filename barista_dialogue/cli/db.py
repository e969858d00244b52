"""`barista db`: backs the database up, restores it, and finishes an erasure."""

import signal
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from barista_dialogue.cli.options import DatabaseOption
from barista_dialogue.cli.output import say
from barista_dialogue.domain.errors import BaristaError, StorageError
from barista_dialogue.memory import backup
from barista_dialogue.memory.address import database_url, describe
from barista_dialogue.memory.store import Store

db = typer.Typer()

FileArgument = Annotated[Path, typer.Argument(metavar="FILE", help="The backup, an SQLite file.")]


@db.command("backup")
def back_up(file: FileArgument, database: DatabaseOption = None) -> None:
    """Copy the database to a new file. Robots may go on serving."""
    # A scheduler's timeout, like Ctrl-C, must take the unfinished copy away.
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        backup.back_up(database, file)
    finally:
        signal.signal(signal.SIGTERM, before)
    say(f"Wrote {file}.")


@db.command()
def restore(
    file: FileArgument,
    database: DatabaseOption = None,
    replaces: Annotated[
        str | None,
        typer.Option(
            metavar="URL",
            help="The database in use until now, or its latest backup. Whoever it has forgotten "
            "stays forgotten. By default, the file in your data folder.",
        ),
    ] = None,
) -> None:
    """Fill a new or empty database from a backup."""
    forgotten, outcome = set(), "Forget again whoever has asked since, or restore with --replaces."
    try:
        if replaces or database:
            forgotten = backup.forgotten(replaces)
            outcome = f"Whoever {describe(database_url(replaces))} has forgotten stays forgotten."
    except StorageError:
        if replaces:  # The default one may be missing or broken, which is why backups are kept.
            raise
    backup.restore(file, database, forgotten)
    say(f"Restored {file}. {outcome}")


@db.command()
def wipe(database: DatabaseOption = None) -> None:
    """Clear forgotten names out of the database's files, if that had to wait."""
    with closing(Store(database, create=False)) as store:
        if not store.wipe():
            raise BaristaError("another program has a read open on the database; close it first")
    say("Nothing that was erased is left in the database's tables.")
