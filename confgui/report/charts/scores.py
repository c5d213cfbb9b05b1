"""The charts drawn along a score's own axis."""

from __future__ import annotations

import textwrap
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from confgui.analyses.curves import Points, points
from confgui.analyses.results import TestResults
from confgui.analyses.value_axis import ValueAxis, histogram, value_axis
from confgui.core.ordering import Scores
from confgui.messages import tr
from confgui.report.charts.axes import legend, line_style, share_ticks, shortened, styled
from confgui.report.charts.chart import HALF_WIDTH, MOST_POINTS, Chart, Marker, Track
from confgui.report.numbers import Numbers, result_label
from confgui.report.palette import Palette
from confgui.report.terms import Terms, cutoff_words, mid_sentence, terms
from confgui.report.writers.layout import shown_width
from confgui.study.settings import Settings

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_LONGEST_AXIS = 1e100  # matplotlib overflows on larger values


@dataclass(frozen=True)
class Scored:
    """One score, as a horizontal axis."""

    axis: ValueAxis
    name: str
    ratings: tuple[str, ...]
    ends: tuple[str, ...]  # the results that stand apart
    percent: bool


def value_charts(test: TestResults, settings: Settings) -> list[Chart]:
    """The charts that have one score on their horizontal axis."""
    score = test.score
    if score is None or score.sweep.empty_group:
        return []
    axis = value_axis(score.sweep, score.limits, score.cutoff.value)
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
            (HALF_WIDTH, 2.95),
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


def _value_track(axis: ValueAxis) -> Track:
    shown = points(axis.sweep, MOST_POINTS)
    return Track(shown.indices, axis.positions(shown.values), None)


def _value_axes(figure: Figure, palette: Palette, scored: Scored, y_label: str) -> Axes:
    axes = styled(figure.subplots(), palette, scored.name, y_label)
    if scored.ratings:
        _name_ratings(axes, scored.ratings, figure.get_figwidth())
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


def _name_ratings(axes: Axes, ratings: tuple[str, ...], inches: float) -> None:
    """Upright, on up to three lines, or slanted where even a word would not fit."""
    places, letters = range(1, len(ratings) + 1), max(1, int(13 * (inches - 0.8) / len(ratings)))
    wrapped = [textwrap.wrap(rating, letters, break_long_words=False) for rating in ratings]
    if all(len(lines) <= 3 and max(map(shown_width, lines), default=0) <= letters for lines in wrapped):
        axes.set_xticks(places, ["\n".join(lines) for lines in wrapped])
    else:
        names = [shortened(rating, 20) for rating in ratings]
        axes.set_xticks(places, names, rotation=30, ha="right", rotation_mode="anchor")


def _set_ends_apart(axes: Axes, palette: Palette, scored: Scored) -> None:
    """A shaded strip, named at the top, for results that have no place among the numbers."""
    axis, half = scored.axis, scored.axis.gap / 2
    limits = axis.at(-half - axis.gap * bool(axis.below)), axis.at(1 + half + axis.gap * bool(axis.above))
    axes.set_xlim(limits)
    low, high = np.clip(axis.measured, *limits)
    for minor in (False, True):
        axes.set_xticks(
            [x for x in axes.get_xticks(minor=minor) if low <= x <= high and axis.has_numbers], minor=minor
        )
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
    shown, axes = points(scored.axis.sweep, MOST_POINTS), _value_axes(figure, palette, scored, "")
    _steps(
        figure,
        palette,
        axes,
        scored.axis.positions(shown.values),
        {words.sensitivity: shown.sensitivity, words.specificity: shown.specificity},
    )


def _draw_ks(figure: Figure, palette: Palette, scored: Scored, words: Terms) -> None:
    shown, axes = (
        points(scored.axis.sweep, MOST_POINTS),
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
