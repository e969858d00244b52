"""Opens and ends a conversation's visits as people come, speak, tap and go."""

import time
import uuid
from collections.abc import Callable, Iterable
from datetime import datetime

from barista_dialogue.dialogue import takeover
from barista_dialogue.dialogue.conversation import Conversation
from barista_dialogue.dialogue.visit import Visit
from barista_dialogue.domain import limits
from barista_dialogue.domain.acts import Expects
from barista_dialogue.domain.events import (
    Arrived,
    Browsed,
    Crowded,
    Ended,
    Event,
    Heard,
    Identified,
    Intervened,
    Left,
    Restocked,
    Tapped,
    TimePassed,
)
from barista_dialogue.domain.touch import Touch
from barista_dialogue.presence.debouncing import Visitor

_DEAF_SECONDS = 2.0
_QUIET_SECONDS = 0.5
"""A flood is over after such a gap. Talk at a person's pace must not keep the robot deaf."""


class Visits:
    """Gives each event to `handle`, which must pass it on to the conversation."""

    def __init__(
        self,
        conversation: Conversation,
        handle: Callable[[Event], object],
        new_id: Callable[[], object] = uuid.uuid4,
        seconds: Callable[[], float] = time.time,
    ) -> None:
        """`seconds` since 1970 tell the time of day."""
        self._new_id, self._seconds = new_id, seconds
        self._code: str | None = None
        self._conversation = conversation
        self._handle = handle
        self._visitor = Visitor()
        self._held: list[Heard] = []
        self._sold_out: tuple[str, ...] = ()
        self._stay = ""
        """That of the person whom the open visit belongs to, if they have been seen."""
        self._served: Visit | None = None
        self._rejected = False
        """The person at the counter has said that they are not who their face says."""
        self._deaf_for = 0.0
        """After a flood of speech: the seconds that must pass before any is heard."""
        self.paused = False

    def see(self, visitor: Visitor) -> None:
        before, self._visitor = self._visitor, visitor
        visit = self._conversation.visit
        if visitor.stay != before.stay:
            self._served, self._rejected = None, False
            if visit and before.stay and before.stay == self._stay:
                self._handle(Left())
            if visitor.stay and not self.paused:
                self._arrive()
        elif visit and visitor.stay and not visitor.away:
            returned = self._stay != visitor.stay
            self._stay, self._served = visitor.stay, self._served or visit
            if (face := self._face()) and (returned or face != before.face):
                self._handle(Identified(face))
        self._release()

    def hear(self, text: str, confidence: float = 1.0, interrupts: bool = False) -> None:
        limits.check_length("the utterance", text, limits.UTTERANCE_CHARACTERS)
        if self._deaf_for > 0:
            self._deaf_for = max(self._deaf_for, _QUIET_SECONDS)
        elif len(self._held) >= limits.WAITING_UTTERANCES:
            self._deaf_for, self._held = _DEAF_SECONDS, []
        elif not self.paused:
            self._heed_company()
            self._held.append(Heard(text, confidence, interrupts))
            self._release()

    def pass_time(self, event: TimePassed) -> None:
        self._deaf_for -= event.seconds
        self._handle(event)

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
        if tap.touch is Touch.BROWSE and visit and visit.id == tap.visit:
            self._handle(Browsed())
        elif conversation.awaits(tap):
            self._heed_company()
            self._handle(tap)

    def intervene(self, event: Intervened) -> None:
        if (visit := self._conversation.visit) and takeover.fits(visit, event):
            self._handle(event)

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
        """A face joins a visit that speech opened, unless it might inherit a name or an order."""
        visit = self._conversation.visit
        over = visit and (
            visit.expects is Expects.NOTHING or visit.placement.confirmed or visit.name
        )
        if visit is None or self._code or over:
            self._open(speaking=bool(self._held))
            return
        self._stay, self._served = self._visitor.stay, visit
        if self._visitor.face:
            self._handle(Identified(self._visitor.face))

    def _release(self) -> None:
        """Speech waits until it is clear whose it is, so that nobody speaks in another's visit."""
        if self._visitor.contested and self._visitor.away:
            return
        if self._code:
            self._open(speaking=bool(self._held))
        while self._held:
            if self._conversation.visit is None:
                self._open(speaking=True)
            if self._conversation.flooded:
                self._deaf_for, self._held[1:] = _DEAF_SECONDS, []
            self._handle(self._held.pop(0))

    def _heed_company(self) -> None:
        """A queue is no company, unless the yes itself comes while only the queue is in sight."""
        visit, visitor = self._conversation.visit, self._visitor
        if not (visit and visitor.contested) or visit.identity.face_in_doubt:
            return
        if not visitor.away or visit.expects is Expects.CONSENT:
            self._handle(Crowded())

    def _face(self) -> str | None:
        """Of whoever is at the counter, unless they are out of sight or have disowned it."""
        self._rejected |= bool(self._served and self._served.identity.mistaken_for)
        return None if self._rejected or self._visitor.away else self._visitor.face or None

    def _open(self, speaking: bool) -> None:
        code, self._code, face = self._code, None, self._face()
        now = datetime.fromtimestamp(self._seconds()).astimezone().time()
        self._handle(Arrived(str(self._new_id()), face, speaking, code, self._sold_out, now))
        self._stay = "" if self._visitor.away else self._visitor.stay
        self._served = self._conversation.visit if self._stay else None
