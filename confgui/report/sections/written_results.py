"""The results paragraph, in journal style. It states what STARD 2015 asks, and only what the data show."""

from collections.abc import Iterator

from confgui.analyses.evaluation import Evaluation
from confgui.analyses.results import Goal, TestResults, Verdict
from confgui.analyses.tables import rates
from confgui.messages import joined, plural, tr
from confgui.report.model import Block, Paragraph
from confgui.report.numbers import Numbers, setting
from confgui.report.remarks import exclusion_words, people_left_out_words, remark
from confgui.report.sections.differences import comparison_words
from confgui.report.sections.measures import spread_words
from confgui.report.terms import clause, cutoff_words, interval_heading, mid_sentence, sentences, short_name


def written_results(evaluation: Evaluation) -> list[Block]:
    paragraphs = [list(_Writer(evaluation, test).sentences()) for test in evaluation.tests]
    paragraphs[0][:0] = _records(evaluation)
    paragraphs += [[comparison_words(pair, evaluation.settings)] for pair in evaluation.comparisons]
    return [Paragraph(sentences(parts)) for parts in paragraphs if any(parts)]


def _records(evaluation: Evaluation) -> Iterator[str]:
    if evaluation.reconstructed_from:
        yield tr("The counts were reconstructed from published rounded figures.")
    if not evaluation.cases:
        return
    rows = evaluation.cases.accounting
    if evaluation.cases.repeated_patients and not evaluation.cases.mapping.one_per_patient:
        yield tr(
            "Some patients have more than one row. Each row is counted as a participant, "
            "so the intervals are too narrow."
        )
    said = {"read": rows.read, "used": rows.used, "left": rows.read - rows.used}
    if evaluation.cases.sample.weights is None:
        if rows.excluded:
            yield tr(
                "Of {read:,} rows of data, {used:,} were analysed and {left:,} excluded ({reasons}).",
                reasons=exclusion_words(rows),
                **said,
            )
        else:
            yield tr("No row of data was excluded.")
    elif rows.excluded:
        yield tr(
            "The data were {read:,} rows of counts, "
            "of which {used:,} were used and {left:,} not ({reasons}).",
            reasons=exclusion_words(rows),
            **said,
        )
        yield people_left_out_words(rows)


def _goal_words(goal: Goal, on_estimate: bool) -> str:
    said = {"measure": mid_sentence(short_name(goal.finding.measure)), "minimum": setting(goal.minimum)}
    if on_estimate and goal.verdict is Verdict.MET:
        return tr(
            "The estimate of {measure}, judged without its interval, reached the goal of {minimum}.", **said
        )
    return {
        Verdict.MET: tr("The goal for {measure}, at least {minimum}, was met.", **said),
        Verdict.NOT_MET: tr("The goal for {measure}, at least {minimum}, was not met.", **said),
        Verdict.UNDECIDED: tr(
            "There were too few participants to tell whether {measure} reaches the goal of {minimum}.", **said
        ),
        Verdict.WITHHELD: tr(
            "The goal for {measure}, at least {minimum}, was not judged, "
            "as the cut-off was chosen from these data.",
            **said,
        ),
    }[goal.verdict]


