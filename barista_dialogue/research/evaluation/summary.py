"""Gathers runs into rows: means over seeds, with confidence intervals."""

import math
import statistics
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.research.corpus.tasks import TASKS
from barista_dialogue.research.evaluation.metrics import ERROR_TYPES, RANKING, Z
from barista_dialogue.research.evaluation.published import published
from barista_dialogue.research.evaluation.results import RESULT_FILE, Measure, Result, read_result

_T = (12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262)
"""Student's t at 97.5%, from one degree of freedom on."""


@dataclass(frozen=True)
class Row:
    size: str
    split: str
    task: str
    model: str
    memory: str | None
    grounded: bool
    seeds: int
    accuracy: float
    low: float
    high: float
    """The ends of the 95% interval."""
    published: float | None
    """The paper's figure for the same network, raw."""
    best_published: float | None
    right_orders: float | None
    errors: dict[str, float | None]
    epochs: float | None
    training_seconds: float | None
    reply_ms: float
    reply_ms_p95: float
    ranking: dict[str, float | None]


def find_results(paths: Sequence[Path]) -> list[Result]:
    """The results in and below the folders. A run that is reached twice counts once."""
    files: dict[Path, Path] = {}
    for path in paths:
        found = [path] if path.is_file() else sorted(path.rglob(RESULT_FILE))
        if not found:
            raise BaristaError(
                f"{path} holds no finished run, and no bag"
                if path.exists()
                else f"{path} does not exist"
            )
        files |= {file.resolve(): file for file in found}
    results: dict[tuple[str, str, str, int], tuple[Path, Result]] = {}
    for file in files.values():
        result = read_result(file)
        key = (result.variant.label, result.task, result.size, result.seed)
        if key in results:
            raise BaristaError(f"{file} and {results[key][0]} are the same run; report on only one")
        results[key] = (file, result)
    return [result for _, result in results.values()]


def summarise(results: Iterable[Result]) -> list[Row]:
    groups: dict[tuple[str | None, ...], list[tuple[Result, Measure]]] = defaultdict(list)
    for result in results:
        for measure in result.measures:
            key = (result.size, measure.split, result.task, result.variant.label)
            groups[(*key, measure.score.memory)].append((result, measure))
    places = {name: place for place, name in enumerate(TASKS)}
    return sorted(
        map(_row, groups.values()),
        key=lambda row: (
            *(row.size, row.split, places.get(row.task, -1)),
            *(row.memory is not None, row.model, row.memory != "online"),
        ),
    )


def _row(group: Sequence[tuple[Result, Measure]]) -> Row:
    first, split = group[0][0], group[0][1].split
    scores = [measure.score for _, measure in group]
    trainings = [result.training for result, _ in group if result.training]
    accuracy = statistics.fmean(score.accuracy for score in scores)
    margin = half_width([s.accuracy for s in scores], [s.standard_error for s in scores])
    where = (first.size, split, first.task)
    return Row(
        *where,
        model=first.variant.label,
        memory=scores[0].memory,
        grounded=first.variant.grounded or first.variant.model == "previous_act",
        seeds=len(group),
        accuracy=accuracy,
        low=max(0.0, accuracy - margin),
        high=min(100.0, accuracy + margin),
        published=published(*where, first.variant.model, trainings[0].hops if trainings else None),
        best_published=published(*where),
        right_orders=_mean(score.right_orders for score in scores),
        errors={key: _mean((s.errors or {}).get(key) for s in scores) for key in ERROR_TYPES},
        epochs=_mean(training.epochs for training in trainings),
        training_seconds=_mean(training.seconds for training in trainings),
        reply_ms=statistics.fmean(measure.reply_ms for _, measure in group),
        reply_ms_p95=statistics.fmean(measure.reply_ms_p95 for _, measure in group),
        ranking={key: _mean((s.ranking or {}).get(key) for s in scores) for key in RANKING},
    )


def half_width(accuracies: Sequence[float], standard_errors: Sequence[float]) -> float:
    """Of a 95% interval for the mean, over both the test dialogues and the seeds.

    Every seed meets the same dialogues, so more seeds do not shrink the dialogues' share.
    """
    dialogues = Z * statistics.fmean(standard_errors)
    freedom = len(accuracies) - 1
    if not freedom:
        return dialogues
    quantile = _T[freedom - 1] if freedom <= len(_T) else Z + 2.7 / freedom
    return math.hypot(dialogues, quantile * statistics.stdev(accuracies) / math.sqrt(freedom + 1))


def _mean(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return statistics.fmean(known) if known else None
