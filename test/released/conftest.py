"""Unpacks what commit 0c062d8 stored, and compares today's output with what it printed."""

import csv
import json
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

HERE = Path(__file__).parent


@pytest.fixture(autouse=True)
def _among_released_files(tmp_path, monkeypatch):
    """Each test works in a copy of its own, since opening a database upgrades it."""
    with tarfile.open(HERE / "stored.tar.xz") as files:
        files.extractall(tmp_path, filter="data")
    for folder in ("cafe", "expected"):
        (tmp_path / folder).symlink_to(HERE / folder)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def printed(barista):
    """Runs a command that must succeed, with `--json`, and gives the objects that it prints."""

    def run(*arguments):
        status, output, errors = barista(*arguments, "--json")
        assert status == 0, errors
        return _objects(output)

    return run


@pytest.fixture
def chat():
    """Gives the answers of `barista chat --json` to a face and what that customer says."""

    def run(face, turns, *arguments):
        events = [{"face": face}, *({"text": turn.strip()} for turn in turns.split("|"))]
        done = subprocess.run(
            [sys.executable, "-m", "barista_dialogue.cli", "chat", "--json", *arguments],
            input="\n".join(map(json.dumps, events)),
            capture_output=True,
            encoding="utf-8",
            check=False,
        )
        assert done.returncode == 0, done.stderr
        return _objects(done.stdout)

    return run


@pytest.fixture
def rows():
    """Reads a CSV or JSON Lines file."""

    def read(path):
        with Path(path).open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file)) if path.endswith(".csv") else _objects(file.read())

    return read


@pytest.fixture
def assert_as_released(rows):
    """Compares rows with a file in `expected`, apart from keys and columns added since."""

    def compare(today, name):
        released = rows(f"expected/{name}")
        assert _without_new_keys(today, released) == released

    return compare


def _objects(text):
    return [json.loads(line) for line in text.splitlines()]


def _without_new_keys(today, released):
    if isinstance(today, list) and isinstance(released, list) and len(today) == len(released):
        return list(map(_without_new_keys, today, released))
    if isinstance(today, dict) and isinstance(released, dict):
        return {
            # The keys of `options` are data: a new one would be another drink.
            key: value if key == "options" else _without_new_keys(value, released[key])
            for key, value in today.items()
            if key in released
        }
    return today
