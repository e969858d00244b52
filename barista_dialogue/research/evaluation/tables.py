"""Rows of results as Markdown and CSV."""

import csv
import io
import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict

from barista_dialogue.research.evaluation.metrics import ERROR_TYPES, RANKING
from barista_dialogue.research.evaluation.summary import Row

_NOTE = (
    "Accuracy is per response, in percent: the mean over seeds, with a 95% interval over test "
    'dialogues and seeds. Published figures are from "Coffee With a Hint of Data" (Irfan, Hellou '
    "and Belpaeme, 2021), for raw networks on the official files. Right orders are the dialogues "
    "that end with the right order for the right customer when the model hears only its own "
    "replies. Errors are shares of all turns, and overlap."
)


def markdown(rows: Sequence[Row], plots: Sequence[str] = ()) -> list[str]:
    lines = ["# Results", "", _NOTE]
    for (size, split), group in itertools.groupby(rows, lambda row: (row.size, row.split)):
        part = list(group)
        lines += ["", f"## {_text(size)}, {_text(split)}"]
        for heading, grounded in (("Accuracy", False), ("Accuracy of grounded networks", True)):
            lines += _table(
                heading,
                [
                    "Seeds",
                    "Accuracy",
                    "95% interval",
                    "Published",
                    "Best published",
                    "Right orders",
                ],
                [(row, _accuracy_cells(row)) for row in part if row.grounded == grounded],
            )
        ranked = [row for row in part if row.ranking["mrr"] is not None]
        ranks = [(row, [_number(value, 3) for value in row.ranking.values()]) for row in ranked]
        lines += _table("Ranking", list(RANKING.values()), ranks)
        errors = [(row, [*map(_number, row.errors.values())]) for row in part if row not in ranked]
        lines += _table("Errors", list(ERROR_TYPES.values()), errors)
        headings = ["Epochs", "Training (s)", "Reply, median (ms)", "Reply, 95th percentile (ms)"]
        lines += _table("Times", headings, [(row, _time_cells(row)) for row in part])
    if plots:
        lines += ["", "## Plots", *(f"\n![{name.removesuffix('.png')}]({name})" for name in plots)]
    return lines


def _accuracy_cells(row: Row) -> list[str]:
    interval = f"{row.low:.2f} to {row.high:.2f}"
    others = map(_number, (row.published, row.best_published, row.right_orders))
    return [str(row.seeds), _number(row.accuracy), interval, *others]


def _time_cells(row: Row) -> list[str]:
    training = [_number(row.epochs, 0), _number(row.training_seconds, 1)]
    return [*training, _number(row.reply_ms), _number(row.reply_ms_p95)]


def _table(title: str, headings: list[str], rows: list[tuple[Row, list[str]]]) -> Iterator[str]:
    if not rows:
        return
    yield from ("", f"### {title}", "")
    yield _line(["Task", "Model", "Memory", *headings])
    yield _line(["---"] * 3 + ["---:"] * len(headings))
    for row, cells in rows:
        yield _line([*map(_text, (row.task, row.model, row.memory or "none")), *cells])


def _line(cells: Sequence[str]) -> str:
    return f"| {' | '.join(cells)} |"


def _number(value: float | None, places: int = 2) -> str:
    return "-" if value is None else f"{value:,.{places}f}"


def _text(text: str) -> str:
    return re.sub(r"[\\`*\[\]<>|&]", r"\\\g<0>", " ".join(text.split()))


def comma_separated(rows: Sequence[Row]) -> list[str]:
    records = [asdict(row) for row in rows]
    for record in records:
        errors = {f"error_{key}": share for key, share in record.pop("errors").items()}
        record.update(errors | record.pop("ranking"))
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerows([*records[:1], *(map(_cell, record.values()) for record in records)])
    return text.getvalue().splitlines()


def _cell(value: object) -> object:
    if isinstance(value, str):
        # A spreadsheet would run text that starts like a formula.
        return re.sub(r"^(?=[=+@-])", "'", " ".join(value.split()))
    return round(value, 4) if isinstance(value, float) else value
