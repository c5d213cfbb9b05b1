"""The merged cells of an OpenDocument workbook, which the workbook reader does not report."""

import io
import re
import zipfile
from typing import IO
from xml.parsers import expat

# The first and last cell, each as a row and a column counted from 0.
Merge = tuple[tuple[int, int], tuple[int, int]]


def merged_down(content: bytes) -> dict[str, list[Merge]]:
    """Each sheet's cells that span several rows, by the sheet's name."""
    walk = _Walk()
    with zipfile.ZipFile(io.BytesIO(content)) as archive, archive.open("content.xml") as xml:
        if _spans_rows(xml):  # few do, and parsing is slow
            xml.seek(0)
            parser = expat.ParserCreate()
            parser.StartElementHandler = walk.enter
            parser.ParseFile(xml)
    return walk.sheets


def _spans_rows(xml: IO[bytes]) -> bool:
    text = b""
    while more := xml.read(1 << 20):
        text = text[-30:] + more
        if re.search(rb"number-rows-spanned=.(?:[2-9]|1\d)", text):
            return True
    return False


class _Walk:
    def __init__(self) -> None:
        self.sheets: dict[str, list[Merge]] = {}
        self.merges: list[Merge] = []
        self.row = self.next_row = self.column = 0

    def enter(self, tag: str, attributes: dict[str, str]) -> None:
        def number(name: str) -> int:
            return int(attributes.get(f"table:number-{name}", 1))

        match tag.removeprefix("table:"):
            case "table":
                self.merges = self.sheets[attributes.get("table:name", "")] = []
                self.next_row = 0
            case "table-row":
                self.row, self.column = self.next_row, 0
                self.next_row += number("rows-repeated")
            case "table-cell" | "covered-table-cell":
                if (rows := number("rows-spanned")) > 1:
                    last = (self.row + rows - 1, self.column + number("columns-spanned") - 1)
                    self.merges.append(((self.row, self.column), last))
                self.column += number("columns-repeated")
