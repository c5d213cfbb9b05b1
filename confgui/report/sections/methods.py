"""The methods paragraph, from the settings and methods really used, with its references."""

from collections.abc import Iterable, Iterator

from confgui import __version__
from confgui.analyses.comparisons import differences
from confgui.analyses.evaluation import Evaluation
from confgui.analyses.results import ScoreResults
from confgui.core.accuracy import empty_group
from confgui.core.cutoffs import Purpose
from confgui.core.measure import Finding, Scale
from confgui.core.optimism import BOOTSTRAP
from confgui.core.proportions import METHODS
from confgui.core.results import Method
from confgui.messages import joined, tr
from confgui.report.model import Block, Paragraph
from confgui.report.numbers import setting
from confgui.report.sections.measures import CLASS_COLUMNS, goal_basis
from confgui.report.terms import mid_sentence, sentences, short_name, terms
from confgui.study.settings import Settings

_FDA_GUIDANCE = (
    "US Food and Drug Administration. Statistical Guidance on Reporting Results from Studies Evaluating "
    "Diagnostic Tests. 2007."
)


class References:
    """Sources, numbered in the order in which they are cited."""

    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}

    def cite(self, source: str) -> str:
        return f" [{self._numbers.setdefault(source, len(self._numbers) + 1)}]" if source else ""

    def named(self, method: Method) -> str:
        return f"{method.name}{self.cite(method.source)}"

    def paragraphs(self) -> list[Block]:
        return [Paragraph(f"[{number}] {source}", small=True) for source, number in self._numbers.items()]


def method_blocks(evaluation: Evaluation) -> list[Block]:
    references = References()
    parts = [*_design(evaluation, references), *_statistics(evaluation, references), software_words()]
    return [Paragraph(sentences(parts)), *references.paragraphs()]


def software_words() -> str:
    return tr("Calculations were made with confgui {version}.", version=__version__)


def _design(evaluation: Evaluation, references: References) -> Iterator[str]:
    settings, reference = evaluation.settings, evaluation.study.reference_name
    unnamed = evaluation.study.test_names == (tr("Test"),)
    tests = tr("the test") if unnamed else joined(evaluation.study.test_names)
    if not (evaluation.cases or settings.reference_name.strip()):
        reference = tr("the comparator") if settings.comparator else ""
    if settings.comparator:
        yield tr(
            "We compared {tests} with {reference}, which is not a reference standard, "
            "so we report agreement{citation}.",
            tests=tests,
            reference=reference,
            citation=references.cite(_FDA_GUIDANCE),
        )
    elif not reference:
        yield tr("We evaluated {tests} against the reference standard.", tests=tests)
    else:
        yield tr(
            "We evaluated {tests} against {reference} as the reference standard.",
            tests=tests,
            reference=reference,
        )
    if settings.case_control:
        yield tr(
            "Cases and controls were sampled separately, "
            "so we do not report measures that depend on the sample's prevalence."
        )
    if evaluation.cases and (
        evaluation.cases.accounting.excluded or any(map(evaluation.missing, evaluation.tests))
    ):
        yield tr("Missing results were not imputed.")
    for test in evaluation.tests:
        if test.score:
            yield from _cutoff(test.name, test.score, settings, references)
    if any(not limit.label for test in evaluation.tests if test.score for limit in test.score.limits):
        yield tr("Results beyond a limit of measurement were ranked just beyond that limit.")
    if any("ppv_adjusted" in test.findings and not empty_group(test.table) for test in evaluation.tests):
        yield tr(
            "Predictive values at another prevalence were derived from the likelihood ratios and their "
            "limits by Bayes' rule."
        )
    if any(test.goals for test in evaluation.tests):
        yield goal_basis(settings)


def _cutoff(name: str, score: ScoreResults, settings: Settings, references: References) -> Iterator[str]:
    words, purpose = terms(settings), score.rule.purpose
    if score.sweep.higher_is_positive:
        yield tr("Higher values of {name} were taken to be more suspicious.", name=name)
    else:
        yield tr("Lower values of {name} were taken to be more suspicious.", name=name)
    for limit in score.limits:
        if limit.label and limit.below:
            yield tr("Results such as “{result}” were ranked below every number.", result=limit.label)
        elif limit.label:
            yield tr("Results such as “{result}” were ranked above every number.", result=limit.label)
    if score.rule.target is not None:
        rates = (words.sensitivity, words.specificity)
        held, best = rates if purpose is Purpose.RULE_OUT else rates[::-1]
        yield tr(
            "Its cut-off was chosen from the data to maximise {best} with {held} of at least {target}.",
            best=mid_sentence(best),
            held=mid_sentence(held),
            target=setting(score.rule.target),
        )
    else:
        yield {
            Purpose.FIXED: tr("Its cut-off was fixed beforehand."),
            Purpose.PICKED: tr("Its cut-off was picked by inspecting the data."),
            Purpose.BALANCED: tr("Its cut-off was chosen from the data to maximise Youden's index."),
        }[purpose]
    if score.resamples:
        yield tr(
            "The optimism of that choice was estimated from {n:,} stratified bootstrap resamples{citation}.",
            n=score.resamples,
            citation=references.cite(BOOTSTRAP.source),
        )


def _used(evaluation: Evaluation) -> Iterator[tuple[str, Finding]]:
    """Every finding that the report shows, with what to call its measure."""

    def named(findings: Iterable[Finding], between: str = "") -> Iterator[tuple[str, Finding]]:
        return ((between or mid_sentence(short_name(f.measure)), f) for f in findings)

    for test in (*evaluation.tests, *(test for group in evaluation.groups for test in group.tests)):
        yield from named(test.findings.values())
        for one in test.classes:
            yield from named(one.findings[key] for key in CLASS_COLUMNS if key in one.findings)
    for comparison in evaluation.comparisons:
        yield from named(comparison.findings.values(), tr("differences between tests"))
    for pair in evaluation.group_comparisons(against_first_only=True):
        yield from named(differences(pair.findings).values(), tr("differences between groups"))


def _statistics(evaluation: Evaluation, references: References) -> Iterator[str]:
    tested = {
        "accuracy_test": tr("accuracy against the no-information rate"),
        "kappa_test": tr("kappa against 0"),
    }
    tested |= dict.fromkeys(("mcnemar", "mcnemar_exact"), tr("the balance of disagreements"))
    intervals: dict[Method, dict[str, None]] = {}
    tests: dict[Method, dict[str, None]] = {}
    for name, finding in _used(evaluation):
        method, measure = finding.result.method, finding.measure
        if method and measure.scale is Scale.TEST:
            tests.setdefault(method, {})[tested.get(measure.key, name)] = None
        elif method and method != BOOTSTRAP:
            intervals.setdefault(method, {})[tr("proportions") if method in METHODS.values() else name] = None

    def uses(methods: dict[Method, dict[str, None]]) -> str:
        return tr("; ").join(
            tr("{method} for {measures}", method=references.named(method), measures=joined(names))
            for method, names in methods.items()
        )

    if intervals:
        level = setting(evaluation.settings.confidence.level)
        yield tr(
            "Confidence intervals are two-sided at {level}, by these methods: {methods}.",
            level=level,
            methods=uses(intervals),
        )
    if tests:
        yield tr("P-values are by these tests: {methods}.", methods=uses(tests))
