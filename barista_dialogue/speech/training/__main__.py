"""Trains the near-voice detector or the adapter, and overwrites the weights that ship.

DATA holds the folders picovoice-coffee and bystanders. Every second order and bystander
is left unused, as are the second half of the kitchen noise and Flite's slt and rms.
"""

import argparse
from pathlib import Path

import torch

from barista_dialogue.files.menu import load_menu
from barista_dialogue.speech.adapter import WEIGHTS
from barista_dialogue.speech.audio import Sound, read_sound
from barista_dialogue.speech.noise import split_by_speaker
from barista_dialogue.speech.training import adapter, nearness, sentences
from barista_dialogue.speech.training.lessons import Lessons
from barista_dialogue.speech.voice import Voice

_ANSWERS = ("Yes.", "No.", "No thanks.", "Large, please.", "That is all.")
_TRAINING_ORDERS = 42
"""The rest of the used half is for tuning what comes after the detector."""
_ADAPTER_STEPS = (175, 900)


def _orders(data: Path) -> list[Path]:
    return sorted(data.glob("picovoice-coffee/clips/*"))[::2]


def _talk(data: Path) -> list[Path]:
    return split_by_speaker(data / "bystanders/clips")[0]


def _kitchen(data: Path) -> Sound:
    whole = read_sound(data / "picovoice-coffee/noise/kitchen.flac", limited=False)
    return whole[: len(whole) // 2]


def train_nearness(data: Path) -> None:
    orders = [read_sound(path) for path in _orders(data)[:_TRAINING_ORDERS]]
    talk = [read_sound(path) for path in _talk(data)]
    voices = [Voice(f"flite:{name}") for name in ("awb", "kal16")]
    answers = [voice.speak(text) for voice in voices for text in _ANSWERS]
    nearness.train(orders * 2 + talk + answers, talk * 2 + orders, _kitchen(data))


def train_adapter(data: Path, menu: Path) -> None:
    sources = [
        (0.5, sentences.orders(_orders(data), load_menu(menu)), 5),
        (0.15, sentences.readings(_talk(data), data / "bystanders/transcripts.json"), 2),
        (0.35, sentences.synthetic(), 1),
    ]
    torch.manual_seed(0)
    lessons, students = Lessons(sources, _kitchen(data), 0), []
    for steps in _ADAPTER_STEPS:
        students.append(adapter.Student())
        adapter.train(students[-1], lessons, steps)
    adapter.save(students, WEIGHTS)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", choices=("nearness", "adapter"))
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("--menu", type=Path, help="for the adapter: the menu of Picovoice's slots")
    options = parser.parse_args()
    if options.network == "nearness":
        train_nearness(options.data)
    elif options.menu:
        train_adapter(options.data, options.menu)
    else:
        parser.error("the adapter needs --menu")
