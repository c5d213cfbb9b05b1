"""Patients as read-only arrays: what every analysis of rows starts from.

Arrays are compared by identity, so undo steps share them and caches can be keyed on them.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from confgui.core.limits import Limit
from confgui.messages import Message

# A code of 0 or more is a class. With two classes, 0 is present or positive and 1 is absent or negative.
MISSING = -1
INDETERMINATE = -2


@dataclass(frozen=True, eq=False)
class CategoricalTest:
    name: str
    codes: NDArray[np.int8]


@dataclass(frozen=True, eq=False)
class ScoreTest:
    """A measurement, NaN where not recorded.

    A result such as `<0.01` is the stand-in of one of the `limits`.
    """

    name: str
    values: NDArray[np.float64]
    higher_is_positive: bool
    limits: tuple[Limit, ...] = ()
    ratings: tuple[str, ...] = ()  # the words that the values 1, 2, 3 ... stand for


@dataclass(frozen=True, eq=False)
class Groups:
    """Subgroups in order of first appearance. A row without one is MISSING."""

    name: str
    names: tuple[str, ...]
    codes: NDArray[np.int16]


@dataclass(frozen=True, eq=False)
class Sample:
    """The rows that have a reference result and a result of at least one test."""

    reference: NDArray[np.int8]
    tests: tuple[CategoricalTest | ScoreTest, ...]
    classes: tuple[str, ...] = ()  # in order, when the user named classes in place of present and absent
    ordered: bool = False
    weights: NDArray[np.int64] | None = None  # people in each row, from a column of counts
    groups: Groups | None = None


def people_in(rows: NDArray[np.bool_], weights: NDArray[np.int64] | None) -> int:
    return int(np.count_nonzero(rows) if weights is None else weights[rows].sum())


@dataclass(frozen=True)
class Exclusion:
    reason: Message
    count: int


@dataclass(frozen=True)
class RowAccounting:
    """`read` is `used` plus every exclusion."""

    read: int
    used: int
    excluded: tuple[Exclusion, ...] = ()
    people_left_out: int = 0  # where rows are counts of people
