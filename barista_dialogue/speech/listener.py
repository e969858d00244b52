"""Hears a live stream. Transcription runs in a thread of its own, so no call here waits for it."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass

from barista_dialogue.speech.activity import (
    Activity,
    Detector,
    Segmenter,
    SpeechEnded,
    SpeechPaused,
    SpeechResumed,
    Stretch,
)
from barista_dialogue.speech.audio import Sound
from barista_dialogue.speech.outcome import Drop, RobotPrompt
from barista_dialogue.speech.recogniser import Recogniser

_MOST_WAITING = 4


@dataclass(frozen=True)
class Transcript:
    text: str
    stretch: Stretch


class Listener:
    def __init__(
        self, recogniser: Recogniser, robot_talked: Callable[[float], bool] = lambda _: False
    ) -> None:
        self.question = RobotPrompt()
        """Set it whenever the robot speaks."""
        self._recogniser = recogniser
        self._segmenter = Segmenter(Detector(), robot_talked)
        self._worker = ThreadPoolExecutor(1, "transcription")
        self._early: Future[str | Drop] | None = None
        """Begun at a pause, so that it is ready by the time the pause proves to be the end."""
        self._waiting: deque[tuple[Stretch, Future[str | Drop]]] = deque()
        self._drops: deque[Drop] = deque()

    def feed(self, sound: Sound, ended: float) -> None:
        """`ended` is when the last sample was captured."""
        self._follow(self._segmenter.feed(sound, ended))

    def flush(self) -> None:
        """The stream has stopped."""
        self._follow(self._segmenter.flush())

    def results(self) -> Iterator[Transcript | Drop]:
        """What is ready, with the transcripts in the order in which they were said."""
        while self._drops:
            yield self._drops.popleft()
        while self._waiting and self._waiting[0][1].done():
            stretch, work = self._waiting.popleft()
            heard = work.result()
            yield heard if isinstance(heard, Drop) else Transcript(heard, stretch)

    def close(self) -> None:
        self._worker.shutdown(cancel_futures=True)

    def _follow(self, events: Iterable[Activity]) -> None:
        for event in events:
            early, self._early = self._early, None
            if isinstance(event, SpeechPaused):
                self._early = self._begin(event.stretch)
            elif isinstance(event, SpeechEnded) and len(self._waiting) < _MOST_WAITING:
                self._waiting.append((event.stretch, early or self._begin(event.stretch)))
            else:
                if early:
                    early.cancel()
                if not isinstance(event, SpeechResumed):
                    self._drops.append(event if isinstance(event, Drop) else Drop.BUSY)

    def _begin(self, stretch: Stretch) -> Future[str | Drop]:
        return self._worker.submit(self._recogniser.transcribe, stretch.sound, self.question)
