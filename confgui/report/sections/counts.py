"""The cross-table, and where it came from."""

from confgui.analyses.evaluation import Evaluation
from confgui.analyses.results import TestResults
from confgui.core.table import margins
from confgui.messages import tr
from confgui.report.model import Block, Column, Emphasis, Grid, Paragraph, Row
from confgui.report.numbers import count
from confgui.report.remarks import accounting_words, read_back, usable_rule
from confgui.report.terms import sentences

_COLUMNS_ON_A_PAGE = 10


def labels(evaluation: Evaluation, test: TestResults) -> tuple[list[str], list[str]]:
    """The headings of the rows and of the columns."""
    if test.classes:
        names = [one.name for one in test.classes]
        return names, names
    rows, columns = (
        [tr("{name} {result}", name=name, result=result) for result in results]
        for name, results in (
            (test.name, (tr("positive"), tr("negative"))),
            (evaluation.study.reference_name, evaluation.study.reference_results),
        )
    )
    return rows + [tr("Indeterminate")] * bool(test.indeterminate), columns


def count_grids(evaluation: Evaluation, test: TestResults, *, split: bool = True) -> list[Grid]:
    """The table with its totals, in several parts if `split` and it is too wide for a page."""
    matrix = (*test.matrix, test.indeterminate) if test.indeterminate else test.matrix
    row_labels, column_labels = labels(evaluation, test)
    row_totals, column_totals = margins(matrix)
    body = [(*row, total) for row, total in zip(matrix, row_totals, strict=True)]
    column_labels, column_totals = [*column_labels, tr("Total")], [*column_totals, sum(row_totals)]
    caption = ""
    if test.classes:
        caption = tr(
            "Rows are {test}; columns are {reference}",
            test=test.name,
            reference=evaluation.study.reference_name,
        )
    step = _COLUMNS_ON_A_PAGE - 1 if split and len(column_labels) > _COLUMNS_ON_A_PAGE else len(column_labels)
    return [
        Grid(
            caption,
            (Column(""), *(Column(label, numeric=True) for label in column_labels[part])),
            (
                *(Row((label, *map(count, row[part]))) for label, row in zip(row_labels, body, strict=True)),
                Row((tr("Total"), *map(count, column_totals[part])), Emphasis.TOTAL),
            ),
        )
        for part in (slice(start, start + step) for start in range(0, len(column_labels), step))
    ]


def source_words(evaluation: Evaluation) -> str:
    cases = evaluation.cases
    if cases is None:
        return ""
    return sentences(
        [
            tr("From {file}.", file=cases.source.name),
            accounting_words(cases.accounting),
            *map(str, cases.meanings),
        ]
    )


def count_blocks(evaluation: Evaluation) -> list[Block]:
    blocks: list[Block] = []
    for test in evaluation.tests:
        rule = usable_rule(test.score, test.table, evaluation.settings) if test.score else ""
        blocks += [
            *count_grids(evaluation, test),
            Paragraph(sentences([rule, read_back(test, evaluation.settings)])),
        ]
    if source := source_words(evaluation):
        blocks.append(Paragraph(source, small=True))
    return blocks
