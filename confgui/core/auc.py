"""The area under the ROC curve, and differences between two areas."""

import math
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

import numpy as np
import scipy

from confgui.core.confidence import Confidence
from confgui.core.ordering import Mask, Scores
from confgui.core.results import Estimate, Interval, Method, Significance
from confgui.core.roots import boundary
from confgui.core.sweep import Counts, Sweep, ranked
from confgui.messages import Message, msg

_DELONG_SOURCE = (
    "DeLong ER, DeLong DM, Clarke-Pearson DL. Comparing the areas under two or more correlated receiver "
    "operating characteristic curves: a nonparametric approach. Biometrics 1988;44:837-45."
)
DELONG = Method(msg("DeLong"), _DELONG_SOURCE)
DELONG_LOGIT = Method(msg("DeLong, on the logit scale"), _DELONG_SOURCE)
DELONG_PAIRED = Method(msg("DeLong, paired"), _DELONG_SOURCE)
DELONG_UNPAIRED = Method(msg("DeLong, unpaired"), _DELONG_SOURCE)
NEWCOMBE = Method(
    msg("Newcombe score"),
    "Newcombe RG. Confidence intervals for an effect size measure based on the Mann-Whitney statistic. "
    "Part 2: asymptotic methods and evaluation. Stat Med 2006;25:559-73.",
)

_TOO_FEW = msg("DeLong's method needs at least two people with the condition and two without it")
_NO_VARIANCE = msg("DeLong's standard error is 0 for these results, which would overstate the certainty")


class AucComparison(NamedTuple):
    """The first area minus the second."""

    difference: Estimate
    test: Significance
    areas: tuple[Fraction, Fraction] | None = None  # of a paired comparison, on the rows that it used


def auc(sweep: Sweep, confidence: Confidence) -> Estimate:
    """The Mann-Whitney area, ties counting half, with DeLong's standard error."""
    if reason := sweep.empty_group:
        return Estimate(None, reason=reason)
    area = _area(sweep)
    se = _standard_error(sweep, area) if min(sweep.present, sweep.absent) > 1 else None
    if confidence.classic:
        if not se:
            return Estimate(area, reason=_TOO_FEW if se is None else _NO_VARIANCE, se=se)
        return Estimate(area, _wald(area, se, confidence, lowest=0.0), DELONG, se=se)
    if not se:
        return Estimate(area, _newcombe(float(area), sweep, confidence), NEWCOMBE, se=se)
    centre, reach = math.log(area / (1 - area)), confidence.z * se / float(area * (1 - area))
    low, high = scipy.special.expit([centre - reach, centre + reach]).tolist()
    # With billions of people both limits can round to 1.
    return Estimate(area, Interval(min(low, math.nextafter(area, 0)), high), DELONG_LOGIT, se=se)


def auc_difference(
    first: Scores,
    second: Scores,
    present: Mask,
    weights: Counts | None = None,
    *,
    higher_is_positive: tuple[bool, bool],
    confidence: Confidence,
) -> AucComparison:
    """DeLong's comparison of two scores on the rows that have both."""
    if weights is None:
        weights = np.ones(len(present), np.int64)
    used = ~np.isnan(first) & ~np.isnan(second) & (weights > 0)
    present, weights = present[used], weights[used]
    areas, gaps = [], np.zeros(len(present), np.int64)
    for sign, scores, higher in zip((1, -1), (first, second), higher_is_positive, strict=True):
        counts, index = ranked(scores[used], present, weights, higher_is_positive=higher)
        if counts.empty_group:
            return _untested(
                None, msg("both results are needed from people with the condition and people without it")
            )
        areas.append(_area(counts))
        gaps += sign * _doubled_wins(counts, index, present)
    difference, both = areas[0] - areas[1], (areas[0], areas[1])
    if min(counts.present, counts.absent) < 2:
        return _untested(difference, _TOO_FEW)._replace(areas=both)

    variance = 0.0
    for group, size, others in (
        (present, counts.present, counts.absent),
        (~present, counts.absent, counts.present),
    ):
        squares = (gaps[group] / (2 * others) - float(difference)) ** 2
        # Summed in order of size, so that the order of the rows cannot change even the last digit.
        variance += float(np.sort(squares * weights[group]).sum()) / (size * (size - 1))
    return _compared(difference, math.sqrt(variance), DELONG_PAIRED, confidence)._replace(areas=both)


