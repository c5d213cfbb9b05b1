"""One tie-aware pass over a score: the counts at every cut-off, which feed every curve."""

import math
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from confgui.core.ordering import STRETCH, Mask, Scores, running_counts, sort_keys
from confgui.core.table import Table
from confgui.messages import InputError, Message, msg

# Only 32 bits wide where they count rows, so products must go through `Sweep.exact`.
Counts = NDArray[np.signedinteger[Any]]

OPERATORS = (">", ">=", "<", "<=")


@dataclass(frozen=True)
class Cutoff:
    """A result is positive when `result operator value` holds."""

    operator: str
    value: float

    def __post_init__(self) -> None:
        if self.operator not in OPERATORS or math.isnan(self.value):
            raise InputError(msg("A cut-off is >, >=, < or <= followed by a number, such as >=0.5."))
        object.__setattr__(self, "value", float(self.value))

    @property
    def higher_is_positive(self) -> bool:
        return self.operator.startswith(">")

    @property
    def inclusive(self) -> bool:
        return self.operator.endswith("=")


class Stretch(NamedTuple):
    """Consecutive values of a sweep: the running counts with each value, and without it."""

    start: int
    tp: Counts
    fp: Counts
    tp_before: Counts
    fp_before: Counts

    @property
    def cases(self) -> Counts:
        return self.tp - self.tp_before

    @property
    def non_cases(self) -> Counts:
        return self.fp - self.fp_before


class Peak(NamedTuple):
    """The last, and so the most sensitive, of the cut-offs where TPR - FPR is largest."""

    at: int
    tied: bool


@dataclass(frozen=True, eq=False)
class Sweep:
    """The distinct values, most suspicious first. `tp[i]` and `fp[i]` count `values[: i + 1]` as positive.

    The index -1 stands for the cut-off that calls nobody positive.
    """

    values: Scores
    tp: Counts
    fp: Counts
    higher_is_positive: bool

    def __post_init__(self) -> None:
        for array in (self.values, self.tp, self.fp):
            array.setflags(write=False)

    def __len__(self) -> int:
        return len(self.values)

    @property
    def ascending(self) -> Scores:
        return self.values[::-1] if self.higher_is_positive else self.values

    @property
    def present(self) -> int:
        return int(self.tp[-1]) if len(self) else 0

    @property
    def absent(self) -> int:
        return int(self.fp[-1]) if len(self) else 0

    @property
    def total(self) -> int:
        return self.present + self.absent

    @property
    def empty_group(self) -> Message | None:
        """Why the two groups cannot be compared, if they cannot."""
        if not self.present:
            return msg("nobody with the condition has a result")
        if not self.absent:
            return msg("nobody without the condition has a result")
        return None

    def table(self, index: int) -> Table:
        tp, fp = (int(self.tp[index]), int(self.fp[index])) if index >= 0 else (0, 0)
        return Table(tp=tp, fp=fp, fn=self.present - tp, tn=self.absent - fp)

    def cutoff(self, index: int) -> Cutoff:
        side = ">" if self.higher_is_positive else "<"
        return Cutoff(side + "=", self.values[index]) if index >= 0 else Cutoff(side, self.values[0])

    def index_of(self, cutoff: Cutoff) -> int:
        """The least suspicious value that the cut-off calls positive."""
        if cutoff.higher_is_positive != self.higher_is_positive:
            raise InputError(
                msg("Higher results point to the condition, so the cut-off must start with > or >=.")
                if self.higher_is_positive
                else msg("Lower results point to the condition, so the cut-off must start with < or <=.")
            )

        def negative(value: float) -> bool:
            if value == cutoff.value:
                return not cutoff.inclusive
            return (value > cutoff.value) != self.higher_is_positive

        return bisect_left(self.values, True, key=negative) - 1

    def index_reaching(self, people: int) -> int:
        """The first value at which this many people are positive."""
        return bisect_left(range(len(self)), people, key=lambda index: self.table(index).positive)

    def table_at(self, cutoff: Cutoff) -> Table:
        return self.table(self.index_of(cutoff))

    def stretches(self) -> Iterator[Stretch]:
        for start in range(0, len(self), STRETCH):
            tp, fp = self.tp[start : start + STRETCH], self.fp[start : start + STRETCH]
            yield Stretch(start, tp, fp, _before(self.tp, start), _before(self.fp, start))

    def exact(self, counts: Counts) -> NDArray[Any]:
        """The counts in a type that can hold twice the number of pairs of a case and a non-case."""
        return counts.astype(np.int64 if 2 * self.present * self.absent < 2**63 else object, copy=False)

    @cached_property
    def peak(self) -> Peak:
        best, at, ties = 0, -1, 0
        for part in self.stretches():
            gaps = self.exact(part.tp) * self.absent - self.exact(part.fp) * self.present
            if (top := gaps.max()) >= best:
                where = np.flatnonzero(gaps == top)
                ties = len(where) + (ties if top == best else 0)
                best, at = top, part.start + int(where[-1])
        return Peak(at, ties > 1)


def first_reaching(running: Counts, people: ArrayLike) -> NDArray[np.intp]:
    """Where the running counts first reach each whole number of people."""
    return running.searchsorted(np.asarray(people, running.dtype))  # another type would copy all the counts


def _before(running: Counts, start: int) -> Counts:
    part = running[max(start - 1, 0) : start + STRETCH][:-1]
    return part if start else np.concatenate(([0], part))


def sweep(scores: Scores, present: Mask, weights: Counts | None = None, *, higher_is_positive: bool) -> Sweep:
    """Count the people at or beyond each value. Rows with a NaN score or a weight of 0 are skipped."""
    if weights is not None:
        used = ~np.isnan(scores) & (weights > 0)
        return ranked(scores[used], present[used], weights[used], higher_is_positive=higher_is_positive)[0]
    return Sweep(*running_counts(scores, present, higher_is_positive), higher_is_positive)


def ranked(
    scores: Scores, present: Mask, weights: Counts, *, higher_is_positive: bool
) -> tuple[Sweep, NDArray[np.intp]]:
    """The sweep of rows that all have a score and a weight, and each row's index in it."""
    values, index = np.unique(sort_keys(scores, higher_is_positive), return_inverse=True)
    tp, fp = np.zeros((2, len(values)), np.int64)
    for counts, group in ((tp, present), (fp, ~present)):
        np.add.at(counts, index, weights * group)
        np.cumsum(counts, out=counts)
    return Sweep(sort_keys(values, higher_is_positive, out=values), tp, fp, higher_is_positive), index
