"""Opening CSV, TSV and pasted text: the encoding, the separator and the header."""

import codecs
import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import BinaryIO

from confgui.data import cues
from confgui.data.datafile import HEAD_ROWS, Cells, DataFile
from confgui.data.delimited_scan import Layout, scan_text, text_blocks
from confgui.data.headers import column_names, find_header, row_naming
from confgui.data.source import NeedsChoice, Source
from confgui.data.spelling import key, tidy
from confgui.messages import InputError, msg

SEPARATORS = ("\t", ";", "|", ",", " ")  # a tie goes to the one least likely to be part of a cell
# What Excel writes in each region. Offering no others makes the detection far surer on small files.
ENCODINGS = ("utf-8", "utf-16", "cp1252", "gb18030", "cp950", "cp932", "cp949", "cp1251")

_HEAD_CHARACTERS = 100_000
_SAMPLE_BYTES = 1 << 16
_SEARCH_BYTES = 1 << 22


def open_text(opener: Callable[[], BinaryIO], source: Source, wanted: Sequence[str]) -> DataFile:
    options = source.options
    encoding = options.encoding or _encoding(opener, source.name)
    try:
        with opener() as stream:
            blocks = text_blocks(stream, encoding, _HEAD_CHARACTERS)
            text, more = next(blocks, ""), next(blocks, "")
    except (LookupError, UnicodeError) as error:
        raise NeedsChoice(
            msg("{name} cannot be read in the encoding “{encoding}”.", name=source.name, encoding=encoding),
            "encoding",
        ) from error
    if re.match(
        r"\s*(?:<(?:!doctype|html|table|\?xml|meta)|%pdf|\{\\rtf)", text, re.IGNORECASE
    ) or _is_binary(text):
        raise _not_a_table(source.name)

    declared = re.match(r'"?sep=([\t -~])"?[,;\t ]*\n', text, re.IGNORECASE)
    separator = options.separator or (declared[1] if declared else _separator(text, wanted))
    if len(separator) != 1 or not separator.isascii() or separator in '"\r\n\0':
        raise NeedsChoice(msg("“{text}” cannot separate cells.", text=separator), "separator")
    head = _rows(text, separator, HEAD_ROWS + 1)
    complete = not more and len(head) <= HEAD_ROWS
    head = head[:HEAD_ROWS]
    if declared:
        head[0] = []
    header_row = find_header(head, wanted) if options.header_row is None else options.header_row
    body = [row for row in head[header_row:] if any(row)]
    usual = Counter(map(len, body)).most_common(1)[0][0] if body else 0
    width, may_have_row_names = usual, False
    if 0 < header_row <= len(head):
        header = head[header_row - 1]
        if header_row == 1 and separator in "\t " and _starts_with_unnamed_numbers(header, body):
            # R quotes the names unless told not to, and writes NA in an empty cell.
            if re.match(r'".*"\n"', text) and all(row[-1] for row in body):
                header = head[0] = ["", *header]
            else:
                may_have_row_names = not _numbers_its_patients(header, body)
        # A separator after the last name makes a column only if the rows have one too.
        width = max([min(len(header), usual), *(index + 1 for index, name in enumerate(header) if name)])
    options = replace(options, sheet=None, encoding=encoding, separator=separator, header_row=header_row)
    layout = Layout(
        source.name,
        encoding,
        separator,
        options.decimal,
        header_row,
        width,
        usual,
        body,
        complete,
        may_have_row_names,
    )
    return DataFile(
        replace(source, options=options),
        head,
        complete,
        column_names(head, header_row, width),
        partial(scan_text, opener, layout),
    )


def _starts_with_unnamed_numbers(header: Cells, body: Sequence[Cells]) -> bool:
    """As in R's write.table, which numbers the rows and gives those numbers no cell in the header."""
    numbered = all(len(row) == len(header) + 1 and row[0].isdecimal() for row in body)
    return numbered and len({row[0] for row in body}) == len(body) > 0


def _numbers_its_patients(header: Cells, body: Sequence[Cells]) -> bool:
    """Whether the first name fits the first cells and not the second, so the extra cell is the last."""
    seconds = {row[1] for row in body if "." not in row[1]}
    return cues.names_an_id(key(header[0])) and len(seconds) < len(body)


def _is_binary(text: str) -> bool:
    return 20 * len(re.findall(r"[\x01-\x08\x0e-\x1a]", text)) > len(text)


def _not_a_table(name: str) -> InputError:
    return InputError(
        msg(
            "{name} is damaged, or is not a table that can be read. Save it again as CSV or as an Excel "
            "workbook (.xlsx).",
            name=name,
        )
    )


def _encoding(opener: Callable[[], BinaryIO], name: str) -> str:
    with opener() as stream:
        # Plain English says nothing of the encoding, and a file's first accent can come late.
        sample = _first_beyond_ascii(io.BytesIO(_first_beyond_ascii(stream, _SEARCH_BYTES)), _SAMPLE_BYTES)
    cells = re.split(rb"[,;\t\r\n]", sample)
    # A table repeats a few words, which sway a detector less wrongly when it sees each of them once.
    if not (words := b" ".join(dict.fromkeys(cell for cell in cells if not cell.isascii()))):
        return ENCODINGS[0]
    import chardet

    found = chardet.detect(words, include_encodings=ENCODINGS, compat_names=False)["encoding"]
    if found is None:
        raise _not_a_table(name)
    return codecs.lookup(found).name


def _first_beyond_ascii(stream: BinaryIO, size: int) -> bytes:
    """The first stretch of whole lines that holds more than ASCII, if any does."""
    stretches = iter(lambda: stream.read(size) + stream.readline(size), b"")
    return next((each for each in stretches if not each.isascii()), b"")


def _rows(text: str, separator: str, limit: int) -> list[Cells]:
    lines = (line.strip(" \n") + "\n" if separator == " " else line for line in io.StringIO(text))
    rows: list[Cells] = []
    try:
        for row in islice(csv.reader(lines, delimiter=separator, skipinitialspace=True), limit):
            rows.append([tidy(cell) for cell in row])
    except csv.Error:
        pass  # A cell of enormous length ends the preview. Reading the columns names its row.
    return rows


def _separator(text: str, wanted: Sequence[str]) -> str:
    """The one that gives the wanted names or, failing that, rows most nearly as long as their header."""

    def merit(separator: str) -> tuple[bool, bool, float]:
        head = _rows(text, separator, 100)
        header_row = find_header(head, wanted)
        lengths = [len(row) for row in head[max(header_row - 1, 0) :] if any(row)]
        if not lengths or lengths[0] < 2:
            return False, False, 0
        # One more than the header is a separator at the end of each row.
        regular = sum(length - lengths[0] in (0, 1) for length in lengths) / len(lengths)
        if not header_row or len(lengths) == 1:
            regular /= 2
        return row_naming(head, wanted) is not None, separator != " " and regular > 0.25, regular

    return max([each for each in SEPARATORS if each in text] or [","], key=merit)
