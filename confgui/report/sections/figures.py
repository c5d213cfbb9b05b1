"""Which charts a study has."""

from confgui.analyses.evaluation import Evaluation
from confgui.analyses.results import TestResults
from confgui.messages import tr
from confgui.report.charts.chart import Chart
from confgui.report.charts.curves import curve_charts
from confgui.report.charts.flow import flow_chart
from confgui.report.charts.forest import forest
from confgui.report.charts.heat_map import heat_map
from confgui.report.charts.scores import value_charts
from confgui.report.numbers import Numbers
from confgui.report.remarks import remark
from confgui.report.terms import clause, interval_heading, sentences, short_name, terms

_PLOTTED = ("sensitivity", "specificity", "ppv", "npv", "accuracy", "ppa", "npa", "overall_agreement")


def charts(evaluation: Evaluation, only: TestResults | None = None) -> list[Chart]:
    found = curve_charts(evaluation.tests, evaluation.settings) if only is None or only.score else []
    for test in [only] if only else evaluation.tests:
        found += value_charts(test, evaluation.settings)
        if test.classes:
            found.append(heat_map(test, evaluation.study.reference_name, evaluation.settings))
        found.append(_estimates(evaluation, test))
    return found


def flow_charts(evaluation: Evaluation, only: TestResults | None = None) -> list[Chart]:
    accounting = evaluation.cases.accounting if evaluation.cases else None
    return [
        flow_chart(test, accounting, evaluation.missing(test), terms(evaluation.settings))
        for test in ([only] if only else evaluation.tests)
    ]


def _estimates(evaluation: Evaluation, test: TestResults) -> Chart:
    settings, interval = evaluation.settings, interval_heading(evaluation.settings)
    if test.classes:
        lines = [(one.name, next(iter(one.findings.values()))) for one in test.classes]
        caption = tr(
            "{measure} for each class, with its {interval}.",
            measure=terms(settings).sensitivity,
            interval=interval,
        )
    else:
        shown = [test.findings[key] for key in _PLOTTED if key in test.findings]
        lines = [
            (short_name(f.measure), f)
            for f in shown
            if not (settings.case_control and f.measure.needs_prevalence)
        ]
        caption = tr("Estimates for {test}, each with its {interval}.", test=test.name, interval=interval)
        if "ppv" in test.findings and (
            words := remark(test.findings["ppv"], test, settings)
            or remark(test.findings["npv"], test, settings)
        ):
            caption = sentences([caption, clause(tr("PPV and NPV are {at_prevalence}", at_prevalence=words))])
    return forest("estimates", tr("Estimates and intervals"), caption, lines, Numbers(settings.display))
