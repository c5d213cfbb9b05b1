"""The charts of a score: curves that overlay, and those drawn against the score itself."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from confgui.analyses.curves import Points, points
from confgui.analyses.results import TestResults
from confgui.analyses.value_axis import ValueAxis, histogram, value_axis
from confgui.core.ordering import Scores
from confgui.core.sweep import Sweep
from confgui.messages import tr
from confgui.report.charts.axes import legend, line_style, share_ticks, shortened, styled
from confgui.report.charts.chart import PAGE_WIDTH, Chart, Marker, Track
from confgui.report.numbers import Numbers, result_label
from confgui.report.palette import Palette
from confgui.report.terms import Terms, cutoff_words, mid_sentence, terms
from confgui.study.settings import Settings

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_MOST_POINTS = 3000
_LONGEST_AXIS = 1e150  # matplotlib overflows on larger values
_HALF = PAGE_WIDTH / 2

_COORDINATES: dict[str, Callable[[Points], tuple[Scores, Scores]]] = {
    "roc": lambda p: (p.false_positive_rate, p.sensitivity),
    "precision_recall": lambda p: (p.sensitivity, p.ppv),
    "gain": lambda p: (p.share_positive, p.sensitivity),
    "lift": lambda p: (p.share_positive, p.lift),
}


@dataclass(frozen=True)
class Series:
    label: str
    sweep: Sweep


@dataclass(frozen=True)
class Scored:
    """One score, as a horizontal axis."""

    axis: ValueAxis
    name: str
    ratings: tuple[str, ...]
    ends: tuple[str, ...]  # the results that stand apart
    percent: bool


def curve_charts(tests: Sequence[TestResults], settings: Settings) -> list[Chart]:
    """ROC, precision-recall, gain and lift, with every score overlaid."""
    scored = [(test, test.score) for test in tests if test.score and not test.score.sweep.empty_group]
    if not scored:
        return []
    numbers, words = Numbers(settings.display), terms(settings)

    def chart(key: str, title: str, caption: str, axis_labels: tuple[str, str], summary: str = "") -> Chart:
        series, markers = [], []
        for test, score in scored:
            label = shortened(test.name, 22 if summary else 44)
            if summary:
                finding = test.findings[summary]
                name = finding.measure.short_name or tr("AP")
                label = tr(
                    "{name}: {measure} {figure}",
                    name=label,
                    measure=name,
                    figure=numbers.with_limits(finding),
                )
            series.append(Series(label, score.sweep))
            x, y = _COORDINATES[key](Points(score.sweep, np.array([max(score.index, 0)])))
            at_origin = score.index < 0
            at = (0.0, 0.0 if key in ("roc", "gain") else y[0]) if at_origin else (x[0], y[0])
            markers.append(Marker(at[0], at[1], score.column, partial(_curve_track, key, score.sweep)))
        arguments = (key, tuple(series), axis_labels, settings.display.percent)
        return Chart(
            key, title, caption, _draw_curves, arguments, (_HALF, 3.15 + 0.19 * len(series)), tuple(markers)
        )

    roc_axes = (tr("1 − {specificity}", specificity=mid_sentence(words.specificity)), words.sensitivity)
    charts = [
        chart(
            "roc",
            tr("ROC curve"),
            tr("ROC curve. The dot is the cut-off; the diagonal is chance."),
            roc_axes,
            "auc",
        )
    ]
    if not (settings.case_control or settings.comparator):
        taken = tr("Share of people called positive")
        charts += [
            chart(
                "precision_recall",
                tr("Precision-recall"),
                tr("Precision-recall curve, with average precision (AP). The level line is the prevalence."),
                (tr("Recall (sensitivity)"), tr("Precision (PPV)")),
                "average_precision",
            ),
            chart(
                "gain",
                tr("Cumulative gain"),
                tr("Cumulative gain: the cases found, taking the most suspicious results first."),
                (taken, tr("Share of cases found")),
            ),
            chart(
                "lift",
                tr("Lift"),
                tr("Lift: how many times more cases are found than by choosing at random."),
                (taken, tr("Lift")),
            ),
        ]
    return charts


def value_charts(test: TestResults, settings: Settings) -> list[Chart]:
    """The charts that have one score on their horizontal axis."""
    score = test.score
    if score is None or score.sweep.empty_group:
        return []
    axis = value_axis(score.sweep, score.limits)
    if max(-axis.low, axis.high) > _LONGEST_AXIS:
        return []
    words, ks = terms(settings), Numbers(settings.display).estimate(test.findings["ks"])
    rule = tr("Positive if {rule}", rule=shortened(cutoff_words(score.cutoff, score)))
    x = axis.positions(np.array([score.cutoff.value]))[0]
    marker = Marker(x, None, score.column, partial(_value_track, axis), rule)
    ends = tuple(result_label(limit.stand_in, score) for limit, _ in axis.ends)
    arguments = (
        Scored(axis, shortened(test.name, 40), score.ratings, ends, settings.display.percent),
        words,
    )
    rates = tr(
        "{sensitivity} and {specificity} by cut-off",
        sensitivity=words.sensitivity,
        specificity=mid_sentence(words.specificity),
    )
    return [
        Chart(
            key,
            title,
            tr("{title}. The dashed upright line is the cut-off.", title=caption),
            draw,
            arguments,
            (_HALF, 2.95),
            (marker,),
        )
        for key, title, caption, draw in (
            ("distribution", tr("Distribution of scores"), tr("Distribution of scores"), _draw_distribution),
            ("rates", rates, rates, _draw_rates),
            (
                "ks",
                tr("Kolmogorov-Smirnov"),
                tr("The widest gap between the groups, KS = {ks}", ks=ks),
                _draw_ks,
            ),
        )
    ]


def _curve_track(key: str, sweep: Sweep) -> Track:
    shown = points(sweep, _MOST_POINTS)
    return Track(shown.indices, *_COORDINATES[key](shown))


def _value_track(axis: ValueAxis) -> Track:
    shown = points(axis.sweep, _MOST_POINTS)
    return Track(shown.indices, axis.positions(shown.values), None)


def _draw_curves(
    figure: Figure,
    palette: Palette,
    key: str,
    series: tuple[Series, ...],
    labels: tuple[str, str],
    percent: bool,
) -> None:
    axes, lines = styled(figure.subplots(), palette, *labels), []
    for number, one in enumerate(series):
        x, y = _COORDINATES[key](points(one.sweep, _MOST_POINTS))
        x, y = np.append(0, x), np.append(0 if key in ("roc", "gain") else y[0], y)
        if key == "lift":  # gain is straight through a tied block, so lift is not
            fine = np.union1d(x[1:], np.linspace(0.002, 1, 500))
            x, y = fine, np.interp(fine, x, x * y) / fine
        drawstyle = "steps-pre" if key == "precision_recall" else "default"
        lines += axes.plot(x, y, drawstyle=drawstyle, clip_on=False, zorder=3, **line_style(palette, number))
    prevalence = series[0].sweep.present / series[0].sweep.total
    chance = {"precision_recall": [prevalence] * 2, "lift": [1.0, 1.0]}.get(key, [0.0, 1.0])
    axes.plot([0, 1], chance, color=palette.muted, linewidth=0.8)
    axes.set(xlim=(0, 1), ylim=(0, None if key == "lift" else 1), box_aspect=1)
    for axis in (axes.xaxis,) if key == "lift" else (axes.xaxis, axes.yaxis):
        share_ticks(axis, percent)
        axis.set_ticks(np.linspace(0, 1, 6))
    # A wide window has room beside the square, and none to spare below it.
    wide = figure.get_figwidth() > figure.get_figheight() + 2.8
    legend(
        figure,
        palette,
        lines,
        [one.label for one in series],
        place="outside right center" if wide else "outside lower center",
    )


def _value_axes(figure: Figure, palette: Palette, scored: Scored, y_label: str) -> Axes:
    axes = styled(figure.subplots(), palette, scored.name, y_label)
    if scored.ratings:
        names = [shortened(rating, 16) for rating in scored.ratings]
        axes.set_xticks(range(1, len(names) + 1), names, rotation=30, ha="right", rotation_mode="anchor")
    elif scored.axis.log:
        axes.set_xscale("log")
        if scored.axis.high < 200 * scored.axis.low:  # too few powers of ten to read the axis by
            axes.locator_params("x", subs=(1, 2, 5))
        axes.xaxis.set_major_formatter(lambda value, _: f"{value:g}")
        axes.xaxis.set_minor_formatter(lambda *_: "")
        axes.set_xlabel(tr("{name} (log scale)", name=shortened(scored.name, 28)))
    if scored.ends:
        _set_ends_apart(axes, palette, scored)
    share_ticks(axes.yaxis, scored.percent, mirrored=True)
    return axes


def _set_ends_apart(axes: Axes, palette: Palette, scored: Scored) -> None:
    """A shaded strip, named at the top, for results that have no place among the numbers."""
    axis, half = scored.axis, scored.axis.gap / 2
    limits = axis.at(-half - axis.gap * bool(axis.below)), axis.at(1 + half + axis.gap * bool(axis.above))
    axes.set_xlim(limits)
    low, high = np.clip(axis.measured, *limits)
    for minor in (False, True):
        axes.set_xticks([x for x in axes.get_xticks(minor=minor) if low <= x <= high], minor=minor)
    for _, share in axis.ends:
        axes.axvspan(axis.at(share - half), axis.at(share + half), color=palette.ground, lw=0, zorder=0)
    top = axes.secondary_xaxis("top")
    top.set_xticks([axis.at(share) for _, share in axis.ends], [shortened(end, 18) for end in scored.ends])
    top.set_xticks([], minor=True)
    top.tick_params(length=0, labelcolor=palette.text, labelsize=8.5)
    top.spines[:].set_visible(False)


def _steps(figure: Figure, palette: Palette, axes: Axes, xs: Scores, curves: dict[str, Scores]) -> None:
    # Between two observed values, a cut-off gives the table of the more suspicious one.
    lines = [
        axes.plot(
            xs,
            ys,
            drawstyle="steps-post",
            marker="o" if len(ys) <= 15 else "",
            ms=3,
            clip_on=False,
            **line_style(palette, number),
        )[0]
        for number, ys in enumerate(curves.values())
    ]
    axes.set_ylim(0, 1)
    legend(figure, palette, lines, list(curves), columns=2)


def _draw_rates(figure: Figure, palette: Palette, scored: Scored, words: Terms) -> None:
    shown, axes = points(scored.axis.sweep, _MOST_POINTS), _value_axes(figure, palette, scored, "")
    _steps(
        figure,
        palette,
        axes,
        scored.axis.positions(shown.values),
        {words.sensitivity: shown.sensitivity, words.specificity: shown.specificity},
    )


def _draw_ks(figure: Figure, palette: Palette, scored: Scored, words: Terms) -> None:
    shown, axes = (
        points(scored.axis.sweep, _MOST_POINTS),
        _value_axes(figure, palette, scored, tr("Share called positive")),
    )
    _steps(
        figure,
        palette,
        axes,
        scored.axis.positions(shown.values),
        {words.present: shown.sensitivity, words.absent: shown.false_positive_rate},
    )
    peak = Points(scored.axis.sweep, np.array([scored.axis.sweep.peak.at]))
    axes.vlines(
        scored.axis.positions(peak.values),
        peak.false_positive_rate,
        peak.sensitivity,
        color=palette.muted,
        linewidth=5,
        alpha=0.45,
    )


def _draw_distribution(figure: Figure, palette: Palette, scored: Scored, words: Terms) -> None:
    axes = _value_axes(figure, palette, scored, tr("Share of the group"))
    left, right, present, absent = histogram(scored.axis)
    above = axes.bar(
        left,
        present,
        right - left,
        align="edge",
        color=palette.series[0],
        edgecolor=palette.surface,
        linewidth=0.5,
    )
    below = axes.bar(
        left,
        -absent,
        right - left,
        align="edge",
        color=palette.surface,
        edgecolor=palette.series[1],
        linewidth=0.9,
    )
    axes.axhline(0, color=palette.muted, linewidth=0.7)
    legend(figure, palette, [above[0], below[0]], [words.present, words.absent], columns=2)
