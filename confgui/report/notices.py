"""What a reader must know before trusting the figures. Notices travel with every export."""

from collections.abc import Iterator

from confgui.analyses.evaluation import Evaluation
from confgui.analyses.results import ScoreResults, TestResults
from confgui.core.cutoffs import Purpose
from confgui.core.optimism import can_resample
from confgui.core.results import Estimate
from confgui.core.sweep import Cutoff
from confgui.data.cautions import likely_code
from confgui.messages import plural, tr
from confgui.report.numbers import measurement


def notices(evaluation: Evaluation, only: TestResults | None = None, *, flattery: bool = True) -> list[str]:
    """`flattery` is whether to say that a cut-off was chosen from the data, where nothing else does."""
    found = list(_of_study(evaluation))
    for test in [only] if only else evaluation.tests:
        named = len(evaluation.tests) > 1 and not only
        found += [
            tr("{name}: {text}", name=test.name, text=text) if named else text
            for text in (*_of_test(test), *(_of_chosen_cutoff(test.score) if test.score and flattery else ()))
        ]
    return found


def _of_study(evaluation: Evaluation) -> Iterator[str]:
    if evaluation.reconstructed_from:
        yield str(
            plural(
                "These counts were reconstructed from a paper's rounded figures, which {n:,} table fits.",
                "These counts were reconstructed from a paper's rounded figures. "
                "They are one of {n:,} tables that fit.",
                evaluation.reconstructed_from,
            )
        )
    if evaluation.cases:
        yield from map(str, evaluation.cases.notices)
    if len(evaluation.class_names) > 2 and evaluation.positive_name:
        yield tr(
            "Positive means {name}; every other class counts as negative.", name=evaluation.positive_name
        )
    if evaluation.settings.comparator:
        yield tr("The comparator is not a reference standard, so these figures show agreement, not accuracy.")
    if evaluation.settings.case_control:
        yield tr("This is a case-control sample, so the figures that depend on its prevalence are withheld.")
        if len(evaluation.class_names) > 2:
            yield tr("A class's specificity holds only for this sample's mix of the other classes.")


def _of_test(test: TestResults) -> Iterator[str]:
    if unread := sum(test.indeterminate or ()):
        yield str(
            plural(
                "The main results leave out {n:,} indeterminate result.",
                "The main results leave out {n:,} indeterminate results.",
                unread,
            )
        )
    intervals = (f.result.interval for f in test.findings.values() if isinstance(f.result, Estimate))
    if any(interval and interval.low == interval.high for interval in intervals):
        yield tr(
            "Wald's interval has no width at 0% or 100%, which overstates the certainty. "
            "Prefer the exact method."
        )
    if test.score:
        yield from _of_score(test, test.score)


def _of_chosen_cutoff(score: ScoreResults) -> Iterator[str]:
    if score.rule.from_data and not score.too_large_to_flatter:
        if score.rule.cutoff is None and not can_resample(score.sweep):
            yield tr("The cut-off was chosen from these data, which flatters the test.")
        elif score.rule.cutoff is None:
            yield tr(
                "The cut-off was chosen from these data, which flatters the test. "
                "The figures corrected for optimism are a better guide, but may still be too high."
            )
        else:
            yield tr(
                "The cut-off was picked while looking at these data, which flatters the test. "
                "Only one chosen by a rule can be corrected for that."
            )
    elif score.rule.from_data:
        yield tr(
            "The cut-off was chosen from these data. "
            "The sample is so large that no correction for optimism is needed."
        )
    if score.tied:
        yield tr("Several cut-offs were equally good. The most sensitive was taken.")


def _of_score(test: TestResults, score: ScoreResults) -> Iterator[str]:
    area = test.findings.estimate("auc").value
    if area is not None and area < 0.5:
        yield tr("The AUC is below 0.5, so the score may point the other way. Check its direction.")
    if not score.ratings and (code := likely_code(score.sweep.ascending)) is not None:
        yield tr(
            "Some results are exactly {code}, far from all the others. If that is a code, the figures are "
            "wrong: mark it as not recorded or, if it means that nothing was found, replace it with a word.",
            code=measurement(code),
        )
    if score.rule.purpose is Purpose.RULE_OUT and not test.table.negative:
        yield tr("That target is reached only by calling everyone positive, so nobody is ruled out.")
    at_edge = ">=" if score.cutoff.higher_is_positive else "<="
    for limit in score.limits:
        value = measurement(limit.value)
        if any(band.low is not None and limit.is_split_by(Cutoff(at_edge, band.low)) for band in score.bands):
            yield tr(
                "An edge of a band falls inside the results recorded as {result}, "
                "so their band is not known. They were ranked next to {limit}.",
                result=limit.sign + value,
                limit=value,
            )
        if limit.is_split_by(score.cutoff):
            yield tr(
                "The cut-off falls inside the results recorded as {result}, "
                "so their side of it is not known. They were ranked next to {limit}.",
                result=limit.sign + value,
                limit=value,
            )
