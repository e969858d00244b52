"""The `barista` command: its table of commands, and how it ends."""

import os
import sys
from collections.abc import Sequence
from contextlib import nullcontext
from importlib import import_module, metadata
from typing import Annotated

import typer

from barista_dialogue.cli.output import warn
from barista_dialogue.compute.device import naming_missing_torch
from barista_dialogue.compute.starting import loading_for_good
from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.files import passwords

# The module cli/NAME.py defines NAME: a function, or a `typer.Typer` of subcommands.
COMMANDS = {
    "chat": "Order from the barista by typing or speaking, without ROS.",
    "up": "Start the ROS nodes, and type as a customer.",
    "screens": "Print the addresses of the tablet, counter and pick-up pages.",
    "doctor": "Check the set-up, and say how to mend what is wrong.",
    "menu": "Import a menu from a spreadsheet, or check a café's files.",
    "orders": "List the stored orders.",
    "customers": "List, export, merge or forget the remembered customers.",
    "db": "Back up, restore or wipe the database.",
    "models": "Fetch the pretrained models, or retrain the tagger.",
    "train": "Train a network on recorded dialogues.",
    "evaluate": "Score a model on recorded dialogues or speech.",
    "generate": "Write data sets of simulated dialogues.",
    "sweep": "Train and score a grid of models, tasks, sizes and seeds.",
    "report": "Make tables and plots from bags, or from a sweep's runs.",
    "replay": "Replay bags, and show the replies that differ.",
    "bag": "Make a labels file, a corpus or a redacted copy of a bag.",
    "study": "Check a study file, list its participants, or rehearse it.",
}


def build_app(arguments: Sequence[str]) -> typer.Typer:
    """Import only the command that `arguments` name, so that none pays for another's imports."""
    app = typer.Typer(
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    app.callback()(_barista)
    chosen = next((argument for argument in arguments if argument in COMMANDS), None)
    for name, summary in COMMANDS.items():
        if name != chosen:
            app.command(name, short_help=summary)(lambda: None)
            continue
        command = getattr(import_module(f"barista_dialogue.cli.{name}"), name)
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name, help=summary, no_args_is_help=True)
        else:
            app.command(name, short_help=summary)(command)
    return app


def _show_version(wanted: bool) -> None:
    if wanted:
        try:
            print("barista", metadata.version("barista_dialogue"))
        except metadata.PackageNotFoundError:
            print("barista (not installed, so its version is unknown)")
        raise typer.Exit


def _barista(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """A robot barista that takes orders as people say them and remembers its regulars."""


def main(arguments: Sequence[str] | None = None) -> None:
    if arguments is None:
        passwords.leave_command_line()
    loading = loading_for_good() if arguments is None else nullcontext()  # Is the process ours?
    arguments = sys.argv[1:] if arguments is None else arguments
    try:
        try:
            with naming_missing_torch():
                with loading:
                    app = build_app(arguments)
                app(arguments, prog_name="barista")
        finally:
            sys.stdout.flush()
    except BaristaError as error:
        warn(f"error: {error}")
        sys.exit(1)
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        # Python flushes once more as it exits, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
