"""Writes the report of some bags: three tables, and one page."""

import base64
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from importlib.util import find_spec
from pathlib import Path

import jinja2

from barista_dialogue.bags.pseudonyms import Pseudonyms
from barista_dialogue.bags.recordings import Recordings
from barista_dialogue.bags.replay import Replayer, ReplayRow, replay_rows
from barista_dialogue.bags.sheets import columns_of, sheet, write_table
from barista_dialogue.bags.steps import RecordedVisit
from barista_dialogue.files.text import write_lines
from barista_dialogue.study import tables
from barista_dialogue.study.tables import TabulatedVisit, Totals, TurnRow, VisitRow

PAGE = "report.html"
_NO_CONDITION = "no condition"


@dataclass
class Report:
    recordings: Recordings
    pseudonymise: bool = False
    replayer: Replayer | None = None
    entries: list[TabulatedVisit] = field(default_factory=list)
    _replayed: list[ReplayRow] = field(default_factory=list)

    def write(self, out: Path, plots: bool = True) -> list[Path]:
        self.entries = entries = tables.tabulate(self._visits())
        written = [
            self._write_page(out / PAGE, plots),
            write_table(
                out / "turns.csv", TurnRow, (turn for one in entries for turn in one.turns)
            ),
            write_table(out / "visits.csv", VisitRow, (one.visit for one in entries)),
            out / "participants.csv",
        ]
        with sheet(written[-1], ["participant", "condition", "name", *columns_of(Totals)]) as write:
            for participant, theirs in tables.grouped(entries, "participant").items():
                if participant:
                    totals = vars(tables.totals(theirs)).values()
                    write([participant, theirs[-1].visit.condition, _name(theirs), *totals])
        if self.replayer:
            written.append(write_table(out / "replay.csv", ReplayRow, self._replayed))
        else:  # An earlier report's may hold names that this one hides.
            (out / "replay.csv").unlink(missing_ok=True)
        return written

    def _visits(self) -> Iterator[RecordedVisit]:
        pseudonyms = Pseudonyms(self.recordings) if self.pseudonymise else None
        for visit in self.recordings.visits():
            shown = pseudonyms.visit(visit) if pseudonyms else visit
            if self.replayer:
                replayed = self.replayer.replay(visit)
                self._replayed += replay_rows(
                    pseudonyms.replay(replayed, shown) if pseudonyms else replayed
                )
            yield shown

    def _write_page(self, path: Path, plots: bool) -> Path:
        grouped = tables.grouped(self.entries, "condition")
        conditions = {name or _NO_CONDITION: entries for name, entries in grouped.items()}
        environment = jinja2.Environment(
            loader=jinja2.FileSystemLoader(Path(__file__).parent),
            autoescape=True,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        setups = list(self.recordings.setups.values())
        page = environment.get_template(PAGE).render(
            title=next((one.study["name"] for one in setups if one.study), "Visits to the barista"),
            simulated=any(setup.settings.get("simulated") for setup in setups),
            models=sorted({(Path(one.model).name, one.model_hash[:12]) for one in setups}),
            pseudonymised=self.pseudonymise,
            plots=self._plots(conditions) if plots else [],
            warnings=self.recordings.warnings,
            entries=self.entries,
            conditions=conditions,
            participants=tables.grouped(self.entries, "participant"),
            totals=tables.totals,
            name=_name,
            replayed=self._replayed,
            changes={(row.visit, row.turn): row for row in self._replayed if row.changed},
        )
        write_lines(path, [page])
        return path

    def _plots(self, conditions: dict[str, list[TabulatedVisit]]) -> list[tuple[str, str]]:
        if not find_spec("matplotlib"):
            self.recordings.warn(
                "no plots without matplotlib: pip install 'barista_dialogue[plots]'"
            )
            return []
        from barista_dialogue.study.plots import draw

        return [(caption, base64.b64encode(svg).decode()) for caption, svg in draw(conditions)]


def _name(entries: Sequence[TabulatedVisit]) -> str:
    """The name that they were last called by, unless that was a mistake."""
    named = (one.visit for one in reversed(entries) if one.visit.recognition != "mistaken")
    return next((visit.name for visit in named if visit.name), "")
