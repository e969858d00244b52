"""The computer's own microphone and loudspeaker, through PortAudio."""

import time
from collections import deque
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import soxr
from numpy.typing import NDArray

from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.speech.audio import LONGEST_SECONDS, RATE, Downmixer, Sound

_BUFFERS_A_SECOND = 20


class Microphone:
    """The default input device, which records from now until it is closed."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock, self._downmixer = clock, Downmixer()
        self._buffers: deque[tuple[NDArray[np.int16], float]] = deque(
            maxlen=LONGEST_SECONDS * _BUFFERS_A_SECOND
        )
        portaudio = _portaudio()
        try:
            self._rate = int(portaudio.query_devices(kind="input")["default_samplerate"])
            self._stream = portaudio.InputStream(
                self._rate,
                self._rate // _BUFFERS_A_SECOND,
                channels=1,
                dtype="int16",
                callback=self._on_buffer,
            )
            self._stream.start()
        except portaudio.PortAudioError as error:
            raise BaristaError(
                f"no microphone could be opened ({error}); plug one in and make it the "
                "system's default input"
            ) from None

    def read(self) -> Iterator[tuple[Sound, float]]:
        """Each buffer since the last call, with the time at which it ended."""
        while self._buffers:
            samples, ended = self._buffers.popleft()
            yield self._downmixer.convert(samples, self._rate, channels=1), ended
        if not self._stream.active:
            raise BaristaError("the microphone has stopped; is it still plugged in?")

    def close(self) -> None:
        self._stream.close()

    def _on_buffer(self, samples: NDArray[np.int16], *_: Any) -> None:
        self._buffers.append((samples[:, 0].copy(), self._clock()))


class Loudspeaker:
    """The default output device."""

    def __init__(self) -> None:
        self._portaudio = _portaudio()
        try:
            self._rate = int(self._portaudio.query_devices(kind="output")["default_samplerate"])
        except self._portaudio.PortAudioError as error:
            raise BaristaError(f"there is no loudspeaker for the voice ({error})") from None

    def play(self, sound: Sound) -> None:
        """Returns when it has been played."""
        try:
            self._portaudio.play(soxr.resample(sound, RATE, self._rate), self._rate, blocking=True)
        except self._portaudio.PortAudioError as error:
            raise BaristaError(f"the loudspeaker failed: {error}") from None


def _portaudio() -> Any:
    try:
        import sounddevice
    except OSError:
        raise BaristaError(
            "a microphone or loudspeaker needs the PortAudio library: apt install libportaudio2"
        ) from None
    return sounddevice
