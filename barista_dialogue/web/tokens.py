"""The secrets in the pages' addresses, which outlive restarts so that a tablet's link does too."""

import hmac
import secrets
from typing import Annotated, Literal

from pydantic import BaseModel, Field, ValidationError

from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.files.data_files import data_file, write_privately

_Token = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{22,200}$", repr=False)]


class Tokens(BaseModel):
    version: Literal[1] = 1
    tablet: _Token
    counter: _Token

    @property
    def pickup(self) -> str:
        """It follows from the counter's, and tells nothing of it."""
        return hmac.new(self.counter.encode(), b"pickup", "sha256").hexdigest()[:32]


def load_tokens(namespace: str) -> Tokens:
    """Each robot has its own. They are made on first use."""
    file = data_file("tokens", namespace)
    try:
        if not file.exists():
            new = Tokens(tablet=secrets.token_urlsafe(16), counter=secrets.token_urlsafe(16))
            write_privately(file, new.model_dump_json(indent=2))
        file.chmod(0o600)
        tokens = Tokens.model_validate_json(file.read_text("utf-8-sig", errors="replace"))
    except OSError as error:
        raise BaristaError(f"cannot keep the pages' tokens in {file}: {error.strerror}") from None
    except ValidationError:
        tokens = None
    if tokens is None or tokens.tablet == tokens.counter:
        raise BaristaError(f"{file} does not hold two tokens; delete it to get new ones")
    return tokens
