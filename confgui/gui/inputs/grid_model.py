"""The grid of counts as a Qt model. It adapts the document, and owns no data."""

import re
from dataclasses import replace
from html import escape
from typing import NamedTuple

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QFontMetrics, QGuiApplication

from confgui.data.typed import read_count
from confgui.gui.document import Document
from confgui.messages import InputError, tr
from confgui.report.numbers import count
from confgui.report.terms import terms
from confgui.study.inputs import Shape, TypedTable
from confgui.study.model import Study

Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_HEADING_DIGITS = 15  # a longer name is shortened


class Cell(NamedTuple):
    text: str
    name: str = ""
    problem: str = ""
    is_total: bool = False
    agrees: bool = False


def is_derived(document: Document) -> bool:
    """Whether the grid shows counts worked out from a file or a larger table, rather than typed ones."""
    typed = document.study.input
    return not isinstance(typed, TypedTable) or (
        typed.shape is Shape.CLASSES and document.study.settings.against_rest is not None
    )


def shown_table(document: Document) -> TypedTable:
    if not is_derived(document) and isinstance(document.study.input, TypedTable):
        return document.study.input
    test, cases = document.test, document.cases
    if test is None:
        return TypedTable()
    matrix = (*test.matrix, test.indeterminate) if test.indeterminate else test.matrix
    ordered = bool(test.classes and cases and cases.sample.ordered)
    return TypedTable(
        tuple(tuple(map(count, row)) for row in matrix), tuple(one.name for one in test.classes), ordered
    )


def edit_table(document: Document, table: TypedTable, gesture: str = "", aside: str = "") -> None:
    """Put typed counts in the grid. Over a file's counts, that detaches the study from the file."""
    study = document.study
    if cases := document.cases:
        if not table.is_blank:
            study = study.with_settings(
                test_name=study.test_names[document.shown], reference_name=study.reference_name
            )
        detached = tr(
            "The counts no longer come from {file}. Undo brings the file back.", file=cases.source.name
        )
        aside = f"{aside} {detached}".strip()
    elif is_derived(document):
        aside = f"{aside} {tr('These counts replace the table of all classes. Undo brings it back.')}".strip()
    elif shown_table(document).reconstructed_from and not table.reconstructed_from and not table.is_blank:
        aside = (
            f"{aside} {tr('These are no longer the reconstructed counts. Undo brings them back.')}".strip()
        )
    elif gesture and document.is_continuing(gesture):
        aside = document.aside
    document.edit(study.with_input(table), gesture, aside=aside)


