"""The recorded and the synthetic speech that the adapter is trained on."""

import json
import subprocess
import tempfile
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

from barista_dialogue.domain.menu import Menu
from barista_dialogue.speech.audio import read_sound
from barista_dialogue.speech.outcome import Drop, RobotPrompt
from barista_dialogue.speech.recogniser import Recogniser
from barista_dialogue.speech.training.lessons import Sentence
from barista_dialogue.speech.voice import Voice, piper_model
from barista_dialogue.understanding.hybrid.examples import examples

_PIPER_VOICES = {"en_US-john-medium": 140, "en_US-ljspeech-medium": 140}
_FLITE_VOICES = {"awb": 50, "kal16": 30}
"""How many sentences each says."""
_MOST_CHARACTERS = 80


def orders(clips: Sequence[Path], menu: Menu) -> list[Sentence]:
    """They come with no transcripts, but in silence the recogniser gets their orders right."""
    recogniser = Recogniser(menu, device="cpu")
    heard = [(one, recogniser.hear_recording(one, RobotPrompt())) for one in map(read_sound, clips)]
    return [Sentence(one, read.text, True) for one, read in heard if not isinstance(read, Drop)]


def readings(clips: Sequence[Path], transcripts: Path) -> list[Sentence]:
    texts = json.loads(transcripts.read_bytes())
    return [Sentence(read_sound(path), _tidy(texts[path.name])) for path in clips]


def synthetic() -> list[Sentence]:
    """Customers' turns from the tagger's grammar, over random menus."""
    texts = (_tidy(one.text) for one in examples(seed=0) if len(one.text) <= _MOST_CHARACTERS)
    said = []
    for name, count in _FLITE_VOICES.items():
        voice = Voice(f"flite:{name}")
        said += [Sentence(voice.speak(text), text) for text in islice(texts, count)]
    for name, count in _PIPER_VOICES.items():
        said += _by_piper(name, list(islice(texts, count)))
    return said


def _by_piper(voice: str, texts: list[str]) -> list[Sentence]:
    """In one run, since it takes seconds to start. It names its files by the time."""
    with tempfile.TemporaryDirectory() as folder:
        command = ["piper", "--model", piper_model(voice), "--output_dir", folder]
        subprocess.run(command, input="\n".join(texts).encode(), capture_output=True, check=True)
        sounds = map(read_sound, sorted(Path(folder).iterdir()))
        return [Sentence(sound, text) for sound, text in zip(sounds, texts, strict=True)]


def _tidy(text: str) -> str:
    text = text.strip().replace(" ,", ",").replace(" .", ".").replace(" ?", "?")
    return text[0].upper() + text[1:] + "." * (text[-1] not in ".?!")
