"""A throwaway PostgreSQL server on loopback: `with Postgres() as server: Store(server.url)`."""

import itertools
import os
import random
import secrets
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

SETTINGS = """
listen_addresses = '127.0.0.1'
unix_socket_directories = ''
fsync = off
autovacuum = off
shared_buffers = 32MB
"""


def programs():
    """The folder of initdb and pg_ctl, which Debian keeps off the PATH."""
    found = [
        shutil.which("initdb"),
        *sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))[::-1],
    ]
    return next((Path(initdb).resolve().parent for initdb in found if initdb), None)


def free_port():
    """Below the ports of outgoing connections, so that none takes it while the server is down."""
    while True:
        with socket.socket() as probe:
            try:
                probe.bind(("127.0.0.1", random.SystemRandom().randrange(20_000, 32_000)))
            except OSError:
                continue
            return probe.getsockname()[1]


class Postgres:
    """Skips the test if PostgreSQL or its driver is not installed."""

    def __enter__(self):
        self._psycopg = pytest.importorskip("psycopg", reason="install the `postgres` extra")
        self._programs = programs() or pytest.skip("install PostgreSQL: initdb was not found")
        # PostgreSQL refuses to run as root, and nobody else may enter root's pytest folder.
        self._user = "nobody" if os.geteuid() == 0 else None
        self._folder = Path(tempfile.mkdtemp(prefix="barista-postgres-"))
        self.data, self.log = self._folder / "data", self._folder / "log"
        self.port, self.password = free_port(), secrets.token_hex(8)
        self._names = (f"cafe{number}" for number in itertools.count())
        try:
            self._initialise()
            self.start()
            self.url = self.fresh()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.stop("immediate")
        shutil.rmtree(self._folder)

    def start(self):
        """Returns once the server takes connections."""
        if not (self.data / "postmaster.pid").exists():
            self._run("pg_ctl", "start", "--wait", "--log", self.log)

    def stop(self, mode="fast"):
        """`immediate` is a crash: the next start has to recover."""
        if (self.data / "postmaster.pid").exists():
            self._run("pg_ctl", "stop", "--wait", "--mode", mode)

    @contextmanager
    def down(self, mode="fast"):
        """Stops the server, and leaves it running afterwards even if the test fails."""
        self.stop(mode)
        try:
            yield
        finally:
            self.start()

    def fresh(self, options=""):
        """The URL of a new, empty database."""
        name = next(self._names)
        self.execute(f"CREATE DATABASE {name} {options}")
        return self._url(name)

    def folder_of(self, url):
        """Where a database's tables and indexes are."""
        name = url.rpartition("/")[2]
        [(oid,)] = self.execute(f"SELECT oid FROM pg_database WHERE datname = '{name}'")
        return self.data / "base" / str(oid)

    def execute(self, statement, url=None):
        with self._psycopg.connect(url or self._url("postgres"), autocommit=True) as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else None

    def _url(self, name):
        return f"postgresql://barista:{self.password}@127.0.0.1:{self.port}/{name}"

    def _initialise(self):
        (password := self._folder / "password").write_text(self.password)
        if self._user:
            shutil.chown(self._folder, self._user)
            shutil.chown(password, self._user)
        access = ("--username=barista", f"--pwfile={password}", "--auth=password")
        self._run("initdb", *access, "--encoding=UTF8", "--locale=C", "--no-sync")
        with (self.data / "postgresql.conf").open("a") as file:
            file.write(f"{SETTINGS}port = {self.port}\n")

    def _run(self, program, *arguments):
        command = [self._programs / program, "--pgdata", self.data, *arguments]
        ended = subprocess.run(
            command, user=self._user, cwd=self._folder, capture_output=True, text=True, check=False
        )
        log = self.log.read_text() if self.log.exists() else ""
        assert ended.returncode == 0, f"{program} failed: {ended.stderr}{log}"
