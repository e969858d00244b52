"""Turns what a user gave as the database into a URL. No message here shows a password."""

import re
from pathlib import Path

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from barista_dialogue.domain.errors import StorageError
from barista_dialogue.files.data_files import default_file
from barista_dialogue.files.passwords import unmasked

_FORMS = "give a file such as cafe.db, sqlite:///FILE or postgresql://USER@HOST/NAME"


def database_url(given: str | Path | None) -> URL:
    text = unmasked(str(given or default_file()).strip())
    try:
        url = URL.create("sqlite", database=text) if _is_path(text) else _parse(text)
        file = sqlite_file(url)
    except (ArgumentError, ValueError, OSError, RuntimeError):
        raise StorageError(f"the database URL is malformed; {_FORMS}") from None
    return url.set(database=str(file)) if file else url


def sqlite_file(url: URL) -> Path | None:
    """The file that holds the database; None for one in memory or on a server."""
    if url.get_backend_name() != "sqlite" or not url.database or url.database == ":memory:":
        return None
    return Path(url.database).expanduser()


def describe(url: URL) -> str:
    # The query is left out because it may hold a password too.
    return str(sqlite_file(url) or url.set(query={}).render_as_string(hide_password=True))


def lasting(url: URL) -> str:
    """An address to write down: it holds from any folder, and has no password or key."""
    if file := sqlite_file(url):
        return str(file.resolve())
    query = {
        key: one for key, one in url.query.items() if not re.search("password|secret|_key", key)
    }
    return str(
        URL.create(url.drivername, url.username, None, url.host, url.port, url.database, query)
    )


def with_password_of(other: URL, address: str) -> str:
    """One role on one server has one password, whichever the database."""
    if other.password:
        beside = other.set(database=database_url(address).database)
        if lasting(beside) == address:
            return beside.render_as_string(hide_password=False)
    return address


def _is_path(text: str) -> bool:
    """A mistyped URL must not quietly become a new, empty database of that name."""
    if re.search(r"^[\w+]{2,}:|://|^(sqlite|postgres(ql)?)//|password=", text):
        return False
    return text == ":memory:" or "/" in text or bool(Path(text).suffix) or Path(text).exists()


def _parse(text: str) -> URL:
    url = make_url(text)
    backend = url.get_backend_name()
    if backend in ("postgres", "postgresql"):
        if "@" in f"{url.host}{url.database}":
            raise StorageError("the database URL is malformed; write an @ in a password as %40")
        return url if "+" in url.drivername else url.set(drivername="postgresql+psycopg")
    if backend != "sqlite":
        raise StorageError(f"the database URL names {backend!r}, which is not supported; {_FORMS}")
    if url.host or url.username or url.port:
        raise StorageError(
            "the database URL is malformed; write sqlite:///relative.db or sqlite:////absolute.db"
        )
    return url
