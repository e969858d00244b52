"""`barista db`: backs the database up, restores it, and finishes an erasure."""

import signal
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from barista_dialogue.cli.options import DatabaseOption
from barista_dialogue.cli.output import say, warning
from barista_dialogue.domain.errors import BaristaError, StorageError
from barista_dialogue.memory import backup
from barista_dialogue.memory.address import database_url, describe, with_password_of
from barista_dialogue.memory.forgetting import forgotten_by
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
            "stays forgotten. By default, the backup's original and the file in your data folder.",
        ),
    ] = None,
) -> None:
    """Fill a new or empty database from a backup."""
    origin, customers = backup.describe_backup(file)
    # The café may have moved to the default database since.
    original = [with_password_of(database_url(database), origin)] if origin else []
    forgotten, answered = set(), []
    for asked in [replaces] if replaces else [*original, None]:
        try:
            forgotten |= forgotten_by(asked, customers)
            answered.append(describe(database_url(asked)))
        except StorageError as error:
            if replaces:
                raise
            if asked and customers:
                raise BaristaError(
                    f"cannot tell who was forgotten since the backup ({error}). Give --replaces "
                    f"the database that was last in use, or its latest backup. If that is {file} "
                    "itself, forget again whoever has asked since"
                ) from None
    backup.restore(file, database, forgotten)
    say(f"Restored {file}.")
    if answered:
        say(f"Whoever {' or '.join(dict.fromkeys(answered))} has forgotten stays forgotten.")
    elif customers:
        warning(
            f"if {file} is an earlier release's backup, whoever was forgotten since is back; "
            "to leave them out, restore again with a later database or backup as --replaces"
        )


@db.command()
def wipe(database: DatabaseOption = None) -> None:
    """Clear forgotten names out of the database's files, if that had to wait."""
    with closing(Store(database, create=False)) as store:
        if not store.wipe():
            raise BaristaError("another program has a read open on the database; close it first")
    say("Nothing that was erased is left in the database's tables.")
