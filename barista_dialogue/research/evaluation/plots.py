"""Plots of accuracy, error types and times, with one panel for each task."""

import itertools
import math
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from barista_dialogue.research.evaluation.metrics import ERROR_TYPES
from barista_dialogue.research.evaluation.summary import Row

_COLUMNS = 5
# The Okabe-Ito colours, which stay apart for colour-blind readers.
_COLOURS = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9")
_Panel = Sequence[tuple[int, Row]]
"""The rows of one task, each with its height on the shared axis."""


def draw(rows: Sequence[Row], folder: Path) -> Iterator[str]:
    """Write the plots, and yield their file names."""
    kinds = {
        "accuracy": (_accuracy, "Per-response accuracy (%), with 95% interval", 0.3),
        "errors": (_errors, "Errors (% of all turns; the types overlap)", 0.6),
        "times": (_times, "Seconds", 0.3),
    }
    for (size, split), group in itertools.groupby(rows, lambda row: (row.size, row.split)):
        part = list(group)
        for kind, (paint, unit, row_height) in kinds.items():
            figure = _figure(part, paint, row_height)
            figure.suptitle(f"{size}, {split}", parse_math=False)
            figure.supxlabel(unit, fontsize="medium")
            name = re.sub(r"[^\w-]", "_", f"{kind}-{size}-{split}") + ".png"
            figure.savefig(folder / name, dpi=120)
            yield name


def _figure(rows: Sequence[Row], paint: Callable[[Axes, _Panel], None], height: float) -> Figure:
    tasks = list(dict.fromkeys(row.task for row in rows))
    models = list(dict.fromkeys(map(_label, rows)))
    across, down = min(len(tasks), _COLUMNS), math.ceil(len(tasks) / _COLUMNS)
    size = (5.5 + 2.6 * across, 1.2 + down * (0.6 + height * len(models)))
    figure = Figure(figsize=size, layout="constrained")
    grid = list(figure.subplots(down, across, sharex=True, sharey=True, squeeze=False).flat)
    for axes, task in zip(grid, tasks, strict=False):
        paint(axes, [(models.index(_label(row)), row) for row in rows if row.task == task])
        axes.set_title(task, fontsize="medium", parse_math=False)
        axes.set_yticks(range(len(models)), models, parse_math=False)
        axes.set_ylim(len(models) - 0.5, -0.5)
        axes.tick_params(labelbottom=True)
        axes.grid(axis="x", color="0.9")
        axes.set_axisbelow(True)
        axes.spines[["top", "right"]].set_visible(False)
    for axes in grid[len(tasks) :]:
        axes.remove()
    keys: dict[str, Artist] = {}
    for axes in grid[: len(tasks)]:
        handles, labels = axes.get_legend_handles_labels()
        keys |= dict(zip(labels, handles, strict=True))
    if keys:
        figure.legend(keys.values(), keys.keys(), loc="outside right center")
    return figure


def _label(row: Row) -> str:
    return f"{row.model} ({row.memory})" if row.memory else row.model


def _accuracy(axes: Axes, panel: _Panel) -> None:
    for place, row in panel:
        margins = [[row.accuracy - row.low], [row.high - row.accuracy]]
        axes.errorbar(
            row.accuracy,
            place,
            xerr=margins,
            fmt="o",
            ms=4,
            capsize=3,
            c=_COLOURS[0],
            label="Measured",
        )
        if row.published is not None:
            axes.plot(row.published, place, "D", mfc="none", c=_COLOURS[1], label="Published, raw")
    if (best := panel[0][1].best_published) is not None:
        axes.axvline(best, color="0.4", linestyle=":", label="Best published")


def _errors(axes: Axes, panel: _Panel) -> None:
    width = 0.8 / len(ERROR_TYPES)
    for index, (key, heading) in enumerate(ERROR_TYPES.items()):
        places = [place - 0.4 + (index + 0.5) * width for place, _ in panel]
        shares = [row.errors[key] or 0.0 for _, row in panel]
        axes.barh(places, shares, width, color=_COLOURS[index], label=heading)


def _times(axes: Axes, panel: _Panel) -> None:
    axes.set_xscale("log")
    for place, row in panel:
        axes.plot(row.reply_ms / 1000, place, "o", c=_COLOURS[0], label="One reply, median")
        axes.plot(row.reply_ms_p95 / 1000, place, "|", c=_COLOURS[0], label="95th percentile")
        if row.training_seconds:
            axes.plot(row.training_seconds, place, "s", c=_COLOURS[1], label="Training")
