"""What must be said beside a result, and the sentences that read a table back."""

from fractions import Fraction

from confgui.analyses.results import ScoreResults, TestResults
from confgui.core.cutoffs import Purpose
from confgui.core.measure import Finding
from confgui.core.results import Estimate
from confgui.core.table import Table, margins
from confgui.data.sample import RowAccounting
from confgui.messages import listed, plural, tr
from confgui.report.numbers import Numbers, setting
from confgui.report.terms import cutoff_words, sentences
from confgui.study.settings import Settings

AT_STUDY_PREVALENCE = ("ppv", "npv", "false_discovery_rate", "false_omission_rate")
_RARE = Fraction(1, 10)


def remark(finding: Finding, test: TestResults, settings: Settings) -> str:
    """The words that a figure would mislead without."""
    key, numbers = finding.measure.key, Numbers(settings.display)
    if not isinstance(finding.result, Estimate) or finding.result.value is None:
        return ""
    if key in AT_STUDY_PREVALENCE:
        if test.classes:
            return tr("at this study's prevalence of each class")
        return tr(
            "at this study's prevalence, {prevalence}",
            prevalence=numbers.estimate(test.findings["prevalence"]),
        )
    if key.endswith("_adjusted") and (prevalence := settings.given_prevalence):
        return tr("at a prevalence of {prevalence}", prevalence=setting(prevalence))
    return _baseline(test, finding.result.value, settings) if key == "accuracy" else ""


def _baseline(test: TestResults, accuracy: Fraction | float, settings: Settings) -> str:
    _, columns = margins(test.matrix)
    baseline = Fraction(max(columns), test.total)
    beaten = (
        accuracy > baseline
        and (test.findings.significance("accuracy_test").p or 0) < 1 - settings.confidence.level
    )
    if beaten and min(columns) >= _RARE * test.total:
        return ""
    score, commonest = Numbers(settings.display).value(baseline), columns.index(max(columns))
    if test.classes:
        return tr(
            "calling everyone {name} would score {score}", name=test.classes[commonest].name, score=score
        )
    if columns[0] > columns[1]:
        return tr("calling everyone positive would score {score}", score=score)
    return tr("calling everyone negative would score {score}", score=score)


def read_back(test: TestResults, settings: Settings) -> str:
    """The table in words, so that a transposed one is noticed."""
    if test.classes:
        agreed = sum(one.table.tp for one in test.classes)
        return tr("The two agreed on {agreed:,} of {total:,}.", agreed=agreed, total=test.total)
    t = test.table
    if settings.comparator:
        parts = [
            tr(
                "The comparator called {n:,} positive, and the test agreed on {agreed:,}.",
                n=t.present,
                agreed=t.tp,
            ),
            tr("It called {n:,} negative, and the test agreed on {agreed:,}.", n=t.absent, agreed=t.tn),
        ]
    else:
        found = plural(
            "Of {n:,} person with the condition, the test found {found:,}.",
            "Of {n:,} people with the condition, the test found {found:,}.",
            t.present,
            found=t.tp,
        )
        parts = [str(found), tr("Of {n:,} without it, it cleared {cleared:,}.", n=t.absent, cleared=t.tn)]
    if any(test.indeterminate or ()):
        parts.append(tr("This counts only those with a clear result."))
    return sentences(parts)


def usable_rule(score: ScoreResults, table: Table, settings: Settings) -> str:
    """The cut-off, with what it costs and what it achieves."""
    said = {
        "rule": cutoff_words(score.cutoff, score),
        "missed": table.fn,
        "present": table.present,
        "flagged": table.fp,
        "absent": table.absent,
        "total": table.total,
    }
    if settings.comparator:
        return tr(
            "Positive if {rule}: disagrees with {missed:,} of the comparator's {present:,} positives "
            "and {flagged:,} of its {absent:,} negatives.",
            **said,
        )
    if score.rule.purpose is Purpose.RULE_OUT:
        return tr(
            "Positive if {rule}: misses {missed:,} of {present:,}, rules out {negative:,} of {total:,}.",
            negative=table.negative,
            **said,
        )
    if score.rule.purpose is Purpose.RULE_IN:
        return tr(
            "Positive if {rule}: wrongly flags {flagged:,} of {absent:,}, "
            "rules in {positive:,} of {total:,}.",
            positive=table.positive,
            **said,
        )
    return tr(
        "Positive if {rule}: misses {missed:,} of {present:,}, wrongly flags {flagged:,} of {absent:,}.",
        **said,
    )


def people_left_out_words(rows: RowAccounting) -> str:
    if not rows.people_left_out:
        return ""
    return str(plural("That leaves out {n:,} person.", "That leaves out {n:,} people.", rows.people_left_out))


def exclusion_words(rows: RowAccounting) -> str:
    return str(listed(tr("{label}: {n:,}", label=one.reason, n=one.count) for one in rows.excluded))


def accounting_words(rows: RowAccounting) -> str:
    if not rows.excluded:
        return tr("Rows: {read:,} read, {used:,} used, none left out.", read=rows.read, used=rows.used)
    words = tr(
        "Rows: {read:,} read, {used:,} used, {left:,} left out ({reasons}).",
        read=rows.read,
        used=rows.used,
        left=rows.read - rows.used,
        reasons=exclusion_words(rows),
    )
    return sentences([words, people_left_out_words(rows)])
