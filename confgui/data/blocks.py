"""A block of counts from a spreadsheet, R or pandas, put into our orientation by its labels."""

import csv
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from confgui.core.table import MAX_CLASSES
from confgui.data import cues
from confgui.data.spelling import key
from confgui.data.typed import plain, read_count
from confgui.data.vocabulary import Side, is_total, polarity, side
from confgui.messages import InputError, Message, msg

Cells = tuple[tuple[str, ...], ...]

_NOT_A_TABLE = msg(
    "That is not a square table of counts. Copy the counts, with or without their labels and totals."
)
_CELL_NAMES = {
    name: place
    for place, names in enumerate(
        (
            ("tp", "true positive", "真阳性"),
            ("fp", "false positive", "假阳性"),
            ("fn", "false negative", "假阴性"),
            ("tn", "true negative", "真阴性"),
        )
    )
    for name in names
}
_MOST_LINES = MAX_CLASSES + 10


@dataclass(frozen=True)
class Block:
    """Cells as text, so that a bad one can be shown where it is. Test in rows, positive first."""

    cells: Cells
    classes: tuple[str, ...] = ()  # named only beyond two classes
    notes: tuple[Message, ...] = ()  # what was rearranged or left out
    certain: bool = False  # the labels settled both the sides and the order
    indeterminate: tuple[str, ...] = ()  # a third row of test results, under the same two columns


def split_rows(text: str) -> list[list[str]]:
    """Clipboard text as rows of cells: from a spreadsheet, or as R and numpy print a table."""
    lines = text.splitlines()
    for separator in "\t;|":
        if separator in text:
            rows = csv.reader(io.StringIO(text, newline=None), delimiter=separator)
            return [row for row in rows if not all(re.fullmatch(r"[\s:]*-{3,}[\s:]*|", cell) for cell in row)]
    if "[[" in text:
        return [re.findall(r"[^\s\[\],]+", row) for row in re.findall(r"\[([^\[\]]*)\]", text)]
    if all(" " not in line.replace(", ", ",").strip() for line in lines) and not any(map(is_count, lines)):
        return list(csv.reader(lines))
    return _aligned_rows(lines)


def _aligned_rows(lines: list[str]) -> list[list[str]]:
    """Printed tables leave their corner empty, so short heading lines belong over the last columns."""
    lines = [line for line in lines if line.strip()]
    rows = [line.split() for line in lines]
    width = min((len(row) for row in rows[-2:]), default=0)
    # A label of several words makes its row longer than the others.
    joined = [
        [" ".join(row[: len(row) - width + 1]), *row[len(row) - width + 1 :]] if len(row) > width else row
        for row in rows
    ]
    # pandas names the rows on a line of its own, at the margin.
    return [
        row if number and len(row) == 1 and not line[0].isspace() else [""] * (width - len(row)) + row
        for number, (line, row) in enumerate(zip(lines, joined, strict=True))
    ]


