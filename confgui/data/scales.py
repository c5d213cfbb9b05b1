"""Suggesting the order of ratings and grades. Unless they are plain numbers, the user confirms it."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from confgui.data.columns import Value
from confgui.data.spelling import key, plain_number, read_measurement

# Each entry is one step of a scale; a rating takes the first step that it starts with.
_STEPS = (
    r"none|nil|very unlikely|absent|no\b|neg|normal|benign|definitely (?:[nb]|abs)|-$|无|阴|正常",
    r"trace|minimal|very low|probably (?:[nb]|abs)|unlikely|±|\+/-|微量",
    r"mild|low|weak|small|\+$|1\+|轻|低|弱",
    r"moderate|medium|intermediate|equivocal|possibl|questionable|\+\+$|2\+|中|可疑",
    r"severe|high|strong|large|likely|probabl|\+\+\+$|3\+|重|高|强",
    r"very |definite|critical|\+\+\+\+|4\+|极",
)
_ROMAN = ("i", "ii", "iii", "iv", "v", "vi")
_NUMBER = re.compile(r"\d+(?:\.\d+)?|\b(?:iv|vi?|i{1,3})(?=[a-d]?\d?\b)")

_Rank = tuple[object, ...]


def _step(spelled: str) -> int | None:
    return next((i for i, step in enumerate(_STEPS) if re.match(step, spelled)), None)


class _Grade(NamedTuple):
    step: int  # of a word such as “normal”, which comes before the numbered grades
    numbers: list[float]
    beyond: int
    spelled: str


def _numbered(spelled: str) -> _Grade | None:
    """The place of a grade such as 4b, CIN2, stage IIA or 1:160. “Normal” and “trace” come before them."""
    found = _NUMBER.findall(spelled)
    if not found:
        step = _step(spelled)
        return _Grade(step, [], 0, spelled) if step is not None and step < 2 else None
    numbers = [_ROMAN.index(each) + 1 if each in _ROMAN else float(each) for each in found]
    if whole := read_measurement(spelled):  # with its sign and its thousands
        numbers = [whole.reading(".")]
    beyond = spelled.startswith((">", "≥")) - spelled.startswith(("<", "≤"))
    return _Grade(2, numbers, beyond, spelled)


def _ranks(values: Sequence[Value]) -> list[_Rank] | None:
    """Where each value stands, if one kind of scale places them all."""
    codes = [plain_number(value.code or value.text) for value in values]
    for ranks in (codes, [_step(value.key) for value in values], [_numbered(value.key) for value in values]):
        if None not in ranks:
            return [(rank,) for rank in ranks]
    return None


def are_numbers(values: Sequence[Value]) -> bool:
    return all(plain_number(value.text) is not None for value in values)


def is_familiar_scale(names: Sequence[str]) -> bool:
    """Whether the names are different steps of a scale such as none, mild, severe."""
    steps = {_step(key(name)) for name in names}
    return None not in steps and len(steps) == len(names) > 2


def has_gaps(names: Sequence[str]) -> bool:
    """Whether the grades seem to skip a step: 1, 2, 4, or mild and severe without moderate."""
    spelled = [key(name) for name in names]
    numbers = [each for each in map(_number, spelled) if each is not None]
    if len(numbers) == len(names) or all(step is None or step < 2 for step in map(_step, spelled)):
        steps = {round(after - before, 9) for before, after in pairwise(sorted(set(numbers)))}
        return len(steps) > 1 or (len(numbers) < len(names) and bool(steps - {1}))
    graded = sorted(step for step in map(_step, spelled) if step is not None and step >= 2)
    return any(after - before > 1 for before, after in pairwise(graded))


def _number(spelled: str) -> float | None:
    rank = _numbered(spelled)
    return rank.numbers[0] if rank and rank.numbers else None


def has_order(values: Sequence[Value]) -> bool:
    return _ranks(values) is not None


def guess_order(values: Sequence[Value]) -> list[Value]:
    """By their numbers, or along a familiar scale, or else as they first appear. Never by the alphabet."""
    ranks = _ranks(values)
    return [values[i] for i in sorted(range(len(values)), key=ranks.__getitem__)] if ranks else list(values)