def unpaired_auc_difference(
    first: Estimate, second: Estimate, people: tuple[int, int], confidence: Confidence
) -> AucComparison:
    """The comparison of two results of `auc` from different people. The p-value is Welch's, as in pROC."""
    if first.value is None or second.value is None:
        return _untested(None, msg("each group needs people with the condition and people without it"))
    difference = first.value - second.value
    if first.se is None or second.se is None:
        return _untested(difference, _TOO_FEW)
    se = math.hypot(first.se, second.se)
    estimate, test, _ = _compared(difference, se, DELONG_UNPAIRED, confidence)
    if test.statistic is not None:
        freedom = se**4 / (first.se**4 / (people[0] - 1) + second.se**4 / (people[1] - 1))
        test = replace(test, p=2 * float(scipy.special.stdtr(freedom, -abs(test.statistic))))
    return AucComparison(estimate, test)


def _area(sweep: Sweep) -> Fraction:
    doubled = sum(
        int(sweep.exact(part.non_cases) @ sweep.exact(part.tp_before + part.tp)) for part in sweep.stretches()
    )
    return Fraction(doubled, 2 * sweep.present * sweep.absent)


def _standard_error(sweep: Sweep, area: Fraction) -> float:
    """From the spread of each person's share of the other group that they are ranked correctly against."""
    m, n = sweep.present, sweep.absent
    mean_losses, mean_wins = float(2 * n * (1 - area)), float(2 * m * area)
    among_cases = among_non_cases = 0.0
    for part in sweep.stretches():
        # A count before a value plus the count after it is twice those ranked above, and once those tied.
        among_cases += float(part.cases @ np.square(part.fp_before + part.fp - mean_losses))
        among_non_cases += float(part.non_cases @ np.square(part.tp_before + part.tp - mean_wins))
    return math.sqrt(among_cases / (m * (m - 1) * n**2) + among_non_cases / (n * (n - 1) * m**2)) / 2


def _doubled_wins(sweep: Sweep, index: Counts, present: Mask) -> Counts:
    """For each row, 2 for everyone in the other group ranked correctly against it and 1 for every tie."""
    of_case = 2 * (sweep.absent - sweep.fp) + np.diff(sweep.fp, prepend=0)
    of_non_case = 2 * sweep.tp - np.diff(sweep.tp, prepend=0)
    return np.where(present, of_case[index], of_non_case[index])


def _newcombe(area: float, sweep: Sweep, confidence: Confidence) -> Interval:
    """Newcombe's method 5: a score interval from Hanley and McNeil's variance, made symmetrical."""
    others = sweep.total / 2 - 1

    def holds(true: float) -> bool:
        spread = 1 + others * ((1 - true) / (2 - true) + true / (1 + true))
        variance = true * (1 - true) * spread / (sweep.present * sweep.absent)
        return (area - true) ** 2 <= confidence.z**2 * variance

    return Interval(boundary(holds, area, 0.0), boundary(holds, area, 1.0))


def _wald(value: Fraction | float, se: float, confidence: Confidence, lowest: float) -> Interval:
    return Interval(max(lowest, value - confidence.z * se), min(1.0, value + confidence.z * se))


def _compared(
    difference: Fraction | float, se: float, method: Method, confidence: Confidence
) -> AucComparison:
    if not se:
        return _untested(difference, _NO_VARIANCE)
    z = difference / se
    return AucComparison(
        Estimate(difference, _wald(difference, se, confidence, lowest=-1.0), method, se=se),
        Significance(2 * float(scipy.special.ndtr(-abs(z))), z, method),
    )


def _untested(difference: Fraction | float | None, reason: Message) -> AucComparison:
    return AucComparison(Estimate(difference, reason=reason), Significance(None, reason=reason))
