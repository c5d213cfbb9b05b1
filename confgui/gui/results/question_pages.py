"""The pages that answer a clinician's further questions, each with its few controls."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial

from confgui.analyses.evaluation import Evaluation
from confgui.analyses.planning import Planned
from confgui.analyses.run import Results
from confgui.core.measure import Scale
from confgui.gui.controls import Choice, Label, button, column, form, panel, row
from confgui.gui.cutoff import shown_score, typed_cutoff, with_cutoff
from confgui.gui.document import Document
from confgui.gui.fields import Binding, Field, Slider, bound
from confgui.gui.jobs import jobs_of
from confgui.gui.outputs import copy_report
from confgui.gui.results.blocks_page import BlocksPage, Shown
from confgui.messages import InputError, tr
from confgui.report.builder import excerpt
from confgui.report.model import Notice, Report, Section
from confgui.report.notices import notices
from confgui.report.sections.differences import comparison_blocks, group_blocks
from confgui.report.sections.measures import indeterminate_blocks
from confgui.report.sections.patient import patient_blocks
from confgui.report.sections.planning import plan_sections
from confgui.study.cutoffs import read_edges
from confgui.study.settings import read_percent

Work = Callable[[], Sequence[Shown]]

# Finer among the low prevalences, where a small change moves the predictive value most.
_STOPS = (*(f"0.{tenth}" for tenth in range(1, 10)), "1", "1.5", "2", "2.5", *map(str, range(3, 100)))


def of_evaluation(blocks: Callable[[Evaluation], Sequence[Shown]]) -> Callable[[Results], Work]:
    """The blocks, under the study's notices."""

    def with_notices(evaluation: Evaluation) -> list[Shown]:
        shown = blocks(evaluation)
        return [Notice("\n".join(said)), *shown] if shown and (said := notices(evaluation)) else [*shown]

    return lambda results: partial(with_notices, results) if isinstance(results, Evaluation) else tuple


class PatientPage(BlocksPage):
    def __init__(self, document: Document) -> None:
        name = tr("Prevalence, or pre-test probability")
        prevalence, slider = (
            Field(document, name, bound("settings.prevalence"), read_percent, unit="%"),
            Slider(document, name),
        )
        edges = Binding(
            lambda _: typed_cutoff(document).bands, lambda _, text: with_cutoff(document, bands=text)
        )
        bands = Field(
            document,
            tr("Edges of bands of results"),
            edges,
            lambda text: read_edges(text, shown_score(document)),
            hint=tr("such as 10 15 20, for a likelihood ratio in each band"),
        )
        line = row(prevalence, slider)
        line.setStretch(1, 1)
        controls = form((name, panel(line)), (tr("Edges of bands of results"), bands))
        empty = tr(
            "Type how likely the condition is in patients like yours, before the test, "
            "to see what a result would mean for them."
        )
        super().__init__(document, self._work, controls, empty)
        self.prevalence, self.slider, self.bands, self._controls = prevalence, slider, bands, controls
        slider.valueChanged.connect(self._slid)

    def _work(self, results: Results) -> Work:
        return of_evaluation(partial(patient_blocks, only=self.document.test))(results)

    def _slid(self, stop: int) -> None:
        self.document.set("slide prevalence", prevalence=_STOPS[stop])

    def refresh(self) -> None:
        self._controls.setRowVisible(self.bands, shown_score(self.document) is not None)
        try:
            share = self.document.study.settings.given_prevalence or 0
        except InputError:
            share = 0
        self.slider.show_value(bisect_left(_STOPS, share * 100, key=Fraction), 0, len(_STOPS) - 1)
        super().refresh()


class ComparisonPage(BlocksPage):
    def __init__(self, document: Document) -> None:
        name = tr("Non-inferiority margin")
        margin = Field(
            document,
            name,
            bound("settings.noninferiority_margin"),
            read_percent,
            unit=tr("percentage points by which the first test may be worse"),
            hint=tr("optional"),
        )
        super().__init__(document, of_evaluation(comparison_blocks), form((name, margin)))
        self.margin = margin


class GroupsPage(BlocksPage):
    def __init__(self, document: Document) -> None:
        plotted = Choice[str | None](tr("Measure to plot"))
        super().__init__(
            document,
            lambda results: of_evaluation(partial(group_blocks, plotted=plotted.value(), only=document.test))(
                results
            ),
            form((tr("Measure to plot"), plotted)),
        )
        self.plotted = plotted
        plotted.chosen.connect(self.refresh)

    def refresh(self) -> None:
        findings = self.document.test.findings if self.document.test else {}
        # The corrected figures belong to the choice of the cut-off, which is made once, on all rows.
        measures = (
            f.measure
            for key, f in findings.items()
            if f.measure.scale is not Scale.TEST and not key.endswith("_corrected")
        )
        if findings:
            self.plotted.set_options(
                [(None, tr("The main measures")), *((measure.key, measure.name) for measure in measures)]
            )
        super().refresh()


def indeterminate_page(document: Document) -> BlocksPage:
    heading = Label(
        tr("How much could the indeterminate results matter? Here they are counted in each possible way.")
    )
    return BlocksPage(document, of_evaluation(indeterminate_blocks), column(heading))


class PlanPage(BlocksPage):
    def __init__(self, document: Document) -> None:
        def protocol(results: Results) -> Report:
            return excerpt(*_plan_sections(results)[-1].blocks)

        def shown(results: Results) -> list[Shown]:
            return [part for section in _plan_sections(results) for part in (section.title, *section.blocks)]

        copy = button(
            tr("Copy the paragraph for the protocol"),
            lambda: copy_report(jobs_of(self), document, protocol, tr("Copied the text.")),
            "copy",
        )
        super().__init__(document, lambda results: partial(shown, results), row(None, copy))
        self.copy = copy

    def refresh(self) -> None:
        self.copy.setEnabled(self.document.results is not None)
        super().refresh()


def _plan_sections(results: Results) -> list[Section]:
    return plan_sections(results) if isinstance(results, Planned) else []
