"""`barista models`: fetches and retrains what the models need."""

from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from barista_dialogue.cli.chat_sound import SpeechModelOption
from barista_dialogue.cli.options import Device, DeviceOption
from barista_dialogue.cli.output import say
from barista_dialogue.speech.outcome import speech_extra

models = typer.Typer()


@models.command()
def download(
    speech: Annotated[
        bool, typer.Option(help="Also the speech recogniser, if the speech extra is installed.")
    ] = True,
    speech_model: SpeechModelOption = "",
    voice: Annotated[
        str, typer.Option(metavar="NAME", help="Also this local voice, such as piper.")
    ] = "",
) -> None:
    """Fetch the pretrained models, after which the robot needs no network."""
    from barista_dialogue.understanding.hybrid.encoder import NAME, encoder_folder

    say(f"{NAME} is in {encoder_folder()}")
    if speech_model or (speech and find_spec("soundfile")):
        with speech_extra():
            from barista_dialogue.speech.whisper import Whisper
        say(f"{Whisper(speech_model, 'cpu').name} is fetched and converted")
    if voice:
        with speech_extra():
            from barista_dialogue.speech.voice import Voice
        Voice(voice).speak("test")
        say(f"the voice {voice} is ready")


@models.command()
def retrain(
    out: Annotated[
        Path, typer.Option(metavar="FOLDER", help="Where to save it. Give this as the model.")
    ],
    steps: Annotated[int, typer.Option(min=1, help="Batches of new sentences.")] = 10000,
    seed: Annotated[int, typer.Option(min=0, max=2**32 - 1)] = 0,
    start: Annotated[
        Path | None,
        typer.Option("--from", metavar="FOLDER", help="A tagger to go on training."),
    ] = None,
    data: Annotated[
        Path | None,
        typer.Option(
            metavar="FOLDER",
            envvar="BARISTA_DATA",
            help="Has the archives of real people's sentences; see docs/how-to/train.md.",
        ),
    ] = None,
    device: DeviceOption = Device.AUTO,
) -> None:
    """Train the hybrid model's tagger, on sentences generated over random menus."""
    from barista_dialogue.compute.device import choose_device
    from barista_dialogue.understanding.hybrid.training import train_tagger

    if data is None:
        say("Without --data, it trains on the project's own sentences alone.")
    seconds = train_tagger(out, steps, seed, choose_device(device.value), start, data)
    say(f"Trained in {seconds / 60:.1f} minutes. Try it: barista chat --model {out}")
