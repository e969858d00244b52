"""Local voices. Each engine is a program that the user installs, under a licence of its own."""

import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from huggingface_hub import hf_hub_download, try_to_load_from_cache

from barista_dialogue.compute.onnx_session import switch_off_telemetry
from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.english.text import spoken
from barista_dialogue.speech.audio import Sound, read_sound

_ENGINES = {
    "flite": ("slt", "apt install flite"),
    "espeak-ng": ("en-gb", "apt install espeak-ng"),
    "piper": ("en_US-ljspeech-medium", "pip install piper-tts"),
}
"""Each engine's default voice, and how to install it."""
_FLITE_VOICES = ("awb", "kal", "kal16", "rms", "slt")
_PIPER_VOICES = "rhasspy/piper-voices"
_PATIENCE_SECONDS = 120


class Voice:
    def __init__(self, name: str) -> None:
        """`name` is ENGINE or ENGINE:VOICE."""
        engine, _, voice = (part.strip() for part in name.partition(":"))
        self._engine = engine = engine.lower()
        if engine not in _ENGINES:
            raise BaristaError(
                f"there is no voice {name[:60]!r}; give {', '.join(_ENGINES)}, "
                "alone or with a voice of its own, such as flite:rms"
            )
        default, installation = _ENGINES[engine]
        if not shutil.which(engine):
            raise BaristaError(f"the voice needs the program {engine}: {installation}")
        switch_off_telemetry()  # Piper runs on ONNX Runtime.
        self._command = [engine, *_arguments(engine, voice or default)]

    def speak(self, text: str) -> Sound:
        # Brackets would be read as phonemes.
        words = re.sub(r"[\[\]]", " ", spoken(text))
        with tempfile.TemporaryDirectory(prefix="barista-voice-") as folder:
            path = Path(folder, "speech.wav")
            try:
                subprocess.run(
                    [*self._command, path],
                    input=words.encode(errors="replace"),
                    capture_output=True,
                    timeout=_PATIENCE_SECONDS,
                    check=True,
                )
            except (OSError, subprocess.SubprocessError) as error:
                # Its own words are left out, since they may quote a customer's name.
                raise BaristaError(
                    f"`{' '.join(self._command[:3])}` failed ({type(error).__name__}); "
                    "is that a voice of its?"
                ) from None
            return read_sound(path, limited=False)


def _arguments(engine: str, voice: str) -> list[str]:
    """With these, the program speaks its standard input into the file named next."""
    if engine == "piper":
        return ["--model", piper_model(voice), "--output_file"]
    if engine == "espeak-ng":
        return ["-v", voice, "--stdin", "-w"]
    if voice.lower() not in _FLITE_VOICES:  # It would silently take another.
        raise BaristaError(f"flite's voices are {', '.join(_FLITE_VOICES)}, not {voice[:60]!r}")
    return ["-voice", voice.lower(), "-f", "-", "-o"]


def piper_model(voice: str) -> str:
    if voice.endswith(".onnx"):
        return str(Path(voice).expanduser())
    stem = f"{voice[:2]}/{voice.replace('-', '/')}/{voice}"
    try:
        return [_piper_file(f"{stem}.onnx{ending}") for ending in (".json", "")][-1]
    except Exception as error:  # the hub's client raises those of its HTTP library too
        raise BaristaError(
            f"the voice {voice[:60]!r} is no .onnx file, and could not be fetched from "
            f"{_PIPER_VOICES} ({type(error).__name__})"
        ) from error


def _piper_file(name: str) -> str:
    cached = try_to_load_from_cache(_PIPER_VOICES, name)
    return cached if isinstance(cached, str) else str(hf_hub_download(_PIPER_VOICES, name))
