import numpy as np
import pytest

from confgui.analyses.curves import histogram, is_skewed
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
    assert is_skewed(sweep(values, NORMAL > 0, higher_is_positive=higher)) == skewed


def test_a_limit_and_the_value_beside_it_share_a_bars_room():
    values = np.array([Limit("<", 1.0).stand_in, 1, 2, 3])
    left, right, present, _ = histogram(sweep(values, values > 1, higher_is_positive=True))
    assert left == pytest.approx([0.65, 1, 1.65, 2.65])
    assert right == pytest.approx([1, 1.35, 2.35, 3.35])
    assert present.tolist() == [0, 0, 0.5, 0.5]
