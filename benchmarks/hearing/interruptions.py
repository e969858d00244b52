"""The robot's own voice comes back at the customer's level, and the customer talks over it.

The system's default input must be a loop from its default output, such as the monitor of
PulseAudio's null sink. A room's reverberation is added on the way to the pipe.
"""

import time
from statistics import median

import numpy as np
from sounds import LEVEL
from stage import BLOCK, staged
from streams import share

from barista_dialogue.speech.audio import RATE, loudest
from barista_dialogue.speech.noise import reverberation
from barista_dialogue.speech.turns import WAITING
from barista_dialogue.speech.voice import Voice

_ORDERS = (
    "two large oat lattes with vanilla, a small decaf mocha and a croissant",
    "a medium iced americano, three large hot chocolates and a small cappuccino with soy milk",
)
_SILENT_BLOCKS = 45
"""Longer than any pause within a reply."""


class _Loop:
    def __init__(self, stage, stream, rng):
        self._stage, self._stream = stage, stream
        self._response = reverberation(rng)
        voice = np.convolve(Voice("flite").speak(_ORDERS[0]), self._response)
        self._response *= np.sqrt(LEVEL / loudest(voice))
        self._past = np.zeros(len(self._response) - 1, np.float32)

    def reply(self, text, interruption=(), after=0):
        """The blocks from the start of the interruption until the robot fell silent."""
        self._stage.write(text)
        age = quiet = last = stopped = 0
        # Its transcript must not arrive in the next trial.
        settled = len(interruption) and len(interruption) + int((WAITING + 2) * RATE)
        while quiet < _SILENT_BLOCKS or (age - after) * BLOCK < settled:
            played = self._stream.read(BLOCK)[0][:, 0]
            sounds = np.abs(played).max() > 0.003
            age += bool(age or sounds)
            quiet, last = (0, age) if sounds else (quiet + bool(age), last)
            stopped = stopped or (last if quiet >= _SILENT_BLOCKS else 0)
            recent = np.concatenate([self._past, played])
            self._past, block = recent[BLOCK:], np.convolve(recent, self._response, "valid")
            if age > after:
                voice = interruption[(age - after - 1) * BLOCK :][:BLOCK]
                block[: len(voice)] += voice
            self._stage.send(block)
        return stopped - after


def measure(sounds, options):
    import sounddevice

    customers = [one.sound[one.begins : one.ends] for one in sounds.orders(options.trials)]
    delays, own = [], 0
    with (
        staged(sounds.room("clean", 1), "voice:=flite") as stage,
        sounddevice.InputStream(RATE, BLOCK, channels=1, latency=0.1) as stream,
    ):
        loop = _Loop(stage, stream, sounds.rng)
        for trial, customer in enumerate(customers):
            began = time.monotonic()
            loop.reply(_ORDERS[trial % 2])
            loop.reply("that's all")
            echoes = [one.text for _, one in stage.since("utterance", began) if not one.typed]
            own += bool(echoes)
            if echoes:
                print(f"trial {trial} heard {echoes}", flush=True)
            after = int(sounds.rng.integers(25, 100))
            blocks = loop.reply("say that again", customer[: 2 * RATE], after)
            delays.append(blocks * BLOCK / RATE)
            stage.end_visit()
            time.sleep(0.1)
    print(f"answered itself in {share(own, len(delays))} visits")
    stopped = sum(delay <= 0.4 for delay in delays)
    print("seconds:", *sorted(delays))
    print(f"stopped within 0.4 s: {share(stopped, len(delays))}; median {median(delays):.2f} s")
