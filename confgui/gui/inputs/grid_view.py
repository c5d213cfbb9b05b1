"""The grid of counts: how its cells look, and how the keyboard moves through them."""

from PySide6.QtCore import QAbstractItemModel, QEvent, QObject, QRect, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QColor,
    QFocusEvent,
    QFont,
    QFontMetrics,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPen,
    QResizeEvent,
)
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QAbstractItemView,
    QApplication,
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from confgui.gui.document import Document
from confgui.gui.fields import Entry
from confgui.gui.inputs.grid_model import Cell, GridModel, Index
from confgui.gui.theme import SPACE, colours, scaled
from confgui.messages import tr
from confgui.study.inputs import Shape

_Hint = QAbstractItemDelegate.EndEditHint
_CENTRE = Qt.AlignmentFlag.AlignCenter
_TO_A_MENU = (Qt.FocusReason.MenuBarFocusReason, Qt.FocusReason.PopupFocusReason)
_INSET = 2
_MOST_ROWS_SHOWN = 9


def _count_font(font: QFont, cell: Cell, width: int) -> QFont:
    """Large where there is room, and smaller for a billion."""
    for factor in (1.6, 1.3, 1.0, 0.85) if cell.name else (1.1, 1.0, 0.85):
        fitted = scaled(font, factor, bold=not cell.is_total)
        if QFontMetrics(fitted).horizontalAdvance(cell.text) <= width - SPACE:
            break
    return fitted


