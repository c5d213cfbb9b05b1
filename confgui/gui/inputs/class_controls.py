"""Naming and ordering the classes of a larger table. The controls act on the current row's class."""

from dataclasses import replace

from PySide6.QtWidgets import QWidget

from confgui.core.table import MAX_CLASSES
from confgui.gui.controls import Label, button, column, panel, row, tool_button
from confgui.gui.document import Document
from confgui.gui.fields import Binding, Check, Field, bound, follow
from confgui.gui.inputs import table_edits
from confgui.gui.inputs.grid_model import edit_table, is_derived, shown_table
from confgui.gui.inputs.grid_view import GridView
from confgui.messages import tr
from confgui.report.charts.axes import shortened
from confgui.study.inputs import Shape, TypedTable
from confgui.study.model import Study


class ClassControls(QWidget):
    def __init__(self, document: Document, grid: GridView) -> None:
        super().__init__()
        self._document, self._grid = document, grid
        self.name = Field(
            document,
            tr("Name of the class"),
            Binding(self._read_name, self._write_name),
            hint=tr("Name of the class"),
        )
        self.up = tool_button(tr("Move the class up"), "chevron-up", lambda: self._move(-1))
        self.down = tool_button(tr("Move the class down"), "chevron-down", lambda: self._move(1))
        self.add = tool_button(tr("Add a class"), "plus", self._add)
        self.remove = tool_button(tr("Remove the class"), "x", self._remove)
        self.zeros = button(tr("Fill empty cells with 0"), lambda: table_edits.fill_with_zeros(document))
        self.against_rest = button("", self._toggle_against_rest)
        ordered = Check(document, tr("The classes are grades, in this order"), bound("input.ordered"))
        self._typed = panel(
            column(
                row(
                    Label(tr("Class"), wrap=False),
                    self.name,
                    self.up,
                    self.down,
                    self.add,
                    self.remove,
                    gap=4,
                ),
                ordered,
            )
        )
        self.setLayout(column(self._typed, row(self.against_rest, self.zeros, None)))
        grid.selectionModel().currentChanged.connect(self._moved)
        follow(document, self._refresh)

    @property
    def _current(self) -> int:
        return max(0, self._grid.currentIndex().row())

    def _moved(self) -> None:
        self._document.end_gesture()
        self.name.refresh()
        self._refresh()

    def _refresh(self) -> None:
        study, table = self._document.study, shown_table(self._document)
        opened, size = study.settings.against_rest is not None, len(table.cells)
        self.setVisible(opened or table.shape is Shape.CLASSES)
        self._typed.setVisible(not is_derived(self._document))

        incomplete = not all(cell.strip() for line in table.cells for cell in line)
        self.zeros.setVisible(incomplete and not is_derived(self._document))
        self.against_rest.setVisible(opened or not incomplete)
        name = shortened(table.class_names[min(self._current, len(table.class_names) - 1)], 20).replace(
            "&", "&&"
        )
        self.against_rest.setText(
            tr("Back to all classes") if opened else tr("Open “{name}” against the rest", name=name)
        )
        self.up.setEnabled(self._current > 0)
        self.down.setEnabled(self._current < size - 1)
        self.add.setEnabled(size < MAX_CLASSES)

    def _read_name(self, study: Study) -> str:
        names = study.input.classes if isinstance(study.input, TypedTable) else ()
        return names[self._current] if self._current < len(names) else ""

    def _write_name(self, study: Study, name: str) -> Study:
        table = shown_table(self._document)
        names = list(table.classes or [""] * len(table.cells))
        names[self._current] = name
        return study.with_input(replace(table, classes=tuple(names)))

    def _rearrange(self, order: list[int], current: int) -> None:
        table = shown_table(self._document)
        # Names that follow the position would hide the move.
        moved = order != list(range(len(order)))
        edit_table(
            self._document, (replace(table, classes=table.class_names) if moved else table).rearranged(order)
        )
        self._grid.setCurrentIndex(self._grid.grid.index(min(current, len(order) - 1), 0))

    def _order(self) -> list[int]:
        return list(range(len(shown_table(self._document).cells)))

    def _move(self, by: int) -> None:
        order, here = self._order(), self._current
        order.insert(here + by, order.pop(here))
        self._rearrange(order, here + by)

    def _add(self) -> None:
        order = self._order()
        self._rearrange([*order, len(order)], len(order))

    def _remove(self) -> None:
        self._rearrange([index for index in self._order() if index != self._current], self._current)

    def _toggle_against_rest(self) -> None:
        opened = self._document.study.settings.against_rest
        self._document.set(against_rest=self._current if opened is None else None)
        self._grid.setCurrentIndex(self._grid.grid.index(opened or 0, 0))
