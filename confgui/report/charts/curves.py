"""ROC, precision-recall, gain and lift: the curves on which several scores overlay."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from confgui.analyses.curves import Points, points
from confgui.analyses.results import TestResults
from confgui.core.ordering import Scores
from confgui.core.sweep import Sweep
from confgui.messages import tr
from confgui.report.charts.axes import legend, line_style, share_ticks, shortened, styled
from confgui.report.charts.chart import HALF_WIDTH, MOST_POINTS, Chart, Marker, Track
from confgui.report.numbers import Numbers
from confgui.report.palette import Palette
from confgui.report.terms import mid_sentence, terms
from confgui.study.settings import Settings

if TYPE_CHECKING:
    from matplotlib.figure import Figure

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
            key,
            title,
            caption,
            _draw_curves,
            arguments,
            (HALF_WIDTH, 3.15 + 0.19 * len(series)),
            tuple(markers),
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


def _curve_track(key: str, sweep: Sweep) -> Track:
    shown = points(sweep, MOST_POINTS)
    return Track(shown.indices, *_COORDINATES[key](shown))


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
        x, y = _COORDINATES[key](points(one.sweep, MOST_POINTS))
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
