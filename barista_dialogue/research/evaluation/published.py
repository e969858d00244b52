"""The accuracies that "Coffee With a Hint of Data" reports."""

import csv
from functools import cache

from barista_dialogue.files.paths import config_file


def published(
    size: str, split: str, task: str, model: str = "", hops: int | None = None
) -> float | None:
    """One model's figure, at its best hops if none are given. With no model, the best of all."""
    figures = [
        accuracy
        for column, accuracy in _table().get((size, split, task), {}).items()
        for name, _, depth in [column.partition(":")]
        if model in ("", name) and (hops is None or depth in ("", str(hops)))
    ]
    return max(figures, default=None)


@cache
def _table() -> dict[tuple[str, str, str], dict[str, float]]:
    lines = config_file("published_accuracy.csv").read_text(encoding="utf-8").splitlines()
    return {
        (row.pop("size"), row.pop("split"), row.pop("task")): {
            column: float(cell) for column, cell in row.items() if cell
        }
        for row in csv.DictReader(line for line in lines if not line.startswith("#"))
    }
