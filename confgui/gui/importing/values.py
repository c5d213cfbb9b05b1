"""Each distinct value of a column, with its count and a choice of what it means."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QGridLayout, QWidget

from confgui.data.columns import Value
from confgui.data.meanings import Meaning
from confgui.gui.controls import Choice, Label, button, column, row
from confgui.gui.importing.work import Tally
from confgui.gui.theme import SPACE, colours
from confgui.messages import plural, tr

_PAGE = 10
_LONGEST = 60
_ENDS = (Meaning.LOWEST, Meaning.HIGHEST)  # the only results that an empty cell can stand for
_OPPOSITE = {Meaning.POSITIVE: Meaning.NEGATIVE, Meaning.NEGATIVE: Meaning.POSITIVE}


def ask_for(choice: QComboBox) -> None:
    """Tint a choice until it has been made."""
    sheet = f"QComboBox {{ background: {colours().notice_soft}; }}" if choice.currentIndex() < 0 else ""
    if sheet != choice.styleSheet():
        choice.setStyleSheet(sheet)


class ValueList(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.tally: Tally = []
        self.meanings: dict[str, Meaning | None] = {}  # by the value's key
        self.choices: dict[str, Choice[Meaning | None]] = {}
        self._options: Sequence[tuple[Meaning, str]] = ()
        self._grid = QGridLayout()
        self._grid.setHorizontalSpacing(3 * SPACE // 2)
        self._grid.setVerticalSpacing(SPACE // 2)
        self._grid.setColumnStretch(0, 1)
        self._shown = 0
        self.more = button("", self._show_more)
        self.rest: Choice[Meaning | None] = Choice(tr("Meaning of all the values that have none"))
        self.rest.setFixedWidth(self._choice_width())
        self.rest.chosen.connect(self._fill_rest)
        self.setLayout(column(self._grid, row(self.more, None, self.rest), gap=SPACE // 2))
        self.show_values([], {}, ())

    def show_values(
        self, tally: Tally, meanings: dict[str, Meaning | None], options: Sequence[tuple[Meaning, str]]
    ) -> None:
        while (item := self._grid.takeAt(0)) and (widget := item.widget()):
            widget.hide()
            widget.deleteLater()
        self.tally, self.meanings, self._options = tally, meanings, options
        self.choices, self._shown = {}, 0
        self.rest.set_options([(None, tr("Set the rest to…")), *options])
        self.rest.setVisible(len(tally) > _PAGE)
        self.setVisible(bool(tally))
        self._show_more()

    def having(self, meaning: Meaning | None) -> list[Value]:
        return [
            value
            for value, _ in self.tally
            if self.meanings[value.key] is meaning and (value.key or meaning in _ENDS)
        ]

    def tab_stops(self) -> list[QWidget]:
        return [*self.choices.values(), self.more, self.rest]

    def _choice_width(self) -> int:
        return self.fontMetrics().averageCharWidth() * 20 + 5 * SPACE

    def _show_more(self) -> None:
        previous: QWidget | None = next(reversed(self.choices.values()), None)
        for line, (value, count) in enumerate(self.tally[self._shown : self._shown + _PAGE], self._shown):
            name = Label(value.text[:_LONGEST] or tr("(empty)"), "" if value.key else "muted")
            name.setIndent(SPACE)
            name.setMinimumWidth(1)
            rows = Label(plural("{n:,} row", "{n:,} rows", count), "muted", wrap=False)
            self._grid.addWidget(name, line, 0)
            self._grid.addWidget(rows, line, 1, Qt.AlignmentFlag.AlignRight)
            choice = self._choice(value)
            self._grid.addWidget(choice, line, 2)
            if previous:
                QWidget.setTabOrder(previous, choice)
            previous = choice
        self._shown = min(len(self.tally), self._shown + _PAGE)
        self.more.setText(tr("Show more ({count:,} left)", count=len(self.tally) - self._shown))
        self.more.setVisible(self._shown < len(self.tally))
        self._display()

    def _choice(self, value: Value) -> Choice[Meaning | None]:
        choice: Choice[Meaning | None] = Choice(
            tr("Meaning of {value}", value=value.text or tr("(empty)")), self._options
        )
        choice.setPlaceholderText(tr("Choose…"))
        choice.setFixedWidth(self._choice_width())
        choice.setEnabled(bool(value.key) or any(meaning in _ENDS for meaning, _ in self._options))
        choice.setProperty("value", value.key)
        choice.chosen.connect(self._chosen)
        self.choices[value.key] = choice
        return choice

    def _display(self) -> None:
        for spelled, choice in self.choices.items():
            choice.set_value(self.meanings[spelled])
            ask_for(choice)

    def _chosen(self, meaning: Meaning) -> None:
        spelled = self.sender().property("value")
        self.meanings[spelled] = meaning
        # Of two values, naming one names the other.
        results = [value.key for value, _ in self.tally if self.meanings[value.key] in (None, *_OPPOSITE)]
        if meaning in _OPPOSITE and len(results) == 2:
            results.remove(spelled)
            self.meanings[results[0]] = self.meanings[results[0]] or _OPPOSITE[meaning]
        self._display()
        self.changed.emit()

    def _fill_rest(self, meaning: Meaning | None) -> None:
        self.meanings.update({value.key: meaning for value in self.having(None)})
        self.rest.set_value(None)
        self._display()
        self.changed.emit()
