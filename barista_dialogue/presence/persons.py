"""Follows each human through ROS4HRI's person ids, which change as people are identified."""

import itertools
from collections.abc import Iterable
from dataclasses import dataclass

from barista_dialogue.presence.debouncing import Presence

SETTLING_SECONDS = 0.5
"""A person's details come on topics of their own, a moment after the person."""

_ANONYMOUS_PREFIX = "anonymous_person_"


@dataclass
class Person:
    id: str
    appeared: float
    anonymous: bool
    alias: str = ""
    """The id that replaces this one."""
    face_id: str = ""
    """The face detector's passing id, which stays while the person's id changes."""
    track: int = 0
    """Given once the person has settled."""
    vanished: float = 0.0


class Persons:
    """Tells `presence` who is in sight. One human keeps one track under all their ids."""

    def __init__(self, presence: Presence) -> None:
        self._presence = presence
        self.tracked: dict[str, Person] = {}
        self._lost: dict[int, Person] = {}  # by track, the latest last
        self._reported: dict[int, str] = {}
        self._tracks = itertools.count(1)

    def track(self, ids: Iterable[str], now: float) -> None:
        before = self.tracked
        self.tracked = {
            one: before.get(one) or Person(one, now, one.startswith(_ANONYMOUS_PREFIX))
            for one in ids
        }
        for person in before.values():
            if person.track and person.id not in self.tracked:
                person.vanished = now
                self._lost.pop(person.track, None)
                self._lost[person.track] = person

    def report(self, now: float) -> None:
        self._lost = {
            track: person
            for track, person in self._lost.items()
            if now - person.vanished <= self._presence.absence + SETTLING_SECONDS
        }
        in_sight: dict[int, str] = {}
        for person in self.tracked.values():
            if not person.track and now - person.appeared >= SETTLING_SECONDS:
                person.track = self._earlier_track(person) or next(self._tracks)
                self._lost.pop(person.track, None)
            if person.track:
                person.track = self._shared_track(person)
                in_sight[person.track] = in_sight.get(person.track) or self._lasting_id(person)
        for track in self._reported.keys() - in_sight.keys():
            self._presence.report("", False, now, track)
        self._reported = in_sight
        for track, face in in_sight.items():
            self._presence.report(face, True, now, track)

    def _lasting_id(self, person: Person) -> str:
        """Empty for someone whom nobody has identified."""
        for _ in self.tracked:  # bounded, since aliases may form a ring
            person = self.tracked.get(person.alias, person)
        if person.alias:
            return "" if person.alias.startswith(_ANONYMOUS_PREFIX) else person.alias
        return "" if person.anonymous else person.id

    def _shared_track(self, person: Person) -> int:
        """The oldest track among the ids that are known to be this human."""
        everyone = [*self.tracked.values(), *self._lost.values()]
        return min(one.track for one in everyone if one.track and _is_same(one, person))

    def _earlier_track(self, person: Person) -> int | None:
        """A face that is lost and found again comes back under a new anonymous id."""
        for lost in reversed(self._lost.values()):
            other_face = lost.face_id and person.face_id and lost.face_id != person.face_id
            identified = lost.vanished == person.appeared and not other_face
            if not self._lasting_id(lost) and (identified or not self._lasting_id(person)):
                return lost.track
        return None


def _is_same(one: Person, other: Person) -> bool:
    if {one.id, one.alias} & {other.id, other.alias} - {""}:
        return True
    # Two lasting ids on one face are the recogniser changing its mind: they are two customers.
    return bool(one.face_id) and one.face_id == other.face_id and (one.anonymous or other.anonymous)
