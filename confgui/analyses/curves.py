"""A score's measures at many cut-offs at once, for charts and for the table of cut-offs."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from confgui.analyses.results import ScoreResults
from confgui.core.limits import stated_cutoff
from confgui.core.ordering import Scores
from confgui.core.sweep import Counts, Cutoff, Sweep, first_reaching
from confgui.core.table import Table


@dataclass(frozen=True)
class Points:
    """Cut-offs of a sweep that has people in both groups."""

    sweep: Sweep
    indices: NDArray[np.intp]

    @property
    def values(self) -> Scores:
        return self.sweep.values[self.indices]

    @property
    def tp(self) -> Counts:
        return self.sweep.tp[self.indices]

    @property
    def fp(self) -> Counts:
        return self.sweep.fp[self.indices]

    @property
    def sensitivity(self) -> Scores:
        return self.tp / self.sweep.present

    @property
    def false_positive_rate(self) -> Scores:
        return self.fp / self.sweep.absent

    @property
    def specificity(self) -> Scores:
        return (self.sweep.absent - self.fp) / self.sweep.absent

    @property
    def ppv(self) -> Scores:
        return self.tp / (self.tp + self.fp)

    @property
    def share_positive(self) -> Scores:
        return (self.tp + self.fp) / self.sweep.total

    @property
    def lift(self) -> Scores:
        return self.sensitivity / self.share_positive


def points(sweep: Sweep, most: int) -> Points:
    """Every cut-off or, past `most`, a selection spread evenly over each group and over the values."""
    if len(sweep) <= most:
        return Points(sweep, np.arange(len(sweep)))
    steps = most // 4 - 1
    spread = [first_reaching(counts, np.linspace(0, counts[-1], steps)) for counts in (sweep.tp, sweep.fp)]
    ends = np.geomspace(1, len(sweep), steps // 2).astype(np.intp)
    return Points(sweep, np.unique(np.concatenate([*spread, ends - 1, len(sweep) - ends, [sweep.peak.at]])))


class CutoffRow(NamedTuple):
    """`figures` are sensitivity, specificity, LR+, LR-, PPV, the share called positive, and lift."""

    cutoff: Cutoff
    table: Table
    figures: tuple[Fraction | float | None, ...]


def cutoff_row(score: ScoreResults, index: int) -> CutoffRow:
    """One line of the table of cut-offs, in exact fractions so that it rounds as the panel does."""
    t = score.sweep.table(index)
    ratios = (
        (t.tp, t.present),
        (t.tn, t.absent),
        (t.tp * t.absent, t.fp * t.present),
        (t.fn * t.absent, t.tn * t.present),
        (t.tp, t.positive),
        (t.positive, t.total),
        (t.tp * t.total, t.positive * t.present),
    )
    figures = tuple(Fraction(top, bottom) if bottom else math.inf if top else None for top, bottom in ratios)
    return CutoffRow(stated_cutoff(score.sweep, index, score.limits), t, figures)
