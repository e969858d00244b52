"""`barista sweep`: trains and scores a grid of models, tasks, sizes and seeds."""

from pathlib import Path
from typing import Annotated

import typer

from barista_dialogue.cli.output import say, warn
from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.research.evaluation.results import Result
from barista_dialogue.research.evaluation.sweep import run_locally, run_on_cluster
from barista_dialogue.research.evaluation.sweep_file import read_sweep


def sweep(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The grid, in YAML.")],
    data: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="In place of the file's data folder.")
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="In place of the file's run folder.")
    ] = None,
    jobs: Annotated[int, typer.Option(min=1, help="How many local runs go at once.")] = 1,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask scheduler's workers.")
    ] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="List the runs that are left, and start none.")
    ] = False,
) -> None:
    """Run every combination that is not finished yet. A run that fails does not stop the others."""
    runs = read_sweep(file, data, out)
    left = [run for run in runs if not run.is_finished()]
    say(f"Runs in {runs[0].out}: {len(runs):,}, with {len(runs) - len(left):,} finished already")
    if dry_run:
        for run in left:
            say(run.name)
    if dry_run or not left:
        return
    failures = 0
    endings = run_on_cluster(left, scheduler) if scheduler else run_locally(left, jobs)
    for number, (run, ending) in enumerate(endings, 1):
        if isinstance(ending, Result):
            say(f"[{number}/{len(left)}] {run.name}: {_figures(ending)}")
        else:
            failures += 1
            warn(f"[{number}/{len(left)}] {run.name} failed: {ending}")
    if failures:
        raise BaristaError(f"{failures:,} of {len(left):,} runs failed; run again to retry them")


def _figures(result: Result) -> str:
    return ", ".join(
        " ".join(filter(None, (one.split, one.score.memory, f"{one.score.accuracy:.2f}%")))
        for one in result.measures
    )
