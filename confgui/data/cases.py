"""Rows and a mapping make cases: a sample to analyse, with every row accounted for."""

from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from confgui.core.table import MAX_COUNT
from confgui.data import cautions
from confgui.data.coding import Coded, assign, code_classes, code_two_classes, matching, numeric_classes
from confgui.data.columns import Irregular, RowNumbers, Rows, Use, listed_rows
from confgui.data.headers import quoted
from confgui.data.mapping import Categories, Mapping, Score
from confgui.data.sample import (
    INDETERMINATE,
    MISSING,
    CategoricalTest,
    Exclusion,
    Groups,
    RowAccounting,
    Sample,
    ScoreTest,
)
from confgui.data.scales import has_gaps
from confgui.data.scores import code_score
from confgui.data.source import NeedsChoice, Source
from confgui.data.spelling import number_text, read_measurement
from confgui.data.typed import read_count
from confgui.messages import InputError, Message, listed, msg, plural

MAX_GROUPS = 100

Test = CategoricalTest | ScoreTest
_Result = TypeVar("_Result")


@dataclass(frozen=True, eq=False)
class Cases:
    sample: Sample
    accounting: RowAccounting
    notices: tuple[Message, ...]
    meanings: tuple[Message, ...]
    row_numbers: RowNumbers  # in the file, of each row of the sample
    mapping: Mapping
    rows: Rows  # the columns in use, rows left out included, so that the mapping can change without the file
    repeated_patients: int = 0  # who have more than one usable row, whether or not those were kept

    @property
    def source(self) -> Source:
        return self.rows.source

    @property
    def reference_name(self) -> str:
        return self.mapping.reference.column


class _Ledger:
    """Which rows are still in, why the others are not, and what there is to say."""

    def __init__(self, rows: Rows) -> None:
        self.keep = np.ones(len(rows.numbers), bool)
        self.excluded = [
            Exclusion(cautions.irregular_reason(each.kind), each.count)
            for each in rows.irregularities
            if each.kind is not Irregular.SHORT
        ]
        self.notices = [cautions.irregular_notice(each) for each in rows.irregularities]
        self.meanings: list[Message] = []

    def leave_out(self, rows: NDArray[np.bool_], reason: Message) -> None:
        if count := int(np.count_nonzero(rows & self.keep)):
            self.excluded.append(Exclusion(reason, count))
            self.keep &= ~rows

    def record(self, coded: Coded[_Result]) -> _Result:
        self.meanings += coded.meanings
        self.notices += coded.notices
        return coded.result


