"""What the reader of a report should know about its rows."""

import math

import numpy as np
from numpy.typing import NDArray

from confgui.data.columns import Irregular, Irregularity
from confgui.data.sample import MISSING, CategoricalTest, ScoreTest, people_in
from confgui.messages import Message, msg, plural

_FEWEST_MEASURED = 10
_HIGH_CODES = {99, 99.9, 99.99, 777, 888, 998, 999, 999.9, 999.99, 8888, 9998, 9999, 99999, 999999}
_LOW_CODES = {-1, -9, -88, -99, -999, -9999}


def irregular_reason(kind: Irregular) -> Message:
    return {
        Irregular.TOTALS: msg("totals"),
        Irregular.NOTE: msg("note below the table"),
        Irregular.HEADER: msg("repeated header"),
        Irregular.UNITS: msg("units"),
    }[kind]


def irregular_notice(found: Irregularity) -> Message:
    count, row = found.count, found.first_row
    match found.kind:
        case Irregular.TOTALS:
            return plural(
                "Row {row} holds totals, and was left out.",
                "{n:,} rows hold totals, and were left out. The first is row {row}.",
                count,
                row=row,
            )
        case Irregular.NOTE:
            return plural(
                "Row {row} is a note below the table, and was left out.",
                "{n:,} rows are notes below the table, and were left out. The first is row {row}.",
                count,
                row=row,
            )
        case Irregular.HEADER:
            return plural(
                "Row {row} repeats the header, and was left out.",
                "{n:,} rows repeat the header, and were left out. The first is row {row}.",
                count,
                row=row,
            )
        case Irregular.UNITS:
            return msg("Row {row} holds units, and was left out.", row=row)
        case Irregular.SHORT:
            return plural(
                "Row {row} has fewer cells than the others. Its last cells were taken as empty: check that "
                "its values are in the right columns.",
                "{n:,} rows have fewer cells than the others, first row {row}. Their last cells were taken "
                "as empty: check that their values are in the right columns.",
                count,
                row=row,
            )


def verification_bias(
    reference: NDArray[np.int8], test: CategoricalTest | ScoreTest, weights: NDArray[np.int64] | None
) -> Message | None:
    """A notice if the reference result is missing more often, beyond chance, where the test is negative."""
    unverified = reference == MISSING
    if not unverified.any():
        return None
    if isinstance(test, CategoricalTest):
        positive, negative = test.codes == 0, test.codes == 1
    elif np.isnan(test.values).all():
        return None
    else:
        # A score has no cut-off yet, so it is split in the middle.
        middle = np.nanquantile(test.values, 0.5, weights=weights, method="inverted_cdf")
        high = test.values > middle if (test.values > middle).any() else test.values >= middle
        low = ~high & ~np.isnan(test.values)
        positive, negative = (high, low) if test.higher_is_positive else (low, high)

    negatives, positives = people_in(negative, weights), people_in(positive, weights)
    lacking, others = people_in(negative & unverified, weights), people_in(positive & unverified, weights)
    if not _exceeds(lacking, negatives, others, positives, 0.02):
        return None
    counts = {"lacking": lacking, "negatives": negatives, "others": others, "positives": positives}
    if isinstance(test, CategoricalTest):
        return msg(
            "The reference result is missing for {lacking:,} of {negatives:,} people who were negative on "
            "“{test}”, but for {others:,} of {positives:,} who were positive. This suggests verification "
            "bias, which makes sensitivity too high and specificity too low.",
            test=test.name,
            **counts,
        )
    return msg(
        "The reference result is missing for {lacking:,} of {negatives:,} people with the less suspicious "
        "results of “{test}”, but for {others:,} of the other {positives:,}. This suggests verification "
        "bias, which makes sensitivity too high and specificity too low.",
        test=test.name,
        **counts,
    )


def likely_code(values: NDArray[np.float64]) -> float | None:
    """The 999 or -1 that stands far from a measurement's other values, which are distinct and ascending."""
    values = values[int(np.isinf(values[:1]).sum()) : len(values) - int(np.isinf(values[-1:]).sum())]
    if len(values) <= _FEWEST_MEASURED:
        return None
    (lowest, second, third), (next_highest, highest) = values[:3].tolist(), values[-2:].tolist()
    if highest in _HIGH_CODES and highest > 3 * abs(next_highest):
        return float(highest)
    # In a scale of whole numbers, -1 is only one more step.
    if lowest in _LOW_CODES and second >= 0 and second - lowest > 3 * (third - second):
        return float(lowest)
    return 0.0 if lowest == 0 and second > highest / 4 else None


def one_sided_gaps(
    name: str, lacking: NDArray[np.bool_], reference: NDArray[np.int8], weights: NDArray[np.int64] | None
) -> Message | None:
    """A notice if the test has no result far more often on one side, as where a gap means “none”."""
    if not lacking.any():
        return None
    present, absent = (people_in(reference == code, weights) for code in (0, 1))
    of_present, of_absent = (people_in(lacking & (reference == code), weights) for code in (0, 1))
    if not (
        _exceeds(of_present, present, of_absent, absent, 0.15)
        or _exceeds(of_absent, absent, of_present, present, 0.15)
    ):
        return None
    return msg(
        "“{test}” has no result for {of_absent:,} of {absent:,} people without the condition, and for "
        "{of_present:,} of {present:,} with it. So uneven a loss biases the figures. If a gap means that "
        "nothing was found, count it as a result.",
        test=name,
        of_absent=of_absent,
        absent=absent,
        of_present=of_present,
        present=present,
    )


def _exceeds(lacking: int, among: int, others: int, among_others: int, least: float) -> bool:
    """Whether the first share is larger beyond chance (one-sided, 5%), and by enough to matter."""
    if lacking < 3 or not among_others:
        return False
    pooled = (lacking + others) / (among + among_others)
    error = math.sqrt(pooled * (1 - pooled) * (1 / among + 1 / among_others))
    return lacking / among - others / among_others > max(1.645 * error, least)
