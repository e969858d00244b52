"""A stand-in for `sounddevice`, whose microphone hears its loudspeaker. Tests turn its clock."""

from types import SimpleNamespace

import numpy as np

from barista_dialogue.speech.audio import RATE, as_samples, as_sound

BLOCK = RATE // 50


class SoundCard:
    PortAudioError = OSError

    def __init__(self):
        self.now, self.plugged, self.last_played = 0.0, True, 0.0
        self._callbacks, self._in_the_air = {}, np.zeros(3 * BLOCK, np.float32)
        self.InputStream, self.OutputStream = self._opener("input"), self._opener("output")

    def clock(self):
        return self.now

    def query_devices(self, kind):
        if not self.plugged:
            raise OSError("no such device")
        return {"default_samplerate": RATE}

    def unplug(self):
        self.plugged, self._callbacks = False, {}

    def run(self, sound=(), seconds=0.02):
        """Let the time pass, with this sound in the room."""
        for block in np.pad(sound, (0, round(seconds * RATE) - len(sound))).reshape(-1, BLOCK):
            self.now += BLOCK / RATE
            out = np.zeros((BLOCK, 1), np.int16)
            self._callbacks.get("output", id)(out)
            if np.abs(out).max() > 100:
                self.last_played = self.now
            echo = self._in_the_air[:BLOCK]
            self._in_the_air = np.concatenate([self._in_the_air[BLOCK:], as_sound(out[:, 0])])
            self._callbacks.get("input", id)(as_samples(block + echo)[:, None])

    def _opener(self, kind):
        def open_stream(*_, callback, **__):
            self._callbacks[kind] = callback
            return SimpleNamespace(start=list, close=lambda: self._callbacks.pop(kind, None))

        return open_stream
