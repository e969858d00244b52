"""Follows each human through ROS4HRI's person ids, which change as people are identified."""

import itertools
from collections.abc import Iterable
from dataclasses import dataclass, field

from barista_dialogue.presence.debouncing import Presence
from barista_dialogue.presence.proxemics import Proxemics, Zone

SETTLING_SECONDS = 0.5
"""A person's details come on topics of their own, a moment after the person."""
STEP_BACK_SECONDS = 20.0
"""A customer who steps back keeps the counter this long, unless someone else comes up to it."""

_LONGEST_SETTLING_SECONDS = 5.0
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
    body_id: str = ""
    voice_id: str = ""
    awaited: set[str] = field(default_factory=set)
    """The details that are known to be on their way."""
    track: int = 0
    """Given once the person has settled, and is at the counter."""
    vanished: float = 0.0

    @property
    def is_only_a_voice(self) -> bool:
        """The person manager makes a person of any voice, and some voices are listed for ever."""
        return bool(self.voice_id) and not (self.face_id or self.body_id)

    def has_settled(self, now: float) -> bool:
        needed = _LONGEST_SETTLING_SECONDS if self.awaited else SETTLING_SECONDS
        return now - self.appeared >= needed


class Persons:
    """Tells `presence` who is at the counter. One human keeps one track under all their ids."""

    def __init__(self, presence: Presence) -> None:
        self._presence = presence
        self.tracked: dict[str, Person] = {}
        self.proxemics = Proxemics()
        self._last_near: dict[int, float] = {}  # by track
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
        near: dict[int, float] = {}
        for person in self.tracked.values():
            zone = self.proxemics.zone(person.id, person.face_id, now)
            if zone is Zone.PUBLIC or person.is_only_a_voice:
                continue
            if not person.track and zone is Zone.PERSONAL and person.has_settled(now):
                person.track = self._earlier_track(person) or next(self._tracks)
                self._lost.pop(person.track, None)
            if person.track:
                person.track = self._shared_track(person)
                in_sight[person.track] = in_sight.get(person.track) or self._lasting_id(person)
                if zone is Zone.PERSONAL:
                    near[person.track] = now
        if len(near) > 1 and self.proxemics.measures:
            self._presence.report_company(now)
        lately = {one: at for one, at in self._last_near.items() if now - at < STEP_BACK_SECONDS}
        self._last_near = lately | near
        # Whoever has stepped back stays only as the one being served, and never joins the queue.
        staying = near.keys() or self._last_near.keys() & {self._presence.served}
        in_sight = {track: face for track, face in in_sight.items() if track in staying}
        for track in self._reported.keys() - in_sight.keys():
            self._presence.report("", False, now, track)
        self._reported = in_sight
        for track, face in in_sight.items():
            self._presence.report(face, True, now, track)

    def is_served(self, face_id: str) -> bool:
        served = self._presence.served
        return any(one.face_id == face_id and one.track == served for one in self.tracked.values())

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
            if person.appeared < lost.vanished - SETTLING_SECONDS:
                continue  # They were seen side by side.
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
