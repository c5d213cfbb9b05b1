"""Which row names the columns, and which column a name means."""

import re
from collections import Counter
from collections.abc import Sequence
from statistics import median_high

from confgui.data import cues
from confgui.data.datafile import HEAD_ROWS, Cells, cells_of
from confgui.data.source import NO_HEADER, NeedsChoice
from confgui.data.spelling import fold, key, read_measurement
from confgui.data.vocabulary import polarity, side
from confgui.messages import Message, listed, msg

_ROWS_STUDIED = 100
_COLUMNS_STUDIED = 40
_NAMES_LISTED = 30


def letters(index: int) -> str:
    """A spreadsheet's name for the column: A, B ... AA."""
    return (letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def row_naming(head: Sequence[Cells], wanted: Sequence[str]) -> int | None:
    """The first row that holds every wanted name."""
    names = {fold(name) for name in wanted}
    rows = enumerate(head, 1) if names else ()
    return next((number for number, row in rows if names <= set(map(fold, row))), None)


def find_header(head: Sequence[Cells], wanted: Sequence[str] = ()) -> int:
    """The header's row number: the fullest row of names above the first run of patients."""
    if named := row_naming(head, wanted):
        return named
    numbered = [(number, row) for number, row in enumerate(head, 1) if any(row)][:_ROWS_STUDIED]
    if not numbered:
        return NO_HEADER
    filled = [sum(map(bool, row)) for _, row in numbered]
    rows = [[(i, key(cell)) for i, cell in enumerate(row) if cell][:_COLUMNS_STUDIED] for _, row in numbered]
    repeats = Counter(cell for row in rows for cell in row)
    different_rows = Counter(cell for row in set(map(tuple, rows)) for cell in row)
    columns_holding = Counter(text for _, text in repeats)
    shapes = Counter((index, _shape(text)) for index, text in repeats)
    often = max(3, len(rows) // 6)
    usual = median_high(filled)

    def is_result(cell: tuple[int, str]) -> bool:
        known = repeats[cell] > 1 and polarity(cell[1]) is not None
        # A header can recur on each page, but always whole, and each name in its own column.
        mixes = different_rows[cell] > 1 or columns_holding[cell[1]] > 1
        recurs = repeats[cell] >= (3 if mixes else often) or shapes[cell[0], _shape(cell[1])] > 2
        return known or recurs or read_measurement(cell[1]) is not None

    patient = [
        2 * count > usual and 5 * sum(map(is_result, row)) >= 2 * len(row)
        for row, count in zip(rows, filled, strict=True)
    ]
    # A lone “Patients, 30” above the header has a number, but nothing that recurs.
    sure = [patient[i] and all(repeats[cell] > 1 for cell in row) for i, row in enumerate(rows)]
    start = next((i for i in range(len(rows)) if sure[i] or all(patient[i : i + 3])), None)
    if start is None:
        return next(number for (number, _), count in zip(numbered, filled, strict=True) if count >= usual)
    above = [
        i
        for i in range(start)
        if 2 * filled[i] > usual and not all(_lies_under_a_name(text) for _, text in rows[i])
    ]
    if not above:
        return NO_HEADER

    def merit(i: int) -> tuple[int, ...]:
        # A patient with a rare diagnosis has an ID, or one result twice, and none of the usual names.
        texts = [text for _, text in rows[i]]
        only_names = not any(map(is_result, rows[i])) and len(set(texts)) == len(texts)
        telling = any(side([text]) or cues.names_an_id(text) for text in texts)
        return not patient[i], filled[i], only_names + telling, i

    return numbered[max(above, key=merit)][0]


def _shape(spelled: str) -> str:
    """What IDs such as S001 and S002 share."""
    return re.sub(r"\d+", "0", spelled)


def _lies_under_a_name(spelled: str) -> bool:
    return cues.is_unit(spelled) or cues.is_dash(spelled) or cues.is_rule(spelled)


def column_names(head: Sequence[Cells], header_row: int, width: int | None = None) -> tuple[str, ...]:
    """A different name for each column. Blank and repeated names get the column's letter."""
    if header_row > len(head):
        raise NeedsChoice(
            msg(
                "Row {row} cannot be the header: choose one of the first {rows} rows.",
                row=header_row,
                rows=min(len(head), HEAD_ROWS),
            ),
            "header-row",
        )
    header = list(head[header_row - 1]) if header_row else []
    if width is None:
        width = max(map(len, head), default=0)
    header = [*header, *[""] * width][:width]
    while header and not header[-1] and not cells_of(head[header_row:], len(header) - 1):
        header.pop()
    repeats = Counter(map(fold, header))
    # These names are stored in studies and typed in scripts, so they are not translated.
    return tuple(
        f"Column {letters(i)}" if not name else name if repeats[fold(name)] == 1 else _lettered(name, i)
        for i, name in enumerate(header)
    )


def _lettered(name: str, index: int) -> str:
    return f"{name} (column {letters(index)})"


def find_column(names: Sequence[str], wanted: str, file_name: str) -> int:
    spelled = fold(wanted)
    for index, name in enumerate(names):
        if fold(name) == spelled:
            return index
    if twins := [name for i, name in enumerate(names) if fold(name) == fold(_lettered(wanted.strip(), i))]:
        raise NeedsChoice(
            msg(
                "{name} has more than one column named “{column}”. Rename one, or choose one of {columns}.",
                name=file_name,
                column=wanted,
                columns=quoted(twins),
            )
        )
    raise NeedsChoice(
        msg(
            "{name} has no column named “{column}”. Its columns are {columns}.",
            name=file_name,
            column=wanted,
            columns=quoted(names),
        ),
        "header-row",
        "separator",
        "encoding",
    )


def quoted(texts: Sequence[str]) -> Message:
    return abridged([msg("“{text}”", text=text[:60]) for text in texts[:_NAMES_LISTED]], len(texts))


def abridged(shown: Sequence[Message], total: int) -> Message:
    if total > len(shown):
        return msg("{items} and {count:,} more", items=listed(shown), count=total - len(shown))
    return listed(shown)
