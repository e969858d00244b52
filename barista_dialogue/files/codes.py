"""Compares participants' codes, as a study file lists them and as people type them."""

from barista_dialogue.domain.names import fold


def code_key(code: str) -> str:
    """A code without regard to letter case, spaces and hyphens."""
    return fold(code).replace("_", "")
