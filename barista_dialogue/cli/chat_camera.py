"""The pictures in which `barista chat` sees a customer arrive."""

from collections.abc import Sequence
from pathlib import Path

from barista_dialogue.dialogue.conversation import Conversation
from barista_dialogue.memory.store import Store
from barista_dialogue.presence.camera.faces import FaceFinder
from barista_dialogue.presence.camera.pictures import read_picture
from barista_dialogue.presence.camera.recogniser import FaceRecogniser
from barista_dialogue.presence.camera.setup import check_consent
from barista_dialogue.presence.camera.sightings import Sighting, in_front, of_pictures


class Sights:
    def __init__(self, models: Path, conversation: Conversation, store: Store) -> None:
        check_consent(conversation.phrasebook)
        self._finder = FaceFinder(models.expanduser())
        self._recogniser = FaceRecogniser(store.templates())
        self._conversation = conversation
        self._arriving: Sighting | None = None
        self._served: tuple[Sighting, str] | None = None
        """Whom the open visit's pictures showed, and that visit."""

    def see(self, paths: Sequence[Path]) -> str | None:
        """The face id of whoever arrives, or None if the pictures do not show one person."""
        self._arriving = None
        pictures = [self._finder.find(read_picture(path)) for path in paths]
        if (sighting := of_pictures(pictures)) is None:
            return None
        self._part()  # The last customer may be back, in the look that is yet to be learned.
        self._recogniser.identify(sighting)
        if sighting.face == sighting.own_id and any(in_front(one)[1:] for one in pictures):
            return None  # A yes may be the other's.
        self._arriving = sighting
        return sighting.face

    def follow(self) -> None:
        """Call after every event."""
        visit, arriving, self._arriving = self._conversation.visit, self._arriving, None
        if visit and arriving:
            self._served = (arriving, visit.id)
        if self._served is None:
            return
        sighting, visit_id = self._served
        if visit is None or visit.id != visit_id:
            self._part()
            return
        placed = [line.item for line in visit.order if visit.placed]
        self._recogniser.follow(sighting, visit_id, [line.item for line in visit.usual], placed)
        self._recogniser.keep(sighting)

    def _part(self) -> None:
        served, self._served = self._served, None
        if served:
            self._recogniser.keep(served[0])
            self._recogniser.part(served[0])
