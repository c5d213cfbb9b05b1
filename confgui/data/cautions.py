"""What the reader of a report should know about its rows."""

import math

import numpy as np
from numpy.typing import NDArray

from confgui.data.columns import Irregular, Irregularity
from confgui.data.sample import MISSING, CategoricalTest, ScoreTest
from confgui.data.spelling import plain_number
from confgui.messages import Message, msg, plural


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

    def people(rows: NDArray[np.bool_]) -> int:
        return int(np.count_nonzero(rows) if weights is None else weights[rows].sum())

    negatives, positives = people(negative), people(positive)
    lacking, others = people(negative & unverified), people(positive & unverified)
    if lacking < 3 or not positives:
        return None
    pooled = (lacking + others) / (negatives + positives)
    error = math.sqrt(pooled * (1 - pooled) * (1 / negatives + 1 / positives))
    # One-sided at 5%, and large enough to matter however many rows there are.
    if lacking / negatives - others / positives <= max(1.645 * error, 0.02):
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


def has_gaps(grades: tuple[str, ...]) -> bool:
    """Whether numbered grades are unevenly spaced, as when nobody got one of them."""
    numbers = [number for grade in grades if (number := plain_number(grade)) is not None]
    return len(numbers) == len(grades) and len(set(np.diff(numbers).round(9))) > 1
