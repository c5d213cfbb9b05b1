"""A list of classes or ratings that the user puts in order."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QLineEdit, QListWidget, QWidget

from confgui.data.columns import Value
from confgui.data.scales import are_numbers, guess_order
from confgui.data.spelling import key, tidy
from confgui.gui.controls import Label, button, column, row
from confgui.gui.theme import SPACE
from confgui.messages import tr

_MOST_LINES = 10


class OrderList(QWidget):
    changed = Signal()

    def __init__(self, title: str) -> None:
        super().__init__()
        self._unused: set[str] = set()  # steps of the scale that no row holds
        self._arranged = False  # the order is the user's
        self.list = QListWidget()
        self.list.setAccessibleName(title)
        self.list.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self.list.model().rowsMoved.connect(self._moved)
        self.up = button(tr("Move up"), lambda: self._move(-1), "chevron-up")
        self.down = button(tr("Move down"), lambda: self._move(1), "chevron-down")
        self.remove = button(tr("Remove"), self._remove, "x")
        self.extra = QLineEdit()
        self.extra.setPlaceholderText(tr("A grade that nobody was given"))
        self.extra.setAccessibleName(self.extra.placeholderText())
        self.add = button(tr("Add"), self._add, "plus")
        self.right = QCheckBox(tr("This order is right"))
        self.right.clicked.connect(self._take_as_own)
        self.setLayout(
            column(
                row(Label(title, "muted", wrap=False), None, self.right),
                row(self.list, column(self.up, self.down, self.remove, None, gap=SPACE // 2)),
                row(self.extra, self.add),
                gap=SPACE // 2,
            )
        )
        self.list.currentRowChanged.connect(self._enable)
        self.extra.textChanged.connect(self._enable)
        self._enable()

    def names(self) -> tuple[str, ...]:
        return tuple(self.list.item(index).text() for index in range(self.list.count()))

    def tab_stops(self) -> list[QWidget]:
        return [self.right, self.list, self.up, self.down, self.remove, self.extra, self.add]

    def restore(self, names: Sequence[str]) -> None:
        """Start from a saved order or, given none, afresh."""
        self._unused, self._arranged = set(map(key, names)), bool(names)
        self._fill(names)
        self.right.setChecked(bool(names))

    def offer(self, values: Sequence[Value]) -> None:
        """Hold these values, keeping whatever order the user has made."""
        offered = {value.key: value for value in reversed(values)}
        self._unused -= offered.keys()
        kept = [name for name in self.names() if key(name) in offered or key(name) in self._unused]
        known = set(map(key, kept if self._arranged else ()))
        fresh = [
            offered[spelled]
            for spelled in dict.fromkeys(value.key for value in values)
            if spelled not in known
        ]
        self._fill([*(kept if self._arranged else ()), *(value.text for value in guess_order(fresh))])
        if fresh:  # their places are only a guess, unless they are numbers among numbers
            self.right.setChecked(not self._arranged and are_numbers(fresh))

    def _fill(self, names: Sequence[str]) -> None:
        if tuple(names) != self.names():
            self.list.clear()
            self.list.addItems(list(names))
            self.list.setCurrentRow(0)
        self._enable()

    def _enable(self) -> None:
        place, names = self.list.currentRow(), self.names()
        line = max(self.list.sizeHintForRow(0), self.fontMetrics().height())
        self.list.setFixedHeight(min(max(len(names), 4), _MOST_LINES) * line + SPACE)
        self.up.setEnabled(place > 0)
        self.down.setEnabled(0 <= place < len(names) - 1)
        self.remove.setVisible(bool(self._unused))
        self.remove.setEnabled(0 <= place < len(names) and key(names[place]) in self._unused)
        self.add.setEnabled(key(self.extra.text()) not in ("", *map(key, names)))

    def _move(self, step: int) -> None:
        place = self.list.currentRow()
        self.list.insertItem(place + step, self.list.takeItem(place))
        self.list.setCurrentRow(place + step)
        self._moved()

    def _moved(self) -> None:
        self.right.setChecked(True)
        self._take_as_own()

    def _add(self) -> None:
        self._unused.add(key(self.extra.text()))
        name = tidy(self.extra.text())
        place = [value.text for value in guess_order(list(map(Value, (*self.names(), name))))].index(name)
        self.list.insertItem(place, name)
        self.list.setCurrentRow(place)
        self.extra.clear()
        self.right.setChecked(False)
        self._take_as_own()

    def _remove(self) -> None:
        self._unused.discard(key(self.list.takeItem(self.list.currentRow()).text()))
        self._take_as_own()

    def _take_as_own(self) -> None:
        self._arranged = True
        self._enable()
        self.changed.emit()
