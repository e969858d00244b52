"""`barista bag`: makes a labels file, a corpus or a redacted bag from recordings."""

from pathlib import Path
from typing import Annotated

import typer

from barista_dialogue.bags import labels as labelling
from barista_dialogue.bags import redact as redaction
from barista_dialogue.bags.pseudonyms import Pseudonyms
from barista_dialogue.bags.recordings import Recordings
from barista_dialogue.bags.sheets import sheet
from barista_dialogue.cli import options
from barista_dialogue.cli.output import say, warning
from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.files.text import make_private
from barista_dialogue.research.corpus.from_bags import Exporter
from barista_dialogue.research.corpus.writer import write_candidates, write_dialogues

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
    make_private(out)
    make_private(candidates)
    write_dialogues(out, dialogues)
    write_candidates(candidates, (turn.reply for one in dialogues for turn in one.turns))
    say(f"{out} has {len(dialogues):,} of the {len(found):,} visits; {candidates} has the replies.")


@bag.command()
def redact(
    source: Annotated[Path, typer.Argument(metavar="BAG", help="A bag folder or file.")],
    out: Annotated[Path, typer.Option(metavar="FOLDER", help="A new bag folder.")],
    participant: Annotated[
        list[str] | None,
        typer.Option(metavar="CODE", help="A code, a full name or a customer's id."),
    ] = None,
    forgotten: Annotated[
        bool,
        typer.Option("--forgotten", help="Everyone whom the bag or the database shows as erased."),
    ] = False,
    database: options.DatabaseOption = None,
) -> None:
    """Write a copy of a bag without some people."""
    options.require_new(out)
    if not (participant or forgotten):
        raise BaristaError("say whom to take out, with --participant or --forgotten")
    recordings = Recordings([source], warning)
    erased = redaction.forgotten(recordings, database) if forgotten else ()
    visits, messages = redaction.redact(recordings, [*(participant or ()), *erased], out)
    gone = "1 visit" if visits == 1 else f"{visits:,} visits"
    say(f"{out} lacks {gone} and {messages:,} messages of the original.")
    say(f"{source} still has them: delete it once you have checked the copy.")
