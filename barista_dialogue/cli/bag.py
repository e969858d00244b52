"""`barista bag`: makes a labels file, a corpus or a redacted bag from recordings."""

from pathlib import Path
from typing import Annotated

import typer

from barista_dialogue.analysis import labels as labelling
from barista_dialogue.analysis import redact as redaction
from barista_dialogue.analysis.export import Exporter
from barista_dialogue.analysis.pseudonyms import Pseudonyms
from barista_dialogue.analysis.sheets import sheet
from barista_dialogue.cli import options
from barista_dialogue.cli.output import say, warning
from barista_dialogue.corpus.writer import write_candidates, write_dialogues
from barista_dialogue.recording.recordings import Recordings

bag = typer.Typer()


@bag.command()
def labels(
    bags: options.BagsArgument,
    out: Annotated[Path, typer.Option(metavar="FILE", help="A new CSV file.")] = Path("labels.csv"),
) -> None:
    """Write a blank labels file, to fill in and give to `barista replay --labels`."""
    options.require_new(out)
    visits = Recordings(bags, warning).visits()
    rows = [row for visit in visits for row in labelling.blank_rows(visit)]
    with sheet(out, labelling.COLUMNS) as write:
        for row in rows:
            write(row)
    say(f"{out} has {len(rows):,} turns to label.")


@bag.command()
def export(
    bags: options.BagsArgument,
    out: Annotated[Path, typer.Option(metavar="FILE", help="A new corpus file.")],
    labels: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Correct the replies by these labels.")
    ] = None,
    pseudonymise: options.PseudonymiseOption = False,
) -> None:
    """Write the visits as a training corpus, with its candidates file beside it."""
    options.require_new(out)
    corrections = labelling.read_labels(labels) if labels else {}
    recordings = Recordings(bags, warning)
    exporter = Exporter(Pseudonyms(recordings) if pseudonymise else None)
    found = [exporter.dialogue(one, corrections.get(one.id, {})) for one in recordings.visits()]
    dialogues = list(filter(None, found))
    candidates = out.with_name(f"{out.stem}-candidates.txt")
    write_dialogues(out, dialogues)
    write_candidates(candidates, (turn.reply for one in dialogues for turn in one.turns))
    say(f"{out} has {len(dialogues):,} of the {len(found):,} visits; {candidates} has the replies.")


@bag.command()
def redact(
    source: Annotated[Path, typer.Argument(metavar="BAG", help="A bag folder or file.")],
    participant: Annotated[
        list[str], typer.Option(metavar="CODE", help="A code, a full name or a customer's id.")
    ],
    out: Annotated[Path, typer.Option(metavar="FOLDER", help="A new bag folder.")],
) -> None:
    """Write a copy of a bag without one participant."""
    options.require_new(out)
    visits, messages = redaction.redact(Recordings([source], warning), participant, out)
    say(f"{out} lacks {visits:,} visits and {messages:,} messages of the original.")
    say(f"{source} still has them: delete it once you have checked the copy.")
