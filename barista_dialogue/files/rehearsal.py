"""Keeps invented people out of the default database, once a robot has served from it."""

from pathlib import Path

from barista_dialogue.files.data_files import default_file, write_privately


def note_robot(database: str) -> None:
    if not database and not _mark().exists():
        write_privately(_mark(), '{"version": 1}\n')


def may_rehearse(database: str | None) -> bool:
    """Whoever names a database knows what it is for."""
    return bool(database) or not _mark().exists()


def _mark() -> Path:
    return default_file().with_name("in-service.json")
