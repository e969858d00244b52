"""Reads a phrasebook file."""

from pathlib import Path

from barista_dialogue.domain.acts import Move
from barista_dialogue.files.paths import config_file
from barista_dialogue.files.yaml_file import OneOrMore, Section, Source, read_yaml, suggestion
from barista_dialogue.files.yaml_tree import fold
from barista_dialogue.language.phrasebook import SLOT, Phrasebook

_SHIPPED = "phrasebook.yaml"
_ANYWHERE = {"a", "name", "first"}
_OF_AN_ORDER = {"order", "drink", "size", "snack", "total"}


class _Phrasebook(Section):
    moves: dict[str, OneOrMore[str]]


def load_phrasebook(path: Path | str | None = None) -> Phrasebook:
    """Read a phrasebook. The shipped wordings stand behind its own, for when none of them fits."""
    shipped = _read(config_file(_SHIPPED), None)
    own = _read(path, shipped) if path else {}
    return Phrasebook({move: own.get(move, ()) + shipped[move] for move in Move})


def _read(
    path: Path | str, shipped: dict[Move, tuple[str, ...]] | None
) -> dict[Move, tuple[str, ...]]:
    file = read_yaml(path, _Phrasebook)
    known = [move.value for move in Move]
    wordings = {}
    for key, written in file.data.moves.items():
        if fold(key) not in known:
            raise file.error(f"{key!r} is not a move; {suggestion(key, known)}", "moves", key)
        move = Move(fold(key))
        wordings[move] = tuple(
            SLOT.sub(lambda slot: slot[0].lower(), wording.strip()) for wording in written
        )
        if shipped:
            for position, wording in enumerate(wordings[move]):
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
