"""Differences between tests on the same people, and between groups."""

from confgui.analyses.comparisons import Comparison, differences, differs
from confgui.analyses.evaluation import Evaluation
from confgui.analyses.results import Goal, TestResults, Verdict
from confgui.analyses.tables import rates
from confgui.core.measure import Scale
from confgui.messages import tr
from confgui.report.charts.forest import forest
from confgui.report.model import Block, Column, Grid, Paragraph, Row
from confgui.report.numbers import Numbers, setting
from confgui.report.sections.measures import caption_of, method_or_reason, summary_grid
from confgui.report.terms import (
    clause,
    cutoff_words,
    interval_heading,
    mid_sentence,
    sentences,
    short_name,
    terms,
)
from confgui.study.settings import Settings

MOST_GROUPS_PAIRED = 6  # beyond this, the report compares the first group with each other one
_GROUP_COLUMNS = ("auc", "sensitivity", "specificity", "ppv", "npv", "ppa", "npa")
_CLASS_COLUMNS = ("accuracy", "overall_agreement", "kappa", "kappa_linear", "kappa_quadratic")


def _exploratory(comparison: Comparison) -> str:
    if not comparison.cutoff_from_data:
        return ""
    return tr("A cut-off was chosen from these data, so differences at that cut-off are exploratory.")


def comparison_words(comparison: Comparison, settings: Settings) -> str:
    names = {"first": comparison.first, "second": comparison.second}
    people = comparison.present + comparison.absent
    parts = [
        tr(
            "Differences are {first} minus {second}, among those with a clear result of both (n = {n:,}).",
            n=people,
            **names,
        )
    ]
    parts += [_difference_words(comparison, key, settings) for key in differences(comparison.findings)]
    parts += [_noninferiority_words(goal, comparison) for goal in comparison.noninferiority]
    return sentences([*parts, _exploratory(comparison)])


def _difference_words(comparison: Comparison, key: str, settings: Settings) -> str:
    numbers, finding = Numbers(settings.display), comparison.findings[f"{key}_difference"]
    result = comparison.findings.estimate(finding.measure.key)
    said = {
        "measure": mid_sentence(str(finding.measure.name)),
        "difference": numbers.in_prose(finding, interval_heading(settings)),
    }
    if result.value is None or result.interval is None:
        return tr("The difference in {measure} was {difference}.", **said)
    if differs(comparison.findings, key, settings.confidence.level):
        better = comparison.first if result.value > 0 else comparison.second
        return tr(
            "The difference in {measure} was {difference}, in favour of {better}.", better=better, **said
        )
    if result.interval.low <= 0 <= result.interval.high:
        return tr("No difference in {measure} was shown: the estimate was {difference}.", **said)
    exact = numbers.estimate(comparison.findings[f"{key}_test_exact"])
    return tr(
        "The difference in {measure} was {difference}, but the exact test did not confirm it ({p}).",
        p=exact,
        **said,
    )


def _noninferiority_words(goal: Goal, comparison: Comparison) -> str:
    said = {
        "measure": mid_sentence(str(goal.finding.measure.name)),
        "first": comparison.first,
        "second": comparison.second,
        "margin": setting(-goal.minimum).removesuffix("%"),
    }
    return {
        Verdict.MET: tr(
            "With a margin of {margin} points, {first} was not inferior to {second} in {measure}.", **said
        ),
        Verdict.NOT_MET: tr(
            "With a margin of {margin} points, {first} was inferior to {second} in {measure}.", **said
        ),
        Verdict.UNDECIDED: tr(
            "With a margin of {margin} points, non-inferiority in {measure} was neither shown nor ruled out.",
            **said,
        ),
        Verdict.WITHHELD: tr(
            "Non-inferiority in {measure} was not judged, as a cut-off was chosen from these data.", **said
        ),
    }[goal.verdict]


