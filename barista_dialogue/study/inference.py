"""The tests of the report, on one number for each participant."""

import math
import warnings
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import stats

FEWEST = 5
"""The participants, in each group that is compared, below which no figure is given."""
LEVEL = 0.95
_NO_SPREAD = "every participant has the same value, so there is nothing to test"


@dataclass(frozen=True)
class Estimate:
    participants: int
    estimate: float | None = None
    low: float | None = None
    high: float | None = None
    p: float | None = None
    effect_size: float | None = None
    t: float | None = None
    df: float | None = None
    note: str = ""
    differing: int | None = None
    """The participants who differ from the commonest value or, in a test against 0, from 0."""


def difference(first: Sequence[float], second: Sequence[float]) -> Estimate:
    """The mean of `second` less that of `first`, by Welch's t-test, with Hedges' g."""
    count = len(first) + len(second)
    if min(len(first), len(second)) < FEWEST:
        return _too_few(count, f"{len(second)} and {len(first)}; each condition needs {FEWEST}")
    estimate, spread = float(np.mean(second) - np.mean(first)), _pooled([first, second])
    if not spread:
        return Estimate(count, estimate, note=f"in each condition {_NO_SPREAD}")
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", RuntimeWarning)  # One condition may have no spread.
        test = stats.ttest_ind(second, first, equal_var=False)
    low, high = map(float, test.confidence_interval(LEVEL))
    size, t = _hedges(estimate / spread, count - 2), float(test.statistic)
    p, differing = float(test.pvalue), count - max(_tally([first, second]).values())
    return Estimate(count, estimate, low, high, p, size, t, float(test.df), differing=differing)


def mean_over_groups(groups: Mapping[str, Sequence[float]]) -> Estimate:
    """A t-test against 0 of the mean of the groups' means, with their pooled variance.

    For one group it is the one-sample or paired test. For the differences of a crossover, grouped
    by order, it is Hills and Armitage's, in which practice cancels however many took each order.
    """
    samples = list(groups.values())
    count, needed = sum(map(len, samples)), FEWEST + len(samples) - 1
    if count < needed:
        return _too_few(count, f"{count}; it needs {needed}")
    if empty := [name for name, values in groups.items() if not values]:
        return _too_few(count, f"nobody in the order {empty[0]}")
    estimate, spread = float(np.mean([np.mean(one) for one in samples])), _pooled(samples)
    if not spread:
        return Estimate(count, estimate, note=_NO_SPREAD)
    df = count - len(samples)
    error = spread * math.sqrt(sum(1 / len(one) for one in samples)) / len(samples)
    low, high = map(float, stats.t.interval(LEVEL, df, estimate, error))
    p = float(2 * stats.t.sf(abs(estimate / error), df))
    size, differing = _hedges(estimate / spread, df), count - _tally(samples)[0]
    return Estimate(count, estimate, low, high, p, size, estimate / error, df, differing=differing)


def unless_rare(found: Estimate, tests: int) -> Estimate:
    """A t-test's p is wrong where nearly everyone has the same value, as with rare failures.

    Chance puts all k who differ on one side once in 2 ** (k - 1) times. Unless that is rare
    enough for one of so many `tests`, no outcome could be significant.
    """
    needed = math.ceil(1 + math.log2(tests / (1 - LEVEL)))
    if found.differing is None or found.differing >= min(needed, found.participants / 2):
        return found
    note = f"too few participants differ from the rest for a test: {found.differing}"
    return Estimate(found.participants, note=note)


def cronbach(answers: Sequence[Sequence[int]]) -> Estimate:
    """Alpha, from a row of item scores for each participant, with Feldt's interval."""
    count = len(answers)
    if count < FEWEST:
        return _too_few(count, f"{count} answered every item; it needs {FEWEST}")
    table = np.array(answers, dtype=float)
    items, total = table.shape[1], table.sum(axis=1).var(ddof=1)
    if not total:
        return Estimate(count, note=_NO_SPREAD)
    alpha = float(items / (items - 1) * (1 - table.var(axis=0, ddof=1).sum() / total))
    lower, upper = stats.f.interval(LEVEL, count - 1, (count - 1) * (items - 1))
    return Estimate(count, alpha, float(1 - (1 - alpha) * upper), float(1 - (1 - alpha) * lower))


def holm(values: Sequence[float | None]) -> list[float | None]:
    """Each p corrected for the others. None is a test that could not be made."""
    ranked = sorted((p, place) for place, p in enumerate(values) if p is not None)
    corrected, highest = list(values), 0.0
    for rank, (p, place) in enumerate(ranked):
        corrected[place] = highest = max(highest, min(1.0, p * (len(ranked) - rank)))
    return corrected


def _pooled(samples: Sequence[Sequence[float]]) -> float:
    """The standard deviation within the samples. What rounding alone leaves is 0."""
    squares = sum(len(one) * float(np.var(one)) for one in samples)
    spread = math.sqrt(squares / (sum(map(len, samples)) - len(samples)))
    return spread if spread > 1e-9 else 0.0


def _tally(samples: Sequence[Sequence[float]]) -> Counter[float]:
    return Counter(round(value, 9) for one in samples for value in one)


def _hedges(standardised: float, df: int) -> float:
    return standardised * (1 - 3 / (4 * df - 1))


def _too_few(count: int, detail: str) -> Estimate:
    return Estimate(count, note=f"too few participants: {detail}")
