"""`barista models`: fetches and retrains what the hybrid model needs."""

from pathlib import Path
from typing import Annotated

import typer

from barista_dialogue.cli.options import Device, DeviceOption
from barista_dialogue.cli.output import say

models = typer.Typer()


@models.command()
def download() -> None:
    """Fetch the pretrained encoder, after which the robot needs no network."""
    from barista_dialogue.models.hybrid.encoder import NAME, encoder_folder

    say(f"{NAME} is in {encoder_folder()}")


@models.command()
def retrain(
    out: Annotated[
        Path, typer.Option(metavar="FOLDER", help="Where to save it. Give this as the model.")
    ],
    steps: Annotated[int, typer.Option(min=1, help="Batches of 32 new sentences.")] = 4500,
    seed: Annotated[int, typer.Option(min=0, max=2**32 - 1)] = 0,
    device: DeviceOption = Device.AUTO,
) -> None:
    """Train the hybrid model's tagger afresh, on sentences generated over random menus."""
    from barista_dialogue.models.device import choose_device
    from barista_dialogue.models.hybrid.training import train_tagger

    seconds = train_tagger(out, steps, seed, choose_device(device.value))
    say(f"Trained in {seconds / 60:.1f} minutes. Try it: barista chat --model {out}")
