"""Where a score's values are drawn along an axis, and the bars of their distribution."""

import math
from dataclasses import dataclass

import numpy as np

from confgui.core.limits import Limit, limit_behind
from confgui.core.ordering import Scores
from confgui.core.sweep import Sweep

_BINS = 30
_WIDEST_LOG = 1e60  # well short of where the margins would overflow
_FEW_VALUES = 15  # up to here a score is a rating, and each value gets its own bar


@dataclass(frozen=True)
class ValueAxis:
    """The measured values run from `low` to `high`. Results beyond a limit at either end stand apart."""

    sweep: Sweep
    below: Limit | None
    above: Limit | None
    low: float
    high: float
    log: bool
    gap: float  # before those that stand apart, as a share of the measured range
    has_numbers: bool

    def at(self, share: float) -> float:
        """The position this share of the way from `low` to `high`."""
        if self.log:
            return float(self.low * (self.high / self.low) ** share)
        if self.low == self.high:
            return self.low + (share - 0.5)
        return self.low + share * (self.high - self.low)

    @property
    def ends(self) -> list[tuple[Limit, float]]:
        """Each kind of result that stands apart, and its position as a share."""
        sides = ((self.below, -self.gap), (self.above, 1 + self.gap))
        return [(limit, share) for limit, share in sides if limit]

    @property
    def measured(self) -> tuple[float, float]:
        """The part of the axis that holds numbers."""
        return (
            self.at(-self.gap / 2) if self.below else -math.inf,
            self.at(1 + self.gap / 2) if self.above else math.inf,
        )

    def positions(self, values: Scores) -> Scores:
        placed = values.clip(*self.measured)
        for limit, share in self.ends:
            placed[values == limit.stand_in] = self.at(share)
        return placed


def value_axis(sweep: Sweep, limits: tuple[Limit, ...] = (), cutoff: float | None = None) -> ValueAxis:
    """The numbers reach as far as the limits of measurement, and the cut-off."""
    values = sweep.ascending
    first, last = limit_behind(values[0], limits), limit_behind(values[-1], limits)
    below, above = first if first and first.below else None, last if last and not last.below else None
    inner = values[bool(below) : len(values) - bool(above)]
    numbers = [
        *inner[:1],
        *inner[-1:],
        *(limit.value for limit in (below, above) if limit and not limit.label),
    ]
    low, high = float(min(numbers, default=0)), float(max(numbers, default=0))
    # Most biomarkers are better seen on a logarithmic axis: half the people are in a tenth of a plain one.
    middle = sweep.values[sweep.index_reaching(math.ceil(sweep.total / 2))]
    log = bool(len(sweep) > _FEW_VALUES and 0 < low < high / 10 and middle - low < (high - low) / 10)
    log = log and high < low * _WIDEST_LOG
    if (
        numbers
        and cutoff is not None
        and not limit_behind(cutoff, limits)
        and (not log or cutoff > high / _WIDEST_LOG)
    ):
        low, high = min(low, cutoff), max(high, cutoff)
    return ValueAxis(sweep, below, above, low, high, log, max(0.1, 1 / max(len(inner) - 1, 1)), bool(numbers))


def histogram(axis: ValueAxis) -> tuple[Scores, Scores, Scores, Scores]:
    """The left and right edges of bars, and the share of each group in them."""
    sweep = axis.sweep
    if len(sweep) <= _FEW_VALUES:
        least = sweep.ascending
        strip = axis.at(axis.gap) - axis.at(0) if axis.ends else math.inf
        left, right = _own_bars(axis.positions(least), strip)
    else:
        bounds = np.array([axis.low, *(axis.at(step / _BINS) for step in range(1, _BINS + 1))])
        bars = [*zip(bounds[:-1], bounds[1:], bounds[:-1], strict=True)]
        bars += [
            (axis.at(share - 0.5 / _BINS), axis.at(share + 0.5 / _BINS), limit.stand_in)
            for limit, share in axis.ends
        ]
        left, right, least = np.array(sorted(bars)).T
    starts = np.append(sweep.ascending.searchsorted(least), len(sweep))
    passed = len(sweep) - starts if sweep.higher_is_positive else starts
    present, absent = (
        np.abs(np.diff(np.where(passed > 0, c[passed - 1], 0))) / c[-1] for c in (sweep.tp, sweep.fp)
    )
    return left, right, present, absent


def _own_bars(values: Scores, widest: float) -> tuple[Scores, Scores]:
    """Values that no axis can part, such as <1 and 1, stand side by side in the room of one bar."""
    gaps, span = np.diff(values), values[-1] - values[0]
    apart = gaps > 1e-9 * span + 2 * np.spacing(np.abs(values[1:]))
    room = max(0.7 * gaps[apart].min(initial=widest), span / 100) if apart.any() else 0.7
    bar = np.concatenate(([0], apart.cumsum()))
    width = room / np.bincount(bar)[bar]
    left = values - room / 2 + width * (np.arange(len(values)) - bar.searchsorted(bar))
    return left, left + width
