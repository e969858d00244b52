"""Cuts a stream of sound into stretches of the near voice. It depends on the samples alone."""

from collections import deque
from dataclasses import dataclass, field
from importlib.metadata import distribution

import numpy as np

from barista_dialogue.compute.onnx_session import open_session
from barista_dialogue.speech.audio import FRAME, LONGEST_SECONDS, RATE, Sound, mono
from barista_dialogue.speech.nearness import Nearness
from barista_dialogue.speech.outcome import Drop

FRAME_SECONDS = FRAME / RATE
PAUSE_FRAMES = 4

_CONTEXT = 64
_STARTS_ABOVE, _GOES_ON_ABOVE = 0.5, 0.3
_SURE_ABOVE, _FEWEST_SURE_FRAMES = 0.8, 3
"""Clatter and far talk can hover above the threshold, but the detectors are seldom sure of them."""
_LOUD_PAUSE_FRAMES = 14
_LEAD_FRAMES = 16
_ECHO_PAUSE_FRAMES = 8
_LONG_PAUSE_FRAMES = 28
_MOST_FRAMES = LONGEST_SECONDS * RATE // FRAME
_REMEMBERED_FRAMES, _CALIBRATING_FRAMES = 300, 50
_BURIED_BELOW, _STANDS_OUT_ABOVE, _QUIET_ROOM_ABOVE = 3.0, 10.0, 100.0
_INTERRUPTS_ABOVE, _STIRS_ABOVE = 2.0, 8.0
"""Times the power of the room's peaks, and of those of the robot's own voice."""
_AUDIBLE_ABOVE, _HINT_ABOVE = 1e-5, 0.1


class Silero:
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