def read_block(rows: Sequence[Sequence[str]]) -> Block:
    """Recognise a square table of counts, with or without labels and totals."""
    grid = _without_blank_lines(rows)
    if not grid or max(len(grid), len(grid[0])) > _MOST_LINES:
        raise InputError(_NOT_A_TABLE)
    if named := _named_cells(grid):
        return named
    top, left = _body_corner(grid)
    body = [row[left:] for row in grid[top:]]
    row_labels = [_label(row[:left]) for row in grid[top:]]
    column_labels = [_label([row[index] for row in grid[:top]]) for index in range(left, len(grid[0]))]
    rows_side, columns_side = _sides(grid, top, left)

    notes = []
    if _drop_totals(body, row_labels, column_labels):
        notes.append(msg("The totals were left out."))
    if rows_side is Side.REFERENCE or columns_side is Side.TEST:
        body, row_labels, column_labels = _transposed(body), column_labels, row_labels
        notes.append(msg("The reference standard was in the rows, so the table was transposed."))
    if len(body) == 3 and len(column_labels) == 2 and not any(row_labels):
        notes.append(msg("The third row was taken to be the indeterminate results."))
    indeterminate = _take_indeterminate(body, row_labels)
    if len(body) != len(column_labels) or not 2 <= len(body) <= MAX_CLASSES:
        raise InputError(_NOT_A_TABLE)

    # What both sides start with, such as “Grade”, is part of the classes' names and not a side's name.
    reference = _stem(column_labels)
    if all(row_labels) and all(column_labels) and _stem(row_labels).casefold() != reference.casefold():
        # “Test” or “diagnosis” in a longer name is weak evidence, so the user is told the name.
        if reference and (" " in reference or side(column_labels) is not Side.REFERENCE):
            notes.append(msg("“{name}” was taken to be the reference standard.", name=reference))
        row_labels, column_labels = _without_stem(row_labels), _without_stem(column_labels)
    row_order, column_order, ordered = _orders(row_labels, column_labels)
    if row_order != sorted(row_order) or column_order != sorted(column_order):
        notes.append(
            msg("Negative came first, so the table was turned to put positive first.")
            if len(body) == 2
            else msg("The columns were put in the order of the rows.")
        )
    names = row_labels if all(row_labels) else column_labels
    return Block(
        tuple(tuple(body[row][column] for column in column_order) for row in row_order),
        tuple(names) if len(body) > 2 and all(names) else (),
        tuple(notes),
        ordered and (rows_side or columns_side) is not None,
        tuple(indeterminate[column] for column in column_order) if indeterminate else (),
    )


def is_count(text: str) -> bool:
    try:
        read_count(text)
    except InputError:
        return False
    return True


def _transposed(rows: Sequence[Sequence[str]]) -> list[list[str]]:
    return [list(column) for column in zip(*rows, strict=True)]


def _without_blank_lines(rows: Sequence[Sequence[str]]) -> list[list[str]]:
    width = max(map(len, rows), default=0)
    padded = [[cell.strip() for cell in row] + [""] * (width - len(row)) for row in rows]
    return _transposed([column for column in _transposed([row for row in padded if any(row)]) if any(column)])


def _label(cells: Sequence[str]) -> str:
    return next((cell for cell in reversed(cells) if cell), "")


def _stem(labels: Sequence[str]) -> str:
    """The words with which all the labels start, if each has more: the test's name before its result."""
    words = [label.split() for label in labels]
    shared = list(takewhile(lambda column: len(set(column)) == 1, zip(*words, strict=False)))
    return " ".join(column[0] for column in shared) if all(len(each) > len(shared) for each in words) else ""


def _without_stem(labels: list[str]) -> list[str]:
    shared = len(_stem(labels).split())
    return [" ".join(label.split()[shared:]) for label in labels]


def _named_cells(grid: list[list[str]]) -> Block | None:
    """Four counts that each have their name, such as TP, beside or above them."""
    for pairs in (grid, _transposed(grid)):
        counts = {
            _CELL_NAMES.get(plain(pair[0]).casefold().rstrip("s: ")): pair[1]
            for pair in pairs
            if len(pair) == 2
        }
        if len(pairs) == 4 and counts.keys() == {0, 1, 2, 3}:
            return Block(((counts[0], counts[1]), (counts[2], counts[3])), certain=True)
    return None


def _body_corner(grid: list[list[str]]) -> tuple[int, int]:
    """How many rows and columns of labels come before the counts."""

    def is_heading(row: list[str]) -> bool:
        return not any(map(is_count, row))

    top = 0
    while top < len(grid) - 2 and is_heading(grid[top]):
        top += 1
    # Codes such as 0 and 1 are labels too, where they head both the rows and the columns.
    for start in range(1, min(3, len(grid[0]) - 1)):
        for skip in (2, 1):
            heads, body = grid[top][start:], grid[top + skip :]
            sides = [row[start - 1] for row in body]
            codes = sorted(filter(is_count, heads))
            spacer = skip == 1 or not any(grid[top + 1 : top + 2] and grid[top + 1][start:])
            same = codes == sorted(filter(is_count, sides)) and len(set(codes)) == len(codes) >= 2
            if same and spacer and not is_count(grid[top][start - 1]):
                return top + skip, start
    left = 0
    while left < len(grid[0]) - 2 and is_heading([row[left] for row in grid[top:]]):
        left += 1
    return top, left


