"""How near ROS4HRI's persons are, by the person manager's zones and their faces' distances."""

import math
from collections.abc import Iterable
from enum import Enum

COUNTER_METRES, STEP_BACK_METRES = 1.5, 2.5
"""From the camera. The manager's own 1.2 m are from Pepper's torso, and miss a tall customer."""
BEHIND = 1.4
"""Whoever is this many times as far away as another is behind them."""
_FRESH_SECONDS = 2.0


class Zone(Enum):
    PERSONAL = "personal"
    """At the counter."""
    SOCIAL = "social"
    """A step back from it, or at a table nearby."""
    PUBLIC = "public"


class Proxemics:
    def __init__(self) -> None:
        self.clear()

    def clear(self) -> None:
        self.measures = False
        """Someone's distance has been known. Until then everyone counts as at the counter."""
        self._zones: dict[Zone, set[str]] = {zone: set() for zone in Zone}
        self._faces: dict[str, tuple[float, float]] = {}  # metres, and when

    def place(self, zone: Zone, persons: Iterable[str]) -> None:
        """Empty lists prove nothing: a manager that cannot measure sends those when it is reset."""
        self._zones[zone] = set(persons)
        self.measures |= bool(self._zones[zone])

    def measure(self, face: str, metres: float, now: float) -> None:
        fresh = {one: seen for one, seen in self._faces.items() if now - seen[1] < _FRESH_SECONDS}
        self._faces = fresh | {face: (metres, now)}
        self.measures = True

    def zone(self, person: str, face: str, now: float) -> Zone:
        """The nearer of what the two sources say."""
        metres = self._metres(face, now)
        for zone, reach in ((Zone.PERSONAL, COUNTER_METRES), (Zone.SOCIAL, STEP_BACK_METRES)):
            if person in self._zones[zone] or metres <= reach:
                return zone
        return Zone.PUBLIC if self.measures else Zone.PERSONAL

    def side_by_side(self, faces: Iterable[str], now: float) -> bool:
        """Whether two of those at the counter are not known to be behind another."""
        metres = [self._metres(face, now) for face in faces]
        front = [one for one in metres if one == math.inf or one < min(metres) * BEHIND]
        return self.measures and len(front) > 1

    def _metres(self, face: str, now: float) -> float:
        """Infinite if it is not known."""
        metres, when = self._faces.get(face, (math.inf, now))
        return metres if now - when < _FRESH_SECONDS else math.inf
