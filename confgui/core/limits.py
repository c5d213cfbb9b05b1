"""Results that are known only to lie beyond a limit, such as `<0.01` or `≥50`."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from confgui.core.sweep import Cutoff, Sweep


class Limit(NamedTuple):
    sign: str  # <, ≤, > or ≥
    value: float  # infinite for a result that is beyond every number
    label: str = ""  # the words for such a result: “Not detected”

    @property
    def below(self) -> bool:
        return self.sign in "<≤"

    @property
    def stand_in(self) -> float:
        """The number as which such a result is ranked."""
        return math.nextafter(self.value, -math.inf if self.below else math.inf)

    def is_split_by(self, cutoff: Cutoff) -> bool:
        """Whether such a result could lie on either side of the cut-off."""
        if cutoff.value == self.stand_in:  # the cut-off names these results themselves
            return False
        if cutoff.value != self.value:
            return (cutoff.value < self.value) == self.below
        return cutoff.operator in {"≤": (">=", "<"), "≥": ("<=", ">")}.get(self.sign, ())


def limit_behind(value: float, limits: Sequence[Limit]) -> Limit | None:
    return next((limit for limit in limits if limit.stand_in == value), None)


def stated_value(value: float, limits: Sequence[Limit]) -> float:
    return limit.value if (limit := limit_behind(value, limits)) else value


def stated_cutoff(counts: Sweep, index: int, limits: Sequence[Limit]) -> Cutoff:
    """The cut-off at an observed value, restated if that is only a stand-in and a real one will do."""
    observed = counts.cutoff(index)
    if not limit_behind(observed.value, limits):
        return observed
    side = observed.operator[0]
    values = (observed.value, *counts.values[index + 1 : index + 2].tolist())
    candidates = (
        Cutoff(side + equal, stated_value(value, limits))
        for value in values
        if math.isfinite(value)
        for equal in ("", "=")
    )
    return min(
        (cutoff for cutoff in candidates if counts.index_of(cutoff) == index),
        key=lambda cutoff: sum(limit.is_split_by(cutoff) for limit in limits),
        default=observed,
    )
