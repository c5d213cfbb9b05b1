"""How much a cut-off chosen from the data flatters the test, by the bootstrap.

The cut-off is chosen again in each resample. Its optimism is how much better it does there than in the
whole sample, and the mean is taken off the apparent figures.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from confgui.core.confidence import Confidence
from confgui.core.cutoffs import CutoffRule, choose
from confgui.core.results import Estimate, Interval, Method
from confgui.core.sweep import Counts, Sweep, first_reaching
from confgui.core.table import Table
from confgui.messages import InputError, Message, msg

BOOTSTRAP = Method(
    msg("Bootstrap optimism correction"),
    "Harrell FE, Lee KL, Mark DB. Multivariable prognostic models: issues in developing models, evaluating "
    "assumptions and adequacy, and measuring and reducing errors. Stat Med 1996;15:361-87.",
)
RESAMPLES = 1000
LARGE_GROUP = 2000
_SEED = 1


@dataclass(frozen=True)
class Optimism:
    """The corrected figures, and the central range of the cut-offs that the resamples chose."""

    sensitivity: Estimate
    specificity: Estimate
    spread: Interval | None = None
    resamples: int = 0


def matters(sweep: Sweep) -> bool:
    """Whether either group is small enough for the optimism to be worth finding."""
    return min(sweep.present, sweep.absent) < LARGE_GROUP


def can_resample(sweep: Sweep) -> bool:
    return min(sweep.present, sweep.absent) > 1


def optimism(sweep: Sweep, rule: CutoffRule, confidence: Confidence) -> Optimism:
    """Resample those with and those without the condition separately. Raises what `choose` raises."""
    if rule.cutoff is not None:
        return _undefined(msg("a cut-off set by hand follows no rule that could be repeated in resamples"))
    apparent = choose(sweep, rule).table
    if not can_resample(sweep):
        return _undefined(msg("resampling needs at least two people with the condition and two without it"))

    candidates = _candidates(sweep)
    values, excess = [], []
    for resample in _resamples(candidates):
        try:
            choice = choose(resample, rule)
        except InputError:
            continue  # No cut-off reaches the target here, and such a study would report none.
        values.append(choice.cutoff.value)
        excess.append(np.subtract(_rates(choice.table), _rates(candidates.table_at(choice.cutoff))))
    sensitivity, specificity = np.clip(_rates(apparent) - np.mean(excess, axis=0), 0, 1).tolist()
    spread = np.quantile(values, [confidence.tail, 1 - confidence.tail], method="nearest")
    return Optimism(
        Estimate(sensitivity, method=BOOTSTRAP),
        Estimate(specificity, method=BOOTSTRAP),
        Interval(*spread.tolist()),
        len(values),
    )


def _candidates(sweep: Sweep) -> Sweep:
    """The sweep at only the values that a rule could choose, so that the total does not set the time.

    A best cut-off is a case's value, or an end of the scale. Where cases are very many, it is enough to
    keep an even spread of them, and those next to a non-case.
    """

    def spread_over(counts: Counts) -> Counts:
        return first_reaching(counts, np.linspace(1, counts[-1], LARGE_GROUP))

    non_cases = spread_over(sweep.fp)
    beside = first_reaching(sweep.tp, sweep.tp[np.concatenate([non_cases, np.maximum(non_cases - 1, 0)])])
    kept = np.unique(np.concatenate([spread_over(sweep.tp), beside, [0, len(sweep) - 1]]))
    return Sweep(sweep.values[kept], sweep.tp[kept], sweep.fp[kept], sweep.higher_is_positive)


def _resamples(sweep: Sweep) -> Iterator[Sweep]:
    """Drawing counts for each value, rather than rows, keeps row order and weights out of the result."""
    generator = np.random.default_rng(_SEED)

    def draws(counts: Counts) -> Counts:
        people = np.diff(counts, prepend=0)
        held = np.flatnonzero(people)
        drawn = np.zeros((RESAMPLES, len(counts)), np.int64)
        drawn[:, held] = generator.multinomial(counts[-1], people[held] / counts[-1], RESAMPLES)
        return drawn

    for cases, non_cases in zip(draws(sweep.tp), draws(sweep.fp), strict=True):
        seen = np.flatnonzero(cases + non_cases)
        yield Sweep(
            sweep.values[seen], cases[seen].cumsum(), non_cases[seen].cumsum(), sweep.higher_is_positive
        )


def _rates(table: Table) -> tuple[float, float]:
    return table.tp / table.present, table.tn / table.absent


def _undefined(reason: Message) -> Optimism:
    return Optimism(Estimate(None, reason=reason), Estimate(None, reason=reason))
