"""python -m barista_dialogue.speech.training DATA

DATA holds the folders picovoice-coffee and bystanders. Every second order and bystander
is left unused, as are the second half of the kitchen noise and Flite's slt and rms.
"""

import sys
from pathlib import Path

from barista_dialogue.speech.audio import read_sound
from barista_dialogue.speech.noise import split_by_speaker
from barista_dialogue.speech.training import nearness
from barista_dialogue.speech.voice import Voice

_ANSWERS = ("Yes.", "No.", "No thanks.", "Large, please.", "That is all.")
_TRAINING_ORDERS = 42
"""The rest of the used half is for tuning what comes after the network."""


def main(data: Path) -> None:
    clips = sorted(data.glob("picovoice-coffee/clips/*"))[::2][:_TRAINING_ORDERS]
    orders = [read_sound(path) for path in clips]
    talk = [read_sound(path) for path in split_by_speaker(data / "bystanders/clips")[0]]
    kitchen = read_sound(data / "picovoice-coffee/noise/kitchen.flac", limited=False)
    kitchen = kitchen[: len(kitchen) // 2]
    voices = [Voice(f"flite:{name}") for name in ("awb", "kal16")]
    answers = [voice.speak(text) for voice in voices for text in _ANSWERS]
    nearness.train(orders * 2 + talk + answers, talk * 2 + orders, kitchen)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
