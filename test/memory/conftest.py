"""A test that takes `url` or `store` runs on SQLite and on a real PostgreSQL."""

import subprocess
from contextlib import closing

import pytest
from postgres import Postgres

from barista_dialogue.memory.store import Store


@pytest.fixture(scope="session")
def server():
    with Postgres() as running:
        yield running


@pytest.fixture
def file(tmp_path):
    return tmp_path / "cafe.db"


@pytest.fixture(params=["sqlite", "postgresql"])
def url(request, file):
    if request.param == "sqlite":
        return str(file)
    server = request.getfixturevalue("server")
    # Much quicker than a fresh database.
    server.execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public", server.url)
    return server.url


@pytest.fixture
def store(url):
    with closing(Store(url)) as opened:
        yield opened


@pytest.fixture
def content(request, url, file):
    """Reads the database's files, in lower case. PostgreSQL's WAL is left out."""

    def read():
        folder = file.parent
        if url != str(file):
            server = request.getfixturevalue("server")
            server.execute("CHECKPOINT")
            folder = server.folder_of(url)
        # In another process, since closing a file would drop this one's SQLite locks on it.
        return subprocess.check_output(["cat", *folder.iterdir()]).lower()

    return read


@pytest.fixture
def traces(content):
    """Which of some texts are in the database's bytes, in any ASCII case."""

    def search(*texts):
        stored = content()
        return [text for text in texts if text.encode().lower() in stored]

    return search
