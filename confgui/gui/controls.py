"""Small widgets that behave: text stays text, the wheel changes nothing by accident, all have names."""

from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from PySide6.QtCore import QMargins, QPoint, QSettings, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QFormLayout,
    QLabel,
    QLayout,
    QPushButton,
    QScrollArea,
    QToolButton,
    QWidget,
)

from confgui.gui.theme import SPACE, icon

Value = TypeVar("Value")


def preferences() -> QSettings:
    return QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, "confgui", "confgui")


class Label(QLabel):
    """Plain text. `role` is a style: muted, heading, title, or the boxed problem, notice and info."""

    def __init__(self, text: object = "", role: str = "", *, wrap: bool = True) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(wrap)
        self.setProperty("role", role)
        self.setText(str(text))

    def set_role(self, role: str) -> None:
        if role != self.property("role"):
            self.setProperty("role", role)
            self.style().polish(self)


class Note(Label):
    """A line beside its cause, which takes no room while it has nothing to say."""

    def __init__(self, role: str = "problem") -> None:
        super().__init__(role=role)
        self.hide()

    def say(self, text: object | None) -> None:
        self.setText(str(text or ""))
        self.setVisible(bool(text))


class Choice(QComboBox, Generic[Value]):
    """A drop-down list of values. `chosen` fires for the user's choice only."""

    chosen = Signal(object)

    def __init__(self, name: str, options: Iterable[tuple[Value, object]] = ()) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(6)
        self.setMaxVisibleItems(20)
        self._options: list[tuple[Value, str]] = []
        self.set_options(options)
        self.activated.connect(self._announce)

    def set_options(self, options: Iterable[tuple[Value, object]]) -> None:
        wanted = [(value, str(text)) for value, text in options]
        if wanted != self._options:
            self._options = wanted
            self.clear()
            self.addItems([text for _, text in wanted])

    def value(self) -> Value:
        return self._options[self.currentIndex()][0]

    def set_value(self, value: Value) -> None:
        values = [option for option, _ in self._options]
        self.setCurrentIndex(values.index(value) if value in values else -1)

    def showPopup(self) -> None:
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + 3 * SPACE)
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # even with the focus, which it still has as the user scrolls on to the next choice

    def _announce(self) -> None:
        self.chosen.emit(self.value())


class Fold(QWidget):
    """A heading that unfolds its content, and remembers that under `key`."""

    def __init__(self, title: str, content: QWidget, key: str) -> None:
        super().__init__()
        self._content, self._key = content, f"unfolded/{key}"
        self.heading = QToolButton()
        self.heading.setText(title)
        self.heading.setCheckable(True)
        self.heading.setProperty("role", "fold")
        self.heading.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.heading.clicked.connect(self._toggled)
        self.setLayout(column(self.heading, content, gap=SPACE // 2))
        self.set_open(bool(preferences().value(self._key, False, bool)))

    def set_open(self, is_open: bool) -> None:
        self.heading.setChecked(is_open)
        self.heading.setIcon(icon("chevron-down" if is_open else "chevron-right"))
        self._content.setVisible(is_open)

    def _toggled(self, is_open: bool) -> None:
        self.set_open(is_open)
        preferences().setValue(self._key, is_open)
        if is_open:
            scroll_into_view(self)


def scroll_into_view(widget: QWidget) -> None:
    """Show as much of the widget as fits in its scroll area, once it has been laid out."""

    def scroll() -> None:
        area = widget.parentWidget()
        while area and not isinstance(area, QScrollArea):
            area = area.parentWidget()
        if isinstance(area, QScrollArea) and (content := area.widget()):
            top = widget.mapTo(content, QPoint()).y()
            area.ensureVisible(0, top + min(widget.height(), area.viewport().height() - 2 * SPACE), 0, SPACE)
            area.ensureVisible(0, top, 0, min(top, 2 * SPACE))

    QTimer.singleShot(30, widget, scroll)


def button(text: str, clicked: Callable[[], object], icon_name: str = "") -> QPushButton:
    made = QPushButton(text.replace("&", "&&"))
    made.setAutoDefault(False)
    if icon_name:
        made.setIcon(icon(icon_name))
    made.clicked.connect(lambda: clicked())
    return made


def tool_button(name: str, icon_name: str, clicked: Callable[[], object]) -> QToolButton:
    made = QToolButton()
    made.setIcon(icon(icon_name))
    made.setAccessibleName(name)
    made.setToolTip(name)
    made.clicked.connect(lambda: clicked())
    return made


def row(*items: QWidget | QLayout | None, margin: int = 0, gap: int = SPACE) -> QBoxLayout:
    """Items side by side; None is a stretch."""
    return _box(QBoxLayout.Direction.LeftToRight, items, margin, gap)


def column(*items: QWidget | QLayout | None, margin: int = 0, gap: int = SPACE) -> QBoxLayout:
    return _box(QBoxLayout.Direction.TopToBottom, items, margin, gap)


def form(*rows: tuple[str, QWidget]) -> QFormLayout:
    layout = QFormLayout()
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(SPACE)
    layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    for name, field in rows:
        layout.addRow(name, field)
    return layout


def align_forms(*layouts: QFormLayout) -> None:
    """Make the fields of forms that stand above each other start at one edge."""
    items = [
        layout.itemAt(line, QFormLayout.ItemRole.LabelRole)
        for layout in layouts
        for line in range(layout.rowCount())
        if layout.isRowVisible(line)
    ]
    labels = [label for item in items if item and (label := item.widget())]
    width = max(label.sizeHint().width() for label in labels)
    for label in labels:
        label.setMinimumWidth(width)


def panel(layout: QLayout, role: str = "") -> QWidget:
    widget = QWidget()
    widget.setProperty("role", role)
    widget.setLayout(layout)
    return widget


def fit_to_screen(window: QWidget, width: int, height: int) -> None:
    """Give a window this size, or as much of it as the screen has room for beside the window's frame."""
    room = window.screen().availableSize().shrunkBy(QMargins(8, 20, 8, 20))
    window.resize(room.boundedTo(QSize(width, height)))


def scrolling(content: QWidget) -> QScrollArea:
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(content)
    return area


def _box(
    direction: QBoxLayout.Direction, items: Iterable[QWidget | QLayout | None], margin: int, gap: int
) -> QBoxLayout:
    layout = QBoxLayout(direction)
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(gap)
    for item in items:
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, QLayout):
            layout.addLayout(item)
        else:
            layout.addWidget(item)
    return layout
