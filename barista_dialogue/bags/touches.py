"""Reads a tap or a command out of a message, be it rclpy's or a bag's."""

from typing import Any

from barista_dialogue.domain.edits import read_edits
from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.domain.events import Intervened, Tapped
from barista_dialogue.domain.touch import Help, Touch

INTERVENTIONS = {one.value for one in Help} - {Help.OPEN_TILL.value}
"""The kinds of command that are about one visit's customer."""


def read_tap(message: Any) -> Tapped:
    if message.kind not in {touch.value for touch in Touch}:
        raise BaristaError("the tap is of an unknown kind")
    return Tapped(message.visit, message.turn, Touch(message.kind), **_value(message))


def read_intervention(command: Any) -> Intervened:
    if command.kind not in INTERVENTIONS:
        raise BaristaError("the command is of an unknown kind")
    return Intervened(command.visit, command.turn, Help(command.kind), **_value(command))


def _value(message: Any) -> dict[str, Any]:
    is_edit = message.kind == Touch.EDIT.value
    return {"edits": read_edits(message.value)} if is_edit else {"text": message.value}
