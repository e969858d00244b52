"""Decides whom the robot is serving, from a recogniser's flickering reports."""

import uuid
from collections.abc import Callable
from dataclasses import dataclass, replace

from barista_dialogue.domain import limits
from barista_dialogue.domain.trial import Induced

IDENTIFYING_SECONDS = 5.0
"""An id this soon after an unknown face names that face. A later one is someone in the queue."""

_UNKNOWN = ""


@dataclass(frozen=True)
class Visitor:
    """As in Visitor.msg. The default is nobody."""

    stay: str = ""
    face: str = _UNKNOWN
    contested: bool = False
    induced: str = ""


@dataclass
class _Owner:
    visitor: Visitor
    face: str
    """As the recogniser gave it, before any simulated error."""
    arrived: float
    vanished: float | None = None


class Presence:
    """The first person owns the counter until they have been out of sight for `absence` seconds."""

    def __init__(self, absence: float, recognise: Callable[[str], str] = str) -> None:
        self._absence = absence
        self._recognise = recognise
        self._in_sight: dict[str, None] = {}  # an ordered set: the queue
        self._owner: _Owner | None = None

    def report(self, face: str, present: bool, now: float) -> None:
        limits.check_length("the face id", face, limits.FACE_ID_CHARACTERS)
        self._hand_over(now)
        if not present:
            self._in_sight.pop(face, None)
        elif face not in self._in_sight:
            self._in_sight[face] = None
            self._identify_owner(face, now)
        if owner := self._owner:
            if owner.face in self._in_sight:
                owner.vanished = None
            elif owner.vanished is None:
                owner.vanished = now
        self._hand_over(now)

    def visitor(self, now: float) -> Visitor:
        self._hand_over(now)
        if self._owner is None:
            return Visitor()
        contested = self._owner.vanished is not None and bool(self._in_sight)
        visitor, induced = self._owner.visitor, ""
        if visitor.face != self._owner.face:
            induced = (Induced.FALSE_ALARM if visitor.face else Induced.MISS).value
        return replace(visitor, contested=contested, induced=induced)

    def _identify_owner(self, face: str, now: float) -> None:
        owner = self._owner
        if owner is None or owner.face != _UNKNOWN or owner.vanished is not None:
            return
        if now - owner.arrived <= IDENTIFYING_SECONDS:
            del self._in_sight[_UNKNOWN]
            owner.face = face
            # A false alarm that has already named them stands, as the visit can take only one id.
            owner.visitor = replace(owner.visitor, face=owner.visitor.face or self._recognise(face))

    def _hand_over(self, now: float) -> None:
        owner = self._owner
        if owner and owner.vanished is not None and now - owner.vanished >= self._absence:
            self._owner = None
        if self._owner is None and self._in_sight:
            face = next(iter(self._in_sight))
            self._owner = _Owner(Visitor(str(uuid.uuid4()), self._recognise(face)), face, now)
