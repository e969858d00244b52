"""Turns a driver's errors into one line that may be logged: no name, parameter or password."""

import re
import sqlite3

from sqlalchemy import URL
from sqlalchemy.exc import DataError, OperationalError, StatementError

from barista_dialogue.domain.errors import StorageError
from barista_dialogue.memory.address import describe

_PASSING_IN_SQLITE = re.compile(r"is locked|locking protocol|disk is full|disk I/O error")
_LASTING_ON_A_SERVER = re.compile(
    r"authentication failed|no password supplied|does not exist|pg_hba\.conf|permission denied"
    r"|invalid .* value|not support SSL|Name or service not known|nodename nor servname"
)


class UnavailableError(StorageError):
    """The database is locked, full or out of reach: something that may pass."""


def refusal(url: URL, reason: str, kind: type[StorageError] = StorageError) -> StorageError:
    return kind(f"cannot use the database {describe(url)}: {reason}")


def explain(url: URL, error: Exception) -> StorageError:
    cause = getattr(error, "orig", None) or getattr(error, "strerror", None) or error
    # PostgreSQL quotes a row's values from its second line on, and a refused value in its first.
    reason = str(cause).strip().partition("\n")[0]
    if isinstance(error, DataError) or type(error) is StatementError:
        reason = f"a value was refused ({type(cause).__name__})"
    if "no password supplied" in reason:
        reason += "; put it in ~/.pgpass, with mode 600, or in PGPASSWORD"
    if isinstance(cause, sqlite3.Error):
        passing = bool(_PASSING_IN_SQLITE.search(reason))
    else:
        lost = isinstance(error, OperationalError) or getattr(
            error, "connection_invalidated", False
        )
        passing = lost and not _LASTING_ON_A_SERVER.search(reason)
    return refusal(url, reason, UnavailableError if passing else StorageError)
