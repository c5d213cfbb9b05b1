"""How good is a measurement, and where should its cut-off be?"""

from dataclasses import replace

from confgui.analyses.cache import per_sample
from confgui.analyses.results import ScoreResults
from confgui.analyses.tables import rates
from confgui.core import curves
from confgui.core.auc import auc
from confgui.core.confidence import Confidence
from confgui.core.cutoffs import CutoffRule, choose
from confgui.core.limits import stated_cutoff
from confgui.core.measure import CASE_CONTROL, Computed, Findings, Measure, Scale, Topic, evaluate
from confgui.core.optimism import Optimism, matters, optimism
from confgui.core.results import Estimate
from confgui.core.sweep import Sweep, sweep
from confgui.data.sample import Sample, ScoreTest
from confgui.messages import msg
from confgui.study.cutoffs import read_edges
from confgui.study.settings import Settings

CALCULATING = Estimate(None, reason=msg("it is still being calculated"))

AUC: Computed[Sweep] = Computed(
    "auc",
    msg("Area under the ROC curve"),
    Topic.SCORE,
    Scale.AREA,
    msg("How often the score ranks a true case above a non-case: 1 is always, and 0.5 is a coin."),
    msg("pairs ranked correctly / all pairs, with ties counting half"),
    aliases=msg("AUC, c statistic"),
    short_name=msg("AUC"),
    compute=auc,
)
SCORE_MEASURES: tuple[Computed[Sweep], ...] = (
    AUC,
    Computed(
        "ks",
        msg("Kolmogorov-Smirnov distance"),
        Topic.SCORE,
        Scale.AREA,
        msg("The best separation of the two groups that any one cut-off gives."),
        msg("the largest Youden's index over all cut-offs"),
        aliases=msg("KS"),
        compute=lambda counts, _: curves.ks(counts),
    ),
    Computed(
        "average_precision",
        msg("Average precision"),
        Topic.SCORE,
        Scale.AREA,
        msg("The mean PPV as the cut-off moves past each case. A useless score gets the prevalence."),
        msg("the step-wise area under the precision-recall curve"),
        needs_prevalence=True,
        compute=lambda counts, _: curves.average_precision(counts),
    ),
)


def score_of(sample: Sample, index: int) -> ScoreTest:
    test = sample.tests[index]
    assert isinstance(test, ScoreTest)
    return test


@per_sample
def sweep_of(sample: Sample, index: int) -> Sweep:
    test = score_of(sample, index)
    return sweep(
        test.values, sample.reference == 0, sample.weights, higher_is_positive=test.higher_is_positive
    )


@per_sample
def curve_findings(
    sample: Sample, index: int, confidence: Confidence, case_control: bool, comparator: bool
) -> Findings:
    measures = (measure for measure in SCORE_MEASURES if not (comparator and measure.needs_prevalence))
    return evaluate(measures, sweep_of(sample, index), confidence, case_control=case_control)


@per_sample
def _deciles(sample: Sample, index: int) -> tuple[curves.Decile, ...]:
    return curves.deciles(sweep_of(sample, index))


@per_sample
def _optimism(sample: Sample, index: int, rule: CutoffRule, confidence: Confidence) -> Optimism:
    return optimism(sweep_of(sample, index), rule, confidence)


def score_results(
    sample: Sample, index: int, settings: Settings, fixed: ScoreResults | None = None
) -> ScoreResults:
    """Choose the cut-off by the user's rule, or take that of `fixed`, as a subgroup does."""
    test, counts = score_of(sample, index), sweep_of(sample, index)
    if fixed:
        return ScoreResults(
            test.name, counts, test.limits, test.ratings, fixed.rule, fixed.cutoff, False, (), ()
        )
    typed = settings.cutoff_of(test.name)
    rule = typed.rule(test)
    choice = choose(counts, rule)
    deciles = () if settings.comparator else _deciles(sample, index)
    if settings.case_control:
        withheld = Estimate(None, reason=CASE_CONTROL)
        deciles = tuple(replace(decile, gain=withheld, lift=withheld) for decile in deciles)
    edges = () if settings.comparator else read_edges(typed.bands, test)
    return ScoreResults(
        test.name,
        counts,
        test.limits,
        test.ratings,
        rule,
        rule.cutoff or stated_cutoff(counts, counts.index_of(choice.cutoff), test.limits),
        choice.tied,
        deciles,
        curves.band_ratios(counts, edges, settings.confidence) if edges else (),
        too_large_to_flatter=not matters(counts),
    )


def with_optimism(
    sample: Sample, index: int, score: ScoreResults, settings: Settings, *, wait: bool
) -> tuple[ScoreResults, Findings]:
    """The figures corrected for choosing the cut-off by a rule. Without `wait`, they may be CALCULATING."""
    findings = Findings()
    if score.rule.cutoff is not None or score.too_large_to_flatter:
        return score, findings
    key = (index, score.rule, settings.confidence)
    known = wait or _optimism.knows(sample, *key)
    found = _optimism(sample, *key) if known else Optimism(CALCULATING, CALCULATING)
    for rate, corrected in zip(rates(settings), (found.sensitivity, found.specificity), strict=True):
        measure = Measure(
            f"{rate.key}_corrected",
            msg("{measure}, corrected for optimism", measure=rate.short_name or rate.name),
            rate.topic,
            Scale.SHARE,
            msg("A better guide for new patients. A cut-off chosen from the data fits those data too well."),
            msg("the apparent figure − its mean excess in bootstrap resamples"),
        )
        findings.add(measure, corrected)
    return replace(score, spread=found.spread, resamples=found.resamples), findings
