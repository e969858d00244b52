"""Cuts a stream of sound into stretches of speech, with Silero's voice activity detector."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from importlib.metadata import distribution

import numpy as np

from barista_dialogue.compute.onnx_session import open_session
from barista_dialogue.speech.audio import LONGEST_SECONDS, RATE, Sound
from barista_dialogue.speech.outcome import Drop

FRAME = 512
"""The samples that the detector judges at a time: 32 ms."""

_CONTEXT = 64
_STARTS_ABOVE, _GOES_ON_ABOVE = 0.5, 0.3
_LEAD_FRAMES = 12
_PAUSE_FRAMES = 8
_END_FRAMES = 28
"""A pause of 0.9 s ends an utterance."""
_SURE_ABOVE, _FEWEST_SURE_FRAMES, _LEAST_SURE_SHARE = 0.9, 3, 0.1
"""Clatter can hover above the threshold for seconds, but the detector is seldom sure of it."""
_MOST_FRAMES = LONGEST_SECONDS * RATE // FRAME


class Detector:
    def __init__(self) -> None:
        # The package is not imported, for that would load torch and set its number of threads.
        model = distribution("silero-vad").locate_file("silero_vad/data/silero_vad.onnx")
        self._session = open_session(str(model))
        self.reset()

    def reset(self) -> None:
        self._state = np.zeros((2, 1, 128), np.float32)
        self._context = np.zeros(_CONTEXT, np.float32)

    def voice(self, frame: Sound) -> float:
        """The probability that someone speaks in the next frame."""
        window = np.concatenate([self._context, frame])[None]
        inputs = {"input": window, "state": self._state, "sr": np.array(RATE)}
        probability, self._state = self._session.run(None, inputs)
        self._context = frame[-_CONTEXT:]
        return float(probability[0, 0])


@dataclass(frozen=True, eq=False)
class Stretch:
    """Speech up to a pause, with a little of the sound before and after."""

    sound: Sound
    began: float
    """When the voice was first captured."""


@dataclass(frozen=True)
class SpeechPaused:
    """The utterance may be over. If it is, `SpeechEnded` follows with the same stretch."""

    stretch: Stretch


@dataclass(frozen=True)
class SpeechEnded:
    stretch: Stretch


@dataclass(frozen=True)
class SpeechResumed:
    """The last pause was not the end."""


Activity = SpeechPaused | SpeechResumed | SpeechEnded | Drop


class Segmenter:
    def __init__(
        self, detector: Detector, robot_talked: Callable[[float], bool] = lambda _: False
    ) -> None:
        """`robot_talked` tells whether the robot was talking at a time."""
        detector.reset()
        self._detector, self._robot_talked = detector, robot_talked
        self._unjudged = np.zeros(0, np.float32)
        self._lead: deque[Sound] = deque(maxlen=_LEAD_FRAMES)
        self._open: _Utterance | None = None

    def feed(self, sound: Sound, ended: float = 0.0) -> Iterator[Activity]:
        """`ended` is when the last sample was captured."""
        samples = np.concatenate([self._unjudged, sound])
        whole = len(samples) - len(samples) % FRAME
        self._unjudged = samples[whole:]
        for start in range(0, whole, FRAME):
            yield from self._judge(
                samples[start : start + FRAME], ended - (len(samples) - start) / RATE
            )

    def flush(self) -> Iterator[Activity]:
        """The stream has stopped, and with it any utterance."""
        if utterance := self._open:
            self._open = None
            yield utterance.fault or SpeechEnded(utterance.paused or utterance.stretch())

    def _judge(self, frame: Sound, time: float) -> Iterator[Activity]:
        voice = self._detector.voice(frame)
        if not self._open and voice > _STARTS_ABOVE:
            self._open = _Utterance(list(self._lead), time)
        self._lead.append(frame)
        if not (utterance := self._open):
            return
        robot_talks = self._robot_talked(time)
        if robot_talks and utterance.paused:
            yield from self.flush()  # The customer had finished, and what follows is the robot.
            return
        # Once the speaker has paused, it takes as much to go on as to start.
        if voice > (_STARTS_ABOVE if utterance.quiet >= _PAUSE_FRAMES else _GOES_ON_ABOVE):
            if utterance.paused:
                yield SpeechResumed()
            utterance.add_voice(frame, voice, robot_talks)
            return
        utterance.add_quiet(frame)
        # An answer may follow the robot's words closely, so a short pause ends those.
        needed = _PAUSE_FRAMES if utterance.echo and not robot_talks else _END_FRAMES
        if utterance.quiet >= needed:
            if utterance.echo:
                self._lead = deque(list(self._lead)[-_PAUSE_FRAMES // 2 :], _LEAD_FRAMES)
            yield from self.flush()
        elif utterance.quiet == _PAUSE_FRAMES and not utterance.fault:
            utterance.paused = utterance.stretch()
            yield SpeechPaused(utterance.paused)


@dataclass
class _Utterance:
    frames: list[Sound]
    began: float
    voiced: int = 0
    sure: int = 0
    quiet: int = 0
    """The frames since the last with a voice."""
    echo: bool = False
    too_long: bool = False
    paused: Stretch | None = None

    @property
    def fault(self) -> Drop | None:
        if self.echo or self.too_long:
            return Drop.ECHO if self.echo else Drop.TOO_LONG
        needed = max(_FEWEST_SURE_FRAMES, _LEAST_SURE_SHARE * self.voiced)
        return Drop.NOISE if self.sure < needed else None

    def add_voice(self, frame: Sound, voice: float, robot_talks: bool) -> None:
        self.frames.append(frame)
        self.voiced += 1
        self.sure += voice > _SURE_ABOVE
        self.quiet, self.paused = 0, None
        self.echo |= robot_talks
        if len(self.frames) > _MOST_FRAMES + _LEAD_FRAMES:
            self.frames, self.too_long = [], True

    def add_quiet(self, frame: Sound) -> None:
        self.frames.append(frame)
        self.quiet += 1

    def stretch(self) -> Stretch:
        return Stretch(np.concatenate(self.frames), self.began)
