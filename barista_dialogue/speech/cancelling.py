"""Takes the loudspeaker's sound out of the microphone's, with WebRTC's echo canceller."""

from collections.abc import Callable

import numpy as np
from livekit.rtc import AudioFrame, AudioProcessingModule

from barista_dialogue.speech.audio import RATE, Framer, Sound, as_samples, as_sound

_BLOCK = RATE // 100


class EchoCanceller:
    def __init__(self) -> None:
        self._webrtc = AudioProcessingModule(echo_cancellation=True)
        self._played, self._heard = Framer(_BLOCK), Framer(_BLOCK)

    def play(self, sound: Sound) -> None:
        """Give it each sound before its echo. It finds the delay between them by itself."""
        _process(self._played.cut(sound), self._webrtc.process_reverse_stream)

    def clean(self, sound: Sound) -> Sound:
        return _process(self._heard.cut(sound), self._webrtc.process_stream)


def _process(blocks: Sound, step: Callable[[AudioFrame], None]) -> Sound:
    samples = as_samples(blocks)
    for block in samples:
        step(frame := AudioFrame(bytearray(block), RATE, 1, _BLOCK))
        block[:] = np.frombuffer(frame.data, np.int16)
    return as_sound(samples.ravel())
