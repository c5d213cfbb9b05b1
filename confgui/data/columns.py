"""Columns as codes into their distinct values, before the values have meanings."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from confgui.data.source import Source
from confgui.data.spelling import fold, key, number_text, tidy
from confgui.messages import InputError, Message, msg

MAX_ROWS = 50_000_000
MAX_VALUES = 1000
NUMBER = -1  # the code of a cell whose value is in `Column.numbers`

Codes = NDArray[np.signedinteger[Any]]
RowNumbers = NDArray[np.int32] | range  # a range, where no row is skipped, takes no memory


class Use(Enum):
    """What a column is read for."""

    CATEGORIES = auto()
    NUMBERS = auto()
    COUNTS = auto()
    IDENTIFIERS = auto()


@dataclass(frozen=True)
class Value:
    text: str
    code: str | None = None  # what SPSS or Stata stores under the label `text`
    declared_missing: bool = False

    @cached_property
    def key(self) -> str:
        return key(self.text)


@dataclass(frozen=True, eq=False)
class Column:
    """A code for each row. Values are in order of first appearance.

    A column of measurements keeps its plain numbers in `numbers`, and only its other cells in `values`.
    A column of identifiers has no values: its codes are anonymous numbers, and -1 where the cell is empty.
    """

    name: str
    values: tuple[Value, ...]
    codes: Codes
    numbers: NDArray[np.float64] | None = None
    decimal: str | None = None  # the mark with which `numbers` were read from text

    @cached_property
    def counts(self) -> list[int]:
        """The rows that hold each value."""
        return _count_codes(self.codes, len(self.values))

    def first(self, value: int) -> int:
        """The index of the first row that holds the value."""
        return int(np.argmax(self.codes == value))

    def take(self, keep: NDArray[np.bool_]) -> "Column":
        """These rows only, with no trace of the text in the others."""
        kept = replace(
            self, codes=self.codes[keep], numbers=None if self.numbers is None else self.numbers[keep]
        )
        if not self.values:
            return kept
        used = np.flatnonzero(kept.counts)
        renumbered = np.full(len(self.values) + 1, NUMBER, self.codes.dtype)
        renumbered[used] = np.arange(len(used))
        return replace(kept, values=tuple(self.values[i] for i in used), codes=renumbered[kept.codes])

    def as_categories(self, use: Use = Use.CATEGORIES) -> "Column":
        """The same column with its numbers among its values."""
        if self.numbers is None:
            return self
        plain = self.codes == NUMBER
        distinct, inverse = np.unique(self.numbers[plain], return_inverse=True)
        _check_size(self.name, len(distinct), use)
        codes = self.codes.astype(np.int32)
        codes[plain] = inverse + len(self.values)
        builder = ColumnBuilder(self.name, use)
        builder.add([*self.values, *map(number_text, distinct)], codes)
        return builder.finish()


def _count_codes(codes: Codes, values: int) -> list[int]:
    # bincount widens what it is given and holds the interpreter while it counts, so it gets only pieces.
    if values <= 8:
        return [int(np.count_nonzero(codes == code)) for code in range(values)]
    counts = np.zeros(values + 1, np.int64)
    for start in range(0, len(codes), 1 << 18):
        counts += np.bincount(codes[start : start + (1 << 18)].astype(np.intp) - NUMBER, minlength=values + 1)
    return list(counts[1:].tolist())


def _check_size(name: str, distinct: int, use: Use) -> None:
    if use is Use.CATEGORIES and distinct > MAX_VALUES:
        raise InputError(
            msg(
                "“{column}” has more than {limit:,} different values, so it does not hold categories. "
                "Choose another column or, if it is a test's measurement, use it as a score.",
                column=name,
                limit=MAX_VALUES,
            )
        )


def _as_value(cell: str | Value) -> Value:
    return Value(tidy(cell)) if isinstance(cell, str) else cell


class ColumnBuilder:
    """Gathers a column a stretch of rows at a time, merging the spellings of each value."""

    def __init__(self, name: str, use: Use) -> None:
        self.name, self.use = name, use
        self.expected_rows = 0
        self._values: list[Value] = []
        self._places: dict[object, int] = {}
        self._spellings: Counter[tuple[int, Value]] = Counter()  # rows, by place and spelling
        self._codes: list[Codes] = []
        self._numbers = np.empty(0)  # with room to spare
        self._length = 0

    def add(
        self, values: Sequence[str | Value], codes: Codes, numbers: NDArray[np.float64] | None = None
    ) -> None:
        """`codes` index `values`, or are NUMBER where the cell is in `numbers`."""
        import pandas as pd

        coded = codes if numbers is None else codes[codes != NUMBER]
        rows = _count_codes(coded, len(values))
        # In order of first appearance, which the first rows usually settle.
        if len(seen := pd.unique(coded[:1000]).tolist()) < len(rows) - rows.count(0):
            seen = pd.unique(coded).tolist()
        places = [self._place(values[code]) for code in seen]
        if self.use is Use.CATEGORIES:
            for code, place in zip(seen, places, strict=True):
                self._spellings[place, _as_value(values[code])] += rows[code]
        renumbered = np.full(len(values) + 1, NUMBER, np.min_scalar_type(-len(self._places) - 1))
        renumbered[seen] = places
        self._codes.append(renumbered.take(codes) if seen else np.full(len(codes), NUMBER, np.int8))
        if numbers is not None:
            self._add_numbers(numbers)

    def _add_numbers(self, numbers: NDArray[np.float64]) -> None:
        start, self._length = self._length, self._length + len(numbers)
        if self._length > len(self._numbers):
            # Room that is never written to takes no memory, whereas joining pieces holds them all twice.
            room = self.expected_rows if self.expected_rows >= self._length else 2 * self._length
            grown = np.empty(max(self._length, min(room, MAX_ROWS)))
            grown[:start] = self._numbers[:start]
            self._numbers = grown
        self._numbers[start : self._length] = numbers

    def _place(self, cell: str | Value) -> int:
        if self.use is Use.IDENTIFIERS:
            # Not as numbers: 007 and 7, or 1.1 and 1.10, can be different people.
            spelled = fold(cell if isinstance(cell, str) else cell.text)
            if spelled in ("", "na") or (isinstance(cell, Value) and cell.declared_missing):
                return -1
            return self._places.setdefault(spelled, len(self._places))
        value = _as_value(cell)
        # In a measurement or a count the spelling matters: 1.000 may be a thousand.
        spelled = value.key if self.use is Use.CATEGORIES else fold(value.text)
        place = self._places.setdefault((spelled, value.code, value.declared_missing), len(self._values))
        if place == len(self._values):
            self._values.append(value)
            _check_size(self.name, len(self._values), self.use)
        return place

    def finish(self, decimal: str | None = None) -> Column:
        codes = np.concatenate(self._codes) if self._codes else np.empty(0, np.int8)
        numbers = self._numbers[: self._length] if self._length else None
        self._codes = []
        # The commonest spelling is written last, and so names the value.
        for (place, value), _ in reversed(self._spellings.most_common()):
            self._values[place] = value
        return Column(self.name, tuple(self._values), codes, numbers, decimal)


class Irregular(Enum):
    """A kind of row that is not an ordinary patient's. All but SHORT are left out."""

    TOTALS = "totals"
    NOTE = "note"
    HEADER = "header"
    UNITS = "units"
    SHORT = "short"


