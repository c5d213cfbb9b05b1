"""What the mapping gives: the table, where every row went, and anything to beware of."""

from collections.abc import Sequence
from textwrap import fill

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem, QWidget

from confgui.gui.controls import Choice, Label, Note, column, row
from confgui.gui.importing.work import Made, Summary
from confgui.gui.theme import SPACE
from confgui.messages import InputError, Message, plural, tr
from confgui.report.remarks import accounting_words

_MOST_ROWS = 6
_MOST_NOTICES = 2
_HEADER_CHARACTERS = 12


class SummaryTable(QTableWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("The resulting table"))
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self.setTabKeyNavigation(False)
        self.setCornerButtonEnabled(False)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.horizontalHeader().setDefaultAlignment(
            Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        )
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + SPACE)
        self.verticalHeader().setMaximumWidth(30 * SPACE)

    def show_summary(self, summary: Summary) -> None:
        self.setRowCount(len(summary.rows))
        self.setColumnCount(len(summary.columns))
        self.setVerticalHeaderLabels([str(label) for label in summary.rows])
        self.setHorizontalHeaderLabels(
            [fill(str(label), _HEADER_CHARACTERS, break_long_words=False) for label in summary.columns]
        )
        header = self.horizontalHeader()
        header.setMinimumSectionSize(0)
        header.setMinimumSectionSize(max(9 * SPACE, *map(header.sectionSizeHint, range(header.count()))))
        for line, cells in enumerate(summary.cells):
            for index, cell in enumerate(cells):
                item = QTableWidgetItem(cell)
                item.setTextAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
                self.setItem(line, index, item)
        lines = min(_MOST_ROWS, len(summary.rows)) * self.verticalHeader().defaultSectionSize()
        self.setFixedHeight(lines + self.horizontalHeader().sizeHint().height() + 2 * self.frameWidth())


class Outcome(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._summaries: Sequence[Summary] = ()
        self._heading = Label(tr("What will be imported"), "heading", wrap=False)
        self.test: Choice[int] = Choice(tr("Test shown"))
        self.test.setMinimumContentsLength(18)
        self.test.chosen.connect(self._show_test)
        self.table = SummaryTable()
        self.accounting = Note("")
        self.notices = Note("notice")
        self.question = Note("info")
        self.problem = Note()
        self.setLayout(
            column(
                row(self._heading, None, self.test),
                self.table,
                self.accounting,
                self.notices,
                self.question,
                self.problem,
            )
        )
        self.clear()

    def clear(self) -> None:
        for widget in (self._heading, self.test, self.table):
            widget.hide()
        for note in (self.accounting, self.notices, self.question, self.problem):
            note.say(None)

    def show_error(self, error: InputError, *, asking: bool) -> None:
        self.clear()
        (self.question if asking else self.problem).say(error.message)

    def show_made(self, made: Made) -> None:
        shown = self.test.currentIndex()
        self.show_table(made.summaries[0], made.cases.notices)
        self._summaries = made.summaries
        self.test.set_options(enumerate(test.name for test in made.cases.sample.tests))
        self.test.setVisible(len(made.summaries) > 1)
        self.test.set_value(shown if 0 <= shown < len(made.summaries) else 0)
        self._show_test(self.test.value())
        self.accounting.say(accounting_words(made.cases.accounting))
        if made.cases.repeated_patients and not made.cases.mapping.one_per_patient:
            self.question.say(
                tr("To count repeated patients once, tick “Use only each patient's first usable row”.")
            )

    def show_table(self, summary: Summary, notices: Sequence[Message]) -> None:
        self.clear()
        self._heading.show()
        self.table.show_summary(summary)
        self.table.show()
        lines = [str(notice) for notice in notices[:_MOST_NOTICES]]
        if rest := len(notices[_MOST_NOTICES:]):
            lines.append(
                str(plural("The report has {n} more notice.", "The report has {n} more notices.", rest))
            )
        self.notices.say("\n".join(lines))

    def _show_test(self, index: int) -> None:
        self.table.show_summary(self._summaries[index])
