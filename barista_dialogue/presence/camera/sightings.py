"""Follows the people before the camera from frame to frame, and picks the one to serve."""

import math
import uuid
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from barista_dialogue.presence.proxemics import BEHIND

Vector = NDArray[np.float32]
"""A face as the network describes it. Two of one person lie close together."""
Position = tuple[float, float, float]
"""Metres from the camera: forward, left and up."""

FRAMES = 3
"""How many it takes to decide who someone is."""
SAME_PERSON = 0.5
"""The distance within which two frames of one stay are of one person."""
STILL_SECONDS = 0.8
_STILL_METRES = 0.15
_STEP_BACK = 1.3
"""A customer may go this many times the range away, so that nobody flickers at its edge."""
_DESCRIBED = 3
"""The most faces of one frame among which the customer is looked for."""
_TRUSTED_SECONDS = 0.5
"""For so long after it was described, a face that has not moved is taken to be the same."""
_RECENT = 20


def distance(vector: Vector, others: Sequence[Vector]) -> float:
    """To the nearest of the others."""
    return float(np.linalg.norm(np.array(others) - vector, axis=1).min())


@dataclass(frozen=True)
class Detection:
    position: Position
    facing: bool
    describe: Callable[[], Vector] = field(repr=False)

    @property
    def distance(self) -> float:
        return math.hypot(*self.position)

    @cached_property
    def vector(self) -> Vector:
        return self.describe()


@dataclass(eq=False)
class Sighting:
    """One person, for as long as they stay."""

    looks: list[Vector] = field(repr=False)
    """The frames by which it is decided who they are."""
    position: Position
    seen: float = 0.0
    described: float = 0.0
    face: str = ""
    """Their face id, once that is decided: a regular's, or else `own_id`."""
    own_id: str = field(default_factory=lambda: f"camera_{uuid.uuid4().hex}")
    took_usual_in: str = ""
    """Their latest visit, if they ordered the usual in it."""
    stopped: tuple[float, float] = (math.inf, 0.0)
    """How far to the left they last came to a stand, and when."""
    recent: list[Vector] = field(default_factory=list, repr=False)

    def unlikeness(self, vector: Vector) -> float:
        return distance(vector, self.looks + self.recent)

    def update(self, detection: Detection, now: float) -> None:
        self.position, self.seen, self.described = detection.position, now, now
        if abs(self.position[1] - self.stopped[0]) > _STILL_METRES:
            self.stopped = (self.position[1], now)
        if self.face:
            self.recent = [*self.recent, detection.vector][-_RECENT:]
        else:
            self.looks = [*self.looks, detection.vector][-FRAMES:]

    def is_still_at(self, position: Position, now: float) -> bool:
        fresh = 0 <= now - self.described < _TRUSTED_SECONDS
        return fresh and math.dist(position, self.position) <= _STILL_METRES

    @property
    def has_stopped(self) -> bool:
        return len(self.looks) >= FRAMES and self.seen - self.stopped[1] >= STILL_SECONDS


def in_front(detections: Sequence[Detection]) -> list[Detection]:
    """Those who are behind nobody, the nearest first."""
    ranked = sorted(detections, key=lambda one: one.distance)
    return [one for one in ranked if one.distance < ranked[0].distance * BEHIND]


def of_pictures(pictures: Sequence[Sequence[Detection]]) -> Sighting | None:
    """Whoever is the nearest to face the camera in most of the pictures that show anyone so."""
    fronts = ([one for one in in_front(picture) if one.facing] for picture in pictures)
    nearest = [front[0] for front in fronts if front]
    if not nearest:
        return None
    vectors = np.array([one.vector for one in nearest])
    alike = np.linalg.norm(vectors[:, None] - vectors, axis=2) <= SAME_PERSON
    most = int(alike.sum(axis=1).argmax())
    if 2 * alike[most].sum() <= len(nearest):
        return None
    return Sighting(list(vectors[alike[most]]), nearest[most].position)


class Tracker:
    def __init__(self, reach: float, patience: float) -> None:
        """People count within `reach` metres, and until unseen for `patience` seconds."""
        self._reach, self._patience = reach, patience
        self.sightings: list[Sighting] = []

    def see(
        self, detections: Sequence[Detection], customer: Sighting | None, now: float
    ) -> Sighting | None:
        """Whom this frame shows at the counter: the customer, or else the nearest to face it."""
        customer = customer if customer in self.sightings else None
        waiting = [one for one in detections if one.facing and one.distance <= self._reach]
        places = self._places_of(customer, detections, waiting) if customer else []
        if customer and places and customer.is_still_at(places[0].position, now):
            customer.position, customer.seen = places[0].position, now
            return customer
        found = next((one for one in places if self._likest(one.vector) is customer), None)
        found = found or min(waiting, key=lambda one: one.distance, default=None)
        if found is None:
            return None
        if (sighting := self._likest(found.vector)) is None:
            self.sightings.append(sighting := Sighting([], found.position))
        sighting.update(found, now)
        return sighting

    def expire(self, now: float) -> list[Sighting]:
        """Drop those who have gone, and return them."""
        gone = [one for one in self.sightings if abs(now - one.seen) > self._patience]
        self.sightings = [one for one in self.sightings if one not in gone]
        return gone

    def _places_of(
        self, customer: Sighting, detections: Sequence[Detection], waiting: Sequence[Detection]
    ) -> list[Detection]:
        """Where the customer may be, the likeliest first. They need not face the camera."""
        limit = min([self._reach * _STEP_BACK, *(one.distance * BEHIND for one in waiting)])
        near = [one for one in detections if one.distance <= limit]
        return sorted(near, key=lambda one: math.dist(one.position, customer.position))[:_DESCRIBED]

    def _likest(self, vector: Vector) -> Sighting | None:
        likest = min(self.sightings, key=lambda one: one.unlikeness(vector), default=None)
        return likest if likest and likest.unlikeness(vector) <= SAME_PERSON else None
