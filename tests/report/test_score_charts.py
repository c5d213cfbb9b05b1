import math

import numpy as np
import pytest

from confgui.analyses.value_axis import histogram, value_axis
from confgui.core.limits import Limit
from confgui.core.sweep import sweep

NORMAL = np.random.default_rng(1).normal(size=400)


@pytest.mark.parametrize("higher", [True, False])
@pytest.mark.parametrize(
    ("values", "skewed"),
    [
        (np.exp(2.4 + 1.1 * NORMAL).clip(5).round(), True),  # a troponin, with ties at its lower limit
        (np.exp(NORMAL) - 1, False),  # negative values have no logarithm
        (np.exp(NORMAL) + 100, False),  # a logarithm would not spread these
        (140 + 15 * NORMAL, False),
    ],
)
def test_only_a_crowded_positive_score_gets_a_log_axis(values, skewed, higher):
    assert value_axis(sweep(values, NORMAL > 0, higher_is_positive=higher)).log == skewed


def test_a_limit_and_the_value_beside_it_share_a_bars_room():
    values = np.array([Limit("<", 1.0).stand_in, 1, 2, 3])
    left, right, present, _ = histogram(value_axis(sweep(values, values > 1, higher_is_positive=True)))
    assert left == pytest.approx([0.65, 1, 1.65, 2.65])
    assert right == pytest.approx([1, 1.35, 2.35, 3.35])
    assert present.tolist() == [0, 0, 0.5, 0.5]


@pytest.mark.parametrize("higher", [True, False])
@pytest.mark.parametrize("measured", [np.arange(1.0, 4), np.arange(1.0, 101), np.exp(2 * NORMAL) + 1, []])
def test_results_beyond_a_limit_get_their_own_bars_outside_the_numbers(measured, higher):
    limits = Limit("<", 1.0), Limit(">", math.inf, "Undetermined")
    values = np.array([*[limits[0].stand_in] * 2, *measured, *[math.inf] * 3])
    counts = sweep(np.tile(values, 2), np.repeat([True, False], len(values)), higher_is_positive=higher)
    axis = value_axis(counts, limits)
    left, right, present, _ = histogram(axis)
    assert (present[[0, -1]] * len(values), present.sum()) == (pytest.approx([2, 3]), pytest.approx(1))
    assert np.isfinite(right).all() and right[0] < axis.low <= axis.high < left[-1]
    # A cut-off far past the last number still lies short of the results that are past them all.
    assert axis.high < axis.positions(np.array([1e9]))[0] < left[-1]
