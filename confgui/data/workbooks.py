"""Excel and OpenDocument workbooks."""

import datetime
import io
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple, cast

import numpy as np

from confgui.data.columns import NUMBER, Column, ColumnBuilder, Use
from confgui.data.datafile import HEAD_ROWS, TAIL_ROWS, Cells, DataFile, Progress, Request, Scan
from confgui.data.headers import column_names, find_header, quoted, row_naming
from confgui.data.ods_merges import Merge, merged_down
from confgui.data.source import NeedsChoice, Source
from confgui.data.spelling import fold, number_text, tidy
from confgui.messages import InputError, msg

if TYPE_CHECKING:
    from python_calamine import CalamineSheet, CalamineWorkbook

MAX_UNPACKED_BYTES = 1 << 30


class _Sheet(NamedTuple):
    cells: "CalamineSheet"
    merges: Sequence[Merge]


def open_workbook(content: bytes, source: Source, wanted: Sequence[str]) -> DataFile:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    options = source.options
    with _reporting_damage(source.name):
        _check_unpacked_size(content, source.name)
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        listed = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        names = tuple(sheet.name for sheet in listed)
        if options.sheet is None:
            candidates = [each.name for each in listed if each.visible == SheetVisibleEnum.Visible] or [
                *names
            ]
        else:
            candidates = [name for name in names if fold(name) == fold(options.sheet)][:1]
        if names and not candidates:
            raise NeedsChoice(
                msg(
                    "{name} has no sheet named “{sheet}”. Its sheets are {sheets}.",
                    name=source.name,
                    sheet=options.sheet,
                    sheets=quoted(names),
                )
            )
        sheet = _choose(_load(book, candidates, content), wanted, source.name)
        head = _head(sheet)
    header_row = find_header(head, wanted) if options.header_row is None else options.header_row
    options = replace(options, sheet=sheet.cells.name, header_row=header_row, encoding=None, separator=None)
    return DataFile(
        replace(source, options=options),
        head,
        sheet.cells.end is None or sheet.cells.end[0] < HEAD_ROWS,
        column_names(head, header_row),
        partial(_scan, sheet, source.name, header_row),
        names,
    )


@contextmanager
def _reporting_damage(name: str) -> Iterator[None]:
    from python_calamine import PasswordError

    try:
        yield
    except (InputError, KeyboardInterrupt, SystemExit):
        raise
    except PasswordError as error:
        raise InputError(
            msg("{name} is protected by a password. Save a copy without one, and open that.", name=name)
        ) from error
    except BaseException as error:  # a panic in the reader is not an Exception
        if "limit exceeded" in str(error):
            raise InputError(
                msg(
                    "A sheet of {name} spans too many cells. Delete any stray cell far from the table, or "
                    "save the sheet as CSV.",
                    name=name,
                )
            ) from error
        raise InputError(
            msg(
                "{name} is damaged, or is not a workbook. Save it again from a spreadsheet program.",
                name=name,
            )
        ) from error


def _check_unpacked_size(content: bytes, name: str) -> None:
    size = len(content)
    if content.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            size = sum(member.file_size for member in archive.infolist())
    if size > MAX_UNPACKED_BYTES:
        raise InputError(
            msg("{name} unpacks to more than 1 GiB. Save the sheet that you need as CSV.", name=name)
        )


def _load(book: "CalamineWorkbook", names: list[str], content: bytes) -> list[_Sheet]:
    if b"opendocument" in content[:200]:
        merges = merged_down(content)
        return [
            _Sheet(book.get_sheet_by_name(name, load_merged_cells=False), merges.get(name, []))
            for name in names
        ]
    sheets = [book.get_sheet_by_name(name, load_merged_cells=True) for name in names]
    return [_Sheet(sheet, sheet.merged_cell_ranges) for sheet in sheets]


def _choose(sheets: list[_Sheet], wanted: Sequence[str], name: str) -> _Sheet:
    """The one sheet that has the wanted columns or, failing that, the largest."""
    if len(sheets) == 1:
        return sheets[0]
    fitting = [sheet for sheet in sheets if wanted and row_naming(_head(sheet), wanted)]
    if len(fitting) > 1:
        raise NeedsChoice(
            msg(
                "More than one sheet of {name} has these columns: {sheets}. Choose one.",
                name=name,
                sheets=quoted([sheet.cells.name for sheet in fitting]),
            ),
            "sheet",
        )
    return max(fitting or sheets, key=lambda sheet: sheet.cells.height * sheet.cells.width)


