"""An opened file of any format: its first rows, its column names, and a way to read whole columns."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from confgui.data.columns import MAX_ROWS, Column, RowNumbers, Use
from confgui.data.source import Source
from confgui.data.spelling import decimal_marks, read_measurement
from confgui.messages import InputError, msg

HEAD_ROWS = 500
TAIL_ROWS = 20

Cells = Sequence[str]
# Called with the share done, many times a second. It cancels the work by raising.
Progress = Callable[[float], None]


def no_progress(share: float) -> None:
    """For callers with nobody to tell."""


@dataclass(frozen=True)
class Request:
    index: int
    name: str
    use: Use


@dataclass(frozen=True, eq=False)
class Scan:
    """Every row below the header that is not empty, totals and notes included."""

    numbers: RowNumbers
    columns: tuple[Column, ...]
    tail: Sequence[Cells] = ()  # every cell of the last rows
    faults: dict[int, InputError] = field(default_factory=dict)  # by row; forgiven in a note below the table
    short: NDArray[np.int32] | None = None  # rows with fewer cells than the others
    line_breaks: NDArray[np.int32] | None = None


@dataclass(frozen=True, eq=False)
class DataFile:
    source: Source
    head: Sequence[Cells]  # from the file's first row, empty ones included
    complete: bool  # the head is the whole file
    names: tuple[str, ...]  # all different
    scan: Callable[[Sequence[Request], Progress], Scan]
    sheets: tuple[str, ...] = ()

    @property
    def body(self) -> Sequence[Cells]:
        """The head's rows below the header."""
        return self.head[self.source.options.header_row or 0 :]

    @cached_property
    def decimal(self) -> str | None:
        """The decimal mark of the first rows, if they show one and only one."""
        marks = decimal_marks(read_measurement(cell) for row in self.body[:50] for cell in row[:50])
        return marks.pop() if len(marks) == 1 else None


def cells_of(rows: Sequence[Cells], index: int) -> list[str]:
    """The filled cells of one column."""
    return [row[index] for row in rows if index < len(row) and row[index]]


def check_length(name: str, rows: int) -> None:
    if rows > MAX_ROWS:
        raise InputError(
            msg(
                "{name} has more than {limit:,} rows. Split it, or reduce it to a column of counts.",
                name=name,
                limit=MAX_ROWS,
            )
        )
