"""Reading columns of delimited text a block at a time, so that memory holds only what was asked for."""

import csv
import io
import re
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from confgui.data.columns import NUMBER, Codes, ColumnBuilder, Use, listed_rows, row_place
from confgui.data.datafile import TAIL_ROWS, Cells, Progress, Request, Scan, cells_of, check_length
from confgui.data.records import Records, split_records
from confgui.data.spelling import decimal_marks, read_measurement, tidy
from confgui.data.stray_quotes import RowShape
from confgui.messages import InputError, msg

if TYPE_CHECKING:
    import pandas as pd

BLOCK_CHARACTERS = 1 << 21
_LONGEST_ROW = 1 << 22
_BLOCKS_AHEAD = 3  # for the helper thread; pandas parses without the interpreter's lock


@dataclass(frozen=True)
class Layout:
    name: str
    encoding: str
    separator: str
    decimal: str | None
    header_row: int
    width: int  # cells in the header
    usual: int  # cells in most rows
    body: Sequence[Cells]  # the first rows below the header
    complete: bool  # and there are no others
    may_have_row_names: bool  # from R; with an empty last column they look like trailing separators


@dataclass(frozen=True, eq=False)
class _Stretch:
    """One column of one block."""

    texts: list[str]
    codes: Codes
    numbers: NDArray[np.float64] | None = None

    def blank(self) -> NDArray[np.bool_] | None:
        """Which cells are empty; None if none is."""
        empty = [not text.strip() for text in self.texts]
        return np.array([*empty, False])[self.codes] if any(empty) else None


def text_blocks(stream: BinaryIO, encoding: str, size: int) -> Iterator[str]:
    """Whole lines, each ending in a line feed, without byte-order marks or padding."""
    reader = io.TextIOWrapper(stream, encoding, errors="replace")
    while text := reader.read(size) + reader.readline(_LONGEST_ROW):
        for stray in "\ufeff\0\x1a":
            if stray in text:
                text = text.replace(stray, "")
        yield text if text.endswith("\n") else text + "\n"


def scan_text(
    opener: Callable[[], BinaryIO], layout: Layout, requests: Sequence[Request], progress: Progress
) -> Scan:
    scanner = _Scanner(layout, requests)
    with opener() as stream, ThreadPoolExecutor(1) as pool:
        size = stream.seek(0, io.SEEK_END)
        stream.seek(0)
        unfinished = b""
        for text in text_blocks(stream, layout.encoding, BLOCK_CHARACTERS):
            if layout.separator == " ":
                text = re.sub(r"(?m)^ +| +$|(?<= ) +", "", text)
            records = split_records(unfinished + text.encode(errors="replace"), layout.separator)
            scanner.submit(records, pool)
            for builder in scanner.builders:
                builder.expected_rows = round(1.25 * scanner.next_row * size / stream.tell())
            unfinished = records.block[records.length :]
            if len(unfinished) > _LONGEST_ROW:
                break
            progress(stream.tell() / size)
    scanner.gather(0)
    if unfinished:
        raise scanner.open_quote(scanner.next_row)
    return scanner.finish()


def _fast_decimal(layout: Layout, request: Request) -> str | None:
    """The mark with which pandas can parse the column, or None to keep each number's spelling."""
    if request.use is not Use.NUMBERS or layout.complete:
        return None
    if layout.decimal:
        return layout.decimal
    cells = cells_of(layout.body, request.index)
    measurements = [read_measurement(cell) for cell in cells]
    if marks := decimal_marks(measurements):
        return marks.pop() if len(marks) == 1 else None
    # Below whole numbers, a later 1.408 may be over a thousand, unless commas separate the cells.
    doubtful = [cell for cell, each in zip(cells, measurements, strict=True) if each and each.ambiguous]
    return "." if layout.separator == "," and not any("," in cell for cell in doubtful) else None