def _count_box(box: QRect, cell: Cell) -> QRect:
    return box.adjusted(4, 4, -4, -box.height() // 3 if cell.name else -4)


class _CountDelegate(QStyledItemDelegate):
    def __init__(self, view: "GridView") -> None:
        super().__init__(view)
        self._view = view
        self.editor: Entry | None = None

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        cell, palette, box = self._view.grid.cell(index), colours(), option.rect
        current = index == self._view.currentIndex()
        editing = current and self._view.state() == QAbstractItemView.State.EditingState
        focused = editing or (current and self._view.hasFocus())
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if not cell.is_total:
            edge = (
                palette.problem
                if cell.problem
                else palette.accent
                if focused
                else palette.muted
                if current and self._view.marks_current
                else palette.rule
            )
            painter.setPen(QPen(QColor(edge), 2 if focused or cell.problem else 1))
            painter.setBrush(
                QColor(
                    palette.problem_soft
                    if cell.problem
                    else palette.accent_soft
                    if cell.agrees
                    else palette.surface
                )
            )
            painter.drawRoundedRect(
                QRectF(box).adjusted(_INSET + 0.5, _INSET + 0.5, -_INSET - 0.5, -_INSET - 0.5), 6, 6
            )
        if cell.name:
            painter.setFont(scaled(option.font, 0.9))
            painter.setPen(QColor(palette.problem if cell.problem else palette.muted))
            painter.drawText(box.adjusted(0, box.height() * 5 // 9, 0, -6), _CENTRE, cell.name)
        if not editing:
            area = _count_box(box, cell)
            painter.setFont(_count_font(option.font, cell, area.width()))
            painter.setPen(
                QColor(palette.problem if cell.problem else palette.muted if cell.is_total else palette.text)
            )
            painter.drawText(
                area,
                _CENTRE,
                painter.fontMetrics().elidedText(cell.text, Qt.TextElideMode.ElideRight, area.width()),
            )
            if focused and not cell.text:
                painter.fillRect(
                    QRectF(area.center().x(), area.top() + area.height() * 0.2, 1.5, area.height() * 0.65),
                    QColor(palette.accent),
                )
        painter.restore()

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        self.editor = Entry(parent)
        self.editor.setAccessibleName(self._view.grid.place(index))
        self.editor.setProperty("role", "cell")
        self.editor.setAlignment(_CENTRE)
        self.editor.setFont(
            _count_font(option.font, self._view.grid.cell(index), option.rect.width() - SPACE)
        )
        self.editor.textEdited.connect(self._commit)  # so that what is on screen is always in the study
        return self.editor

    def updateEditorGeometry(self, editor: QWidget, option: QStyleOptionViewItem, index: Index) -> None:
        editor.setGeometry(_count_box(option.rect, self._view.grid.cell(index)))

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        assert isinstance(editor, Entry)
        editor.show_text(self._view.grid.cell(index).text)

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        assert isinstance(editor, Entry)
        model.setData(index, editor.text())

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        # The menu bar hands the focus back to the editor, which must then still be there.
        if isinstance(event, QFocusEvent) and event.reason() in _TO_A_MENU:
            return False
        if not (
            isinstance(editor, Entry)
            and isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.KeyPress
        ):
            return super().eventFilter(editor, event)
        if event.key() == Qt.Key.Key_Escape:
            self._view.grid.cancel_typing(self._view.currentIndex())
            self.closeEditor.emit(editor, _Hint.NoHint)
            return True
        block = (
            event.matches(QKeySequence.StandardKey.Paste) and len(QApplication.clipboard().text().split()) > 1
        )
        moves = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Up, Qt.Key.Key_Down)
        if block or moves:
            self.closeEditor.emit(editor, _Hint.NoHint)
            self._view.keyPressEvent(event)
            return True
        return super().eventFilter(editor, event)

    def _commit(self) -> None:
        self.commitData.emit(self.editor)


class GridView(QTableView):
    paste_requested = Signal()
    outgrown = Signal(int)  # by this many pixels, when more classes need a wider pane

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document, self.grid = document, GridModel(document)
        self._delegate = _CountDelegate(self)
        self.setModel(self.grid)
        self.setItemDelegate(self._delegate)
        self.setObjectName("grid")
        self.setAccessibleName(tr("Table of counts"))
        self.setShowGrid(False)
        self.setCornerButtonEnabled(False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.setEditTriggers(
            self.EditTrigger.AnyKeyPressed | self.EditTrigger.EditKeyPressed | self.EditTrigger.DoubleClicked
        )
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
            header.setSectionsClickable(True)
            header.sectionClicked.connect(self._go_to_class)
        self.verticalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.grid.modelReset.connect(self._start)
        self.grid.headerDataChanged.connect(self._fit)
        self.grid.dataChanged.connect(self._follow_edit)
        self._start()

    @property
    def marks_current(self) -> bool:
        """Whether other controls act on the current cell, so that it must show without the focus."""
        return self._document.cases is not None or self.grid.table.shape is Shape.CLASSES

    def step(self, by: int) -> bool:
        """Move along the rows. False where there is no cell to move to."""
        width, current = self.grid.columnCount() - 1, self.currentIndex()
        row, column = divmod(current.row() * width + current.column() + by, width)
        if 0 <= row < self.grid.rowCount() - 1:
            self.setCurrentIndex(self.grid.index(row, column))
            return True
        return False

    def _go_to_class(self, section: int) -> None:
        if self.grid.table.shape is Shape.CLASSES and section < self.grid.rowCount() - 1:
            self.setCurrentIndex(self.grid.index(section, section))

    def focusNextPrevChild(self, forward: bool) -> bool:
        return (self.hasFocus() and self.step(1 if forward else -1)) or super().focusNextPrevChild(forward)

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        super().closeEditor(editor, _Hint.NoHint)
        self._document.end_gesture()
        if hint in (_Hint.EditNextItem, _Hint.EditPreviousItem):
            self.focusNextPrevChild(hint == _Hint.EditNextItem)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.step(-1 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1)
        elif event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            if self.grid.flags(self.currentIndex()) & Qt.ItemFlag.ItemIsEditable:
                self.grid.setData(self.currentIndex(), "")
                self._document.end_gesture()
        elif event.matches(QKeySequence.StandardKey.Paste):
            self.paste_requested.emit()
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _follow_edit(self) -> None:
        # Qt refreshes an open editor only when its cell alone has changed, which an undo never says.
        if self.state() == QAbstractItemView.State.EditingState and self._delegate.editor:
            self._delegate.setEditorData(self._delegate.editor, self.currentIndex())
        if self._widest() != self._fitted_for:
            self._fit()

    def reset(self) -> None:
        # Qt would drop an open editor along with the keyboard's focus.
        typing = self.state() == QAbstractItemView.State.EditingState
        super().reset()
        if typing:
            self.setFocus()
            QTimer.singleShot(0, self, self.setFocus)  # a menu that is closing hands it back to the editor

    def _start(self) -> None:
        empty = (
            (r, c) for r, row in enumerate(self.grid.table.cells) for c, text in enumerate(row) if not text
        )
        self.setCurrentIndex(self.grid.index(*next(empty, (0, 0))))
        self._fit()
        if (
            lacking := self.horizontalHeader().length()
            + self.verticalHeader().sizeHint().width()
            - self.width()
        ) > 0:
            self.outgrown.emit(lacking + 4 * SPACE)

    def _widest(self) -> int:
        return len(self.grid.cells[-1][-1].text)

    def _fit(self) -> None:
        line, rows, columns = (
            self.fontMetrics().height(),
            self.grid.rowCount() - 1,
            self.grid.columnCount() - 1,
        )
        tall = {Shape.CLASSES: 1.7, Shape.PAIRED: 2.5}.get(self.grid.table.shape, 3.5)
        for row, cells in enumerate(self.grid.cells):
            plain = row == rows or (tall > 3 and not cells[0].name)
            self.setRowHeight(row, round(line * (1.8 if plain else tall)))
        self._fitted_for = self._widest()
        digits = round(self.fontMetrics().horizontalAdvance("0") * self._fitted_for * 0.95) + 2 * SPACE
        totals, room = max(7 * SPACE, digits), self.width() - self.verticalHeader().sizeHint().width()
        scrolls = rows + 1 > _MOST_ROWS_SHOWN
        room -= self.verticalScrollBar().sizeHint().width() * scrolls
        width = (room - totals) // columns
        if columns > 2:
            width = max(width, digits, *map(self.horizontalHeader().sectionSizeHint, range(columns)))
        for column in range(columns + 1):
            self.setColumnWidth(column, totals if column == columns else width)
        bar = self.horizontalScrollBar().sizeHint().height() if width * columns + totals > room else 0
        shown = sum(self.rowHeight(row) for row in range(min(rows + 1, _MOST_ROWS_SHOWN)))
        self.setVerticalScrollBarPolicy(
            Qt.ScrollBarPolicy.ScrollBarAsNeeded if scrolls else Qt.ScrollBarPolicy.ScrollBarAlwaysOff
        )
        self.setFixedHeight(self.horizontalHeader().sizeHint().height() + shown + bar)