class GridModel(QAbstractTableModel):
    """The last row and the last column are totals."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._document = document
        self.table = TypedTable()
        self._input: object = None
        self.cells: list[list[Cell]] = []
        self._headings: dict[Qt.Orientation, list[str]] = {}
        document.changed.connect(self._refresh)
        self._refresh()

    def rowCount(self, parent: Index = QModelIndex()) -> int:
        return 0 if parent.isValid() else len(self.cells)

    def columnCount(self, parent: Index = QModelIndex()) -> int:
        return 0 if parent.isValid() else len(self.cells[0])

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not index.isValid() or self.cell(index).is_total:
            return Qt.ItemFlag.NoItemFlags
        # While a file's counts are unknown, there is nothing to edit.
        waiting = is_derived(self._document) and self._document.test is None
        return (
            Qt.ItemFlag.ItemIsEnabled
            | Qt.ItemFlag.ItemIsSelectable
            | (Qt.ItemFlag.NoItemFlags if waiting else Qt.ItemFlag.ItemIsEditable)
        )

    def cell(self, index: Index) -> Cell:
        return self.cells[index.row()][index.column()]

    def data(self, index: Index, role: int = _Role.DisplayRole) -> str | None:
        if role in (_Role.DisplayRole, _Role.EditRole):
            return self.cell(index).text
        if role == _Role.AccessibleTextRole:
            return f"{self.place(index)}: {self.cell(index).text} {self.cell(index).problem}".strip()
        return None

    def place(self, index: Index) -> str:
        """A cell's name in words."""
        headings = (
            self._headings[Qt.Orientation.Vertical][index.row()],
            self._headings[Qt.Orientation.Horizontal][index.column()],
        )
        name = self.cell(index).name or tr(
            "{first}, {second}", first=headings[0], second=headings[1]
        ).replace("\n", " ")
        return name[:1].upper() + name[1:]

    def setData(self, index: Index, value: object, role: int = _Role.EditRole) -> bool:
        if str(value) != self.cell(index).text:
            edit_table(
                self._document, self.table.with_cell(index.row(), index.column(), str(value)), _gesture(index)
            )
        return True

    def cancel_typing(self, index: Index) -> None:
        self._document.cancel_gesture(_gesture(index))

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> object:
        headings = self._headings[orientation]
        if section >= len(headings):
            return None
        if role == _Role.DisplayRole:
            metrics = QFontMetrics(QGuiApplication.font())
            room = _HEADING_DIGITS * metrics.horizontalAdvance("0")
            lines = headings[section].split("\n")
            # A unit in brackets is the first thing to give up.
            lines = [
                re.sub(r"(?<=\S) ?[(\[][^(\[]*[)\]]$", "", line)
                if metrics.horizontalAdvance(line) > room
                else line
                for line in lines
            ]
            return "\n".join(metrics.elidedText(line, Qt.TextElideMode.ElideMiddle, room) for line in lines)
        if role == _Role.ToolTipRole:
            return f"<p>{escape(headings[section])}</p>"
        return headings[section] if role == _Role.AccessibleTextRole else None

    def first_problem(self) -> str:
        marked = (
            (r, c, cell) for r, row in enumerate(self.cells) for c, cell in enumerate(row) if cell.problem
        )
        return next(
            (
                tr("{name}: {text}", name=self.place(self.index(r, c)), text=cell.problem)
                for r, c, cell in marked
            ),
            "",
        )

    def _refresh(self) -> None:
        study, table = self._document.study, shown_table(self._document)
        if table.is_blank and study.input is self._input and is_derived(self._document):
            # keep the shape while the counts are on their way
            table = replace(self.table, cells=tuple(("",) * len(row) for row in self.table.cells))
        self._input = study.input
        cells, headings = _cells(table, study), _headings(table, study, self._document.shown)
        reshaped = [len(row) for row in cells] != [len(row) for row in self.cells]
        renamed = headings != self._headings
        if reshaped:
            self.beginResetModel()
        self.table, self.cells, self._headings = table, cells, headings
        if reshaped:
            self.endResetModel()
            return
        self.dataChanged.emit(self.index(0, 0), self.index(len(cells) - 1, len(cells[0]) - 1))
        for orientation, names in headings.items() if renamed else ():
            self.headerDataChanged.emit(orientation, 0, len(names) - 1)


def _gesture(index: Index) -> str:
    return f"cell {index.row()} {index.column()}"


def _cells(table: TypedTable, study: Study) -> list[list[Cell]]:
    names = terms(study.settings).cells if table.shape in (Shape.TWO_BY_TWO, Shape.WITH_INDETERMINATE) else ()
    paired = table.shape is Shape.PAIRED
    cells: list[list[Cell]] = []
    counts: list[list[int | None]] = []
    for r, typed in enumerate(table.cells):
        cells.append([])
        counts.append([])
        for c, text in enumerate(typed):
            try:
                number, problem = read_count(text) if text.strip() else 0, ""
            except InputError as error:
                number, problem = None, str(error)
            agrees = (r, c) in ((0, 0), (3, 1)) if paired else r == c
            cells[r].append(Cell(text, names[r][c] if r < len(names) else "", problem, agrees=agrees))
            counts[r].append(number)

    def total(numbers: list[int | None]) -> Cell:
        known = [number for number in numbers if number is not None]
        return Cell("" if table.is_blank else count(sum(known)) if known == numbers else "–", is_total=True)

    below = [total(list(column)) for column in zip(*counts, strict=True)]
    everyone = total([number for row in counts for number in row])
    return [*([*row, total(numbers)] for row, numbers in zip(cells, counts, strict=True)), [*below, everyone]]


def _headings(table: TypedTable, study: Study, shown: int) -> dict[Qt.Orientation, list[str]]:
    def signs(name: str, results: tuple[str, str]) -> list[str]:
        return [f"{' '.join(name.split())}\n{result}" for result in results]

    rows = signs(study.test_names[shown], (tr("positive"), tr("negative")))
    columns = signs(study.reference_name, study.reference_results)
    if table.shape is Shape.CLASSES:
        rows = columns = [" ".join(name.split()) for name in table.class_names]
    elif table.shape is Shape.PAIRED:
        first, second = ([f"{name} +", f"{name} −"] for name in study.test_names)
        rows = [f"{one}\n{other}" for one in first for other in second]
    elif table.shape is Shape.WITH_INDETERMINATE:
        rows.append(tr("Indeterminate"))
    return {Qt.Orientation.Vertical: [*rows, tr("Total")], Qt.Orientation.Horizontal: [*columns, tr("Total")]}
