import math
from fractions import Fraction

import pytest

from confgui.core.measure import Scale
from confgui.core.results import Interval
from confgui.report.numbers import Numbers, measurement, p_value, setting
from confgui.study.settings import Display


@pytest.mark.parametrize(
    ("value", "scale", "text"),
    [
        (Fraction(23, 80), Scale.SHARE, "28.8%"),
        (Fraction(1, 16), Scale.SHARE, "6.3%"),
        (Fraction(2499, 2500), Scale.SHARE, ">99.9%"),
        (Fraction(1999, 2000), Scale.SHARE, ">99.9%"),
        (Fraction(1, 2500), Scale.SHARE, "0.04%"),
        (Fraction(1, 10**6), Scale.SHARE, "0.0001%"),
        (Fraction(1, 10**8), Scale.SHARE, "<0.0001%"),
        (Fraction(1), Scale.SHARE, "100.0%"),
        (Fraction(0), Scale.SHARE, "0.0%"),
        (0.99999, Scale.INDEX, ">0.999"),
        (-0.99999, Scale.INDEX, "<−0.999"),
        (-1.0, Scale.INDEX, "−1.000"),
        (-0.00004, Scale.INDEX, "−0.00004"),
        (-0.0855, Scale.DIFFERENCE, "−8.6 points"),
        (math.inf, Scale.RATIO, "∞"),
        (0.00281, Scale.RATIO, "0.0028"),
        (12345.6, Scale.RATIO, "12,346"),
    ],
)
def test_rounding(value, scale, text):
    assert Numbers(Display()).value(value, scale) == text


def test_proportions_and_decimals():
    assert Numbers(Display(percent=False)).value(Fraction(79, 93)) == "0.849"
    assert Numbers(Display(decimals=0)).value(Fraction(199, 200)) == ">99%"


def test_an_open_interval():
    assert Numbers(Display()).interval(Interval(7.9056, math.inf), Scale.RATIO) == "at least 7.91"


def test_p_values():
    assert [p_value(p) for p in (3e-21, 0.001, 0.8551, 0.9999, 1.0)] == [
        "p < 0.001",
        "p = 0.001",
        "p = 0.855",
        "p > 0.999",
        "p = 1.000",
    ]


def test_what_the_user_gave_keeps_its_digits():
    assert [setting(0.975), setting(Fraction(1, 10))] == ["97.5%", "10%"]
    assert [measurement(x) for x in (100.0, 0.1 + 0.2, 0.00001, -0.0)] == [
        "100",
        "0.30000000000000004",
        "0.00001",
        "0",
    ]
