"""The pages' addresses. The node notes where it listens, so that a command can print them."""

from typing import Literal

from pydantic import BaseModel

from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.files.data_files import data_file, write_privately
from barista_dialogue.web.tokens import load_tokens

PAGES = ("tablet", "counter", "pickup")


class _Site(BaseModel):
    version: Literal[1] = 1
    origin: str
    has_tokens: bool


def page_url(origin: str, page: str, token: str | None = None) -> str:
    return f"{origin}/{page}" + (f"?token={token}" if token else "")


def note_site(namespace: str, origin: str, has_tokens: bool) -> None:
    site = _Site(origin=origin, has_tokens=has_tokens)
    write_privately(data_file("site", namespace), site.model_dump_json())


def page_urls(namespace: str) -> dict[str, str]:
    """As of the robot's last start, with any tokens."""
    try:
        site = _Site.model_validate_json(data_file("site", namespace).read_bytes())
    except (OSError, ValueError):
        raise BaristaError(
            f"no robot of this user has served its pages in {namespace}; start it first, "
            "or name its --namespace"
        ) from None
    tokens = load_tokens(namespace) if site.has_tokens else None
    return {page: page_url(site.origin, page, getattr(tokens, page, None)) for page in PAGES}