def comparison_blocks(evaluation: Evaluation) -> list[Block]:
    settings, numbers, words = (
        evaluation.settings,
        Numbers(evaluation.settings.display),
        terms(evaluation.settings),
    )
    blocks: list[Block] = []
    for comparison in evaluation.comparisons:
        titles = (
            tr("Difference"),
            interval_heading(settings),
            tr("p-value"),
            comparison.first,
            comparison.second,
        )
        columns, rows = (Column(tr("Measure")), *(Column(title, numeric=True) for title in titles)), []
        for key, finding in differences(comparison.findings).items():
            p = numbers.estimate(comparison.findings[f"{key}_test"])
            if exact := comparison.findings.get(f"{key}_test_exact"):
                p = tr("{p} (exact: {exact})", p=p, exact=numbers.estimate(exact))
            scale = Scale.AREA if key == "auc" else Scale.SHARE
            own = [numbers.value(value, scale) for value in comparison.compared.get(key, ())] or ["", ""]
            rows.append(
                Row((str(finding.measure.name), numbers.estimate(finding), numbers.limits(finding), p, *own))
            )
        notes = [
            tr(
                "Uses the {total:,} people with a clear result of both tests ({present_label}: {present:,}; "
                "{absent_label}: {absent:,}).",
                total=comparison.present + comparison.absent,
                present_label=words.present,
                present=comparison.present,
                absent_label=words.absent,
                absent=comparison.absent,
            )
        ]
        for finding in differences(comparison.findings).values():
            notes.append(
                clause(tr("{name}: {text}", name=finding.measure.name, text=method_or_reason(finding)))
            )
        notes.append(_exploratory(comparison))
        caption = tr("{first} minus {second}", first=comparison.first, second=comparison.second)
        blocks += [
            Grid(caption, columns, tuple(rows), (sentences(notes),)),
            Paragraph(comparison_words(comparison, settings)),
        ]
    return blocks


def group_blocks(
    evaluation: Evaluation, plotted: str | None = None, only: TestResults | None = None
) -> list[Block]:
    """Each group's main results, and forest plots of them or of the measure with the key `plotted`."""
    if not evaluation.groups or not evaluation.sample or not evaluation.sample.groups:
        return []
    settings, numbers, by = (
        evaluation.settings,
        Numbers(evaluation.settings.display),
        evaluation.sample.groups.name,
    )
    blocks: list[Block] = []
    for index, test in enumerate(evaluation.tests):
        if only and test.name != only.name:
            continue
        lines = [
            (group.name, group.tests[index].total, group.tests[index].findings) for group in evaluation.groups
        ]
        lines.append((tr("Everyone"), test.total, test.findings))
        notes = (
            (
                tr(
                    "Every group uses the same cut-off: positive if {rule}.",
                    rule=cutoff_words(test.score.cutoff, test.score),
                ),
            )
            if test.score
            else ()
        )
        keys = (
            _CLASS_COLUMNS
            if test.classes
            else [key for key in _GROUP_COLUMNS if not (test.score and key in ("ppv", "npv"))]
        )
        blocks.append(summary_grid(caption_of(evaluation, test), by, lines, keys, settings, notes))
        usual = [next(iter(test.findings))] if test.classes else [rate.key for rate in rates(settings)]
        for key in [plotted] if plotted and plotted in lines[0][2] else usual:
            title = tr(
                "{measure} of {test} by {group}",
                measure=short_name(test.findings[key].measure),
                test=test.name,
                group=by,
            )
            caption = tr("{title}, with its {interval}.", title=title, interval=interval_heading(settings))
            blocks.append(
                forest(
                    f"groups_{index}_{key}",
                    title,
                    caption,
                    [(name, found[key]) for name, _, found in lines],
                    numbers,
                    zoom=True,
                )
            )
    return blocks + _group_differences(evaluation, only)


def _group_differences(evaluation: Evaluation, only: TestResults | None) -> list[Block]:
    settings, many = evaluation.settings, len(evaluation.groups) > MOST_GROUPS_PAIRED
    compared, blocks = evaluation.group_comparisons(against_first_only=many), list[Block]()
    notes = [
        tr("In brackets: {interval}.", interval=interval_heading(settings)),
        tr("The intervals are not adjusted for making many comparisons, so some will leave out 0 by chance."),
    ]
    for test in [only] if only else evaluation.tests:
        if pairs := [pair for pair in compared if pair.test == test.name]:
            titles = (
                Column(str(f.measure.name), numeric=True) for f in differences(pairs[0].findings).values()
            )
            rows = tuple(
                Row(
                    (
                        tr("{first} minus {second}", first=pair.first, second=pair.second),
                        *map(Numbers(settings.display).with_limits, differences(pair.findings).values()),
                    )
                )
                for pair in pairs
            )
            blocks.append(
                Grid(
                    tr("Differences between groups for {test}", test=test.name),
                    (Column(""), *titles),
                    rows,
                    (sentences(notes),),
                )
            )
    return blocks
