"""The recognition, dialogue and memory nodes in one process, on a clock that the caller keeps."""

import uuid
from collections import deque
from collections.abc import Callable

from barista_dialogue.bags.journal import Journal
from barista_dialogue.dialogue.conversation import Conversation
from barista_dialogue.dialogue.visits import Visits
from barista_dialogue.domain.edits import Edit
from barista_dialogue.domain.events import (
    CallStaff,
    Event,
    Interpret,
    Intervened,
    Memory,
    Say,
    Tapped,
)
from barista_dialogue.domain.touch import Help, Touch
from barista_dialogue.presence.debouncing import Presence

_ABSENCE_SECONDS = 3.0
_TICK_SECONDS = 0.5


class OfflineGraph:
    def __init__(
        self,
        conversation: Conversation,
        memory: Memory,
        now: float,
        name: str,
        participants_only: bool = False,
        spent: Callable[[], float] = lambda: 0.0,
    ) -> None:
        """Visits' ids follow from `name`. `spent` gives real seconds to add to the clock."""
        self.conversation, self.now = conversation, now
        self.journal = Journal(conversation, lambda: self.now + spent(), participants_only)
        self.said: list[Say | CallStaff] = []
        """What a customer would notice, for the caller to clear."""
        self._memory, self._name, self._count = memory, name, 0
        self._presence = Presence(_ABSENCE_SECONDS)
        self.visits = Visits(conversation, self._handle, self._new_id, lambda: self.now)

    def report(self, face: str, present: bool) -> None:
        self._presence.report(face, present, self.now)
        self.visits.see(self._presence.visitor(self.now))

    def hear(self, text: str, doubt: float = 0.0, interrupts: bool = False) -> None:
        if text.strip():
            self.visits.hear(text, 1 - doubt, interrupts)

    def tap(self, touch: Touch, text: str = "", edits: tuple[Edit, ...] = ()) -> None:
        """A tap on the latest reply."""
        self.visits.tap(Tapped(*self._latest(), touch, text, edits))

    def intervene(self, kind: Help, text: str = "", edits: tuple[Edit, ...] = ()) -> None:
        self.visits.intervene(Intervened(*self._latest(), kind, text, edits))

    def check_in(self, code: str) -> None:
        if not self.journal.confirm(code):
            self.visits.check_in(code)

    def wait_until(self, time: float) -> None:
        """Tick for as long as anything can still happen, then skip the rest."""
        settled = self.now + 2 * _ABSENCE_SECONDS
        while self.now < time:
            busy = self.conversation.visit or self.now < settled
            self.now = min(time, self.now + _TICK_SECONDS) if busy else time
            self.visits.pass_time(self.journal.tick())
            self.visits.see(self._presence.visitor(self.now))

    def _latest(self) -> tuple[str, int]:
        visit = self.conversation.visit
        return (visit.id, visit.turn) if visit else ("", 0)

    def _new_id(self) -> uuid.UUID:
        self._count += 1
        return uuid.uuid5(uuid.NAMESPACE_OID, f"{self._name} {self._count}")

    def _handle(self, event: Event) -> None:
        effects = deque(self.journal.handle(event))
        while effects:
            effect = effects.popleft()
            if isinstance(effect, Say | CallStaff):
                self.said.append(effect)
            elif isinstance(effect, Interpret):
                effects += self.journal.handle(effect.run(self.conversation.interpreter))
            else:
                effects += self.journal.handle(self._memory.answer(effect))