def _rows(sheet: _Sheet) -> Iterator[list[object]]:
    """Each row from A1 on. A cell merged down has its value in each row that holds anything else."""
    if sheet.cells.start is None:
        return
    merged: dict[int, list[tuple[int, int]]] = {}
    for (top, left), (bottom, _) in sheet.merges:
        merged.setdefault(top, []).append((left, bottom))
    margin: list[object] = [""] * sheet.cells.start[1]
    carried: list[tuple[int, int, object]] = []
    for number, cells in enumerate(sheet.cells.iter_rows(preserve_errors=True)):
        row = margin + cast("list[object]", cells)
        if carried or number in merged:
            carried = [each for each in carried if each[1] >= number]
            for column, _, _ in carried:
                row[column] = ""  # Calc can keep what the merge hides
            for column, _, value in carried if _is_filled(row) else ():
                row[column] = value
            carried += [
                (left, bottom, row[left]) for left, bottom in merged.get(number, ()) if left < len(row)
            ]
        yield row


def _is_filled(row: list[object]) -> bool:
    return any(type(cell) is not str or cell.strip() for cell in row)


def _continuations(sheet: _Sheet, requests: Sequence[Request]) -> set[int]:
    """The numbers of the rows in which each of these cells is merged with the one above."""
    covered: dict[int, set[int]] = {request.index: set() for request in requests}
    for (top, left), (bottom, _) in sheet.merges:
        if left in covered:
            covered[left].update(range(top + 2, min(bottom, sheet.cells.total_height) + 2))
    return set.intersection(*covered.values()) if len(covered) > 1 else set()


def _doubtful_patient(name: str, row: int) -> InputError:
    return InputError(
        msg(
            "In {name}, row {row} shares merged results with the row above, so it may be the same patient. "
            "Choose the column of patient IDs, or give each patient one row.",
            name=name,
            row=row,
        )
    )


def _text(cell: object) -> str:
    match cell:
        case str():
            return cell
        case bool():
            return "TRUE" if cell else "FALSE"
        case float():
            # A spreadsheet shows 15 digits: the rest is the noise of its formulas.
            return number_text(cell if cell.is_integer() else float(f"{cell:.15g}"))
        case int() | datetime.date() | datetime.time() | datetime.timedelta():
            return str(cell)
    return str(getattr(cell, "value", ""))  # an error, such as #N/A


def _head(sheet: _Sheet) -> list[Cells]:
    return [[tidy(_text(cell)) for cell in row] for row in islice(_rows(sheet), HEAD_ROWS)]


def _scan(sheet: _Sheet, name: str, header_row: int, requests: Sequence[Request], progress: Progress) -> Scan:
    numbers: list[int] = []
    tail: list[list[object]] = []
    cells: list[list[object]] = [[] for _ in requests]
    # A row that shares its results is another patient only if it has an ID, or a count, of its own.
    results = [*requests[:2], *(request for request in requests if request.use is Use.COUNTS)]
    ids = [request for request in requests if request.use is Use.IDENTIFIERS]
    doubtful = _continuations(sheet, results)
    same_patient = _continuations(sheet, [*results, *ids]) if ids else set()
    rows = enumerate(islice(_rows(sheet), header_row, None), header_row + 1)
    while batch := list(islice(rows, 2000)):
        progress(batch[-1][0] / (sheet.cells.total_height + 1))
        filled = [each for each in batch if _is_filled(each[1]) and each[0] not in same_patient]
        if doubtful:
            doubtful -= {number for number, row in filled for each in ids if _is_filled([row[each.index]])}
        numbers += [number for number, _ in filled]
        tail = (tail + [row for _, row in filled[-TAIL_ROWS:]])[-TAIL_ROWS:]
        for column, request in zip(cells, requests, strict=True):
            column += [row[request.index] for _, row in filled]
    return Scan(
        np.array(numbers, np.int32),
        tuple(_column(request, column) for request, column in zip(requests, cells, strict=True)),
        [[tidy(_text(cell)) for cell in row] for row in tail],
        {number: _doubtful_patient(name, number) for number in numbers if number in doubtful},
    )


def _column(request: Request, cells: list[object]) -> Column:
    places: dict[str, int] = {}
    numbers = None
    plain = [request.use is Use.NUMBERS and type(cell) in (int, float) for cell in cells]
    if request.use is Use.NUMBERS:
        numbers = np.array(
            [
                float(f"{cell:.15g}") if is_plain else np.nan
                for cell, is_plain in zip(cells, plain, strict=True)
            ]
        )
    codes = [
        NUMBER if is_plain else places.setdefault(_text(cell), len(places))
        for cell, is_plain in zip(cells, plain, strict=True)
    ]
    builder = ColumnBuilder(request.name, request.use)
    builder.add(list(places), np.array(codes, np.int32), numbers)
    return builder.finish()
