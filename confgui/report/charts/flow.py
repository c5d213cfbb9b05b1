"""The participant flow diagram, drawn from the row accounting."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from confgui.analyses.results import TestResults
from confgui.data.sample import RowAccounting
from confgui.messages import msg, tr
from confgui.report.charts.axes import shortened
from confgui.report.charts.chart import PAGE_WIDTH, Chart
from confgui.report.palette import Palette
from confgui.report.terms import Terms

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_LINE, _PADDING, _GAP = 0.16, 0.1, 0.2  # inches

Lines = tuple[str, ...]


@dataclass(frozen=True)
class Flow:
    read: Lines
    left_out: Lines
    analysed: Lines
    outcomes: tuple[Lines, ...]

    @property
    def side_gap(self) -> float:
        return _GAP + (_height(self.left_out) if self.left_out else 0)

    @property
    def height(self) -> float:
        top = _height(self.read) + self.side_gap if self.read else 0
        below = 1.5 * _GAP + _height(self.outcomes[0]) if self.outcomes else 0
        return top + _height(self.analysed) + below + 0.06


def flow_chart(test: TestResults, accounting: RowAccounting | None, untested: int, words: Terms) -> Chart:
    """`untested` people have a result only of another test."""

    def counted(label: object, n: int) -> str:
        return tr("{label}: {n:,}", label=shortened(str(label), 52), n=n)

    outcomes = []
    if not test.classes:
        named = [(tr("Test positive"), test.matrix[0]), (tr("Test negative"), test.matrix[1])]
        for label, (present, absent) in named + (
            [(tr("Indeterminate"), test.indeterminate)] if test.indeterminate else []
        ):
            outcomes.append(
                (
                    counted(label, present + absent),
                    counted(words.present, present),
                    counted(words.absent, absent),
                )
            )
    read: Lines = ()
    left_out: Lines = ()
    people = test.total + sum(test.indeterminate or ())
    analysed: Lines = (counted(tr("People analysed"), people),)
    if accounting:
        read = (counted(tr("Rows read"), accounting.read),)
        reasons = [(one.reason, one.count) for one in accounting.excluded]
        if accounting.used != people + untested:  # rows of counts, which are not people
            lacking = [counted(tr("People without this test's result"), untested)] if untested else []
            analysed = (counted(tr("Rows used"), accounting.used), *lacking, *analysed)
        elif untested:
            reasons.append((msg("no result of this test"), untested))
        if reasons:
            left_out = (
                counted(tr("Left out"), sum(n for _, n in reasons)),
                *(counted(*one) for one in reasons),
            )
        if accounting.people_left_out:
            left_out += (counted(tr("People in those rows"), accounting.people_left_out),)
    flow = Flow(read, left_out, analysed, tuple(outcomes))
    caption = tr("Flow of participants for {test}.", test=test.name)
    return Chart("flow", tr("Participant flow"), caption, _draw, (flow,), (PAGE_WIDTH, flow.height))


def _height(lines: Lines) -> float:
    return len(lines) * _LINE + _PADDING


def _draw(figure: Figure, palette: Palette, flow: Flow) -> None:
    from matplotlib.patches import Rectangle

    figure.set_layout_engine("none")
    axes = figure.add_axes((0, 0, 1, 1))
    axes.set(xlim=(0, PAGE_WIDTH), ylim=(flow.height, 0), aspect=1)
    axes.set_axis_off()
    points = 9 * min(figure.get_figwidth() / PAGE_WIDTH, figure.get_figheight() / flow.height)

    def box(lines: Lines, middle: float, top: float, width: float) -> float:
        corner = (middle - width / 2, top)
        axes.add_patch(Rectangle(corner, width, _height(lines), fc=palette.ground, ec=palette.muted, lw=0.7))
        for number, line in enumerate(lines):
            y, weight = top + _PADDING / 2 + (number + 0.78) * _LINE, "normal" if number else "bold"
            axes.text(middle, y, line, ha="center", color=palette.text, fontsize=points, weight=weight)
        return top + _height(lines)

    def arrow(xs: list[float], ys: list[float], head: str) -> None:
        axes.plot(xs, ys, color=palette.muted, linewidth=0.8, zorder=0)
        axes.plot(
            xs[-1] - 0.03 * (head == ">"), ys[-1] - 0.03 * (head == "v"), head, color=palette.muted, ms=4
        )

    middle, y = PAGE_WIDTH / 2, 0.03
    if flow.read:
        y = box(flow.read, middle, y, 2.6)
        arrow([middle, middle], [y, y + flow.side_gap], "v")
        if flow.left_out:
            arrow([middle, middle + 0.2], [y + flow.side_gap / 2] * 2, ">")
            box(flow.left_out, middle + 1.73, y + _GAP / 2, 3.06)
        y += flow.side_gap
    y = box(flow.analysed, middle, y, 2.6)
    for number, outcome in enumerate(flow.outcomes):
        x = middle + (number - (len(flow.outcomes) - 1) / 2) * 2.2
        arrow([middle, middle, x, x], [y, y + 0.6 * _GAP, y + 0.6 * _GAP, y + 1.5 * _GAP], "v")
        box(outcome, x, y + 1.5 * _GAP, 2.05)
