"""Results as tidy tables at full precision, for spreadsheets."""

from collections.abc import Iterable, Iterator, Sequence

from confgui.analyses.curves import cutoff_row, points
from confgui.analyses.evaluation import Evaluation
from confgui.analyses.indeterminate import handlings
from confgui.analyses.planning import Planned
from confgui.analyses.reconstruction import Reconstructed
from confgui.analyses.results import TestResults
from confgui.analyses.run import Results
from confgui.core.measure import Finding
from confgui.core.results import Estimate, Result
from confgui.messages import tr
from confgui.report.model import Dataset, Datum, Grid, Notice, Paragraph, Section
from confgui.report.numbers import result_label
from confgui.report.remarks import remark
from confgui.report.sections.counts import labels
from confgui.report.sections.patient import band_words
from confgui.report.sections.planning import plan_figures
from confgui.report.sections.reconstruction import cell_names, cells
from confgui.report.terms import terms

MOST_CUTOFFS = 10_000

_Rows = Iterator[Sequence[Datum]]


def datasets(results: Results, heading: Iterable[str], sections: Iterable[Section]) -> Iterator[Dataset]:
    """The figures, then every sentence of the report, so that its notices travel too."""
    notes = [(tr("Report"), text) for text in heading]
    match results:
        case Planned():
            yield Dataset(tr("Results"), (tr("Key"), tr("Measure"), tr("People")), plan_figures(results))
        case Reconstructed():
            yield Dataset(tr("Results"), cell_names(), map(cells, results.found.tables))
        case Evaluation():
            yield from _evaluation_datasets(results)
            for test in results.tests:
                if test.score and len(test.score.sweep) > MOST_CUTOFFS:
                    notes.append(
                        (
                            tr("Cut-offs"),
                            tr(
                                "{name} has {n:,} cut-offs, so an even selection is listed.",
                                name=test.name,
                                n=len(test.score.sweep),
                            ),
                        )
                    )
    for section in sections:
        for block in section.blocks:
            if isinstance(block, Paragraph | Notice):
                notes.append((section.title or tr("Notice"), block.text))
            elif isinstance(block, Grid) and section.key == "goals":
                notes += [(section.title, tr("; ").join(row.cells)) for row in block.rows]
    yield Dataset(tr("Notes"), (tr("Section"), tr("Text")), notes)


def _evaluation_datasets(evaluation: Evaluation) -> Iterator[Dataset]:
    figures = (tr("Estimate"), tr("Lower limit"), tr("Upper limit"))
    header = (
        tr("Test"),
        tr("Subset"),
        tr("Key"),
        tr("Measure"),
        *figures,
        tr("Numerator"),
        tr("Denominator"),
        tr("Standard error"),
        tr("Statistic"),
        tr("p-value"),
        tr("Method"),
        tr("Note"),
    )
    yield Dataset(tr("Results"), header, _result_rows(evaluation))
    yield Dataset(
        tr("Counts"),
        (tr("Test"), tr("Subset"), tr("Test result"), tr("Reference result"), tr("People")),
        _count_rows(evaluation),
    )
    scored = [
        (test.name, test.score)
        for test in evaluation.tests
        if test.score and not test.score.sweep.empty_group
    ]
    words, plain = (
        terms(evaluation.settings),
        not (evaluation.settings.comparator or evaluation.settings.case_control),
    )
    if scored:
        titles = [
            tr("Test"),
            tr("Positive if"),
            tr("Cut-off"),
            *words.cells[0],
            *words.cells[1],
            words.sensitivity,
            words.specificity,
        ]
        titles += [] if evaluation.settings.comparator else [tr("LR+"), tr("LR−")]
        titles += [tr("PPV"), tr("Share called positive"), tr("Lift")] if plain else []
        rows = (
            (
                name,
                row.cutoff.operator,
                result_label(row.cutoff.value, score) or row.cutoff.value,
                *cells(row.table),
                *(None if x is None else float(x) for x in row.figures),
            )[: len(titles)]
            for name, score in scored
            for row in (
                cutoff_row(score, index) for index in points(score.sweep, MOST_CUTOFFS).indices.tolist()
            )
        )
        yield Dataset(tr("Cut-offs"), tuple(titles), rows)
    if scored and plain:
        deciles = [
            (name, float(d.share), _limits(d.gain)[0], _limits(d.lift)[0])
            for name, score in scored
            for d in score.deciles
        ]
        yield Dataset(
            tr("Deciles"),
            (tr("Test"), tr("Share called positive"), tr("Share of cases found"), tr("Lift")),
            deciles,
        )
    if bands := [
        (
            name,
            band_words(band, score),
            band.present,
            band.absent,
            *_limits(band.ratio),
        )
        for name, score in scored
        for band in score.bands
    ]:
        yield Dataset(
            tr("Bands"),
            (tr("Test"), tr("Result"), words.present, words.absent, tr("Likelihood ratio"), *figures[1:]),
            bands,
        )


def _limits(estimate: Estimate) -> tuple[float | None, ...]:
    return (None if estimate.value is None else float(estimate.value), *(estimate.interval or (None, None)))


def _figures(result: Result) -> tuple[Datum, ...]:
    if isinstance(result, Estimate):
        return (*_limits(result), result.numerator, result.denominator, result.se, None, None)
    return (*[None] * 6, result.statistic, result.p)


def _row(test: str, subset: str, finding: Finding, note: str = "") -> Sequence[Datum]:
    measure, result = finding.measure, finding.result
    method = str(result.method.name) if result.method else ""
    return (
        test,
        subset,
        measure.key,
        str(measure.name),
        *_figures(result),
        method,
        str(result.reason or note),
    )


def _subsets(evaluation: Evaluation) -> Iterator[tuple[str, TestResults]]:
    yield from (("", test) for test in evaluation.tests)
    yield from ((group.name, test) for group in evaluation.groups for test in group.tests)


def _result_rows(evaluation: Evaluation) -> _Rows:
    for subset, test in _subsets(evaluation):
        parts = [
            (subset, test.findings),
            *((f"{subset}: {one.name}" if subset else one.name, one.findings) for one in test.classes),
        ]
        for name, findings in parts:
            yield from (
                _row(test.name, name, f, remark(f, test, evaluation.settings)) for f in findings.values()
            )
    for test in evaluation.tests:
        for way in handlings(test, evaluation.settings)[1:]:
            name = tr("{name}: {text}", name=tr("Indeterminate results"), text=way.name)
            yield from (_row(test.name, name, finding) for finding in way.findings.values())
    for pair in evaluation.comparisons:
        name = tr("{first} minus {second}", first=pair.first, second=pair.second)
        yield from (_row(name, "", finding) for finding in pair.findings.values())
    for groups in evaluation.group_comparisons():
        name = tr("{first} minus {second}", first=groups.first, second=groups.second)
        yield from (_row(groups.test, name, finding) for finding in groups.findings.values())


def _count_rows(evaluation: Evaluation) -> _Rows:
    for subset, test in _subsets(evaluation):
        row_labels, column_labels = labels(evaluation, test)
        for result, counts in zip(row_labels, (*test.matrix, test.indeterminate or ()), strict=False):
            yield from (
                (test.name, subset, result, truth, n) for truth, n in zip(column_labels, counts, strict=True)
            )
