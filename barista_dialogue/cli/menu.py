"""`barista menu`: checks a café's menu, flow, phrasebook and small-talk files."""

from pathlib import Path
from typing import Annotated

import typer

from barista_dialogue.cli import options
from barista_dialogue.cli.output import say, warning
from barista_dialogue.domain.order import Kind
from barista_dialogue.files.flow import check_flow
from barista_dialogue.files.menu import check_menu
from barista_dialogue.files.paths import config_file
from barista_dialogue.files.phrasebook import check_phrasebook
from barista_dialogue.files.small_talk import check_small_talk

menu = typer.Typer()


@menu.command()
def check(
    file: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="A menu. By default, the shipped one.")
    ] = None,
    flow: options.FlowOption = None,
    phrasebook: options.PhrasebookOption = None,
    small_talk: options.SmallTalkOption = None,
) -> None:
    """Read a menu, flow, phrasebook or small talk, and explain any mistake by file and line."""
    if file or not (flow or phrasebook or small_talk):
        _check_menu(file or config_file("menu.yaml"))
    if flow:
        _report(f"{flow} is a valid flow", check_flow(flow)[1])
    if phrasebook:
        _report(f"{phrasebook} is a valid phrasebook", check_phrasebook(phrasebook)[1])
    if small_talk:
        _report(f"{small_talk} is valid small talk", check_small_talk(small_talk)[1])


def _check_menu(file: Path) -> None:
    checked, warnings = check_menu(file)
    kinds = [item.kind for item in checked.items.values()]
    counts = {kind.value: kinds.count(kind) for kind in Kind}
    counts["option group"] = len(checked.groups)
    summary = ", ".join(f"{count:,} {what}{'s' * (count != 1)}" for what, count in counts.items())
    _report(f"{file} is valid: {summary}", warnings)


def _report(verdict: str, warnings: list[str]) -> None:
    for text in warnings:
        warning(text)
    say(verdict)
