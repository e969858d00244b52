"""`barista db`: backs the database up, restores it, and finishes an erasure."""

import signal
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from barista_dialogue.cli.options import DatabaseOption
from barista_dialogue.cli.output import say
from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.memory import backup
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
def restore(file: FileArgument, database: DatabaseOption = None) -> None:
    """Fill a new or empty database from a backup."""
    backup.restore(file, database)
    say(f"Restored {file}.")


@db.command()
def wipe(database: DatabaseOption = None) -> None:
    """Clear forgotten names out of the database's files, if that had to wait."""
    with closing(Store(database, create=False)) as store:
        if not store.wipe():
            raise BaristaError("another program has a read open on the database; close it first")
    say("Nothing that was erased is left in the database's tables.")
