"""The grid with its names, its read-back sentence, and whatever controls the data call for."""

from PySide6.QtWidgets import QWidget

from confgui.gui.controls import (
    Choice,
    Fold,
    Label,
    Note,
    align_forms,
    button,
    column,
    form,
    panel,
    row,
    scroll_into_view,
)
from confgui.gui.document import Document
from confgui.gui.fields import Field, bound, follow
from confgui.gui.inputs import table_edits
from confgui.gui.inputs.class_controls import ClassControls
from confgui.gui.inputs.cutoff_controls import CutoffControls
from confgui.gui.inputs.grid_model import is_derived
from confgui.gui.inputs.grid_view import GridView
from confgui.gui.inputs.options import Options
from confgui.gui.inputs.source_panel import SourcePanel
from confgui.gui.theme import SPACE
from confgui.messages import tr
from confgui.report.remarks import read_back, usable_rule
from confgui.study.inputs import Shape


class TablePane(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.test_name = Field(document, tr("Name of the test"), bound("settings.test_name"))
        self.second_name = Field(
            document, tr("Name of the second test"), bound("settings.second_test_name"), hint=tr("Test B")
        )
        self.reference_name = Field(
            document, tr("Name of the reference standard"), bound("settings.reference_name")
        )
        self.shown_test = Choice[int](tr("Test that is shown"))
        self.shown_test.chosen.connect(document.show_test)
        self._reference_label = Label(wrap=False)
        self._names = form(
            (tr("Test"), self.test_name),
            (tr("Second test"), self.second_name),
            (tr("Showing"), self.shown_test),
        )
        self._names.addRow(self._reference_label, self.reference_name)
        self._top = panel(self._names)

        self.cutoff = CutoffControls(document)
        self._sides, self.grid = Note("muted"), GridView(document)
        self.problem, self.aside, self.sentence, self._notes = Note(), Note("info"), Note(""), Note("muted")
        self.transpose = button(tr("Transpose"), lambda: table_edits.transpose(document), "repeat-2")
        self.transpose.setToolTip(tr("Exchange the test and the reference standard"))
        self.swap = button(tr("Swap"), lambda: table_edits.swap(document), "arrow-left-right")
        self.swap.setToolTip(tr("Exchange positive and negative"))
        self.clear = button(tr("Clear"), self._clear, "eraser")
        self._buttons = panel(row(self.transpose, self.swap, self.clear, None))
        self.classes = ClassControls(document, self.grid)
        self.source = SourcePanel(document, self.grid)
        self.options = Options(document)
        self.options_fold = Fold(tr("Options"), self.options, "options")
        self.setLayout(
            column(
                *(
                    self._top,
                    self.cutoff,
                    self._sides,
                    self.grid,
                    self.problem,
                    self.aside,
                    self.sentence,
                    self._buttons,
                ),
                *(self.classes, self.source, self._notes, self.options_fold, None),
                margin=2 * SPACE,
                gap=3 * SPACE // 2,
            )
        )
        self.setFocusProxy(self.grid)
        follow(document, self._refresh)

    def focus_on_imported(self) -> None:
        """With a score, the next thing to decide is what its cut-off is for."""
        (self.grid if self.cutoff.isHidden() else self.cutoff.purpose).setFocus()
        scroll_into_view(self._top)

    def show_options(self) -> None:
        self.options_fold.set_open(True)
        self.options.comparator.setFocus()
        scroll_into_view(self.options_fold)

    def _clear(self) -> None:
        table_edits.clear(self._document)
        self.grid.setCurrentIndex(self.grid.grid.index(0, 0))
        self.grid.setFocus()

    def _refresh(self) -> None:
        document, study, test = self._document, self._document.study, self._document.test
        names, paired = study.test_names, self.grid.grid.table.shape is Shape.PAIRED
        self._names.setRowVisible(self.test_name, paired or len(names) == 1)
        self._names.setRowVisible(self.second_name, paired)
        self._names.setRowVisible(self.shown_test, len(names) > 1)
        self.shown_test.set_options(enumerate(names))
        self.shown_test.set_value(document.shown)
        self._reference_label.setText(tr("Comparator") if study.settings.comparator else tr("Reference"))
        if not self.cutoff.isHidden():
            align_forms(self._names, self.cutoff.form)
        named = document.cases or paired
        self.test_name.entry.setPlaceholderText(names[0] if named else tr("such as Rapid antigen test"))
        self.reference_name.entry.setPlaceholderText(
            study.reference_name if document.cases else tr("such as PCR")
        )

        sides = tr(
            "Rows are {test}; columns are {reference}",
            test=names[document.shown],
            reference=study.reference_name,
        )
        self._sides.say(sides if self.grid.grid.table.shape is Shape.CLASSES else "")
        self.problem.say(self.grid.grid.first_problem())
        self.aside.say(document.aside)
        if test is None:
            self.sentence.say("")
        else:
            self.sentence.say(
                usable_rule(test.score, test.table, study.settings)
                if test.score
                else read_back(test, study.settings)
            )
        self._buttons.setVisible(not is_derived(document))
        self.transpose.setVisible(table_edits.can_transpose(document))
        self.swap.setVisible(table_edits.can_swap(document))
        self._notes.say(study.settings.details.notes)