class _Scanner:
    def __init__(self, layout: Layout, requests: Sequence[Request]) -> None:
        self.layout, self.requests = layout, requests
        self.next_row = 1
        self.shape = RowShape(layout.body, layout.separator, layout.width, layout.usual)
        self.builders = [ColumnBuilder(request.name, request.use) for request in requests]
        self.decimals = [_fast_decimal(layout, request) for request in requests]
        self.wordy: set[int] = set()  # columns of numbers in which text has turned up
        self.parsing: deque[tuple[Records, int, int, Future[list[_Stretch]]]] = deque()
        self.empty = [np.empty(0, np.intp)]  # the numbers of such rows below the header
        self.short = [np.empty(0, np.int32)]
        self.line_breaks = np.empty(0, np.int32)
        self.tail: deque[str] = deque(maxlen=TAIL_ROWS)
        self.faults: dict[int, InputError] = {}
        # Where rows tend to end in an empty cell, a stray separator pushes out nothing that would show.
        regular = [row for row in layout.body if len(row) == layout.usual]
        self.ends_empty = 4 * len(cells_of(regular, layout.width - 1)) < 3 * len(regular)

    def submit(self, records: Records, pool: ThreadPoolExecutor) -> None:
        first_row, count = self.next_row, len(records.ends)
        self.next_row += count
        check_length(self.layout.name, self.next_row - 1 - self.layout.header_row)
        self.line_breaks = np.append(self.line_breaks, (records.line_breaks + first_row).astype(np.int32))
        self._check_quotes(records, first_row)
        skipped = max(0, self.layout.header_row + 1 - first_row)
        if skipped < count:
            block = records.block[records.start(skipped) : records.length]
            if sum(not parsed.done() for *_, parsed in self.parsing) < _BLOCKS_AHEAD:
                parsed = pool.submit(self._parse, block)
            else:  # a third thread would only get in the way of these two
                parsed = Future()
                parsed.set_result(self._parse(block))
            self.parsing.append((records, first_row, skipped, parsed))
        self.gather(3 * _BLOCKS_AHEAD)

    def gather(self, leaving: int) -> None:
        """Take in the parsed blocks in order, waiting while there are more than `leaving`."""
        while self.parsing and (len(self.parsing) > leaving or self.parsing[0][-1].done()):
            records, first_row, skipped, parsed = self.parsing.popleft()
            self._add(records, first_row, skipped, parsed.result())

    def _add(self, records: Records, first_row: int, skipped: int, stretches: list[_Stretch]) -> None:
        filled = self._filled(records, skipped, stretches)
        rows = np.arange(skipped, len(records.ends), dtype=np.int32)[filled]
        self._check_lengths(records, rows, first_row)
        for builder, each in zip(self.builders, stretches, strict=True):
            builder.add(
                each.texts, each.codes[filled], None if each.numbers is None else each.numbers[filled]
            )
        if not isinstance(filled, slice):
            self.empty.append(np.flatnonzero(~filled) + first_row + skipped)
        self.tail.extend(records.text(row) for row in rows[-TAIL_ROWS:])

    def finish(self) -> Scan:
        columns = [builder.finish(mark) for builder, mark in zip(self.builders, self.decimals, strict=True)]
        tail = [
            [tidy(cell) for cell in row]
            for row in csv.reader(
                (text[:100_000] for text in self.tail), delimiter=self.layout.separator, skipinitialspace=True
            )
        ]
        first, empty = self.layout.header_row + 1, np.concatenate(self.empty)
        numbers = range(first, self.next_row)
        return Scan(
            np.delete(listed_rows(numbers), empty - first) if len(empty) else numbers,
            tuple(columns),
            tail,
            self.faults,
            np.concatenate(self.short),
            self.line_breaks,
        )

    def open_quote(self, row: int) -> InputError:
        return InputError(
            msg(
                'In {name}, a quotation mark (") in {place} is left open, and swallows the rows after it. '
                "Remove it or close it.",
                name=self.layout.name,
                place=row_place(row, self.line_breaks),
            )
        )

    def _check_quotes(self, records: Records, first_row: int) -> None:
        if records.runaway is not None:
            raise self.open_quote(first_row + records.runaway)
        for row in dict.fromkeys(records.line_breaks.tolist()):
            if self.shape.hides_rows(records.text(row)):
                raise self.open_quote(first_row + row)

    def _check_lengths(self, records: Records, rows: NDArray[np.int32], first_row: int) -> None:
        width, usual = self.layout.width, self.layout.usual
        if (records.cells == width).all():
            return
        cells = records.cells[rows]
        self.short.append(rows[cells < min(width, usual)] + first_row)
        if not (cells > width).any():
            return
        long = np.intersect1d(rows, records.filled_beyond(width))
        if self.ends_empty:
            long = np.union1d(long, rows[cells > max(width, usual)])
        if usual == width + 1 and (self.layout.may_have_row_names or (len(long) > 2 and long[0] == rows[0])):
            raise InputError(
                msg(
                    "In {name}, the rows have {cells} cells but the header has {width}. Name the missing "
                    "column: it is the first if R wrote row names. If numbers have decimal commas, save the "
                    "file with another separator.",
                    name=self.layout.name,
                    cells=usual,
                    width=width,
                )
            )
        for row in map(int, long):
            self.faults[first_row + row] = InputError(
                msg(
                    "In {name}, {place} has {cells} cells but the header has {width}, so its values may be "
                    "in the wrong columns. Remove the extra separator, or put the cell that holds it in "
                    "quotation marks.",
                    name=self.layout.name,
                    place=row_place(first_row + row, self.line_breaks),
                    cells=int(records.cells[row]),
                    width=width,
                )
            )
            if len(self.faults) > TAIL_ROWS:
                raise self.faults[min(self.faults)]

    def _filled(self, records: Records, skipped: int, stretches: list[_Stretch]) -> slice | NDArray[np.bool_]:
        """The rows with something in any cell, chosen or not."""
        empty = np.ones(len(records.ends) - skipped, bool)
        for stretch in stretches:
            if (blank := stretch.blank()) is None:
                return slice(None)
            empty &= blank
        padding = f'" \t\n\xa0\u3000{self.layout.separator}'
        suspects = np.flatnonzero(empty & (np.diff(records.ends, prepend=-1) > records.cells)[skipped:])
        empty[suspects] = [not records.text(row + skipped).strip(padding) for row in suspects.tolist()]
        return ~empty

    def _parse(self, block: bytes) -> list[_Stretch]:
        stretches: dict[int, _Stretch] = {}
        marks = sorted({mark for mark in self.decimals if mark}) or ["."]
        for mark in marks:
            chosen = [i for i, own in enumerate(self.decimals) if (own or marks[0]) == mark]
            try:
                stretches |= self._read(block, chosen, mark)
            except ValueError:
                self.wordy.update(chosen)
                stretches |= self._read(block, chosen, mark)
        return [stretches[i] for i in range(len(self.requests))]

    def _read(self, block: bytes, chosen: list[int], mark: str) -> dict[int, _Stretch]:
        import pandas as pd

        labels = {i: f"c{self.requests[i].index}" for i in chosen}
        types: dict[Any, Any] = {labels[i]: self._type(i, mark) for i in chosen}
        # A header of our own fixes the number of columns, whatever the block's first row. A row of our own
        # keeps pandas from taking categories for numbers, or TRUE for the number 1.
        header = [f"c{index}" for index in range(self.layout.width)]
        first = ["x" if types.get(label) == "category" else "0" for label in header]
        opening = "".join(
            self.layout.separator.join(f'"{cell}"' for cell in row) + "\n" for row in (header, first)
        )
        frame = pd.read_csv(
            io.BytesIO(opening.encode() + block),
            sep=self.layout.separator,
            usecols=list(types),
            dtype=types,
            decimal="." if mark == self.layout.separator else mark,
            keep_default_na=False,
            na_values={label: ["", "NA"] for label, kind in types.items() if kind == "float64"},
            index_col=False,
            skip_blank_lines=False,
            skipinitialspace=b" " in block,  # slower, so only where it can matter
            low_memory=False,
        )
        return {i: _stretch(frame[labels[i]].iloc[1:], self.decimals[i]) for i in chosen}

    def _type(self, column: int, mark: str) -> str:
        if self.decimals[column]:
            return "object" if column in self.wordy or mark == self.layout.separator else "float64"
        return "category" if self.requests[column].use in (Use.CATEGORIES, Use.COUNTS) else "object"


def _stretch(cells: "pd.Series[Any]", decimal: str | None) -> _Stretch:
    import pandas as pd

    if isinstance(cells.dtype, pd.CategoricalDtype):
        return _Stretch(cells.cat.categories.tolist(), np.asarray(cells.cat.codes))
    if decimal is None:
        codes, texts = pd.factorize(cells.to_numpy())
        return _Stretch(texts.tolist(), codes)
    if cells.dtype == object:
        spelled = (
            cells if decimal == "." else cells.map(lambda text: text.replace(".", "x").replace(",", "."))
        )
        numbers = pd.to_numeric(spelled, errors="coerce").to_numpy(np.float64)
        other = ~np.isfinite(numbers)
        found, texts = pd.factorize(cells.to_numpy()[other])
    else:
        numbers = cells.to_numpy()
        other = ~np.isfinite(numbers)
        found, texts = np.isinf(numbers[other]).astype(np.intp), np.array(["", "Inf"])
    if len(found):
        numbers = np.where(other, np.nan, numbers)
    codes = np.full(len(cells), NUMBER, np.min_scalar_type(-len(texts) - 1))
    codes[other] = found
    return _Stretch(texts.tolist(), codes, numbers)
