"""Suggestions for the import dialog, from English and Chinese names. The user confirms each one."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import pairwise

from confgui.data import cues
from confgui.data.coding import is_gap
from confgui.data.columns import Value
from confgui.data.datafile import DataFile, cells_of
from confgui.data.scales import has_order
from confgui.data.spelling import fold, key, plain_number, read_measurement
from confgui.data.vocabulary import Side, polarity, side

_COLUMNS_STUDIED = 300
_MOST_CATEGORIES = 10
_MOST_RATINGS = 12
_LIKELY_REFERENCE = re.compile(
    r"pcr|biops|cultur|histo|patholog|\blabel|\bclass|target|status|consultant|expert|final|central|培养|活检|核酸|确诊"
)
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
# These describe a disease, and deny none: “gram-negative bacteraemia”, “well differentiated”.
_DESCRIPTIVE = re.compile(r"\b(?:well|negative|normal)[ -](?!for\b|result|test)[a-z]|positive control")
_COUNT = re.compile(r"n|counts?|freq|frequency|patients|people|例数|频数|人数|计数")
_DENIALS = ("no ", "not ", "non-", "non ", "无", "非")  # "No MI" tells that "MI" is the positive one


class Meaning(Enum):
    POSITIVE = auto()
    NEGATIVE = auto()
    INDETERMINATE = auto()
    MISSING = auto()
    LEVEL = auto()  # a class, or a step of a rating scale
    LOWEST = auto()  # among measurements
    HIGHEST = auto()


@dataclass(frozen=True)
class Guess:
    reference: str | None = None
    test: str | None = None
    count: str | None = None
    classes: bool = False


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
    results = _results(file, name)
    numbers = sum(read_measurement(each) is not None for each in results)
    return numbers > 2 and 2 * numbers > len(results)


def holds_ratings(file: DataFile, name: str) -> bool:
    """Whether the column has too many grades for a positive or negative result, and few enough to order."""
    results = [Value(each) for each in _results(file, name) if not cues.is_not_recorded(each)]
    worded = not all(read_measurement(each.text) for each in results)
    return worded and 3 < len(results) <= _MOST_RATINGS and has_order(results)


def guess_columns(file: DataFile) -> Guess:
    words = {name: fold(name).replace("_", " ") for name in file.names}
    names = [name for name in file.names[:_COLUMNS_STUDIED] if cells_of(file.body, file.names.index(name))]
    count = next((name for name in names if _COUNT.fullmatch(words[name]) and _is_tally(file, name)), None)
    names = [name for name in names if name != count and _may_be_a_result(words[name])]
    rows = [row for row in file.body if any(row)][:100]
    cells = {name: list(map(key, cells_of(rows, file.names.index(name)))) for name in names}
    names = [name for name in names if not _only_names_rows(cells[name])]
    values = {name: set(cells[name]) for name in names}
    categorical = [name for name in names if len(values[name]) <= _MOST_CATEGORIES]

    def merit(name: str, wanted: Side, likely: re.Pattern[str], partners: Sequence[str]) -> tuple[bool, ...]:
        named, own = side([name]), values[name]
        return (
            len(own) > 1,
            named is wanted,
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
        return Guess(reference, test, count)
    shared = _results(file, reference) & _results(file, test)
    ungraded = (cues.is_indeterminate, cues.is_not_recorded, cues.is_total)
    graded = [each for each in shared if not any(is_so(each) for is_so in ungraded)]
    return Guess(reference, test, count, len(graded) > 2)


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


def _is_tally(file: DataFile, name: str) -> bool:
    """Whether the column holds numbers, and no two rows agree in all the other columns."""
    index = file.names.index(name)
    rows = [(*row[:index], *row[index + 1 :]) for row in file.body if any(row)]
    return len(set(rows)) == len(rows) and all(map(read_measurement, _results(file, name)))


def guess_meaning(value: Value, others: Sequence[Value], *, reference: bool) -> Meaning | None:
    """None where only the user can say."""
    if is_gap(value) or cues.is_not_recorded(value.key):
        return Meaning.MISSING
    if cues.is_indeterminate(value.key):
        return None if reference else Meaning.INDETERMINATE
    # Where the codes are 1 and 2, 1 is as often “no” as “yes”.
    spellings = {other.key for other in others}
    if plain_number(value.key) is not None and (
        value.key not in ("0", "1") or ("2" in spellings and "0" not in spellings)
    ):
        return None
    # Beside “BI-RADS 2”, “BI-RADS 1” is a grade and not a yes.
    stem = re.fullmatch(r"(\D+)[01]", value.key)
    graded = stem and any(re.match(f"{re.escape(stem[1])}[2-9]", other) for other in spellings)
    if graded and stem and polarity(stem[1]) is None:
        return None
    if spellings & {f"{denial}{value.key}" for denial in _DENIALS}:
        return Meaning.POSITIVE
    return {True: Meaning.POSITIVE, False: Meaning.NEGATIVE, None: None}[_polarity(value.key, spellings)]


def _polarity(spelled: str, spellings: set[str]) -> bool | None:
    """The polarity of a value, where a negative word in it may belong to a remark or a disease's name."""
    main = re.sub(r" ?\(.*\)", "", spelled)
    if polarity(main) is None:
        return polarity(spelled)
    denied = re.fullmatch(r"(?:non[ -]?|非)(.+)", main)
    if _DESCRIPTIVE.search(main) or (denied and denied[1] not in spellings and not polarity(denied[1])):
        return None
    return polarity(main)
