"""A score's cut-off, as the user gave it."""

import math
import re
from dataclasses import dataclass, replace
from fractions import Fraction

from confgui.core.cutoffs import CutoffRule, Purpose
from confgui.core.sweep import Cutoff
from confgui.data.headers import quoted
from confgui.data.sample import ScoreTest
from confgui.data.spelling import key
from confgui.data.typed import plain, read_high_percentage, read_measurement
from confgui.messages import InputError, msg
from confgui.study.inputs import Incomplete

MAX_BAND_EDGES = 19


def read_result(text: str, score: ScoreTest | None) -> float:
    """A number, one of the score's ratings, or one of its results such as <0.01."""
    ratings = score.ratings if score else ()
    if rank := _rank(text, ratings):
        return rank
    # Among the grades 0 to 4, or 3, 4a and 4b, a bare 4 would be taken for a grade and not for the fourth.
    if any(map(str.isdigit, "".join(ratings))) or (ratings and not any(map(str.isdigit, text))):
        raise InputError(
            msg(
                "“{text}” is not one of the ratings: {ratings}.",
                text=plain(text)[:40],
                ratings=quoted(ratings),
            )
        )
    typed = _spelled(text)
    for limit in score.limits if score else ():
        sign = _spelled(limit.sign)
        if limit.label:
            if typed == _spelled(limit.label):
                return limit.stand_in
        elif re.match(f"{sign}[^=]", typed) and read_measurement(typed.removeprefix(sign)) == limit.value:
            return limit.stand_in
    return read_measurement(text)


def _spelled(text: str) -> str:
    return key(text).replace("≥", ">=").replace("≤", "<=")


def _rank(text: str, ratings: tuple[str, ...]) -> int:
    words = [_spelled(rating) for rating in ratings]
    return words.index(_spelled(text)) + 1 if _spelled(text) in words else 0


def read_edges(text: str, score: ScoreTest | None) -> tuple[float, ...]:
    """Numbers or ratings, parted by spaces, semicolons, or commas that have a space after them."""
    edges = tuple(
        read_result(edge, score and replace(score, limits=()))
        for part in re.split(r",\s+|[;，；]|,$", text.strip())
        for edge in ([part] if score and _rank(part, score.ratings) else part.split())
    )
    if len(edges) > MAX_BAND_EDGES:
        raise InputError(msg("Give at most {most} edges for the bands.", most=MAX_BAND_EDGES))
    return edges


@dataclass(frozen=True)
class TypedCutoff:
    score: str  # the column's name
    purpose: Purpose = Purpose.BALANCED
    value: str = ""
    inclusive: bool = True
    target: str = "95"  # percent
    bands: str = ""

    @property
    def has_value(self) -> bool:
        return self.purpose in (Purpose.FIXED, Purpose.PICKED)

    @property
    def has_target(self) -> bool:
        return self.purpose in (Purpose.RULE_OUT, Purpose.RULE_IN)

    def rule(self, test: ScoreTest) -> CutoffRule:
        if self.has_value:
            if not self.value.strip():
                raise Incomplete(msg("Type the cut-off of “{name}”.", name=test.name))
            operator = (">" if test.higher_is_positive else "<") + "=" * self.inclusive
            # A workbook keeps a cell shown as 50% as 0.5, where a text file keeps it as 50.
            if (
                not test.ratings
                and plain(self.value).endswith("%")
                and not ((test.values > 1) & (test.values < math.inf)).any()
            ):
                raise InputError(
                    msg(
                        "“{name}” has no value above 1, so a cut-off in % is unclear. Type the plain number, "
                        "such as 0.5.",
                        name=test.name,
                    )
                )
            return CutoffRule(self.purpose, Cutoff(operator, read_result(self.value, test)))
        if self.has_target:
            if not self.target.strip():
                raise Incomplete(msg("Type the percentage that the cut-off must reach."))
            return CutoffRule(self.purpose, target=Fraction(read_high_percentage(self.target)))
        return CutoffRule(self.purpose)
