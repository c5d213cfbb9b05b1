"""The Charts page: one chart at a time, on which the cut-off can be dragged."""

from confgui.gui.controls import Choice, Label, Note, column, panel, row, scrolling
from confgui.gui.cutoff import pick_cutoff
from confgui.gui.document import Document
from confgui.gui.fields import Pick, bound
from confgui.gui.results.chart_panel import ChartPanel
from confgui.gui.results.headlines import Headlines
from confgui.gui.results.page import Page
from confgui.gui.theme import SPACE
from confgui.messages import tr
from confgui.report.notices import notices
from confgui.report.sections.figures import charts, flow_charts
from confgui.study.settings import HeatMap


class ChartsPage(Page):
    def __init__(self, document: Document) -> None:
        choice, chart, headlines = Choice[str](tr("Chart")), ChartPanel(), Headlines()
        shares = {
            HeatMap.COUNTS: tr("Counts"),
            HeatMap.ROW_SHARES: tr("Shares of each row"),
            HeatMap.COLUMN_SHARES: tr("Shares of each column"),
        }
        heat = Pick(document, tr("What the heat map shows"), bound("settings.heat_map"), shares.items())
        hint = Label(tr("Drag the cut-off, or step it with the arrow keys."), "muted")
        choice.setMinimumContentsLength(30)
        heat.setMinimumContentsLength(16)
        line = row(choice, heat, hint, None, gap=2 * SPACE)
        line.setStretch(2, 20)
        note = Note("notice")
        body = column(note, line, chart)
        body.setContentsMargins(3 * SPACE, SPACE, 3 * SPACE, SPACE)
        body.setStretch(2, 1)
        layout = column(headlines, body, gap=0)
        layout.setStretch(1, 1)
        super().__init__(document, scrolling(panel(layout, "surface")))
        self.notices = note
        self.choice, self.chart, self.headlines, self.heat, self._hint = choice, chart, headlines, heat, hint
        self._wanted = ""
        choice.chosen.connect(self._choose)
        chart.view.dragged.connect(self._dragged)
        chart.view.stepped.connect(self._stepped)
        chart.view.released.connect(document.end_gesture)

    def refresh(self) -> None:
        evaluation, test = self.document.evaluation, self.document.test
        self.headlines.show_results(test, self.document.study.settings)
        if evaluation is None or test is None:
            return
        self.notices.say("\n".join(notices(evaluation, test, flattery=False)))
        available = {
            chart.key: chart for chart in (*charts(evaluation, test), *flow_charts(evaluation, test))
        }
        shown = available.get(self._wanted) or next(iter(available.values()))
        self.choice.set_options((key, chart.title) for key, chart in available.items())
        self.choice.set_value(shown.key)
        self.headlines.setVisible(not test.classes)
        self.heat.setVisible(shown.key == "heat_map")
        self._hint.setVisible(bool(shown.markers))
        # A few lines stretched over the whole page would be hard to read across.
        flat = shown.key in ("estimates", "flow")
        self.chart.view.setMaximumHeight(round(shown.size[1] * 190) if flat else 2**24 - 1)
        self.chart.show_chart(shown, test.score.column if test.score else None)

    def _choose(self, key: str) -> None:
        self._wanted = key
        self.refresh()

    def _dragged(self, index: int) -> None:
        pick_cutoff(self.document, index, "drag cut-off")

    def _stepped(self, right: int) -> None:
        test, chart = self.document.test, self.chart.view.chart
        if test and test.score and chart:
            # Along a curve, right is more positives. Along the score's own axis, right is larger values.
            reverse = chart.markers[0].y is None and test.score.sweep.higher_is_positive
            pick_cutoff(self.document, test.score.index + (-right if reverse else right), "step cut-off")
