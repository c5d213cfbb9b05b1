"""Charts of what a result means at a given prevalence."""

from __future__ import annotations

import math
from fractions import Fraction
from typing import TYPE_CHECKING

import numpy as np

from confgui.analyses.patient import USUAL_CROWD
from confgui.analyses.results import TestResults
from confgui.core.accuracy import after_result
from confgui.core.results import Estimate
from confgui.core.table import Table
from confgui.messages import tr
from confgui.report.charts.axes import legend, line_style, share_ticks, styled
from confgui.report.charts.chart import HALF_WIDTH, PAGE_WIDTH, Chart
from confgui.report.numbers import Numbers, setting
from confgui.report.palette import Palette

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_ICONS_ACROSS = 50
_PERCENTS = (0.1, 0.5, 1, 2, 5, 10, 20, 30, 50, 70, 80, 90, 95, 98, 99, 99.5, 99.9)
_RATIOS = (0.001, 0.01, 0.1, 1, 10, 100, 1000)
_REACH = 3.2  # of the nomogram, in powers of ten of the odds


def patient_charts(test: TestResults, prevalence: Fraction, outcome: Table, numbers: Numbers) -> list[Chart]:
    ratios = [test.findings[key] for key in ("lr_positive", "lr_negative")]
    estimates = tuple(finding.result for finding in ratios)
    labels = (
        tr("Positive result, LR+ {ratio}", ratio=numbers.estimate(ratios[0])),
        tr("Negative result, LR− {ratio}", ratio=numbers.estimate(ratios[1])),
    )
    given, size = setting(prevalence), (HALF_WIDTH, 3.4)
    icons = Chart(
        "icons",
        tr("1,000 people"),
        tr(
            "What to expect in 1,000 people at a prevalence of {prevalence}. Filled shapes test positive.",
            prevalence=given,
        ),
        _draw_icons,
        (outcome,),
        (PAGE_WIDTH, 3.05),
    )
    return [
        *([icons] if outcome.total == USUAL_CROWD else []),
        Chart(
            "fagan",
            tr("Fagan nomogram"),
            tr(
                "Fagan nomogram: from {prevalence} before the test to the probability after it.",
                prevalence=given,
            ),
            _draw_nomogram,
            (prevalence, estimates, labels),
            size,
        ),
        Chart(
            "predictive_values",
            tr("PPV and NPV by prevalence"),
            tr(
                "PPV and NPV at every prevalence, with their confidence bands. "
                "The upright line is {prevalence}.",
                prevalence=given,
            ),
            _draw_predictive_values,
            (prevalence, estimates, numbers.display.percent),
            size,
        ),
    ]


def _draw_icons(figure: Figure, palette: Palette, outcome: Table) -> None:
    axes, start, handles, labels = figure.subplots(), 0, [], []
    ill, well = palette.series[0], palette.series[1]
    for people, label, shape, edge, face in (
        (outcome.tp, tr("Has the condition, found: {n}", n=outcome.tp), "s", ill, ill),
        (outcome.fn, tr("Has the condition, missed: {n}", n=outcome.fn), "s", ill, palette.surface),
        (outcome.fp, tr("Free of it, false alarm: {n}", n=outcome.fp), "o", well, well),
        (outcome.tn, tr("Free of it, cleared: {n}", n=outcome.tn), "o", palette.muted, palette.surface),
    ):
        y, x = np.divmod(np.arange(start, start + people), _ICONS_ACROSS)
        size = 0.6 * min(figure.get_figwidth() * 72 / _ICONS_ACROSS, (figure.get_figheight() - 0.5) * 72 / 20)
        handles += axes.plot(
            x, y, shape, ms=size, mec=edge, mfc=face, mew=0.6 if edge == palette.muted else 1
        )
        labels.append(label)
        start += people
    axes.set(xlim=(-0.6, _ICONS_ACROSS - 0.4), ylim=(USUAL_CROWD / _ICONS_ACROSS - 0.4, -0.6), aspect=1)
    axes.set_axis_off()
    legend(figure, palette, handles, labels, columns=2, place="outside upper center")


def _log_odds(probability: Fraction | float) -> float:
    return math.log10(probability / (1 - probability))


def _draw_nomogram(
    figure: Figure,
    palette: Palette,
    prevalence: Fraction,
    ratios: tuple[Estimate, ...],
    labels: tuple[str, ...],
) -> None:
    axes, before = figure.subplots(), _log_odds(prevalence)
    reach = max(_REACH, abs(before) + 0.2)
    # The left scale runs downwards, so a straight line crosses the middle one at half the log ratio.
    scales = (
        (tr("Before"), [(-_log_odds(p / 100), f"{p:g}%") for p in _PERCENTS]),
        (tr("Likelihood ratio"), [(math.log10(ratio) / 2, f"{ratio:g}") for ratio in _RATIOS]),
        (tr("After"), [(_log_odds(p / 100), f"{p:g}%") for p in _PERCENTS]),
    )
    for x, (title, ticks) in enumerate(scales):
        side = -1 if x == 0 else 1
        axes.plot([x, x], [-reach, reach], color=palette.muted, linewidth=0.8)
        axes.plot([x] * len(ticks), [y for y, _ in ticks], "_", color=palette.muted, ms=5, mew=0.8)
        axes.text(x, reach * 1.03, title, ha="center", va="bottom", color=palette.text)
        for y, text in ticks:
            axes.text(
                x + 0.06 * side,
                y,
                text,
                ha="left" if side > 0 else "right",
                va="center",
                fontsize=7.5,
                color=palette.text,
            )
    lines, named = [], []
    for number, (ratio, label) in enumerate(zip(ratios, labels, strict=True)):
        if ratio.value is not None:
            # A ratio of 0 or infinity runs off the scale, as it should.
            after = before + math.log10(min(max(ratio.value, 1e-12), 1e12))
            lines += axes.plot([0, 2], [-before, after], **line_style(palette, number))
            named.append(label)
    axes.set(xlim=(-0.45, 2.45), ylim=(-reach, reach))
    axes.set_axis_off()
    legend(figure, palette, lines, named)


def _draw_predictive_values(
    figure: Figure, palette: Palette, prevalence: Fraction, ratios: tuple[Estimate, ...], percent: bool
) -> None:
    axes = styled(figure.subplots(), palette, tr("Prevalence"), tr("Predictive value"))
    xs = 1 / (1 + np.exp(-np.linspace(-9, 9, 145)))
    lines, labels = [], []
    for number, (ratio, label) in enumerate(zip(ratios, (tr("PPV"), tr("NPV")), strict=True)):
        if ratio.value is None:
            continue
        curves = np.array(
            [[after_result(float(r), x) for x in xs] for r in (ratio.value, *(ratio.interval or ()))], float
        )
        value, *band = 1 - curves if number else curves
        lines += axes.plot(xs, value, clip_on=False, **line_style(palette, number))
        labels.append(label)
        if band:
            axes.fill_between(xs, band[0], band[1], color=palette.series[number], alpha=0.18, linewidth=0)
    axes.axvline(float(prevalence), color=palette.text, linewidth=0.9)
    axes.set(xlim=(0, 1), ylim=(0, 1), box_aspect=1)
    share_ticks(axes.xaxis, percent)
    share_ticks(axes.yaxis, percent)
    legend(figure, palette, lines, labels, columns=2)
