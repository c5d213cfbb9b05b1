"""The form in which the user says which columns to use and what their values mean."""

from itertools import pairwise

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from confgui.data.cases import Cases
from confgui.data.coding import named_in_full
from confgui.data.columns import Use
from confgui.data.datafile import DataFile
from confgui.data.guessing import Guess, holds_measurements, holds_ratings, suggested_code
from confgui.data.mapping import Categories, Mapping
from confgui.data.meanings import Meaning
from confgui.data.scales import is_familiar_scale
from confgui.gui.controls import Fold, Label, button, column, form, panel, row, scroll_into_view
from confgui.gui.importing.column_editor import ColumnChoice, ColumnEditor, Kind, Unanswered
from confgui.gui.importing.order import OrderList
from confgui.gui.importing.work import Read, Wanted
from confgui.gui.theme import SPACE
from confgui.messages import msg, tr


class MappingForm(QWidget):
    changed = Signal()
    file_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._file: DataFile | None = None
        self._names: tuple[str, ...] = ()
        self._missing: tuple[str, ...] = ()
        self._order_settled = False
        self.tests: list[ColumnEditor] = []
        self._test_area = column(gap=2 * SPACE)
        self.reference = ColumnEditor(tr("Reference standard"), reference=True)
        self.reference.changed.connect(self.changed)
        self.reference.swapped.connect(self._swap)
        self._watch(self.reference.column)

        self.many = QCheckBox(tr("There are more than two classes"))
        self.classes = OrderList(tr("The classes, in order"))
        self.ordered = QCheckBox(tr("The classes are grades on a scale"))
        self._class_area = panel(column(self.classes, self.ordered))

        self.add_test = button(tr("Add another test"), self._add_another, "plus")
        self.count = ColumnChoice(tr("Column of counts"), optional=True)
        self.group = ColumnChoice(tr("Column of groups"), optional=True)
        self.patient = ColumnChoice(tr("Column of patient IDs"), optional=True)
        self.one_each = QCheckBox(tr("Use only each patient's first usable row"))
        self._id_note = Label(tr("IDs only find patients who appear twice. They are never saved."), "muted")
        extras = form(
            (tr("People in each row"), self.count),
            (tr("Compare groups by"), self.group),
            (tr("Patient ID"), self.patient),
        )
        self.more = Fold(
            tr("More tests, counts, groups and patient IDs"),
            panel(column(row(self.add_test, None), extras, self._id_note, self.one_each)),
            "import-more",
        )
        self._hint = Label(tr("Check the suggested columns and meanings."), "muted")
        parts = (self._hint, self._class_area, self.reference, self._test_area, self.many, self.more)
        self.setLayout(column(*parts, None, gap=2 * SPACE))
        for choice in (self.count, self.group, self.patient):
            self._watch(choice)
        self.ordered.clicked.connect(self._settle_order)
        self.many.clicked.connect(self._switch_classes)
        for signal in (self.classes.changed, self.ordered.clicked, self.one_each.clicked):
            signal.connect(self.changed)
        self._add_editor()
        self._arrange()

    def offer(self, file: DataFile, guess: Guess) -> None:
        """List the file's columns. The guess is used unless the columns already chosen are among them."""
        self._file, self._names = file, file.names
        self._list_columns()
        if self.reference.column.name and self.tests[0].column.name:
            return
        self.many.setChecked(guess.classes)
        self.classes.restore(())
        self.reference.column.select(guess.reference)
        self.tests[0].column.select(guess.test)
        self.tests[0].forget_column()
        self._suggest_kind(self.tests[0])
        self.count.select(guess.count)
        self.patient.select(guess.patient)
        if guess.count or guess.patient:
            self.more.set_open(True)
        self._arrange()

    def restore(self, cases: Cases) -> None:
        mapping = cases.mapping
        self._hint.hide()
        self._order_settled = True
        self._names, self._missing = tuple(name for name, _ in mapping.columns()), mapping.missing
        while len(self.tests) < len(mapping.tests):
            self._add_editor()
        self._list_columns()
        for editor, given in zip(self._editors(), (mapping.reference, *mapping.tests), strict=True):
            if isinstance(given, Categories) and not mapping.classes:
                given = named_in_full(cases.rows, given)
            editor.restore(given, mapping.classes)
        self.many.setChecked(bool(mapping.classes))
        self.classes.restore(mapping.classes)
        self.ordered.setChecked(mapping.ordered)
        self.count.select(mapping.count)
        self.group.select(mapping.group)
        self.patient.select(mapping.patient)
        self.one_each.setChecked(mapping.one_per_patient)
        if mapping.count or mapping.group or mapping.patient:
            self.more.set_open(True)
        self._arrange()

    def wanted(self) -> Wanted:
        """The columns to read, the reference standard's first."""
        if not self.reference.column.name:
            raise Unanswered(msg("Choose the column that holds the reference standard."))
        chosen = [(editor.column.name, editor.use) for editor in self._editors()]
        chosen += [
            (self.count.name, Use.COUNTS),
            (self.group.name, Use.CATEGORIES),
            (self.patient.name, Use.IDENTIFIERS),
        ]
        return [(name, use) for name, use in chosen if name]

    def show_values(self, read: Read) -> None:
        for editor in self._editors():
            editor.show_tally(read.tallies.get(editor.column.name or "", []))
        self._order_tabs()
        if self.many.isChecked():
            self.classes.offer(
                [value for editor in self._editors() for value in editor.values.having(Meaning.LEVEL)]
            )
            if not self._order_settled:
                self.ordered.setChecked(is_familiar_scale(self.classes.names()))
            self.classes.right.setVisible(self.ordered.isChecked())

    def mapping(self) -> Mapping:
        for editor in self._editors():
            if not editor.column.name:
                raise Unanswered(msg("Choose the column that holds the test's results."))
            if question := editor.question():
                raise Unanswered(question)
        many = self.many.isChecked()
        if many and len(self.classes.names()) < 2:
            raise Unanswered(msg("Mark at least two values as classes."))
        if many and self.ordered.isChecked() and not self.classes.right.isChecked():
            raise Unanswered(msg("Put the grades in order, or tick “This order is right”."))
        return Mapping(
            self.reference.categories(),
            tuple(editor.mapped() for editor in self.tests),
            self.classes.names() if many else (),
            many and self.ordered.isChecked(),
            self._missing,
            self.count.name,
            self.group.name,
            self.patient.name,
            bool(self.patient.name) and self.one_each.isChecked(),
        )

    def _order_tabs(self) -> None:
        """Widgets made late would otherwise come last."""
        stops = [*self.classes.tab_stops(), self.ordered]
        stops += [widget for editor in self._editors() for widget in editor.tab_stops()]
        stops += [self.many, self.more.heading, self.add_test]
        for first, second in pairwise([*stops, self.count, self.group, self.patient, self.one_each]):
            QWidget.setTabOrder(first, second)

    def _editors(self) -> list[ColumnEditor]:
        return [self.reference, *self.tests]

    def _list_columns(self) -> None:
        for choice in (*(editor.column for editor in self._editors()), self.count, self.group, self.patient):
            choice.offer(self._names, partial=self._file is None)

    def _watch(self, choice: ColumnChoice) -> None:
        choice.changed.connect(self._column_chosen)
        choice.file_wanted.connect(self.file_wanted)

    def _column_chosen(self) -> None:
        for editor in self.tests:
            if editor.column is self.sender():
                self._suggest_kind(editor)
        self._arrange()
        if self.sender() is self.patient:
            scroll_into_view(self.one_each)
        self.changed.emit()

    def _swap(self) -> None:
        pair = self.reference, self.tests[0]
        for editor, name in zip(pair, [editor.column.name for editor in reversed(pair)], strict=True):
            editor.column.select(name)
            editor.forget_column()
        self._suggest_kind(self.tests[0])
        self._arrange()
        self.changed.emit()

    def _suggest_kind(self, editor: ColumnEditor) -> None:
        if self._file and (name := editor.column.name):
            rated, measured = holds_ratings(self._file, name), holds_measurements(self._file, name)
            editor.kinds.set_value(Kind.RATING if rated else Kind.MEASUREMENT if measured else Kind.RESULT)
            editor.codes.setText(suggested_code(self._file, name))

    def _add_editor(self) -> ColumnEditor:
        editor = ColumnEditor(tr("Another test") if self.tests else tr("Test"), removable=bool(self.tests))
        editor.changed.connect(self.changed)
        editor.removed.connect(self._remove_editor)
        self._watch(editor.column)
        self._test_area.addWidget(editor)
        self.tests.append(editor)
        return editor

    def _add_another(self) -> None:
        editor = self._add_editor()
        self._list_columns()
        self._arrange()
        editor.column.setFocus()
        self.changed.emit()

    def _remove_editor(self) -> None:
        editor = next(editor for editor in self.tests if editor is self.sender())
        self.tests.remove(editor)
        editor.hide()
        editor.deleteLater()
        self.changed.emit()

    def _settle_order(self) -> None:
        self._order_settled = True

    def _switch_classes(self) -> None:
        self._arrange()
        self.changed.emit()

    def _arrange(self) -> None:
        for editor in self._editors():
            editor.set_classes(self.many.isChecked())
        self._class_area.setVisible(self.many.isChecked())
        self._id_note.setVisible(bool(self.patient.name))
        self.one_each.setVisible(bool(self.patient.name))
