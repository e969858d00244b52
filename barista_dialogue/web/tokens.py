"""The secrets in the pages' addresses, which outlive restarts so that a tablet's link does too."""

import secrets
import tempfile
from pathlib import Path
from typing import Annotated, Literal

from platformdirs import user_data_path
from pydantic import BaseModel, Field, ValidationError

from barista_dialogue.domain.errors import BaristaError

_Token = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{22,200}$", repr=False)]


class Tokens(BaseModel):
    version: Literal[1] = 1
    tablet: _Token
    counter: _Token


def load_tokens(namespace: str) -> Tokens:
    """Each robot has its own. They are made on first use."""
    folder = user_data_path("barista_dialogue", appauthor=False)
    file = folder / f"tokens{namespace.rstrip('/').replace('/', '.')}.json"
    try:
        if not file.exists():
            _create(file)
        file.chmod(0o600)
        tokens = Tokens.model_validate_json(file.read_text("utf-8-sig", errors="replace"))
    except OSError as error:
        raise BaristaError(f"cannot keep the pages' tokens in {file}: {error.strerror}") from None
    except ValidationError:
        tokens = None
    if tokens is None or tokens.tablet == tokens.counter:
        raise BaristaError(f"{file} does not hold two tokens; delete it to get new ones")
    return tokens


def _create(file: Path) -> None:
    tokens = Tokens(tablet=secrets.token_urlsafe(16), counter=secrets.token_urlsafe(16))
    file.parent.mkdir(parents=True, exist_ok=True)
    # A temporary file is private from its first byte, and a crash leaves no half of one in place.
    with tempfile.NamedTemporaryFile("w", dir=file.parent, delete=False) as draft:
        draft.write(tokens.model_dump_json(indent=2))
    Path(draft.name).replace(file)
