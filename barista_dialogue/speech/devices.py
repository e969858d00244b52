"""Where sound comes from and goes to: a pipe, and the computer's own devices through PortAudio."""

import math
import os
import stat
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
import soxr
from numpy.typing import NDArray

from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.speech.audio import (
    LONGEST_SECONDS,
    RATE,
    Resampler,
    Sound,
    as_samples,
    as_sound,
    frames_of,
)

Clock = Callable[[], float]
Buffers = Iterator[tuple[Sound, float]]
"""Each with the time at which it ended."""

_BUFFERS_A_SECOND = 50
_STALLED_SECONDS = 2.0
_PIPE_BYTES = RATE // 2


class Pipe:
    """A FIFO of 16 kHz mono 16-bit little-endian samples. Writers may come and go."""

    def __init__(self, path: Path, clock: Clock = time.monotonic) -> None:
        self._path, self._clock = path, clock
        self._file, self._odd_byte, self._written = self._open(), b"", False

    def read(self) -> Buffers:
        """A little of what has come, so that a fast writer waits. It raises once that has left."""
        try:
            data = os.read(self._file, _PIPE_BYTES)
        except BlockingIOError:
            return
        if data:
            data, self._written = self._odd_byte + data, True
            self._odd_byte = data[len(data) // 2 * 2 :]
            yield as_sound(np.frombuffer(data, "<i2", len(data) // 2)), self._clock()
            return
        # The next writer may have made the pipe anew.
        old, self._file, self._odd_byte = self._file, self._open(), b""
        os.close(old)
        if self._written:
            raise BaristaError(f"the pipe {self._path} has closed; waiting for a writer")

    def close(self) -> None:
        os.close(self._file)

    def _open(self) -> int:
        try:
            if not stat.S_ISFIFO(self._path.stat().st_mode):
                raise BaristaError(f"{self._path} is not a FIFO; make one with mkfifo")
            return os.open(self._path, os.O_RDONLY | os.O_NONBLOCK)
        except OSError as error:
            raise BaristaError(f"cannot open the pipe {self._path}: {error.strerror}") from None

    @classmethod
    def made(cls, path: Path, clock: Clock = time.monotonic) -> "Pipe":
        """Make the FIFO, for its owner alone, unless something is there."""
        with suppress(OSError):
            os.mkfifo(path, 0o600)
        return cls(path, clock)


class _Device:
    """A default device of the system's, which runs from now until it is closed."""

    def __init__(self, kind: str, missing: str, clock: Clock) -> None:
        self._kind, self._missing, self._clock = kind, missing, clock
        self._portaudio, self._resampler = _portaudio(), Resampler()
        self._buffers: deque[tuple[NDArray[np.int16], float]] = deque(
            maxlen=LONGEST_SECONDS * _BUFFERS_A_SECOND
        )
        self._open()

    def close(self) -> None:
        self._stream.close()

    def _open(self) -> None:
        portaudio, self._active = self._portaudio, self._clock()
        stream = portaudio.InputStream if self._kind == "input" else portaudio.OutputStream
        try:
            self._rate = int(portaudio.query_devices(kind=self._kind)["default_samplerate"])
            size = self._rate // _BUFFERS_A_SECOND
            self._stream = stream(
                self._rate, size, channels=1, dtype="int16", callback=self._on_buffer
            )
            self._stream.start()
        except portaudio.PortAudioError as error:
            raise BaristaError(self._missing.format(error)) from None

    def _reopen_if_stalled(self) -> bool:
        if stalled := self._clock() - self._active > _STALLED_SECONDS:
            self.close()
            self._open()
        return stalled

    def _on_buffer(self, samples: NDArray[np.int16], *_: Any) -> None:
        self._active = self._clock()
        self._buffers.append((samples[:, 0].copy(), self._active))

    def _taken(self, until: float = math.inf) -> Buffers:
        while self._buffers and self._buffers[0][1] <= until:
            samples, ended = self._buffers.popleft()
            yield self._resampler.convert(samples, self._rate)[:, 0], ended


class Microphone(_Device):
    def __init__(self, clock: Clock = time.monotonic) -> None:
        missing = "no microphone could be opened ({}); plug one in and make it the default input"
        super().__init__("input", missing, clock)

    def read(self) -> Buffers:
        """All since the last call. If the microphone is lost, it raises and tries it again."""
        yield from self._taken()
        if self._reopen_if_stalled():
            raise BaristaError("the microphone has stopped; is it still plugged in?")


class Loudspeaker(_Device):
    """It plays silence between sounds, so that the delay of its echo stays the same."""

    def __init__(self, clock: Clock = time.monotonic) -> None:
        self._coming: deque[NDArray[np.int16]] = deque()
        self._stopping, self._over = threading.Event(), threading.Event()
        self._paused_buffers = 0
        super().__init__("output", "there is no loudspeaker for the voice ({})", clock)

    def play(self, sound: Sound, stopping: threading.Event) -> None:
        """Returns when it has been played, or when `stopping` is set."""
        self._reopen_if_stalled()
        size = self._rate // _BUFFERS_A_SECOND
        padded = np.pad(soxr.resample(sound, RATE, self._rate), (0, size))
        self._stopping, self._over = stopping, threading.Event()
        self._coming = deque(as_samples(frames_of(padded, size).ravel()).reshape(-1, size))
        if not self._over.wait(len(sound) / RATE + _STALLED_SECONDS):
            self._coming = deque()
            raise BaristaError("the loudspeaker has stopped; is it still plugged in?")

    def pause(self, seconds: float) -> None:
        self._paused_buffers = round(seconds * _BUFFERS_A_SECOND)

    def played(self, until: float) -> Buffers:
        """What has gone out since the last call."""
        return self._taken(until)

    def _on_buffer(self, samples: NDArray[np.int16], *_: Any) -> None:
        samples[:] = 0
        self._paused_buffers = max(0, self._paused_buffers - 1)
        if coming := self._coming:
            if self._stopping.is_set():
                coming.clear()
            elif not self._paused_buffers:
                samples[:, 0] = coming.popleft()
            if not coming:
                self._over.set()
        super()._on_buffer(samples)


def _portaudio() -> Any:
    try:
        import sounddevice
    except OSError:
        raise BaristaError(
            "a microphone or loudspeaker needs the PortAudio library: apt install libportaudio2"
        ) from None
    return sounddevice
