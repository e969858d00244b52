"""Decides whom the robot is serving, from a recogniser's flickering reports."""

import math
import uuid
from collections.abc import Callable
from dataclasses import dataclass, replace

from barista_dialogue.domain import limits
from barista_dialogue.domain.trial import Induced

IDENTIFYING_SECONDS = 5.0
"""An id this soon after an unknown face names that face. A later one is someone in the queue."""

_UNKNOWN = ""
_PASSING_SECONDS = 0.5
"""Someone who is beside the customer for less is only walking past."""


@dataclass(frozen=True)
class Visitor:
    """As in Visitor.msg. The default is nobody."""

    stay: str = ""
    face: str = _UNKNOWN
    contested: bool = False
    induced: str = ""
    away: bool = False


@dataclass
class _Owner:
    visitor: Visitor
    track: str | int
    face: str
    """As the recogniser gave it, before any simulated error."""
    arrived: float
    vanished: float | None = None


class Presence:
    """The first person owns the counter until they have been out of sight for `absence` seconds."""

    def __init__(self, absence: float, recognise: Callable[[str], str] = str) -> None:
        self.absence = absence
        self._recognise = recognise
        self._in_sight: dict[str | int, str] = {}  # the queue: each track with its face
        self._owner: _Owner | None = None
        self._company = (-math.inf, -math.inf)  # since when, and until when

    def report(self, face: str, present: bool, now: float, track: str | int | None = None) -> None:
        """A `track` tells unknown faces apart, and follows one that gets an id."""
        limits.check_length("the face id", face, limits.FACE_ID_CHARACTERS)
        track = face if track is None else track
        self._hand_over(now)
        if not present:
            self._in_sight.pop(track, None)
        elif self._in_sight.get(track) != face:
            self._in_sight[track] = face
            self._identify_owner(track, face, now)
        if owner := self._owner:
            if owner.track in self._in_sight:
                owner.vanished = None
            elif owner.vanished is None:
                owner.vanished = now
        self._hand_over(now)

    def report_company(self, now: float) -> None:
        """Two people are at the counter, and neither is behind the other."""
        since, until = self._company
        self._company = (since if now - until < self.absence else now, now)

    @property
    def served(self) -> str | int | None:
        """The track of whoever owns the counter."""
        return self._owner.track if self._owner else None

    def visitor(self, now: float) -> Visitor:
        self._hand_over(now)
        if self._owner is None:
            return Visitor()
        away = self._owner.vanished is not None
        since, until = self._company
        beside = until - since >= _PASSING_SECONDS and now - until < self.absence
        contested = bool(self._in_sight) if away else beside
        visitor, induced = self._owner.visitor, ""
        if visitor.face != self._owner.face:
            induced = (Induced.FALSE_ALARM if visitor.face else Induced.MISS).value
        return replace(visitor, contested=contested, induced=induced, away=away)

    def _identify_owner(self, track: str | int, face: str, now: float) -> None:
        owner = self._owner
        if owner is None or face in (_UNKNOWN, owner.face):
            return
        untracked = owner.track == _UNKNOWN and owner.vanished is None
        if untracked and now - owner.arrived <= IDENTIFYING_SECONDS:
            del self._in_sight[_UNKNOWN]
            owner.track = track
        if owner.track == track:
            # A simulated error stands for the whole stay.
            if owner.visitor.face == owner.face:
                owner.visitor = replace(owner.visitor, face=self._recognise(face))
            owner.face = face

    def _hand_over(self, now: float) -> None:
        owner = self._owner
        if owner and owner.vanished is not None and now - owner.vanished >= self.absence:
            self._owner = None
        if self._owner is None and self._in_sight:
            track, face = next(iter(self._in_sight.items()))
            visitor = Visitor(str(uuid.uuid4()), self._recognise(face))
            self._owner = _Owner(visitor, track, face, now)