def _sides(grid: list[list[str]], top: int, left: int) -> tuple[Side | None, Side | None]:
    """What the labels say that the rows and the columns are. Labels that conflict say nothing."""
    beside = [cell for row in grid[top:] for cell in row[:left]]
    above = [cell for row in grid[:top] for cell in row[left:]]
    corner = [cell for row in grid[:top] for cell in row[:left] if cell]
    if len(corner) == 1 and len(halves := re.split(r"[\\/]", corner[0])) == 2:
        beside, above = [*beside, halves[0]], [*above, halves[1]]
    elif len(corner) == 2 and top == 2 and not any(grid[1][left:]):  # pandas.crosstab
        beside, above = [*beside, corner[1]], [*above, corner[0]]
    elif top > 1 and left:  # R names the rows in the corner's last line
        beside = [*beside, grid[top - 1][left - 1]]
    rows_side, columns_side = side(beside), side(above)
    return (None, None) if rows_side is columns_side else (rows_side, columns_side)


def _drop_totals(body: list[list[str]], row_labels: list[str], column_labels: list[str]) -> bool:
    """Remove a last row and a last column that are labelled as totals or, unlabelled, add up."""

    def adds_up(lines: Sequence[Sequence[str]]) -> bool:
        complete = [line for line in lines if line[-1]]  # the grand total is often left blank
        return len(complete) >= 2 and all(
            len(line) > 2
            and all(map(is_count, line))
            and sum(map(read_count, line[:-1])) == read_count(line[-1])
            for line in complete
        )

    def is_totals(label: str, lines: Sequence[Sequence[str]], expected: bool) -> bool:
        if is_total(label) and all(is_count(cell) for line in lines for cell in line) and not adds_up(lines):
            raise InputError(msg("The totals do not match the counts. Check them, or copy only the counts."))
        return is_total(label) or (not label and expected and adds_up(lines))

    columns = _transposed(body)
    both = adds_up(body) and adds_up(columns)
    last_column = is_totals(column_labels[-1], body, both or len(columns) > len(body))
    last_row = is_totals(row_labels[-1], columns, both or len(body) > len(columns))
    if last_row:
        del body[-1], row_labels[-1]
    if last_column:
        for line in (*body, column_labels):
            del line[-1]
    return last_row or last_column


def _take_indeterminate(body: list[list[str]], row_labels: list[str]) -> list[str]:
    if len(body) == 3 and len(body[0]) == 2:
        neither = [index for index, label in enumerate(row_labels) if polarity(label) is None]
        if not any(row_labels) or (len(neither) == 1 and row_labels[neither[-1]]):
            if (label := row_labels[neither[-1]]) and not cues.is_unclear(key(label)):
                raise InputError(
                    msg(
                        "Is “{label}” positive, negative or indeterminate? Add its counts to one of the "
                        "other rows, or name it “Indeterminate”.",
                        label=label,
                    )
                )
            del row_labels[neither[-1]]
            return body.pop(neither[-1])
    return []


def _orders(row_labels: list[str], column_labels: list[str]) -> tuple[list[int], list[int], bool]:
    """The order to take the rows and the columns in, and whether the labels settled it."""
    given = list(range(len(row_labels)))
    rows, columns = ([plain(label).casefold() for label in labels] for labels in (row_labels, column_labels))
    same_names = sorted(rows) == sorted(columns) and len(set(rows)) == len(rows)
    if len(given) == 2:
        by_rows, by_columns = _positive_first(row_labels), _positive_first(column_labels)
        if by_rows or by_columns:
            # Where one side alone has labels, the other is most likely in the same order.
            return (
                by_rows or (given if any(row_labels) else by_columns),
                by_columns or (given if any(column_labels) else by_rows),
                bool(by_rows and by_columns),
            )
    return (
        given,
        [columns.index(name) for name in rows] if same_names else given,
        same_names and len(given) > 2,
    )


def _positive_first(labels: list[str]) -> list[int]:
    first, second = map(polarity, labels)
    if first is second or ({plain(label) for label in labels} == {"1", "2"}):
        return []
    return [0, 1] if first is True or second is False else [1, 0]
