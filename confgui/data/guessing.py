"""Suggestions for the import dialog, from English and Chinese names. The user confirms each one."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from confgui.data import cues
from confgui.data.cautions import likely_code
from confgui.data.coding import is_gap
from confgui.data.columns import Value
from confgui.data.datafile import DataFile, cells_of
from confgui.data.scales import has_order
from confgui.data.spelling import fold, key, number_text, read_measurement
from confgui.data.vocabulary import Side, is_usual_reference, polarity, side

_COLUMNS_STUDIED = 300
_MOST_CATEGORIES = 10
_MOST_RATINGS = 12
_LIKELY_REFERENCE = re.compile(r"\blabel|\bclass|target|status|consultant|expert|final|central|确诊")
_LIKELY_TEST = re.compile(r"result|score|marker|rapid|antigen|\bag\b|rating|prob|结果|评分|抗原|超声|快速")
_BACKGROUND = re.compile(
    r"\b(?:no|nr|number|patient|sample|sex|gender|site|centre|center|ward|notes?)\b|^#$"
    r"|smok|vaccin|consent|symptom|性别|备注"
)
# Never a result, even as “Test date” or “Reference range”.
_PAPERWORK = re.compile(
    r"\b(?:\w*(?:patient|sample|record|subject|study)id|id|mrn|name|date|age|operator|lot|batch|units?|range)\b"
    r"|(?:sample|specimen) (?:condition|type|quality)|编号|序号|住院号|病历号|姓名|日期|年龄|批号|单位|范围"
)
_COUNT = re.compile(r"n|counts?|freq|frequency|patients|people|例数|频数|人数|计数")
_PERHAPS_COUNT = re.compile(r"number|total|cases|(?:n|no\.?|number|count)(?: of)? \w+")
_PATIENT_ID = re.compile(
    r"(?:(?:patient|subject|participant|record|study|hospital|nhs) ?)?(?:id|no\.?|number)|patient|mrn"
    r"|住院号|病历号|患者编号"
)
_MOST_COUNTED_ROWS = 60


@dataclass(frozen=True)
class Guess:
    reference: str | None = None
    test: str | None = None
    count: str | None = None
    classes: bool = False
    patient: str | None = None  # only where some appear twice


def _results(file: DataFile, name: str) -> set[str]:
    """The column's different values in the file's first rows, less any totals, which look like scores."""
    labels = (key(next(filter(None, row), "")) for row in file.body)
    rows = [
        row
        for row, label in zip(file.body, labels, strict=True)
        if not cues.is_total(label) and not cues.is_statistic(label)
    ]
    cells = set(cells_of(rows, file.names.index(name)))
    return {key(cell) for cell in cells if not is_gap(Value(cell))}


def holds_measurements(file: DataFile, name: str) -> bool:
    return _are_measurements(_results(file, name))


def _are_measurements(results: set[str]) -> bool:
    numbers = sum(read_measurement(each) is not None for each in results)
    return numbers > 2 and 2 * numbers > len(results)


def holds_ratings(file: DataFile, name: str) -> bool:
    """Whether the column has too many grades for a positive or negative result, and few enough to order."""
    found = _results(file, name)
    results = [Value(each) for each in found if not cues.is_not_recorded(each)]
    words = [each.text for each in results if not read_measurement(each.text)]
    # A measurement can have a “negative” among its numbers, but no “4a”.
    worded = any(re.search(r"[\d+]", word) for word in words) or not _are_measurements(found)
    return worded and 3 < len(results) <= _MOST_RATINGS and has_order(results)


def suggested_code(file: DataFile, name: str) -> str:
    """A number among the first measurements that probably stands for “not recorded”."""
    found = filter(None, map(read_measurement, _results(file, name)))
    code = likely_code(np.unique([each.reading(file.decimal or ".") for each in found]))
    return number_text(code) if code else ""  # a 0 is as likely to mean that nothing was found


def guess_columns(file: DataFile) -> Guess:
    words = {name: fold(name).replace("_", " ") for name in file.names}
    names = [name for name in file.names[:_COLUMNS_STUDIED] if cells_of(file.body, file.names.index(name))]
    count = next((name for name in names if _is_tally(file, name, words[name])), None)
    patient = next(
        (name for name in names if name != count and _repeats_patients(file, name, words[name])), None
    )
    names = [name for name in names if name not in (count, patient) and _may_be_a_result(words[name])]
    rows = [row for row in file.body if any(row)][:100]
    cells = {name: list(map(key, cells_of(rows, file.names.index(name)))) for name in names}
    names = [name for name in names if not _only_names_rows(cells[name])]
    values = {name: set(cells[name]) for name in names}
    categorical = [name for name in names if len(values[name]) <= _MOST_CATEGORIES]

    def merit(name: str, wanted: Side, likely: re.Pattern[str], partners: Sequence[str]) -> tuple[bool, ...]:
        named, own = side([name]), values[name]
        usual = wanted is Side.REFERENCE and is_usual_reference(name)
        return (
            len(own) > 1,
            named is wanted,
            usual,
            named is None or (wanted is Side.REFERENCE and bool(likely.search(words[name]))),
            bool(likely.search(words[name])),
            len(own) == 2 and set(map(polarity, own)) == {True, False},
            # Two raters use the same grades.
            any(2 * len(own & values[other]) > max(len(own), 2) for other in partners if other != name),
            len(own) == 2,
        )

    reference = max(
        categorical,
        key=lambda name: merit(name, Side.REFERENCE, _LIKELY_REFERENCE, categorical),
        default=None,
    )
    others, partners = [name for name in names if name != reference], [reference] if reference else []
    test = max(others, key=lambda name: merit(name, Side.TEST, _LIKELY_TEST, partners), default=None)
    if reference is None or test is None:
        return Guess(reference, test, count, patient=patient)
    shared = _results(file, reference) & _results(file, test)
    ungraded = (cues.is_indeterminate, cues.is_not_recorded, cues.is_total)
    graded = [each for each in shared if not any(is_so(each) for is_so in ungraded)]
    # Beside a positive and a negative, a dash or a 9 is a gap and not a third class.
    two_and_gaps = Counter(map(polarity, set(graded) - {"-", "9"})) == {True: 1, False: 1}
    return Guess(reference, test, count, len(graded) > 2 and not two_and_gaps, patient)


def _may_be_a_result(words: str) -> bool:
    telling = side([words]) or "result" in words
    return not _PAPERWORK.search(words) and bool(telling or not _BACKGROUND.search(words))


def _only_names_rows(cells: Sequence[str]) -> bool:
    """Whether the cells are a running number, or text that never repeats."""
    if not len(set(cells)) == len(cells) > _MOST_CATEGORIES:
        return False
    if all(cell.isdecimal() for cell in cells):
        return 2 * sum(float(after) - float(before) == 1 for before, after in pairwise(cells)) > len(cells)
    return not any(map(read_measurement, cells))


def _repeats_patients(file: DataFile, name: str, words: str) -> bool:
    ids = cells_of(file.body, file.names.index(name)) if _PATIENT_ID.fullmatch(words) else []
    return _MOST_CATEGORIES < len(set(ids)) < len(ids)


def _is_tally(file: DataFile, name: str, words: str) -> bool:
    """Whether the column is named like counts and holds numbers, and no two rows agree in all the others."""
    if not (_COUNT.fullmatch(words) or _PERHAPS_COUNT.fullmatch(words)):
        return False
    index = file.names.index(name)
    rows = [(*row[:index], *row[index + 1 :]) for row in file.body if any(row)]
    # “Number” can be an ID and “Total” a score. Only in a table of counts does every other column repeat.
    repeating = all(2 * len(set(column)) <= len(rows) for column in zip(*rows, strict=False))
    if not _COUNT.fullmatch(words) and not (repeating and len(rows) <= _MOST_COUNTED_ROWS):
        return False
    return len(set(rows)) == len(rows) and all(map(read_measurement, _results(file, name)))