def make_cases(rows: Rows, mapping: Mapping) -> Cases:
    mapping = mapping.spelled_as([column.name for column in rows.columns])
    rows = replace(rows, columns=tuple(rows.column(name) for name, _ in mapping.columns()))
    ledger = _Ledger(rows)
    if mapping.ordered and not mapping.classes:
        categorical = [test for test in mapping.tests if isinstance(test, Categories)]
        mapping = replace(mapping, classes=numeric_classes(rows, [mapping.reference, *categorical]))
        if not mapping.classes:
            raise InputError(
                msg("The chosen columns of {name} are empty. Choose others.", name=rows.source.name)
            )
    if mapping.ordered and has_gaps(mapping.classes):
        ledger.notices.append(
            msg(
                "The grades {classes} count as equally far apart. If the scale has others that nobody used, "
                "list them too.",
                classes=quoted(mapping.classes),
            )
        )
    if mapping.classes:
        ledger.meanings.append(msg("The classes, in order: {classes}.", classes=quoted(mapping.classes)))
    reference = _code(rows, mapping, mapping.reference, ledger)
    tests = [_test(rows, mapping, given, ledger) for given in mapping.tests]
    weights = _weights(rows, mapping, ledger)

    lacking = [
        np.isnan(test.values) if isinstance(test, ScoreTest) else test.codes == MISSING for test in tests
    ]
    ledger.leave_out(reference == MISSING, msg("no reference result"))
    ledger.leave_out(np.logical_and.reduce(lacking), msg("no test result"))
    repeated = _repeated_patients(rows, mapping, ledger)
    used = int(np.count_nonzero(ledger.keep))
    if not used:
        raise InputError(
            msg(
                "No row of {name} can be used ({reasons}). Check that the right columns are chosen.",
                name=rows.source.name,
                reasons=listed(
                    msg("{reason}: {count:,}", reason=each.reason, count=each.count)
                    for each in ledger.excluded
                ),
            )
        )
    for test, gaps in zip(tests, lacking, strict=True):
        _remark_on(test, gaps, ledger)
        if not mapping.classes:
            biases = (
                cautions.verification_bias(reference, test, weights),
                cautions.one_sided_gaps(test.name, gaps, reference, weights),
            )
            ledger.notices += filter(None, biases)

    # A slice shares the arrays where every row is used.
    keep = slice(None) if used == len(reference) else ledger.keep
    sample = Sample(
        reference[keep],
        tuple(
            replace(test, values=test.values[keep])
            if isinstance(test, ScoreTest)
            else replace(test, codes=test.codes[keep])
            for test in tests
        ),
        mapping.classes,
        mapping.ordered,
        None if weights is None else weights[keep],
        _groups(rows, mapping, ledger),
    )
    _check_cells(sample)
    row_numbers = rows.numbers if isinstance(keep, slice) else listed_rows(rows.numbers, keep)
    arrays = [test.values if isinstance(test, ScoreTest) else test.codes for test in sample.tests]
    for array in (
        sample.reference,
        *arrays,
        sample.weights,
        sample.groups.codes if sample.groups else None,
        row_numbers,
    ):
        if isinstance(array, np.ndarray):
            array.setflags(write=False)
    accounting = RowAccounting(
        used + sum(each.count for each in ledger.excluded),
        used,
        tuple(ledger.excluded),
        0 if weights is None else int(weights[~ledger.keep].sum()),
    )
    return Cases(
        sample,
        accounting,
        tuple(ledger.notices),
        tuple(ledger.meanings),
        row_numbers,
        mapping,
        rows,
        repeated,
    )


def _code(rows: Rows, mapping: Mapping, given: Categories, ledger: _Ledger) -> NDArray[np.int8]:
    if mapping.classes:
        coded = code_classes(rows, given, mapping.classes)
    elif given is mapping.reference:
        coded = code_two_classes(rows, replace(given, indeterminate=()), reference=True)
    else:
        columns = [rows.column(test.column) for test in mapping.tests if isinstance(test, Categories)]
        seen = [text for text in given.positive if any(matching(column, [text]) for column in columns)]
        # The positive values of all tests are given together, and each column need have only its own.
        shared = seen if matching(rows.column(given.column), given.positive) else ()
        coded = code_two_classes(rows, given, reference=False, elsewhere=shared)
    return ledger.record(coded)


def _test(rows: Rows, mapping: Mapping, given: Categories | Score, ledger: _Ledger) -> Test:
    if isinstance(given, Categories):
        return CategoricalTest(given.column, _code(rows, mapping, given, ledger))
    return ledger.record(code_score(rows, given))


def _remark_on(test: Test, gaps: NDArray[np.bool_], ledger: _Ledger) -> None:
    count = int(np.count_nonzero(gaps & ledger.keep))
    if count == np.count_nonzero(ledger.keep):
        raise InputError(
            msg(
                "“{column}” has no result in any row that can be used. Choose another column.",
                column=test.name,
            )
        )
    if count:
        ledger.notices.append(
            plural(
                "{n:,} row has no result for “{test}”, and counts only towards the other tests.",
                "{n:,} rows have no result for “{test}”, and count only towards the other tests.",
                count,
                test=test.name,
            )
        )


