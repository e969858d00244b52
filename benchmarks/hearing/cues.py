"""What each cue is worth, without the graph: level, pitch, direction and Smart Turn."""

from dataclasses import replace
from itertools import permutations

import numpy as np
from sounds import Speech
from stock import SmartTurn
from streams import share

from barista_dialogue.speech.activity import Silero
from barista_dialogue.speech.audio import RATE, frames_of, read_sound
from barista_dialogue.speech.nearness import Nearness
from barista_dialogue.speech.noise import reverberation
from barista_dialogue.speech.training.takes import voiced_frames
from barista_dialogue.speech.voiceprint import Voiceprint

_MICROPHONES = np.array([[-0.03, 0.034], [-0.03, -0.034], [0.03, 0.034], [0.03, -0.034]])
"""A square about the size of that on Pepper's head, in metres."""
_SPEED_OF_SOUND = 343


def _print_of(speech, degrees, room, rng):
    """As four microphones hear it, each with its own reverberation and noise."""
    bearing = np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])
    size = len(speech.sound) + RATE
    spectrum, hertz = np.fft.rfft(speech.sound, size), np.fft.rfftfreq(size, 1 / RATE)
    channels = [
        np.fft.irfft(
            spectrum
            * np.fft.rfft(reverberation(rng, 0.5, direct=3), size)
            * np.exp(2j * np.pi * hertz * lead / _SPEED_OF_SOUND)
        )[: len(speech.sound)]
        + room[rng.integers(len(room) - size) :][: len(speech.sound)]
        for lead in _MICROPHONES @ bearing
    ]
    frames = frames_of(np.stack(channels, axis=1).astype(np.float32))
    return Voiceprint.of(list(frames[voiced_frames(speech.sound)]))


def _level(sounds, options):
    """Six seconds of the room before each order."""
    orders, silero, nearness = sounds.orders(20), Silero(), Nearness()
    takes = [frames_of(np.pad(one.trimmed().sound, (6 * RATE, 0))) for one in orders]
    customer = np.concatenate([voiced_frames(take.ravel()) for take in takes])
    frames = np.concatenate(takes)
    frames += frames_of(sounds.room(options.room, 300))[: len(frames)]
    anyone, near = np.array([(silero.voice(one), nearness.judge(one)) for one in frames]).T > 0.5
    for name, found in (("Silero", anyone), ("with the level", anyone & near)):
        shares = found[customer].mean(), found[~customer].mean()
        print(f"{name}: {shares[0]:.1%} of the customer's frames, and {shares[1]:.1%} of the rest")


def _voices(sounds, options):
    """A customer who moves by up to 10 degrees, and a stranger as loud, 30 to 90 degrees away."""
    rng, room = sounds.rng, sounds.room(options.room, 120)
    speeches = [Speech.of(read_sound(path)) for path in sounds.bystanders]
    ahead = [_print_of(one, rng.uniform(-5, 5), room, rng) for one in speeches]
    aside = [
        _print_of(one, rng.choice([-1, 1]) * rng.uniform(30, 90), room, rng) for one in speeches
    ]
    names = [path.name[:5] for path in sounds.bystanders]
    pairs = list(permutations(range(len(names)), 2))
    same = [(ahead[a], ahead[b]) for a, b in pairs if names[a] == names[b]]
    others = [(aside[a], ahead[b]) for a, b in pairs if names[a] != names[b]]
    for cue, blind in (
        ("pitch", {"direction": np.zeros(0)}),
        ("direction", {"pitch": None}),
        ("both", {}),
    ):
        doubted = [
            share(sum(not replace(new, **blind).may_be(known) for new, known in kind), len(kind))
            for kind in (others, same)
        ]
        print(f"{cue}: doubts strangers {doubted[0]}, and the customer {doubted[1]}")


def _smart_turn(sounds, options):
    model, orders, pause = SmartTurn(options.smart_turn), sounds.orders(), (0, RATE // 5)
    for name, ends in (
        ("at their end", [one.ends for one in orders]),
        ("in mid-sentence", [one.split(sounds.rng) for one in orders]),
    ):
        heard = (np.pad(one.sound[:end], pause) for one, end in zip(orders, ends, strict=True))
        over = sum(model.finished(sound) > 0.5 for sound in heard)
        print(f"Smart Turn ends orders {name}: {share(over, len(orders))}")


def measure(sounds, options):
    _level(sounds, options)
    _voices(sounds, options)
    if options.smart_turn:
        _smart_turn(sounds, options)
