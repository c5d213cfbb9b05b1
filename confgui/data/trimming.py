"""Setting aside the rows that are not patients: totals, notes, units and repeated headers."""

import math
from collections.abc import Sequence
from functools import cache, partial

import numpy as np
from numpy.typing import NDArray

from confgui.data import cues
from confgui.data.columns import NUMBER, Column, Irregular, Irregularity, Rows, Use, listed_rows, row_place
from confgui.data.datafile import Cells, DataFile, Request, Scan, cells_of
from confgui.data.spelling import key, plain_number, read_measurement
from confgui.messages import InputError, msg

_ID_COLUMNS = 5  # an ID stands among the first few


def trim(file: DataFile, requests: Sequence[Request], scan: Scan) -> Rows:
    """The first request is the reference standard's column."""
    found: dict[Irregular, list[int]] = {}
    keep = np.ones(len(scan.numbers), bool)
    if file.source.options.header_row is not None and len(scan.numbers):
        first = [
            file.head[number - 1] for number in scan.numbers[: len(file.head)] if number <= len(file.head)
        ]
        seen = dict(enumerate(first)) | dict(enumerate(scan.tail, len(scan.numbers) - len(scan.tail)))
        found = _below_the_table(file, requests, scan)
        found[Irregular.HEADER] = _repeated_headers(requests, scan)
        found[Irregular.UNITS] = [0] if _starts_with_units(file) else []
        found[Irregular.TOTALS] += (
            _margins(requests, scan, seen) + _subtotals(first) + _group_summaries(file, scan, seen)
        )
        # A line drawn under the header counts for no more than an empty row.
        keep[0] = not _starts_with_rule(file)
    irregularities = []
    for kind, indices in found.items():
        if fresh := [index for index in sorted(set(indices)) if keep[index]]:
            keep[fresh] = False
            irregularities.append(Irregularity(kind, len(fresh), int(scan.numbers[fresh[0]])))
    left_out = listed_rows(scan.numbers, ~keep)
    for row, fault in scan.faults.items():
        if row not in left_out:
            raise fault
    if scan.short is not None and len(short := scan.short[~np.isin(scan.short, left_out)]):
        irregularities.append(Irregularity(Irregular.SHORT, len(short), int(short[0])))
    numbers, columns = scan.numbers, scan.columns
    if len(left_out):
        numbers, columns = listed_rows(numbers, keep), tuple(column.take(keep) for column in columns)
    return Rows(file.source, numbers, columns, tuple(irregularities), scan.line_breaks, file.decimal)


def _holds(column: Column, values: list[int]) -> NDArray[np.bool_]:
    return np.isin(column.codes, values)


def _repeated_headers(requests: Sequence[Request], scan: Scan) -> list[int]:
    """Rows that hold each chosen column's name, as where two exports were joined."""
    repeats = np.ones(len(scan.numbers), bool)
    for request, column in zip(requests, scan.columns, strict=True):
        if request.use is not Use.IDENTIFIERS:
            name = key(request.name)
            values = [i for i, value in enumerate(column.values) if value.key == name]
            # Raters named 1 and 2 can both give grades 1 and 2.
            if not values or plain_number(name) is not None:
                return []
            repeats &= _holds(column, values)
    return np.flatnonzero(repeats).tolist()


def _starts_with_units(file: DataFile) -> bool:
    first, *others = [row for row in file.body if any(row)] or [()]
    filled = [(index, cell) for index, cell in enumerate(first) if cell and not cues.is_dash(key(cell))]
    return bool(filled) and all(
        cues.is_unit(key(cell)) and cell not in cells_of(others, index) for index, cell in filled
    )


def _starts_with_rule(file: DataFile) -> bool:
    first = next((row for row in file.body if any(row)), ())
    return bool(first) and all(cues.is_rule(cell) for cell in first if cell)