def _weights(rows: Rows, mapping: Mapping, ledger: _Ledger) -> NDArray[np.int64] | None:
    if mapping.count is None:
        return None
    column = rows.column(mapping.count).as_categories(Use.COUNTS)
    gaps = assign(column, [(MISSING, mapping.missing)])
    lookup = np.full(len(column.values), MISSING, np.int64)
    for i, value in enumerate(column.values):
        try:
            if i not in gaps:
                lookup[i] = _count(rows, value.code or value.text)
        except InputError as error:
            raise NeedsChoice(
                msg(
                    "In “{column}”, {place}: {problem}",
                    column=column.name,
                    place=rows.place(column.first(i)),
                    problem=error.message,
                ),
                *(error.settings if isinstance(error, NeedsChoice) else ()),
            ) from error
    weights = lookup[column.codes]
    ledger.leave_out(weights == MISSING, msg("no count"))
    ledger.leave_out(weights == 0, msg("a count of 0"))
    ledger.meanings.append(msg("Each row stands for the number of people in “{column}”.", column=column.name))
    return np.maximum(weights, 0)


def _count(rows: Rows, text: str) -> int:
    """A count, minding that 9,000 is nine where the comma is the decimal mark."""
    options, number = rows.source.options, read_measurement(text)
    if number and number.ambiguous and not number.limit and not number.percent:
        if options.decimal:
            return read_count(number_text(number.reading(options.decimal)))
        if options.separator == ";" or rows.decimal == ",":
            raise NeedsChoice(
                msg("{text} could be a fraction or thousands. Set the decimal mark.", text=text), "decimal"
            )
    return read_count(text)


def _check_cells(sample: Sample) -> None:
    if sample.weights is None or sample.weights.sum() <= MAX_COUNT:
        return
    for test in sample.tests:
        results = test.codes.astype(np.intp) - INDETERMINATE if isinstance(test, CategoricalTest) else 0
        if np.bincount(sample.reference.astype(np.intp) * 256 + results, sample.weights).max() > MAX_COUNT:
            raise InputError(
                msg("The counts add up to more than 1,000,000,000 in one cell. Check the column of counts.")
            )


def _repeated_patients(rows: Rows, mapping: Mapping, ledger: _Ledger) -> int:
    if mapping.patient is None:
        return 0
    patients = rows.column(mapping.patient).codes
    known = np.flatnonzero(ledger.keep & (patients >= 0))
    _, firsts, counts = np.unique(patients[known], return_index=True, return_counts=True)
    repeated = int(np.count_nonzero(counts > 1))
    if repeated and mapping.one_per_patient:
        later = np.zeros(len(patients), bool)
        later[np.delete(known, firsts)] = True
        ledger.leave_out(later, msg("a later row of the same patient"))
        ledger.meanings.append(msg("Each patient's first usable row was used."))
    elif repeated:
        ledger.notices.append(
            plural(
                "{n:,} patient appears more than once. The rows are not independent, so the confidence "
                "intervals are too narrow.",
                "{n:,} patients appear more than once. The rows are not independent, so the confidence "
                "intervals are too narrow.",
                repeated,
            )
        )
    return repeated


def _groups(rows: Rows, mapping: Mapping, ledger: _Ledger) -> Groups | None:
    if mapping.group is None:
        return None
    column = rows.column(mapping.group).as_categories()
    gaps = assign(column, [(MISSING, mapping.missing)])
    codes = column.codes[ledger.keep]
    present, firsts = np.unique(codes, return_index=True)
    order = [value for value in present[np.argsort(firsts)].tolist() if value not in gaps]
    if not 0 < len(order) <= MAX_GROUPS:
        raise InputError(
            msg(
                "“{column}” makes {count:,} groups. Choose a column that makes from 1 to {limit}.",
                column=column.name,
                count=len(order),
                limit=MAX_GROUPS,
            )
        )
    lookup = np.full(len(column.values), MISSING, np.int16)
    lookup[order] = np.arange(len(order))
    groups = Groups(column.name, tuple(column.values[value].text for value in order), lookup[codes])
    if count := int(np.count_nonzero(groups.codes == MISSING)):
        ledger.notices.append(
            plural(
                "{n:,} row has no value for “{column}”. It counts overall, but in no group.",
                "{n:,} rows have no value for “{column}”. They count overall, but in no group.",
                count,
                column=column.name,
            )
        )
    return groups
