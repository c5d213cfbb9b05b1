"""The table of every cut-off. Its selected row is the study's cut-off."""

from functools import partial

from PySide6.QtWidgets import QHeaderView

from confgui.analyses.curves import cutoff_row
from confgui.analyses.results import ScoreResults
from confgui.core.measure import Scale
from confgui.gui.cutoff import pick_cutoff
from confgui.gui.document import Document
from confgui.gui.results.list_model import ListView
from confgui.gui.results.page import Page
from confgui.messages import tr
from confgui.report.numbers import Numbers, count, result_words
from confgui.report.sections.reconstruction import cells
from confgui.report.terms import terms

_SIGNS = {">=": "≥", "<=": "≤"}
_SCALES = (Scale.SHARE, Scale.SHARE, Scale.RATIO, Scale.RATIO)


def _texts(score: ScoreResults, numbers: Numbers, index: int) -> list[str]:
    cutoff, table, figures = cutoff_row(score, index)
    shown = (
        tr("undefined") if value is None else numbers.value(value, scale)
        for value, scale in zip(figures, _SCALES, strict=False)
    )
    return [
        f"{_SIGNS.get(cutoff.operator, cutoff.operator)} {result_words(cutoff.value, score)}",
        *map(count, cells(table)),
        *shown,
    ]


class CutoffsPage(Page):
    def __init__(self, document: Document) -> None:
        view = ListView(tr("Every cut-off"))
        super().__init__(document, view)
        self.view = view
        self._listed: object = None
        self._following = False
        view.selectionModel().selectionChanged.connect(self._picked)

    def refresh(self) -> None:
        test, settings = self.document.test, self.document.study.settings
        if not (test and test.score):
            return
        self._following = True
        if (listed := (test.score.sweep, settings.display, settings.comparator)) != self._listed:
            self._listed, words = listed, terms(settings)
            names = [name.capitalize().replace(" ", "\n") for line in words.cells for name in line]
            titles = [
                tr("Positive if"),
                *names,
                words.sensitivity,
                words.specificity,
                *(() if settings.comparator else (tr("LR+"), tr("LR−"))),
            ]
            self.view.rows.show(
                titles, len(test.score.sweep), partial(_texts, test.score, Numbers(settings.display))
            )
            self.view.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Fixed)
            self.view.setColumnWidth(0, self.fontMetrics().horizontalAdvance("0") * 20)
        current = self.view.rows.index(test.score.index, 0)
        if current.row() != self.view.currentIndex().row():
            self.view.setCurrentIndex(current)
            self.view.scrollTo(current, self.view.ScrollHint.PositionAtCenter)
        self._following = False

    def _picked(self) -> None:
        if not self._following and (rows := self.view.selectionModel().selectedIndexes()):
            pick_cutoff(self.document, rows[0].row(), "pick cut-off")
