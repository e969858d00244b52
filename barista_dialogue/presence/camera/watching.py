"""Turns a camera's pictures into reports of who is at the counter."""

import zlib
from collections.abc import Callable, Sequence

import numpy as np
from PIL import Image

from barista_dialogue.presence.camera.recogniser import FaceRecogniser
from barista_dialogue.presence.camera.sightings import (
    Detection,
    Position,
    Sighting,
    Tracker,
    in_front,
)
from barista_dialogue.presence.debouncing import Presence

FAULT_SECONDS = 5.0
"""How long pictures must be missing, frozen or dark to count as a fault."""
LINK_SECONDS = 60.0
"""How long someone's frames wait in memory after they go, for a yes that is on its way."""
_DARK = 32
_FLICKER_SECONDS = 2.0


def is_dark(picture: Image.Image) -> bool:
    """A lit face before a black wall is not."""
    return bool(np.percentile(np.asarray(picture.reduce(4).convert("L")), 99.5) < _DARK)


class Lookout:
    """Any call may raise `StorageError`, and can then be made again."""

    def __init__(
        self,
        find: Callable[[Image.Image], Sequence[Detection]],
        recogniser: FaceRecogniser,
        presence: Presence,
        reach: float,
    ) -> None:
        self._find, self._recogniser, self._presence = find, recogniser, presence
        self._reach = reach
        self._tracker = Tracker(reach, presence.absence + _FLICKER_SECONDS)
        self._in_sight: Sighting | None = None
        self._served: Sighting | None = None
        """The last to have had the counter. A reply to them may be read after they have gone."""
        self._gone: list[Sighting] = []
        self._checksum: int | None = None
        self._last: dict[str, float] = {}
        """When a picture last came, was lit, and changed."""

    def look(self, picture: Image.Image, now: float) -> Position | None:
        """Returns where the customer is, if this picture shows them."""
        self._note(picture, now)
        self._expire(now)
        found = () if self.fault(now) else self._find(picture)
        if len(in_front([one for one in found if one.distance <= self._reach])) > 1:
            self._presence.report_company(now)
        sighting = self._tracker.see(found, self._customer(now), now)
        try:
            if sighting and not sighting.face and sighting.has_stopped:
                self._recogniser.identify(sighting)
        finally:
            self._report(sighting if sighting and sighting.face else None, now)
        return sighting.position if sighting and sighting is self._customer(now) else None

    def fault(self, now: float) -> str:
        """What is wrong with the pictures, if anything."""
        faults = {
            "came": "no picture comes from the camera",
            "lit": "the camera's picture is dark; uncover the lens, or light the counter",
            "changed": "the camera's picture is frozen; restart the camera or its driver",
        }
        late = (key for key in faults if now - self._last.setdefault(key, now) > FAULT_SECONDS)
        return faults.get(next(late, ""), "")

    def follow(self, visit: str, usual: Sequence[str], placed: Sequence[str], now: float) -> None:
        """As `FaceRecogniser.follow`."""
        if customer := self._customer(now):
            self._recogniser.follow(customer, visit, usual, placed)

    def tend(self, now: float) -> None:
        """Call twice a second, whether or not pictures come."""
        if self.fault(now):  # Or a frozen face would own the counter for ever.
            self._report(None, now)
        self._expire(now)
        for sighting in self._gone:
            if sighting.face == sighting.own_id:
                self._recogniser.keep(sighting)
            else:
                self._recogniser.part(sighting)
        for sighting in self._tracker.sightings:
            if sighting.face:
                self._recogniser.keep(sighting)
        self._recogniser.gallery.refresh()

    def _customer(self, now: float) -> Sighting | None:
        if self._in_sight and not self._presence.visitor(now).away:
            self._served = self._in_sight
        return self._served

    def _expire(self, now: float) -> None:
        if self._in_sight:  # Until a picture says otherwise, however slowly they come.
            self._in_sight.seen = now
        since = now - self._presence.absence - LINK_SECONDS
        gone = self._gone + self._tracker.expire(now)
        self._gone = [one for one in gone if one.face and one.seen > since]
        if self._served and self._served.seen <= since:
            self._served = None

    def _note(self, picture: Image.Image, now: float) -> None:
        before, self._checksum = self._checksum, zlib.crc32(picture.tobytes())
        news = {"came": True, "lit": not is_dark(picture), "changed": self._checksum != before}
        self._last |= {key: now for key, is_so in news.items() if is_so}

    def _report(self, sighting: Sighting | None, now: float) -> None:
        """By face id, so that a regular who is lost and found again keeps their visit."""
        before, self._in_sight = self._in_sight, sighting
        if before and before is not sighting:
            self._presence.report(before.face, False, now)
        if sighting:
            self._presence.report(sighting.face, True, now)
