"""The small files that the web node keeps in the user's data folder, one of each for a robot."""

import tempfile
from pathlib import Path

from platformdirs import user_data_path


def data_file(kind: str, namespace: str) -> Path:
    folder = user_data_path("barista_dialogue", appauthor=False)
    return folder / f"{kind}{namespace.rstrip('/').replace('/', '.')}.json"


def write_privately(file: Path, text: str) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    # A temporary file is private from its first byte, and a crash leaves no half of one in place.
    with tempfile.NamedTemporaryFile("w", encoding="utf-8", dir=file.parent, delete=False) as draft:
        draft.write(text)
    Path(draft.name).replace(file)
