"""Reads a phrasebook file."""

from functools import cache
from pathlib import Path
from typing import Annotated, Any
from unicodedata import normalize

from pydantic import BeforeValidator

from barista_dialogue.domain.names import fold
from barista_dialogue.english.phrasebook import SLOT, Phrasebook
from barista_dialogue.files.paths import config_file
from barista_dialogue.files.yaml_file import (
    Document,
    OneOrMore,
    Section,
    Source,
    read_yaml,
    suggestion,
)

_SHIPPED = "phrasebook.yaml"
_ANYWHERE = {"a", "name", "first"}
_OF_AN_ORDER = {"order", "drink", "size", "snack", "total"}


def _not_a_map(written: Any) -> Any:
    if isinstance(written, dict):
        raise ValueError("put a wording in quotes if it starts with a slot or has a colon in it")
    return written


class _Phrasebook(Section):
    moves: dict[str, Annotated[OneOrMore[str], BeforeValidator(_not_a_map)]]


def load_phrasebook(path: Path | str | None = None) -> Phrasebook:
    """Read a phrasebook. The shipped wordings stand behind its own, for when none of them fits."""
    return check_phrasebook(path)[0]


def entries() -> list[str]:
    """The name of each act that the robot can say."""
    return list(_shipped().data.moves)


@cache
def _shipped() -> Document[_Phrasebook]:
    return read_yaml(config_file(_SHIPPED), _Phrasebook)


def check_phrasebook(path: Path | str | None = None) -> tuple[Phrasebook, list[str]]:
    """The phrasebook, and a warning for each key that was ignored."""
    shipped = _wordings(_shipped(), None)
    if not path:
        return Phrasebook(shipped), []
    file = read_yaml(path, _Phrasebook)
    own = _wordings(file, shipped)
    return Phrasebook({move: own.get(move, ()) + shipped[move] for move in shipped}), file.warnings


def _wordings(
    file: Document[_Phrasebook], shipped: dict[str, tuple[str, ...]] | None
) -> dict[str, tuple[str, ...]]:
    known = list(shipped or file.data.moves)
    wordings = {}
    for key, written in file.data.moves.items():
        if fold(key) not in known:
            raise file.error(f"{key!r} is not a move; {suggestion(key, known)}", "moves", key)
        move = fold(key)
        wordings[move] = tuple(
            SLOT.sub(lambda slot: slot[0].lower(), normalize("NFC", wording.strip()))
            for wording in written
        )
        if shipped:
            for position, wording in enumerate(wordings[move]):
                if move.startswith("button_") and SLOT.search(wording):
                    raise file.error("a button takes no slots", "moves", key, position)
                _check_slots(wording, shipped[move], file, ("moves", key, position))
    return wordings


def _check_slots(
    wording: str, shipped: tuple[str, ...], file: Source, keys: tuple[str | int, ...]
) -> None:
    offered = set(SLOT.findall(" ".join(shipped)))
    offered |= _ANYWHERE | (_OF_AN_ORDER if "order" in offered or "number" in offered else set())
    for slot in SLOT.findall(wording):
        if slot not in offered:
            raise file.error(
                f"{{{slot}}} is no slot of this move; {suggestion(slot, sorted(offered))}", *keys
            )
    if {"{", "}"} & set(SLOT.sub("", wording)):
        raise file.error("a brace is out of place; a slot is written like {name}", *keys)
    if all("{order}" in own for own in shipped) and "{order}" not in wording:
        raise file.error("the customer has to hear the order here; add {order}", *keys)
