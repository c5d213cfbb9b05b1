"""What a score's cut-off is for, and where it is."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from confgui.core.cutoffs import Purpose
from confgui.data.typed import read_high_percentage
from confgui.gui.controls import Label, column, form, panel, row
from confgui.gui.cutoff import pick_cutoff, shown_score, typed_cutoff, with_cutoff
from confgui.gui.document import Document
from confgui.gui.fields import Binding, Field, Pick, Slider, follow
from confgui.messages import tr
from confgui.report.numbers import result_words
from confgui.report.terms import terms
from confgui.study.cutoffs import read_result
from confgui.study.model import Study


class CutoffControls(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document, self._typed = document, ""
        purposes = {
            Purpose.BALANCED: tr("Balanced (Youden's index)"),
            Purpose.RULE_OUT: tr("To rule out: miss few cases"),
            Purpose.RULE_IN: tr("To rule in: few false alarms"),
            Purpose.FIXED: tr("Fixed beforehand"),
            Purpose.PICKED: tr("Picked by hand from these data"),
        }
        self.purpose = Pick(
            document,
            tr("What the cut-off is for"),
            Binding(lambda _: typed_cutoff(document).purpose, self._with_purpose),
            purposes.items(),
        )
        target = Binding(
            lambda _: typed_cutoff(document).target, lambda _, text: with_cutoff(document, target=text)
        )
        self.target = Field(
            document,
            tr("Percentage that the cut-off must reach"),
            target,
            read_high_percentage,
            unit="%",
        )
        self.side = Pick(
            document,
            tr("Whether a result at the cut-off is positive"),
            Binding(
                lambda _: self._shown()[1], lambda _, inclusive: self._by_hand(self._shown()[0], inclusive)
            ),
            (),
        )
        self.value = Field(
            document,
            tr("Cut-off"),
            Binding(lambda _: self._shown()[0], self._with_typed),
            lambda text: read_result(text, shown_score(document)),
        )
        self.slider = Slider(document, tr("Move the cut-off"))
        self.slider.valueChanged.connect(self._slid)
        self._target_name = Label(wrap=False)
        self.form = form((tr("Cut-off"), self.purpose))
        self.form.addRow(self._target_name, self.target)
        line = row(self.side, self.value)
        line.setAlignment(self.side, Qt.AlignmentFlag.AlignTop)
        self.form.addRow(tr("Positive if"), panel(line))
        self.setLayout(column(self.form, self.slider, gap=4))
        follow(document, self._refresh)

    def _shown(self) -> tuple[str, bool]:
        """The value and whether it is itself positive: as typed, or as the rule chose it."""
        typed, test = typed_cutoff(self._document), self._document.test
        if typed.has_value:
            return typed.value, typed.inclusive
        return (
            (result_words(test.score.cutoff.value, test.score), test.score.cutoff.inclusive)
            if test and test.score
            else ("", True)
        )

    def _with_typed(self, _: Study, text: str) -> Study:
        self._typed = text
        return self._by_hand(text, self._shown()[1])

    def _by_hand(self, value: str, inclusive: bool) -> Study:
        typed = typed_cutoff(self._document)
        return with_cutoff(
            self._document,
            purpose=typed.purpose if typed.has_value else Purpose.PICKED,
            value=value,
            inclusive=inclusive,
        )

    def _with_purpose(self, _: Study, purpose: Purpose) -> Study:
        value, inclusive = self._shown()
        if (
            purpose is Purpose.FIXED
            and typed_cutoff(self._document).purpose is not purpose
            and value != self._typed
        ):
            value = ""  # a value that was found in the data was not fixed beforehand
            self.value.setFocus()
        return with_cutoff(self._document, purpose=purpose, value=value, inclusive=inclusive)

    def _slid(self, position: int) -> None:
        if score := shown_score(self._document):
            pick_cutoff(self._document, -position if score.higher_is_positive else position, "slide cut-off")

    def _refresh(self) -> None:
        score, typed, test = shown_score(self._document), typed_cutoff(self._document), self._document.test
        self.setVisible(score is not None)
        if score is None:
            return
        higher, words = score.higher_is_positive, terms(self._document.study.settings)
        self.side.set_options(
            [
                (True, tr("at least") if higher else tr("at most")),
                (False, tr("above") if higher else tr("below")),
            ]
        )
        self.side.set_value(self._shown()[1])
        self.form.setRowVisible(self.target, typed.has_target)
        self._target_name.setText(
            f"{words.sensitivity if typed.purpose is Purpose.RULE_OUT else words.specificity} ≥"
        )
        if test and test.score:
            # Larger values lie to the right, whichever way the score points.
            last = len(test.score.sweep) - 1
            self.slider.show_value(
                *((-test.score.index, -last, 0) if higher else (test.score.index, 0, last))
            )
