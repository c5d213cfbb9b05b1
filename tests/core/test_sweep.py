import math
import operator
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from confgui.core.auc import auc
from confgui.core.confidence import Confidence
from confgui.core.curves import average_precision, ks
from confgui.core.sweep import Cutoff, sweep
from confgui.core.table import Table
from confgui.messages import InputError
from tests.core.score_samples import groups

COMPARE = {">": operator.gt, ">=": operator.ge, "<": operator.lt, "<=": operator.le}
scores = st.sampled_from([math.nan, -0.0, 0.0, 0.1 + 0.2, 0.3, 1.0]) | st.floats()
rows = st.lists(st.tuples(scores, st.booleans(), st.integers(0, 3)), max_size=25)


def columns(rows):
    return [np.array([row[i] for row in rows], kind) for i, kind in enumerate((float, bool, np.int64))]


def content(counts):
    return counts.values.tobytes(), counts.tp.tolist(), counts.fp.tolist()


@given(rows, st.sampled_from(list(COMPARE)), scores.filter(lambda value: not math.isnan(value)))
def test_a_table_is_what_counting_the_rows_gives(rows, symbol, value):
    def people(called, present):
        return sum(
            weight
            for score, ill, weight in rows
            if not math.isnan(score) and (COMPARE[symbol](score, value), ill) == (called, present)
        )

    counts = sweep(*columns(rows), higher_is_positive=">" in symbol)
    assert counts.table_at(Cutoff(symbol, value)) == Table(
        tp=people(True, True), fp=people(True, False), fn=people(False, True), tn=people(False, False)
    )


@given(rows, st.booleans(), st.randoms())
def test_weights_equal_repeated_rows_in_any_order(rows, higher, random):
    repeated = [row for row in rows for _ in range(row[2])]
    random.shuffle(repeated)
    assert content(sweep(*columns(rows), higher_is_positive=higher)) == content(
        sweep(*columns(repeated)[:2], higher_is_positive=higher)
    )


@given(rows, st.booleans())
def test_a_cutoff_typed_back_gives_the_same_table(rows, higher):
    counts = sweep(*columns([*rows, (1.0, True, 1)]), higher_is_positive=higher)
    for index in range(-1, len(counts)):
        shown = counts.cutoff(index)
        typed = Cutoff(shown.operator, float(repr(shown.value)))
        assert counts.index_of(typed) == index
        assert counts.table_at(typed) == counts.table(index)


@pytest.mark.parametrize("prevalence", [0.4, 0.6])
def test_many_values_are_counted_across_stretches(prevalence):
    generator = np.random.default_rng(1)
    present = generator.random(150_000) < prevalence
    values = np.round(generator.normal(present), 5)
    counts = sweep(values, present, higher_is_positive=True)
    weighted = sweep(values, present, np.ones(len(values), np.int64), higher_is_positive=True)
    assert content(counts) == content(weighted)
    parts = list(counts.stretches())
    assert len(parts) > 1
    assert np.array_equal(np.concatenate([part.cases for part in parts]).cumsum(), counts.tp)
    assert np.array_equal(np.concatenate([part.non_cases for part in parts]).cumsum(), counts.fp)


@pytest.mark.parametrize("decimals", [0, 2, 9])
def test_pairs_beyond_32_bits_are_counted_exactly(decimals):
    generator = np.random.default_rng(decimals)
    present = generator.random(300_000) < 0.4
    values = np.round(generator.normal(present), decimals)
    counts = sweep(values, present, higher_is_positive=True)
    cases, non_cases = values[present], values[~present]
    assert auc(counts, Confidence()).value == Fraction(stats.mannwhitneyu(cases, non_cases).statistic) / (
        len(cases) * len(non_cases)
    )
    assert ks(counts).value == pytest.approx(stats.ks_2samp(cases, non_cases).statistic, abs=1e-12)
    wide = sweep(values, present, np.ones(len(values), np.int64), higher_is_positive=True)
    assert auc(counts, Confidence()) == auc(wide, Confidence())
    assert average_precision(counts) == average_precision(wide)


def test_a_tie_for_the_peak_is_seen_across_stretches():
    counts = groups([3, 2, 2, 1], [2.5, 0, 0, 0])
    assert counts.peak == (3, False)
    far_apart = groups([10**6, *range(1, 40_001)], [*range(50_000, 90_000), 0])
    assert far_apart.peak == (80_000, True)


def test_the_callers_arrays_are_left_alone():
    values = np.array([3.0, 1.0, 2.0])
    sweep(values, values > 1, higher_is_positive=False)
    assert values.tolist() == [3, 1, 2]
    assert values.flags.writeable


@pytest.mark.parametrize(("higher", "symbol"), [(True, "<="), (False, ">")])
def test_an_operator_against_the_direction_is_refused(higher, symbol):
    with pytest.raises(InputError, match="must start with"):
        groups([1], [0], higher=higher).table_at(Cutoff(symbol, 1))


@pytest.mark.parametrize(("symbol", "value"), [("=", 1), (">", math.nan)])
def test_a_malformed_cutoff_is_refused(symbol, value):
    with pytest.raises(InputError):
        Cutoff(symbol, value)
