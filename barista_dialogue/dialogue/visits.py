"""Opens and ends a conversation's visits as people come, speak and go."""

import uuid
from collections.abc import Callable

from barista_dialogue.dialogue.conversation import Conversation
from barista_dialogue.dialogue.presence import Visitor
from barista_dialogue.domain import limits
from barista_dialogue.domain.acts import Expects
from barista_dialogue.domain.events import Arrived, Event, Heard, Identified, Left


class Visits:
    """Gives each event to `handle`, which must pass it on to the conversation."""

    def __init__(
        self,
        conversation: Conversation,
        handle: Callable[[Event], object],
        new_id: Callable[[], object] = uuid.uuid4,
    ) -> None:
        self._new_id = new_id
        self._code: str | None = None
        self._conversation = conversation
        self._handle = handle
        self._visitor = Visitor()
        self._held: list[str] = []

    def see(self, visitor: Visitor) -> None:
        before, self._visitor = self._visitor, visitor
        if visitor.stay != before.stay:
            if before.stay and self._conversation.visit:
                self._handle(Left())
            if visitor.stay:
                self._arrive()
        elif visitor.face and not before.face and self._conversation.visit:
            self._handle(Identified(visitor.face))
        self._release()

    def hear(self, text: str) -> None:
        limits.check_length("the utterance", text, limits.UTTERANCE_CHARACTERS)
        self._held.append(text)
        self._release()

    def check_in(self, code: str) -> None:
        """Begin a participant's visit. Like speech, it waits until it is clear who is there."""
        self._code = code
        self._release()

    def _arrive(self) -> None:
        """A face joins a visit that speech opened, unless that visit has run its course."""
        visit = self._conversation.visit
        if visit is None or self._code or visit.expects is Expects.NOTHING:
            self._open(speaking=bool(self._held))
        elif self._visitor.face:
            self._handle(Identified(self._visitor.face))

    def _release(self) -> None:
        """Speech waits until it is clear whose it is, so that nobody speaks in another's visit."""
        if self._code and not self._visitor.contested:
            self._open(speaking=bool(self._held))
        while self._held and not self._visitor.contested:
            if self._conversation.visit is None:
                self._open(speaking=True)
            self._handle(Heard(self._held.pop(0)))

    def _open(self, speaking: bool) -> None:
        code, self._code = self._code, None
        self._handle(Arrived(str(self._new_id()), self._visitor.face or None, speaking, code))
