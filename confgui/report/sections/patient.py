"""What a result means for a patient: at a given prevalence, and for bands of a score."""

from dataclasses import replace

from confgui.analyses.evaluation import Evaluation
from confgui.analyses.patient import expected_outcome
from confgui.analyses.results import ScoreResults, TestResults
from confgui.core.accuracy import after_result, empty_group, mapped
from confgui.core.curves import Band
from confgui.core.measure import Finding
from confgui.core.sweep import Cutoff
from confgui.core.table import Table
from confgui.messages import tr
from confgui.report.charts.patient import patient_charts
from confgui.report.model import Block, Column, Grid, Paragraph, Row
from confgui.report.numbers import Numbers, count, setting
from confgui.report.sections.measures import caption_of, findings_grid
from confgui.report.terms import clause, cutoff_words, interval_heading, sentences, terms
from confgui.study.settings import Settings


def patient_blocks(evaluation: Evaluation, only: TestResults | None = None) -> list[Block]:
    settings, blocks = evaluation.settings, list[Block]()
    for test in [only] if only else evaluation.tests:
        if "ppv_adjusted" in test.findings and (prevalence := settings.given_prevalence):
            if undefined := empty_group(test.table):
                blocks.append(
                    Paragraph(
                        clause(tr("this cannot be worked out, because {reason}", reason=undefined.reason))
                    )
                )
                continue
            groups = [
                (
                    tr("At a prevalence of {prevalence}", prevalence=setting(prevalence)),
                    [test.findings[key] for key in ("ppv_adjusted", "npv_adjusted")],
                )
            ]
            if not settings.case_control:
                groups.append((tr("In this study"), [test.findings[key] for key in ("ppv", "npv")]))
            outcome = expected_outcome(test.table, prevalence)
            blocks += [
                findings_grid(caption_of(evaluation, test), groups, test, settings),
                Paragraph(_outcome_words(outcome)),
            ]
            for chart in patient_charts(test, prevalence, outcome, Numbers(settings.display)):
                named = tr("{name}: {text}", name=test.name, text=chart.caption)
                blocks.append(replace(chart, caption=named) if caption_of(evaluation, test) else chart)
        if test.score and test.score.bands:
            blocks.append(_bands_grid(test, test.score, settings))
    return blocks


def _outcome_words(outcome: Table) -> str:
    return sentences(
        [
            tr(
                "Of {total:,} such people, about {present:,} would have the condition.",
                total=outcome.total,
                present=outcome.present,
            ),
            tr("The test would find {tp:,} of them and miss {fn:,}.", tp=outcome.tp, fn=outcome.fn),
            tr(
                "Of the other {absent:,}, it would clear {tn:,} and give a false alarm to {fp:,}.",
                absent=outcome.absent,
                tn=outcome.tn,
                fp=outcome.fp,
            ),
        ]
    )


def band_words(band: Band, score: ScoreResults) -> str:
    operators = (">=", "<") if score.sweep.higher_is_positive else (">", "<=")
    ends = [
        cutoff_words(Cutoff(operator, edge), score)
        for operator, edge in zip(operators, (band.low, band.high), strict=True)
        if edge is not None
    ]
    return ends[0] if len(ends) == 1 else tr("{lower} and {upper}", lower=ends[0], upper=ends[1])


def _bands_grid(test: TestResults, score: ScoreResults, settings: Settings) -> Grid:
    numbers, words, prevalence = Numbers(settings.display), terms(settings), settings.given_prevalence
    titles, rows = [words.present, words.absent, tr("Likelihood ratio")], []
    if prevalence:
        titles.append(tr("Chance of the condition"))
    for band in score.bands:
        figures = [Finding(test.findings["lr_positive"].measure, band.ratio)]
        if prevalence:
            figures.append(
                Finding(
                    test.findings["ppv_adjusted"].measure,
                    mapped(band.ratio, lambda lr: after_result(lr, prevalence)),
                )
            )
        label = band_words(band, score)
        rows.append(Row((label, count(band.present), count(band.absent), *map(numbers.with_limits, figures))))
    notes = [tr("In brackets: {interval}.", interval=interval_heading(settings))]
    notes += {clause(band.ratio.reason): None for band in score.bands if band.ratio.reason}
    columns = (Column(tr("Result")), *(Column(title, numeric=True) for title in titles))
    return Grid(
        tr("Likelihood ratios for bands of {name}", name=test.name), columns, tuple(rows), (sentences(notes),)
    )
