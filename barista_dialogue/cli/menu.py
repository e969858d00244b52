"""`barista menu`: checks a menu file."""

from pathlib import Path
from typing import Annotated

import typer

from barista_dialogue.cli.output import say, warn
from barista_dialogue.domain.order import Kind
from barista_dialogue.files.menu import check_menu
from barista_dialogue.files.paths import config_file

menu = typer.Typer()


@menu.command()
def check(
    file: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="By default, the shipped menu.")
    ] = None,
) -> None:
    """Read a menu, and explain any mistake by file and line."""
    file = file or config_file("menu.yaml")
    checked, warnings = check_menu(file)
    for warning in warnings:
        warn(f"warning: {warning}")
    kinds = [item.kind for item in checked.items.values()]
    counts = {kind.value: kinds.count(kind) for kind in Kind}
    counts["option group"] = len(checked.groups)
    summary = ", ".join(f"{count:,} {what}{'s' * (count != 1)}" for what, count in counts.items())
    say(f"{file} is valid: {summary}")
