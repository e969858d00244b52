"""The small files that a robot keeps for itself, most of them in the user's data folder."""

import hashlib
import os
import re
from functools import partial
from pathlib import Path

from platformdirs import user_data_path

from barista_dialogue.files.passwords import masked


def data_folder() -> Path:
    return user_data_path("barista_dialogue", appauthor=False)


def default_file() -> Path:
    """The default database."""
    return data_folder() / "barista.db"


def data_file(kind: str, namespace: str) -> Path:
    return data_folder() / f"{kind}{namespace.rstrip('/').replace('/', '.')}.json"


def database_file(kind: str, database: str, robot: str) -> Path | None:
    """What one robot keeps for one database. It lies beside an SQLite file, and so goes with it.

    None for a database in memory. This spares a node the slow import of `memory.address`.
    """
    place = re.sub(r"^sqlite[\w+]*:///?([^?]*).*", r"\1", database or str(default_file()))
    if place in ("", ":memory:"):
        return None
    folder = data_folder()
    if "://" in place:
        place = masked(place)
    else:
        file = Path(os.path.realpath(os.path.expanduser(place)))  # noqa: PTH111 (never raises)
        folder, place = file.parent, file.name
    return folder / f"{kind}-{hashlib.sha256(f'{place} {robot}'.encode()).hexdigest()[:12]}.json"


def write_privately(file: Path, text: str) -> None:
    """For its owner alone. No crash or power cut leaves half of it in place."""
    file.parent.mkdir(parents=True, exist_ok=True)
    draft = file.with_suffix(".draft")
    try:
        with open(draft, "w", encoding="utf-8", opener=partial(os.open, mode=0o600)) as stream:
            stream.write(text)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)