@dataclass(frozen=True)
class Irregularity:
    kind: Irregular
    count: int
    first_row: int


@dataclass(frozen=True, eq=False)
class Rows:
    """The chosen columns of a file's patient rows."""

    source: Source
    numbers: RowNumbers  # as a spreadsheet numbers the rows
    columns: tuple[Column, ...]
    irregularities: tuple[Irregularity, ...] = ()
    line_breaks: NDArray[np.int32] | None = None  # the row of each line break inside a cell
    decimal: str | None = None  # the mark in the file's first rows, for a column that does not show its own

    def column(self, name: str) -> Column:
        names = [column.name for column in self.columns]
        if name not in names:
            raise InputError(msg("The column “{column}” has not been read from the file.", column=name))
        return self.columns[names.index(name)]

    def place(self, index: int) -> Message:
        return row_place(int(self.numbers[index]), self.line_breaks)


def listed_rows(numbers: RowNumbers, chosen: NDArray[np.bool_] | None = None) -> NDArray[np.int32]:
    """The numbers of all the rows, or of those chosen."""
    if not isinstance(numbers, range):
        return numbers if chosen is None else numbers.compress(chosen)
    if chosen is None:
        return np.arange(numbers.start, numbers.stop, dtype=np.int32)
    return np.add(np.flatnonzero(chosen), numbers.start, dtype=np.int32)


def row_place(row: int, line_breaks: NDArray[np.int32] | None) -> Message:
    """“row 7”, with its line too where cells that span lines make the two differ."""
    line = row if line_breaks is None else row + int(np.searchsorted(line_breaks, row))
    if line == row:
        return msg("row {row}", row=row)
    return msg("row {row} (line {line} in a text editor)", row=row, line=line)
