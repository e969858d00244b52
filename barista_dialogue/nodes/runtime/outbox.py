"""Delivers requests to the memory in order, over a topic that may lose them."""

from collections import deque
from collections.abc import Iterable, Iterator

from barista_dialogue.domain.events import Answer, LookUp, Request

RESEND_SECONDS = 0.5


class Outbox:
    """One request is out at a time, and is resent until it is answered."""

    def __init__(self, waiting: Iterable[Request] = ()) -> None:
        self._waiting = deque(waiting)
        self._sent: tuple[Request, float] | None = None

    def __iter__(self) -> Iterator[Request]:
        return iter(self._waiting)

    def add(self, request: Request) -> None:
        # While the memory is down, writes must wait for it, but past visits' look-ups need not.
        self._waiting = deque(
            earlier
            for earlier in self._waiting
            if earlier.visit == request.visit or not isinstance(earlier, LookUp)
        )
        self._waiting.append(request)

    def settle(self, answer: Answer) -> bool:
        """Whether this is the awaited answer, and not a repeat or a stray one."""
        if not self._waiting:
            return False
        first = self._waiting[0]
        if (first.visit, first.request) != (answer.visit, answer.request):
            return False
        self._waiting.popleft()
        return True

    def due(self, now: float) -> Request | None:
        """The request to send now, if any."""
        if not self._waiting:
            return None
        first = self._waiting[0]
        # The clock can jump back, as when a bag loops.
        if self._sent and self._sent[0] is first and 0 <= now - self._sent[1] < RESEND_SECONDS:
            return None
        self._sent = (first, now)
        return first