def _group_summaries(file: DataFile, scan: Scan, seen: dict[int, Cells]) -> list[int]:
    """Rows with a word such as “Subtotal” or “Mean” where the patients have their IDs."""
    rows, reference = list(seen.values()), scan.columns[0]
    holds_ids = cache(partial(_holds_ids, rows))
    found = [
        index
        for index, cells in seen.items()
        for place, cell in enumerate(cells[:_ID_COLUMNS])
        if _is_summary_label(cell) and holds_ids(place) and any(map(read_measurement, cells[place + 1 :]))
    ]
    of_groups = [index for index in found if _has_usual_result(reference, index)]
    # Unless every group's summary is below the table, others would pass for patients among the rows not seen.
    if (
        of_groups
        and len(seen) < len(scan.numbers)
        and (len(set(reference.codes[of_groups])) == 1 or of_groups[0] < len(scan.numbers) - len(scan.tail))
    ):
        raise InputError(
            msg(
                "In {name}, {place} sums up a group of patients, and more such rows may lie among them. "
                "Remove the subtotals.",
                name=file.source.name,
                place=row_place(int(scan.numbers[of_groups[0]]), scan.line_breaks),
            )
        )
    return found


def _is_summary_label(cell: str) -> bool:
    spelled = key(cell)
    return cues.is_total(spelled) or cues.is_statistic(spelled)


def _holds_ids(rows: Sequence[Cells], place: int) -> bool:
    """Codes that never repeat. Bare numbers could be measurements, except in the first column."""
    cells = [cell for cell in cells_of(rows, place) if not _is_summary_label(cell)]
    return len(set(cells)) == len(cells) > 4 and all(
        any(map(str.isdigit, cell)) and (not read_measurement(cell) or (place == 0 and cell.isdecimal()))
        for cell in cells
    )


def _subtotals(rows: Sequence[Cells]) -> list[int]:
    """Totals above or among the patients, as far as the file's first rows go."""
    return [index for index, cells in enumerate(rows) if _is_subtotal(cells, rows)]


def _is_subtotal(cells: Cells, rows: Sequence[Cells]) -> bool:
    place = next((place for place, cell in enumerate(cells) if cell), None)
    if place is None:
        return False
    label = key(cells[place])
    group = cues.subtotalled(label)
    if not (group or cues.is_total(label)) or not _are_figures(cells[place + 1 :]):
        return False
    others = [other for other in map(key, cells_of(rows, place)) if not cues.is_total(other)]
    if not cues.is_total(label):
        return group in others and others.count(label) == 1
    # Among IDs or numbers the word cannot be a value, as it can beside “partial”.
    if len(set(others)) == len(others) > 4 or _are_figures(others):
        return True
    grand = any(cues.subtotalled(other) in others for other in set(others))
    return grand or _adds_up(cells, rows, place + 1)


def _adds_up(cells: Cells, rows: Sequence[Cells], start: int) -> bool:
    """Whether each cell from `start` on is the sum of the rest of its column."""

    def number(cell: str) -> float:
        return plain_number(cell) or 0.0

    return len(rows) > 5 and all(
        math.isclose(2 * number(cell), sum(map(number, cells_of(rows, place))), rel_tol=1e-4)
        for place, cell in enumerate(cells[start:], start)
        if cell
    )


def _are_figures(cells: Cells) -> bool:
    return any(cells) and all(read_measurement(cell) for cell in cells if cell)


def _margins(requests: Sequence[Request], scan: Scan, seen: dict[int, Cells]) -> list[int]:
    """In a table of counts, the rows marked “Total” or “All” anywhere, if they count the others again."""
    counts = [
        column for request, column in zip(requests, scan.columns, strict=True) if request.use is Use.COUNTS
    ]
    if not counts:
        return []
    marked = [index for index, cells in seen.items() if any(cues.is_margin(key(cell)) for cell in cells)]
    if not marked:
        return []
    people = _numbers(counts[0], len(scan.numbers))
    again, once = people[marked].sum(), np.delete(people, marked).sum()
    return marked if 0 < once <= again and again % once == 0 else []