class _Writer:
    def __init__(self, evaluation: Evaluation, test: TestResults) -> None:
        self._evaluation, self._settings, self._test = evaluation, evaluation.settings, test
        self._names = {"test": test.name, "reference": evaluation.study.reference_name}
        self._people = plural("{n:,} participant", "{n:,} participants", test.total)

    def sentences(self) -> Iterator[str]:
        if missing := self._evaluation.missing(self._test):
            yield str(
                plural(
                    "{n:,} participant had no result for {test}, and was left out of its analysis.",
                    "{n:,} participants had no result for {test}, and were left out of its analysis.",
                    missing,
                    test=self._test.name,
                )
            )
        if self._test.classes:
            yield from self._classes()
            return
        if len(self._evaluation.class_names) > 2:
            yield tr(
                "Positive means {name}; every other class counts as negative.",
                name=self._evaluation.positive_name,
            )
        yield from self._cutoff()
        yield from self._agreement() if self._settings.comparator else self._accuracy()
        yield from self._optimism()
        yield from self._overall() if self._settings.comparator else self._predictive()
        yield from self._indeterminate()
        yield from (_goal_words(goal, self._settings.goals_on_estimate) for goal in self._test.goals)

    def _said(self, key: str) -> str:
        return Numbers(self._settings.display).in_prose(
            self._test.findings[key], interval_heading(self._settings)
        )

    def _defined(self, key: str) -> bool:
        return key in self._test.findings and self._test.findings.estimate(key).value is not None

    def _remark(self, *keys: str) -> str:
        return max(remark(self._test.findings[key], self._test, self._settings) for key in keys)

    def _cutoff(self) -> Iterator[str]:
        if score := self._test.score:
            rule = cutoff_words(score.cutoff, score)
            yield tr(
                "The area under the ROC curve of {test} was {auc}.",
                test=self._test.name,
                auc=self._said("auc"),
            )
            if score.rule.from_data:
                yield tr("A result was positive if {rule}, a cut-off chosen from these data.", rule=rule)
            else:
                yield tr("A result was positive if {rule}, a cut-off fixed beforehand.", rule=rule)

    def _accuracy(self) -> Iterator[str]:
        t = self._test.table
        yield tr(
            "Of {people} with a positive or negative result, "
            "{present:,} had the target condition and {absent:,} did not.",
            people=self._people,
            present=t.present,
            absent=t.absent,
        )
        yield tr(
            "{test} gave {tp:,} true positive, {fp:,} false positive, "
            "{fn:,} false negative and {tn:,} true negative results.",
            test=tr("The test") if self._test.name == tr("Test") else self._test.name,
            tp=t.tp,
            fp=t.fp,
            fn=t.fn,
            tn=t.tn,
        )
        yield tr(
            "Sensitivity was {sensitivity} and specificity was {specificity}.",
            sensitivity=self._said("sensitivity"),
            specificity=self._said("specificity"),
        )

    def _predictive(self) -> Iterator[str]:
        if self._defined("ppv") or self._defined("npv"):
            words = tr(
                "{at_prevalence}, the positive predictive value was {ppv} and the negative predictive value "
                "was {npv}",
                at_prevalence=self._remark("ppv", "npv"),
                ppv=self._said("ppv"),
                npv=self._said("npv"),
            )
            yield clause(words)
        if self._defined("ppv_adjusted") or self._defined("npv_adjusted"):
            words = tr(
                "{at_prevalence}, the positive predictive value would be {ppv} and the negative predictive "
                "value {npv}",
                at_prevalence=self._remark("ppv_adjusted", "npv_adjusted"),
                ppv=self._said("ppv_adjusted"),
                npv=self._said("npv_adjusted"),
            )
            yield clause(words)
        if self._test.table.present and self._test.table.absent:
            yield tr(
                "The positive likelihood ratio was {positive} and the negative likelihood ratio was "
                "{negative}.",
                positive=self._said("lr_positive"),
                negative=self._said("lr_negative"),
            )

    def _agreement(self) -> Iterator[str]:
        t = self._test.table
        yield tr(
            "Of {people}, {tp:,} were positive by both methods, {fp:,} by {test} only, "
            "{fn:,} by {reference} only, and {tn:,} by neither.",
            people=self._people,
            tp=t.tp,
            fp=t.fp,
            fn=t.fn,
            tn=t.tn,
            **self._names,
        )
        yield tr(
            "Positive percent agreement was {ppa} and negative percent agreement was {npa}.",
            ppa=self._said("ppa"),
            npa=self._said("npa"),
        )

    def _classes(self) -> Iterator[str]:
        classes = self._test.classes
        yield tr(
            "{test} and {reference} each put {people} into one of {k} classes, and agreed on {agreed:,}.",
            people=self._people,
            k=len(classes),
            agreed=sum(one.table.tp for one in classes),
            **self._names,
        )
        yield from self._overall()
        if self._defined("kappa_linear"):
            yield tr(
                "Kappa was {linear} with linear weights and {quadratic} with quadratic weights.",
                linear=self._said("kappa_linear"),
                quadratic=self._said("kappa_quadratic"),
            )
        if self._settings.case_control:
            rate, numbers = rates(self._settings)[0], Numbers(self._settings.display)
            each = (
                tr(
                    "{figure} for {name}",
                    figure=numbers.in_prose(one.findings[rate.key], interval_heading(self._settings)),
                    name=one.name,
                )
                for one in classes
            )
            yield clause(tr("{measure} was {figure}", measure=short_name(rate), figure=joined(each)))

    def _overall(self) -> Iterator[str]:
        if self._defined("overall_agreement"):
            yield tr(
                "Overall agreement was {agreement} and Cohen's kappa was {kappa}.",
                agreement=self._said("overall_agreement"),
                kappa=self._said("kappa"),
            )
        elif self._defined("accuracy"):
            yield tr(
                "Accuracy was {accuracy} and Cohen's kappa was {kappa}.",
                accuracy=self._said("accuracy"),
                kappa=self._said("kappa"),
            )
            if baseline := self._remark("accuracy"):
                yield clause(baseline)

    def _pair(self, suffix: str) -> dict[str, str]:
        first, second = (
            tr(
                "{measure} was {figure}",
                measure=mid_sentence(short_name(rate)),
                figure=self._said(rate.key + suffix),
            )
            for rate in rates(self._settings)
        )
        return {"first": first, "second": second}

    def _optimism(self) -> Iterator[str]:
        if self._defined(f"{rates(self._settings)[0].key}_corrected"):
            yield tr(
                "Corrected for the optimism of choosing the cut-off, {first} and {second}.",
                **self._pair("_corrected"),
            )
            yield spread_words(self._test, self._settings)

    def _indeterminate(self) -> Iterator[str]:
        if unread := sum(self._test.indeterminate or ()):
            yield str(
                plural(
                    "These estimates leave out {n:,} indeterminate result, a rate of {rate}.",
                    "These estimates leave out {n:,} indeterminate results, a rate of {rate}.",
                    unread,
                    rate=self._said("indeterminate_rate"),
                )
            )
            yield tr(
                "With indeterminate results counted as wrong, {first} and {second}.", **self._pair("_worst")
            )
        elif self._evaluation.cases or self._test.indeterminate:
            yield tr("No result was recorded as indeterminate.")
        else:
            yield tr("These counts include no indeterminate or missing results.")