@dataclass(eq=False)
class Stretch:
    """What has been heard since the near voice began, with a little of the sound before."""

    frames: list[Sound]
    began: float
    """When the voice was first captured."""
    room: float
    """The power of the room's peaks before it."""
    spoken: int = 0
    """How many of the frames there were when the voice was last heard for sure."""
    voiced: list[Sound] = field(default_factory=list)
    """The frames with that voice, in all their channels."""
    peak: float = 0.0
    """The power of the loudest of them."""
    overlapped: bool = True
    """The robot was talking in all of them."""
    fault: Drop | None = None

    @property
    def quiet(self) -> int:
        return len(self.frames) - self.spoken

    @property
    def pause(self) -> int:
        """The frames that make a pause. A loud room can hide a soft syllable or two."""
        return PAUSE_FRAMES if self.peak > _QUIET_ROOM_ABOVE * self.room else _LOUD_PAUSE_FRAMES

    @property
    def faint(self) -> bool:
        """Whether it is hardly louder than the room before or after, and so may be part of it."""
        return self.peak < _STANDS_OUT_ABOVE * max(self.room, self._after)

    @property
    def buried(self) -> bool:
        """Whether it is no louder than the room's own talk often gets, while that goes on."""
        return self.peak < _BURIED_BELOW * min(self.room, _STANDS_OUT_ABOVE * self._after)

    @property
    def _after(self) -> float:
        powers = sorted(map(_power, self.frames[self.spoken + PAUSE_FRAMES :])) or [0.0]
        return powers[len(powers) * 3 // 4]

    @property
    def sound(self) -> Sound:
        return np.concatenate(self.frames[: self.spoken + self.pause])


def _power(frame: Sound) -> float:
    return float(frame @ frame) / len(frame)


class Segmenter:
    """It opens a stretch when the near voice begins. Ending that is up to its user."""

    def __init__(
        self,
    ) -> None:
        self._silero, self._nearness = Silero(), Nearness()
        # A stream may open with the customer's first word, which must not pass for the room.
        for _ in range(_CALIBRATING_FRAMES):
            self._nearness.judge(np.zeros(FRAME, np.float32))
        self.stretch: Stretch | None = None
        self.gap = PAUSE_FRAMES
        """The frames since there was any sign of the near voice."""
        self.stirring = False
        """The latest frame may be the start of an interruption."""
        self._sure = 0
        self._lead: deque[Sound] = deque(maxlen=_LEAD_FRAMES)
        self._room, self._robot = _Peaks(), _Peaks()

    def add(
        self, channels: Sound, time: float, robot_talks: bool = False, interruptible: bool = False
    ) -> Drop | None:
        """Take one frame. If that ends a stretch which is no utterance, give the reason."""
        frame, self.stirring = mono(channels), False
        voice = self._voice(frame, robot_talks, interruptible)
        # Once the speaker has paused, it takes as much to go on as to start.
        voiced = voice > (_STARTS_ABOVE if self.gap >= PAUSE_FRAMES else _GOES_ON_ABOVE)
        self.gap = 0 if voiced else self.gap + 1
        self._sure = 0 if self.gap >= PAUSE_FRAMES else self._sure + (voice > _SURE_ABOVE)
        if voiced and not self.stretch:
            self.stretch = Stretch(list(self._lead), time, self._room.power)
        self._lead.append(frame)
        if not (stretch := self.stretch):
            return None
        stretch.frames.append(frame)
        if voiced:
            stretch.peak = max(stretch.peak, _power(frame))
        if voiced and self._sure >= _FEWEST_SURE_FRAMES:
            stretch.spoken = len(stretch.frames)
            stretch.voiced.append(channels)
            stretch.overlapped &= robot_talks
        if voiced and robot_talks and not interruptible:
            stretch.fault = Drop.ECHO
        elif len(stretch.frames) > _MOST_FRAMES + _LEAD_FRAMES:
            stretch.fault = Drop.TOO_LONG
        return self._discard(stretch, robot_talks)

    def close(self) -> None:
        self.stretch, self._sure = None, 0

    def _voice(self, frame: Sound, robot_talks: bool, interruptible: bool) -> float:
        """The robot's voice, and what cancelling it does to the room, are kept from `Nearness`."""
        anyone, power = self._silero.voice(frame), _power(frame)
        speaking = bool(self.stretch and self.stretch.spoken and not self.stretch.fault)
        (self._robot if robot_talks else self._room).add(power, withdraw=speaking)
        if not robot_talks:
            return min(anyone, self._nearness.judge(frame))
        if not interruptible:
            return anyone
        if power < _AUDIBLE_ABOVE or not self._robot.calibrated:
            return 0.0
        peaks = max(self._room.power, self._robot.power)
        self.stirring = power > _STIRS_ABOVE * peaks and anyone > _HINT_ABOVE
        # The canceller chops a voice that overlaps the robot's, and Silero is less sure of that.
        return 2 * anyone if power > _INTERRUPTS_ABOVE * peaks else 0.0

    def _discard(self, stretch: Stretch, robot_talks: bool) -> Drop | None:
        if stretch.fault:
            stretch.frames, stretch.voiced, stretch.spoken = [], [], 0
        # An answer may follow the robot's words closely, so a short pause ends those.
        brief = stretch.fault is Drop.ECHO and not robot_talks
        needed = _ECHO_PAUSE_FRAMES if brief else _LONG_PAUSE_FRAMES
        if stretch.spoken or self.gap < (needed if stretch.fault else PAUSE_FRAMES):
            return None
        self.close()
        if stretch.fault:
            self._lead = deque(list(self._lead)[-PAUSE_FRAMES:], _LEAD_FRAMES)
        return stretch.fault


class _Peaks:
    """How loud a sound gets, by its last ten seconds."""

    def __init__(self) -> None:
        self._powers: deque[float] = deque(maxlen=_REMEMBERED_FRAMES)
        self._latest: deque[float] = deque()
        """These may yet turn out to be the start of the near voice."""

    @property
    def calibrated(self) -> bool:
        return len(self._powers) >= _CALIBRATING_FRAMES

    @property
    def power(self) -> float:
        return sorted(self._powers)[len(self._powers) * 19 // 20] if self._powers else 0.0

    def add(self, power: float, withdraw: bool) -> None:
        self._latest.append(power)
        if withdraw:
            self._latest.clear()
        elif len(self._latest) > _LEAD_FRAMES:
            self._powers.append(self._latest.popleft())