def _numbers(column: Column, length: int) -> NDArray[np.float64]:
    """The first rows as numbers, with 0 for text."""
    readings = [*(read_measurement(value.text) for value in column.values), None]
    lookup = np.array([min(each.readings.values(), key=abs) if each else 0.0 for each in readings])
    numbers = lookup[column.codes[:length]]
    return numbers if column.numbers is None else numbers + np.nan_to_num(column.numbers[:length])


def _below_the_table(file: DataFile, requests: Sequence[Request], scan: Scan) -> dict[Irregular, list[int]]:
    """Work up from the last row until one is a patient's."""
    found: dict[Irregular, list[int]] = {Irregular.TOTALS: [], Irregular.NOTE: []}
    first_in_tail = len(scan.numbers) - len(scan.tail)
    header_row = file.source.options.header_row or 0
    for offset in reversed(range(len(scan.tail))):
        index, cells = first_in_tail + offset, scan.tail[offset]
        above = file.body[: int(scan.numbers[index]) - header_row - 1]
        if not any(cells):
            continue
        if (
            _is_labelled_total(cells, above, scan.columns[0], index)
            or _is_sum(requests, scan, index)
            or (found[Irregular.TOTALS] and _heads_a_summary(cells, above, scan, index))
        ):
            found[Irregular.TOTALS].append(index)
        elif _is_note(cells, scan.columns[0], index):
            found[Irregular.NOTE].append(index)
        else:
            break
    return found


def _heads_a_summary(cells: Cells, above: Sequence[Cells], scan: Scan, index: int) -> bool:
    """Whether the row follows a gap, has only words, and lacks the ID that the patients have."""
    apart = index > 0 and scan.numbers[index] > scan.numbers[index - 1] + 1
    ids = cells_of(above, 0)
    return bool(apart and not cells[0] and len(set(ids)) > 4 and not any(map(read_measurement, cells)))


def _has_usual_result(reference: Column, index: int) -> bool:
    code = reference.codes[index]
    return bool(code != NUMBER and reference.values[code].key and (reference.codes[:index] == code).any())


def _is_labelled_total(cells: Cells, above: Sequence[Cells], reference: Column, index: int) -> bool:
    place, label = next((place, key(cell)) for place, cell in enumerate(cells) if cell)
    if not cues.is_total(label) and not cues.is_summary(label):
        return False
    if not _has_usual_result(reference, index):
        # Unless the label is itself the reference result, as N can be.
        if cues.is_statistic(label) and _are_figures(cells[place + 1 :]):
            return True
        return cues.is_total(label) or reference.values[reference.codes[index]].key != label
    # It has a result like a patient's, and the word may be real: a total gastrectomy, a boy called Max.
    others = [key(cell) for cell in cells_of(above, place)]
    names = [other for other in others if not cues.is_total(other) and not cues.is_summary(other)]
    if names and all(plain_number(name) is not None for name in names):
        return True
    return cues.is_total(label) and len({label, *others}) == len(others) + 1


def _is_sum(requests: Sequence[Request], scan: Scan, index: int) -> bool:
    """Whether the row has no label, but each chosen cell is empty, or its column's sum or count."""
    if index < 4 or _has_usual_result(scan.columns[0], index):
        return False
    sums = 0
    for request, column in zip(requests, scan.columns, strict=True):
        code = column.codes[index]
        if request.use is Use.IDENTIFIERS or (code != NUMBER and not column.values[code].key):
            continue
        if code != NUMBER and not read_measurement(column.values[code].text):
            return False
        numbers = _numbers(column, index + 1)
        total, largest = numbers[-1], numbers[:-1].max()
        counted = request.use is Use.CATEGORIES and total == index
        if not counted and not math.isclose(total, numbers[:-1].sum(), rel_tol=1e-4):
            return False
        sums += total > largest + (request.use is Use.CATEGORIES)
    return sums > 0


def _is_note(cells: Cells, reference: Column, index: int) -> bool:
    if _has_usual_result(reference, index):
        return False
    first, *others = [key(cell) for cell in cells if cell]
    if cues.starts_note(first) and not cues.is_error_cell(first):
        return not others or " " in first or ":" in first
    return not others and (first.count(" ") >= 2 or ":" in first or len(first.encode()) > 20)
