"""`barista study`: checks a study file, and rehearses a study with simulated people."""

from collections import Counter
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from barista_dialogue.bags.recordings import Recordings
from barista_dialogue.bags.sheets import write_table
from barista_dialogue.cli import options
from barista_dialogue.cli.output import print_table, say, warning
from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.files.codes import code_key
from barista_dialogue.files.flow import check_flow
from barista_dialogue.files.paths import config_file
from barista_dialogue.files.phrasebook import check_phrasebook
from barista_dialogue.memory.store import Store
from barista_dialogue.models.registry import DEFAULT_MODEL
from barista_dialogue.study.design import Design
from barista_dialogue.study.effects import read_effects
from barista_dialogue.study.serving import serve
from barista_dialogue.study.simulation import Truth, agreements
from barista_dialogue.study.simulation import simulate as run_simulation
from barista_dialogue.study.study_file import MAX_PARTICIPANTS, load_study, numbered_codes

study = typer.Typer()
_File = Annotated[Path, typer.Argument(metavar="FILE", help="A study file.")]


@study.command()
def check(file: _File) -> None:
    """Show what a study file defines, or its first mistake. This loads the conditions' models."""
    design = load_study(file)
    conditions = design.conditions.values()
    if any(one.model or one.files for one in conditions):
        talks = any("small_talk" in one.files and not one.model for one in conditions)
        serve(design, DEFAULT_MODEL if talks else "rules", {}, "cpu", {})
    for key, read in (("flow", check_flow), ("phrasebook", check_phrasebook)):
        for path in dict.fromkeys(one.files[key] for one in conditions if key in one.files):
            for text in read(path)[1]:
                warning(text)
    say(f"{design.name}, seed {design.seed}, {design.design.value} subjects")
    print_table(
        ("Condition", "Personalised", "Identification", "False alarms", "Recall errors", "Own"),
        (
            (
                name,
                *(("yes", *vars(one.errors).values()) if one.personalised else ("no", *"---")),
                ", ".join(filter(None, (one.model, *(path.name for path in one.files.values())))),
            )
            for name, one in design.conditions.items()
        ),
    )
    if design.design is Design.WITHIN:
        say(f"Visits in each condition: {design.visits_per_condition}, in one of these orders")
        for order in design.groups:
            say(f"  {order}")
    if design.questions:
        print_table(
            ("Item", "After visits", "Type", "Scale", "Text", "Answers"),
            (
                (
                    one.name,
                    ", ".join(map(str, one.after_visits)) or "every",
                    f"{one.form.value} {one.points or ''}",
                    one.scale + ", reversed" * one.reversed,
                    one.text,
                    " | ".join(one.labels),
                )
                for one in design.questions
            ),
        )
    codes = map(design.to_type, design.codes.values())
    say(f"Codes ({len(design.codes):,}): {', '.join(codes)}")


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
    say(", ".join(f"{name}: {sizes[name]}" for name in design.groups))


@study.command()
def simulate(
    file: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="A study file in place of the example.")
    ] = None,
    days: Annotated[int, typer.Option(min=1, max=1000, help="How long the study lasts.")] = 10,
    out: Annotated[Path, typer.Option(metavar="FOLDER", help="A new folder.")] = Path("rehearsal"),
    model: options.ModelOption = "rules",
    menu: options.MenuOption = None,
    participants: Annotated[
        int | None, typer.Option(min=1, max=MAX_PARTICIPANTS, help="In place of the file's.")
    ] = None,
    seed: Annotated[int | None, typer.Option(min=0, help="In place of the file's.")] = None,
    effect: Annotated[
        list[str] | None,
        typer.Option(
            metavar="CONDITION:MEASURE=AMOUNT",
            help="Plant an effect: points of a scale, or seconds of duration_s. May be repeated.",
        ),
    ] = None,
    power: Annotated[
        list[int] | None,
        typer.Option(
            metavar="PARTICIPANTS",
            min=1,
            max=MAX_PARTICIPANTS,
            help="Estimate how often so many people would show the effects. May be repeated.",
        ),
    ] = None,
    studies: Annotated[
        int, typer.Option(min=1, max=10_000, help="How many studies --power counts.")
    ] = 200,
) -> None:
    """Run a study with simulated people, from their first visit to the report."""
    from barista_dialogue.study.power import PowerRow, Repeats  # SciPy is slow to import
    from barista_dialogue.study.report import Report

    options.require_new(out)
    design = load_study(file or config_file("study.yaml"))
    if participants:
        design = replace(design, codes={code_key(one): one for one in numbered_codes(participants)})
    design = design if seed is None else replace(design, seed=seed)
    effects = read_effects(design, effect or ())
    if power and not effects:
        raise BaristaError("--power needs an effect to look for; plant one with --effect")
    truths = run_simulation(design, days, model, menu, out / "bag", effects)
    report = Report(Recordings([out / "bag"], warning))
    for path in (out / "bag", *report.write(out), write_table(out / "truth.csv", Truth, truths)):
        say(str(path))
    if power:
        repeats = Repeats(design, report.found.observations, effects)
        rows = [row for size in power for row in repeats.power(size, studies)]
        say(str(write_table(out / "power.csv", PowerRow, rows)))
        print_table(
            ("Measure", "Comparison", "Planted", "Effect size", "Participants", "Power"),
            (
                (
                    *(row.measure, row.comparison, f"{row.planted:g}"),
                    "too few" if row.effect_size is None else row.effect_size,
                    *(row.participants, f"{row.power:.0%}"),
                )
                for row in rows
            ),
        )
    entries = report.found.entries
    agreed = agreements(truths, [entry.visit for entry in entries])
    say(
        f"The people are simulated. The report has {len(entries):,} visits and the simulator "
        f"{len(truths):,}; {agreed:,} are equal in every column of truth.csv."
    )
