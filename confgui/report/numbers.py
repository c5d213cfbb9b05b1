"""All rounding. Half rounds up, and nothing reads as 0 or 100% unless it is exactly that."""

import math
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from confgui.analyses.results import ScoreResults
from confgui.core.limits import limit_behind
from confgui.core.measure import Finding, Scale
from confgui.core.results import Estimate, Interval, Significance
from confgui.data.sample import ScoreTest
from confgui.messages import tr
from confgui.study.settings import Display

Number = Fraction | float

_MOST_PLACES = 12
_MOST_PLACES_OF_A_SHARE = 6  # one in a million


def _decimal(value: float) -> Decimal:
    """A float counts as the decimal that it prints as."""
    return Decimal(repr(float(value) + 0.0))


def _units(value: Number, places: int) -> int:
    """The size of the value in its last decimal place, rounded half up in whole numbers."""
    top, bottom = (value if isinstance(value, Fraction) else _decimal(value)).as_integer_ratio()
    return int((2 * abs(top) * 10**places + bottom) // (2 * bottom))


def _written(units: int, places: int, negative: bool = False) -> str:
    whole, part = divmod(units, 10**places)
    sign = "−" if negative and units else ""
    return f"{sign}{whole:,}.{part:0{places}}" if places else f"{sign}{whole:,}"


def fixed(value: Number, places: int) -> str:
    return _written(_units(value, places), places, value < 0)


def count(value: int) -> str:
    return f"{value:,}"


def setting(share: Number) -> str:
    """A share that the user gave, such as the level, as a percentage with the digits that it needs."""
    exact = Decimal(share.numerator) / share.denominator if isinstance(share, Fraction) else _decimal(share)
    return f"{exact.scaleb(2).normalize():f}%"


def measurement(value: float) -> str:
    """With every digit, so that typing it back gives the same number."""
    return f"{_decimal(value).normalize():f}" if 1e-9 < abs(value) < 1e15 or not value else repr(float(value))


def result_label(value: float, score: ScoreTest | ScoreResults) -> str:
    """The rating, or the result such as <0.01, that a value only stands for. Empty for a real number."""
    if value in range(1, len(score.ratings) + 1):
        return score.ratings[int(value) - 1]
    limit = limit_behind(value, score.limits)
    return limit.label or limit.sign + measurement(limit.value) if limit else ""


def result_words(value: float, score: ScoreTest | ScoreResults) -> str:
    return result_label(value, score) or measurement(value)


def p_value(p: float) -> str:
    if p < 0.001:
        return "p < 0.001"
    return "p > 0.999" if 0.9995 <= p < 1 else f"p = {fixed(p, 3)}"


def full_p_value(p: float) -> str:
    return f"p = {p:.6g}" if p else "p < 1e-300"


def _places_for(value: Number, digits: int) -> int:
    """How many decimal places a small value needs to keep this many significant digits."""
    return min(_MOST_PLACES, digits - 1 - math.floor(math.log10(abs(float(value))))) if value else 0


@dataclass(frozen=True)
class Numbers:
    """Results as text, in one study's display settings."""

    display: Display

    def bare(self, value: Number, scale: Scale) -> str:
        """The number without its unit."""
        if scale is Scale.RATIO:
            places = self.display.decimals + 1 if value < 1000 else 0
            return "∞" if value == math.inf else fixed(value, max(places, _places_for(value, 2)))
        shift = 2 if self.display.percent and scale in (Scale.SHARE, Scale.DIFFERENCE) else 0
        places, negative = self.display.decimals + 2, value < 0
        units = _units(value, places)
        if units == 10**places and abs(value) != 1:
            return ("<" if negative else ">") + _written(units - 1, places - shift, negative)
        if units == 0 and value:
            # A rare condition's prevalence matters, and so does the side of 0 that a limit is on.
            most, places = max(places, _MOST_PLACES_OF_A_SHARE), _places_for(value, 1)
            if scale.range.low == 0 and places > most:
                return "<" + _written(1, most - shift)
            units = _units(value, places)
        return _written(units, places - shift, negative)

    def value(self, value: Number, scale: Scale = Scale.SHARE) -> str:
        text = self.bare(value, scale)
        if self.display.percent and scale is Scale.DIFFERENCE:
            return tr("{number} points", number=text)
        return text + "%" if self.display.percent and scale is Scale.SHARE else text

    def interval(self, interval: Interval | None, scale: Scale = Scale.SHARE, *, unit: bool = False) -> str:
        if interval is None:
            return ""
        low, high = ((self.value if unit and scale is Scale.SHARE else self.bare)(x, scale) for x in interval)
        return (
            tr("at least {low}", low=low)
            if interval.high == math.inf
            else tr("{low} to {high}", low=low, high=high)
        )

    def estimate(self, finding: Finding) -> str:
        result = finding.result
        if isinstance(result, Significance):
            return tr("undefined") if result.p is None else p_value(result.p)
        return tr("undefined") if result.value is None else self.value(result.value, finding.measure.scale)

    def limits(self, finding: Finding) -> str:
        result = finding.result
        return self.interval(result.interval, finding.measure.scale) if isinstance(result, Estimate) else ""

    def with_limits(self, finding: Finding) -> str:
        """For a table's cell: 84.9% (76.0 to 91.5)."""
        estimate, limits = self.estimate(finding), self.limits(finding)
        return tr("{estimate} ({limits})", estimate=estimate, limits=limits) if limits else estimate

    def in_prose(self, finding: Finding, interval_name: str) -> str:
        """For a sentence: 84.9% (95% CI 76.0% to 91.5%)."""
        result, estimate = finding.result, self.estimate(finding)
        if not isinstance(result, Estimate) or result.interval is None:
            return (
                tr("{estimate} ({reason})", estimate=estimate, reason=result.reason)
                if result.reason
                else estimate
            )
        limits = self.interval(result.interval, finding.measure.scale, unit=True)
        if result.interval.high == math.inf:
            limits = tr("{low} to {high}", low=self.bare(result.interval.low, Scale.RATIO), high="∞")
        return tr(
            "{estimate} ({interval} {limits})", estimate=estimate, interval=interval_name, limits=limits
        )


def fraction(finding: Finding) -> str:
    """In words, because a spreadsheet takes 9/10 for a date."""
    result = finding.result
    if not isinstance(result, Estimate) or result.numerator is None:
        return ""
    return tr("{part:,} of {whole:,}", part=result.numerator, whole=result.denominator)
