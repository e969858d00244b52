"""`barista study`: checks a study file, and rehearses a study with simulated people."""

from collections import Counter
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from barista_dialogue.bags.recordings import Recordings
from barista_dialogue.bags.sheets import write_table
from barista_dialogue.cli import options
from barista_dialogue.cli.output import print_table, say, warning
from barista_dialogue.files.paths import config_file
from barista_dialogue.memory.store import Store
from barista_dialogue.study.design import load_study
from barista_dialogue.study.report import Report
from barista_dialogue.study.simulation import Truth, agreements
from barista_dialogue.study.simulation import simulate as run_simulation

study = typer.Typer()
_File = Annotated[Path, typer.Argument(metavar="FILE", help="A study file.")]


@study.command()
def check(file: _File) -> None:
    """Show what a study file defines, or its first mistake."""
    design = load_study(file)
    say(f"{design.name}, seed {design.seed}")
    print_table(
        ("Condition", "Personalised", "Identification", "False alarms", "Recall errors"),
        (
            (name, "yes", *vars(one.errors).values()) if one.personalised else (name, "no", *"---")
            for name, one in design.conditions.items()
        ),
    )
    say(f"Codes ({len(design.codes):,}): {', '.join(design.codes.values())}")


@study.command()
def participants(file: _File, database: options.DatabaseOption = None) -> None:
    """List who has checked in so far, and in which condition they are."""
    design = load_study(file)
    with closing(Store(database, create=False)) as store:
        roster = store.roster(design.name).all()
    print_table(
        ("Code", "Condition", "Remembered"),
        ((one.code, one.condition, "yes" if one.customer_id else "no") for one in roster),
    )
    sizes = Counter(one.condition for one in roster)
    say(", ".join(f"{name}: {sizes[name]}" for name in design.conditions))


@study.command()
def simulate(
    file: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="A study file in place of the example.")
    ] = None,
    days: Annotated[int, typer.Option(min=1, max=1000, help="How long the study lasts.")] = 10,
    out: Annotated[Path, typer.Option(metavar="FOLDER", help="A new folder.")] = Path("rehearsal"),
    model: options.ModelOption = "rules",
    menu: options.MenuOption = None,
) -> None:
    """Run a study with simulated people, from their first visit to the report."""
    options.require_new(out)
    truths = run_simulation(
        load_study(file or config_file("study.yaml")), days, model, menu, out / "bag"
    )
    report = Report(Recordings([out / "bag"], warning))
    for path in (out / "bag", *report.write(out), write_table(out / "truth.csv", Truth, truths)):
        say(str(path))
    agreed = agreements(truths, [entry.visit for entry in report.entries])
    say(
        f"The report has {len(report.entries):,} visits and the simulator {len(truths):,}; "
        f"{agreed:,} are equal in every column of truth.csv."
    )
