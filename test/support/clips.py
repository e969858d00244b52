"""Short clips in sounds/, spoken by Flite and by Piper's LJ Speech voice, and ways to vary them."""

from pathlib import Path

import numpy as np
import soxr

from barista_dialogue.speech.audio import RATE, read_sound
from barista_dialogue.speech.noise import babble, below

FOLDER = Path(__file__).parent / "sounds"
WORDS = {
    "order": "I would like a large latte with soy milk, please.",
    "special": "One coco loco, please.",
    "no": "No thanks, that's all.",
    "yes": "Yes, please.",
    "remark": "Sorry, I am running late for my train.",
    "question": "Would you like a large mocha with that?",
}


def clip(name):
    return read_sound(FOLDER / f"{name}.ogg")


def quiet(seconds):
    return np.zeros(int(seconds * RATE), np.float32)


def hiss(seconds, level=0.1):
    return np.random.default_rng(0).normal(0, level, int(seconds * RATE)).astype(np.float32)


def room_talk(seconds, decibels):
    """Four voices, that far below the order. They speak backwards, and so say no word."""
    voices = [clip(name)[::-1] for name in WORDS]
    talk = babble(voices, 4, int(seconds * RATE), np.random.default_rng(0))
    return below(talk, clip("order"), decibels)


def as_pepper(sound):
    """48 kHz, with four interleaved channels of 16 bits."""
    samples = soxr.resample(sound, RATE, 48_000).clip(-1, 1)
    return np.repeat((samples * 32_767).astype(np.int16), 4)
