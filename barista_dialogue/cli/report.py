"""`barista report`: tables and plots from the runs of sweeps."""

from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from barista_dialogue.cli.output import say, warn
from barista_dialogue.corpus.writer import write_lines
from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.evaluation.summary import Row, find_results, summarise
from barista_dialogue.evaluation.sweep import FAILURE_FILE
from barista_dialogue.evaluation.tables import comma_separated, markdown


def report(
    paths: Annotated[
        list[Path], typer.Argument(metavar="FOLDER...", help="Folders that hold a sweep's runs.")
    ],
    out: Annotated[Path, typer.Option(metavar="FOLDER", help="Where to write.")] = Path("report"),
    plots: Annotated[bool, typer.Option(help="Draw plots too.")] = True,
) -> None:
    """Write report.md, results.csv and plots, with the published figures beside the measured."""
    rows = summarise(find_results(paths))
    for failure in sorted(file for path in paths for file in path.rglob(FAILURE_FILE)):
        warn(f"warning: a run failed; see {failure}")
    write_lines(out / "results.csv", comma_separated(rows))
    pictures = _draw(rows, out) if plots else []
    write_lines(out / "report.md", markdown(rows, pictures))
    for name in ("report.md", "results.csv", *pictures):
        say(str(out / name))


def _draw(rows: Sequence[Row], out: Path) -> list[str]:
    if not find_spec("matplotlib"):
        warn("warning: no plots without matplotlib: pip install 'barista_dialogue[plots]'")
        return []
    from barista_dialogue.evaluation.plots import draw

    try:
        return list(draw(rows, out))
    except OSError as error:
        raise BaristaError(f"cannot write {error.filename}: {error.strerror}") from None
