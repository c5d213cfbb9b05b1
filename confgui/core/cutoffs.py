"""What a cut-off is for, and the cut-off that serves that purpose best."""

import math
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from confgui.core.sweep import Cutoff, Sweep, first_reaching
from confgui.core.table import Table
from confgui.messages import InputError, msg


class Purpose(StrEnum):
    FIXED = "fixed"  # settled before the data were seen
    PICKED = "picked"  # picked by hand while looking at the data
    RULE_OUT = "rule-out"  # the best specificity at a sensitivity of at least the target
    RULE_IN = "rule-in"  # the best sensitivity at a specificity of at least the target
    BALANCED = "balanced"  # the largest Youden index


@dataclass(frozen=True)
class CutoffRule:
    purpose: Purpose
    cutoff: Cutoff | None = None
    target: Fraction | None = None

    def __post_init__(self) -> None:
        if (self.cutoff is not None) != (self.purpose in (Purpose.FIXED, Purpose.PICKED)):
            raise InputError(msg("Give either the cut-off's value or a rule for choosing it."))
        if (self.target is not None) != (self.purpose in (Purpose.RULE_OUT, Purpose.RULE_IN)):
            raise InputError(msg("A cut-off to rule out or to rule in needs a target. No other takes one."))
        if self.target is not None and not 0 < self.target <= 1:
            raise InputError(msg("The target must be above 0% and at most 100%, such as 95%."))

    @property
    def from_data(self) -> bool:
        return self.purpose != Purpose.FIXED


@dataclass(frozen=True)
class Choice:
    """`tied` says that less sensitive cut-offs met the rule equally well."""

    cutoff: Cutoff
    table: Table
    tied: bool = False


def choose(sweep: Sweep, rule: CutoffRule) -> Choice:
    """The rule's own cut-off, or the observed value that meets the rule best."""
    if rule.cutoff is not None:
        return Choice(rule.cutoff, sweep.table_at(rule.cutoff))
    if reason := sweep.empty_group:
        raise InputError(
            msg(
                "A cut-off cannot be chosen from the data, because {reason}. "
                "Check the reference standard's values, or give a fixed cut-off.",
                reason=reason,
            )
        )
    if rule.target is None:
        index, tied = sweep.peak
    elif rule.purpose == Purpose.RULE_OUT:
        index, tied = _rule_out(sweep, rule.target)
    else:
        index, tied = _rule_in(sweep, rule.target), False
    return Choice(sweep.cutoff(index), sweep.table(index), tied)


def _rule_out(sweep: Sweep, target: Fraction) -> tuple[int, bool]:
    first = int(first_reaching(sweep.tp, math.ceil(target * sweep.present)))
    last = int(first_reaching(sweep.fp, sweep.fp[first] + 1)) - 1
    return last, last > first


def _rule_in(sweep: Sweep, target: Fraction) -> int:
    """Of the cut-offs that find the most cases, the one with the fewest false positives."""
    last = int(first_reaching(sweep.fp, math.floor((1 - target) * sweep.absent) + 1)) - 1
    if last < 0:
        raise InputError(
            msg(
                "No cut-off reaches that specificity: the strictest clears {cleared} of the {absent} "
                "people without the condition. Lower the target, or check the score's direction.",
                cleared=sweep.table(0).tn,
                absent=sweep.absent,
            )
        )
    return int(first_reaching(sweep.tp, sweep.tp[last]))
