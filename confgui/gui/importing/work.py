"""What the dialog works out off the window's thread. No Qt here."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from confgui.data.blocks import Block, read_block
from confgui.data.cases import Cases, make_cases
from confgui.data.columns import MAX_VALUES, Column, Rows, Use, Value
from confgui.data.datafile import DataFile
from confgui.data.guessing import Guess, guess_columns
from confgui.data.mapping import Mapping
from confgui.data.sample import INDETERMINATE, MISSING, CategoricalTest, Sample, ScoreTest, people_in
from confgui.data.scores import measurement_in
from confgui.data.typed import read_count
from confgui.messages import InputError, Message, msg
from confgui.report.numbers import result_label

Wanted = Sequence[tuple[str, Use]]
Tally = list[tuple[Value, int]]  # each distinct value, with its rows


@dataclass(frozen=True)
class Opened:
    file: DataFile
    guess: Guess
    block: Block | Message  # the file as a cross-table, or why it is not one
    decimal: str | None  # the mark that its first rows use


@dataclass(frozen=True)
class Read:
    wanted: Wanted
    rows: Rows
    tallies: dict[str, Tally]  # of a column of measurements, only the cells that are not numbers


@dataclass(frozen=True)
class Summary:
    """A small table to check the mapping by."""

    rows: Sequence[object]
    columns: Sequence[object]
    cells: Sequence[Sequence[str]]


@dataclass(frozen=True)
class Made:
    cases: Cases
    summaries: list[Summary]  # one for each test


def study_file(file: DataFile) -> Opened:
    return Opened(file, guess_columns(file), _block(file), file.decimal)


def _block(file: DataFile) -> Block | Message:
    try:
        block = read_block(file.head if file.complete else [])
        for cell in (*(cell for row in block.cells for cell in row), *block.indeterminate):
            read_count(cell)
    except InputError as error:
        return error.message
    return block


def tally_rows(rows: Rows, wanted: Wanted) -> Read:
    tallies = {
        name: _tally(rows.column(name), use) for name, use in wanted if use in (Use.CATEGORIES, Use.NUMBERS)
    }
    return Read(wanted, rows, tallies)


def _tally(column: Column, use: Use) -> Tally:
    if use is Use.CATEGORIES:
        column = column.as_categories()
    merged: dict[str, tuple[Value, int]] = {}
    for value, count in zip(column.values, column.counts, strict=True):
        if use is Use.CATEGORIES or value.declared_missing or not measurement_in(value):
            first, before = merged.get(value.key, (value, 0))
            merged[value.key] = (first, before + count)
        if len(merged) > MAX_VALUES:
            raise InputError(
                msg("“{column}” holds text, not measurements. Choose another column.", column=column.name)
            )
    return list(merged.values())


def make(rows: Rows, mapping: Mapping) -> Made:
    cases = make_cases(rows, mapping)
    sample = cases.sample
    return Made(
        cases,
        [
            _spread(sample, test) if isinstance(test, ScoreTest) else _counts(sample, test)
            for test in sample.tests
        ],
    )


def _counts(sample: Sample, test: CategoricalTest) -> Summary:
    size = len(sample.classes) or 2
    counts = np.zeros((size - INDETERMINATE) * size, np.int64)
    cells = (test.codes.astype(np.int16) - INDETERMINATE) * size + sample.reference
    for start in range(0, len(cells), 1 << 18):
        piece = slice(start, start + (1 << 18))
        np.add.at(counts, cells[piece], 1 if sample.weights is None else sample.weights[piece])
    by_code = dict(enumerate(counts.reshape(-1, size).tolist(), INDETERMINATE))
    del by_code[MISSING]
    unclear = by_code.pop(INDETERMINATE)
    return cross_table([*by_code.values(), *([unclear] if any(unclear) else [])], sample.classes)


def cross_table(counts: Sequence[Sequence[int]], classes: Sequence[str]) -> Summary:
    """The counts with their totals. A third row under two columns holds the indeterminate results."""
    rows: list[object] = [msg("Test positive"), msg("Test negative"), msg("Indeterminate")]
    columns: list[object] = [msg("Condition present"), msg("Condition absent")]
    if classes or len(counts[0]) > 2:
        names = classes or [str(number + 1) for number in range(len(counts))]
        rows = [msg("Test: {name}", name=name) for name in names]
        columns = list(names)
    lines = [*counts, [sum(column) for column in zip(*counts, strict=True)]]
    return Summary(
        [*rows[: len(counts)], msg("Total")],
        [*columns, msg("Total")],
        [[f"{count:,}" for count in (*line, sum(line))] for line in lines],
    )


def _spread(sample: Sample, test: ScoreTest) -> Summary:
    cells = []
    for code in (0, 1):
        rows = (sample.reference == code) & ~np.isnan(test.values)
        values = test.values[rows]
        figures = ["–"] * 3
        if len(values):
            weights = None if sample.weights is None else sample.weights[rows]
            # Between two ratings, or next to a limit, there is no value to average.
            middle = (
                np.median(values)
                if weights is None and not test.ratings and not test.limits
                else np.quantile(values, 0.5, weights=weights, method="inverted_cdf")
            )
            figures = [_figure(float(each), test) for each in (values.min(), middle, values.max())]
        cells.append([f"{people_in(rows, sample.weights):,}", *figures])
    return Summary(
        [msg("Condition present"), msg("Condition absent")],
        [msg("People"), msg("Lowest"), msg("Median"), msg("Highest")],
        cells,
    )


def _figure(value: float, test: ScoreTest) -> str:
    return result_label(value, test) or f"{value:.6g}"


def transposed(block: Block) -> Block:
    return replace(block, cells=tuple(zip(*block.cells, strict=True)), notes=())


def swapped(block: Block) -> Block:
    """With the other class as the positive one."""
    cells = tuple(row[::-1] for row in block.cells[::-1])
    return replace(block, cells=cells, indeterminate=block.indeterminate[::-1], notes=())
