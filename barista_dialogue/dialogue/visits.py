"""Opens and ends a conversation's visits as people come, speak, tap and go."""

import uuid
from collections.abc import Callable, Iterable

from barista_dialogue.dialogue.conversation import Conversation
from barista_dialogue.domain import limits
from barista_dialogue.domain.acts import Expects
from barista_dialogue.domain.events import (
    Arrived,
    Ended,
    Event,
    Heard,
    Identified,
    Left,
    Restocked,
    Tapped,
)
from barista_dialogue.domain.touch import Touch
from barista_dialogue.presence.debouncing import Visitor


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
        self._sold_out: tuple[str, ...] = ()
        self.paused = False

    def see(self, visitor: Visitor) -> None:
        before, self._visitor = self._visitor, visitor
        if visitor.stay != before.stay:
            if before.stay and self._conversation.visit:
                self._handle(Left())
            if visitor.stay and not self.paused:
                self._arrive()
        elif visitor.face not in ("", before.face) and self._conversation.visit:
            self._handle(Identified(visitor.face))
        self._release()

    def hear(self, text: str) -> None:
        limits.check_length("the utterance", text, limits.UTTERANCE_CHARACTERS)
        if not self.paused:
            self._held.append(text)
            self._release()

    def tap(self, tap: Tapped) -> None:
        """A start opens a visit if none is open, or from the last screen of one that is over."""
        if self.paused:
            return
        conversation, visit = self._conversation, self._conversation.visit
        if tap.touch is Touch.START:
            if visit is None or (visit.expects is Expects.NOTHING and conversation.awaits(tap)):
                self._open(speaking=True)
            assert conversation.visit is not None
            tap = Tapped(conversation.visit.id, 0, Touch.START)
        if conversation.awaits(tap):
            self._handle(tap)

    def restock(self, sold_out: Iterable[str]) -> None:
        before, self._sold_out = self._sold_out, tuple(sorted(set(sold_out)))
        if before != self._sold_out and self._conversation.visit:
            self._handle(Restocked(self._sold_out))

    def end(self, visit: str) -> None:
        """Whoever stays at the counter starts another by speaking or tapping."""
        if self._conversation.visit and self._conversation.visit.id == visit:
            self._handle(Ended())

    def pause(self) -> None:
        was_paused, self.paused, self._held, self._code = self.paused, True, [], None
        if self._conversation.visit and not was_paused:
            self._handle(Ended())

    def resume(self) -> None:
        was_paused, self.paused = self.paused, False
        if was_paused and self._visitor.stay:
            self._open(speaking=False)

    def check_in(self, code: str) -> None:
        """Begin a participant's visit. Like speech, it waits until it is clear who is there."""
        if not self.paused:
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
        face = self._visitor.face or None
        self._handle(Arrived(str(self._new_id()), face, speaking, code, self._sold_out))
