"""Tables of results: every measure, each class, the goals, and the indeterminate results."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from operator import itemgetter

from confgui.analyses.evaluation import Evaluation
from confgui.analyses.indeterminate import handlings
from confgui.analyses.results import TestResults
from confgui.core.measure import Finding, Findings, Topic
from confgui.messages import tr
from confgui.report.model import Block, Column, Emphasis, Grid, Row
from confgui.report.numbers import Numbers, count, fraction, result_words, setting
from confgui.report.remarks import remark
from confgui.report.terms import clause, interval_heading, sentences, short_name, verdict_words
from confgui.study.settings import Settings

Headed = tuple[str, Sequence[Finding]]

_MARKS = "*†‡§"
CLASS_COLUMNS = ("sensitivity", "specificity", "ppv", "npv", "ppa", "npa")


def by_topic(findings: Findings) -> list[tuple[Topic, list[Finding]]]:
    grouped = ((topic, [f for f in findings.values() if f.measure.topic is topic]) for topic in Topic)
    return [(topic, members) for topic, members in grouped if members]


def selected_groups(test: TestResults, rows: Sequence[tuple[int | None, str]]) -> list[Headed]:
    """The findings named by a class's number, or None for the whole table, and a key."""
    return [
        (
            "" if number is None else tr("{name} against the rest", name=test.classes[number].name),
            [(test if number is None else test.classes[number]).findings[key] for _, key in run],
        )
        for number, run in groupby(rows, itemgetter(0))
    ]


def method_or_reason(finding: Finding) -> str:
    result = finding.result
    return str(result.reason or (result.method.name if result.method else ""))


def findings_grid(caption: str, groups: Iterable[Headed], test: TestResults, settings: Settings) -> Grid:
    numbers, rows, marks = Numbers(settings.display), [], dict[str, str]()
    for heading, findings in groups:
        if heading:
            rows.append(Row((heading,), Emphasis.HEADING))
        for finding in findings:
            name = str(finding.measure.name)
            if words := remark(finding, test, settings):
                name += marks.setdefault(words, _MARKS[len(marks)])
            cells = (
                name,
                numbers.estimate(finding),
                numbers.limits(finding),
                fraction(finding),
                method_or_reason(finding),
            )
            rows.append(Row(cells))
    figures = (
        Column(title, numeric=True) for title in (tr("Estimate"), interval_heading(settings), tr("Count"))
    )
    notes = tuple(f"{mark} {clause(words)}" for words, mark in marks.items())
    return Grid(caption, (Column(tr("Measure")), *figures, Column(tr("Method"))), tuple(rows), notes)


def summary_grid(
    caption: str,
    title: str,
    lines: Sequence[tuple[str, int, Findings]],
    keys: Iterable[str],
    settings: Settings,
    notes: tuple[str, ...] = (),
) -> Grid:
    """A line for each class, group or handling: its size, then a few measures with their intervals."""
    numbers, shown = Numbers(settings.display), [key for key in keys if key in lines[0][2]]
    if settings.case_control:
        shown = [key for key in shown if not lines[0][2][key].measure.needs_prevalence]
    titles = [tr("People"), *(short_name(lines[0][2][key].measure) for key in shown)]
    cells = [
        [name, count(size), *(numbers.with_limits(found[key]) for key in shown)]
        for name, size, found in lines
    ]
    if "ppv" in shown:
        titles.append(tr("Prevalence"))
        for line, (_, _, found) in zip(cells, lines, strict=True):
            line.append(numbers.estimate(found["prevalence"]))
    reasons = {
        tr(
            "{measure} is undefined where {reason}.",
            measure=short_name(found[key].measure),
            reason=found[key].result.reason,
        ): None
        for _, _, found in lines
        for key in shown
        if found.estimate(key).value is None
    }
    explained = [tr("In brackets: {interval}.", interval=interval_heading(settings))]
    if "ppv" in shown:
        explained.append(tr("PPV and NPV hold only at the prevalence in each row."))
    columns = (Column(title), *(Column(name, numeric=True) for name in titles))
    return Grid(
        caption,
        columns,
        tuple(Row(tuple(line)) for line in cells),
        (sentences([*explained, *reasons]), *notes),
    )


def caption_of(evaluation: Evaluation, test: TestResults) -> str:
    return test.name if len(evaluation.tests) > 1 else ""


def result_blocks(evaluation: Evaluation) -> list[Block]:
    blocks: list[Block] = []
    for test in evaluation.tests:
        groups = [(str(topic.value), members) for topic, members in by_topic(test.findings)]
        blocks.append(findings_grid(caption_of(evaluation, test), groups, test, evaluation.settings))
        if test.classes:
            lines = [(one.name, one.table.present, one.findings) for one in test.classes]
            blocks.append(
                summary_grid(
                    tr("Each class against the rest"), tr("Class"), lines, CLASS_COLUMNS, evaluation.settings
                )
            )
    return blocks


def goal_basis(settings: Settings) -> str:
    if settings.goals_on_estimate:
        return tr("Goals were judged on the unrounded estimate, not on its interval.")
    return tr(
        "A goal is met when the unrounded lower limit reaches it, "
        "and not met when the upper limit is below it."
    )


def goal_blocks(evaluation: Evaluation) -> list[Block]:
    settings, numbers = evaluation.settings, Numbers(evaluation.settings.display)
    figures = (
        Column(title, numeric=True) for title in (tr("Goal"), tr("Estimate"), interval_heading(settings))
    )
    columns = (Column(tr("Measure")), *figures, Column(tr("Verdict")))
    return [
        Grid(
            caption_of(evaluation, test),
            columns,
            tuple(
                Row(
                    (
                        str(g.finding.measure.name),
                        f"≥ {setting(g.minimum)}",
                        numbers.estimate(g.finding),
                        numbers.limits(g.finding),
                        verdict_words(g),
                    )
                )
                for g in test.goals
            ),
            (goal_basis(settings),),
        )
        for test in evaluation.tests
        if test.goals
    ]


def indeterminate_blocks(evaluation: Evaluation) -> list[Block]:
    blocks: list[Block] = []
    for test in evaluation.tests:
        if ways := handlings(test, evaluation.settings):
            lines = [(str(way.name), way.table.total, way.findings) for way in ways]
            rate = Numbers(evaluation.settings.display).with_limits(test.findings["indeterminate_rate"])
            note = tr("Indeterminate rate: {rate}. The main results are those with them left out.", rate=rate)
            blocks.append(
                summary_grid(
                    caption_of(evaluation, test),
                    tr("Indeterminate results"),
                    lines,
                    CLASS_COLUMNS,
                    evaluation.settings,
                    (note,),
                )
            )
    return blocks


def spread_words(test: TestResults, settings: Settings) -> str:
    if not test.score or not test.score.spread:
        return ""
    low, high = (result_words(value, test.score) for value in test.score.spread)
    return tr(
        "In {level} of {n:,} resamples the cut-off was {range}.",
        level=setting(settings.confidence.level),
        n=test.score.resamples,
        range=low if low == high else tr("{low} to {high}", low=low, high=high),
    )
