"""The customers, bystanders and rooms that training has not heard."""

from dataclasses import dataclass

import numpy as np

from barista_dialogue.files.menu import load_menu
from barista_dialogue.research.evaluation.audio_labels import read_labels
from barista_dialogue.research.evaluation.spoken_orders import held_out
from barista_dialogue.speech.audio import FRAME, RATE, loudest, read_sound
from barista_dialogue.speech.noise import babble, split_by_speaker
from barista_dialogue.speech.training.takes import voiced_frames
from barista_dialogue.speech.voice import Voice

LEVEL = 0.01
"""The power of a customer at their loudest."""


@dataclass
class Speech:
    sound: np.ndarray
    begins: int
    ends: int
    """In samples."""

    @classmethod
    def of(cls, sound):
        sound = np.pad(sound * np.float32(np.sqrt(LEVEL / loudest(sound))), (0, 8 * FRAME))
        voiced = np.flatnonzero(voiced_frames(sound))
        return cls(sound, voiced[0] * FRAME, (voiced[-1] + 1) * FRAME)

    def trimmed(self, lead=0.5):
        start = max(0, self.begins - int(lead * RATE))
        sound = self.sound[start : self.ends + RATE]
        return Speech(sound, self.begins - start, self.ends - start)

    def split(self, rng):
        """A place in the middle 60%, at the quietest 20 ms within 0.15 s."""
        near = int(self.begins + rng.uniform(0.2, 0.8) * (self.ends - self.begins)) - 2400
        return near + 160 + np.convolve(self.sound[near:][:4800] ** 2, [1] * 320, "valid").argmin()

    def paused(self, place, seconds):
        gap = np.zeros(int(seconds * RATE), np.float32)
        return Speech(np.insert(self.sound, place, gap), self.begins, self.ends + len(gap))


class Sounds:
    def __init__(self, data, menu, seed=0):
        self.menu, self.data = load_menu(menu), data
        self.labelled = held_out(read_labels(data / "picovoice-coffee/labels.json", self.menu))
        self.bystanders = split_by_speaker(data / "bystanders/clips")[1]
        self.rng = np.random.default_rng(seed)

    def orders(self, most=None):
        return [Speech.of(read_sound(one.path)) for one in self.labelled[:most]]

    def spoken(self, texts):
        voices = [Voice("flite:slt"), Voice("flite:rms")]
        return [Speech.of(voices[n % 2].speak(text)) for n, text in enumerate(texts)]

    def room(self, name, seconds):
        """Unbroken noise. Its ratio to a customer holds on average over stretches of 8.5 s."""
        kind, _, snr = name.partition(":")
        samples = int(seconds * RATE)
        if kind == "clean":
            return np.zeros(samples, np.float32)
        if kind == "babble":
            noise = babble(list(map(read_sound, self.bystanders)), 4, samples, self.rng)
        else:
            whole = read_sound(self.data / "picovoice-coffee/noise/kitchen.flac", limited=False)
            noise = np.resize(whole[len(whole) // 2 :], samples)
        peaks = [loudest(part) for part in np.array_split(noise, round(seconds / 8.5))]
        return noise * np.float32(
            np.sqrt(LEVEL / np.exp(np.log(peaks).mean()) / 10 ** (float(snr) / 10))
        )
