"""From a Chart to a matplotlib figure, and to picture files."""

import io
import warnings
from functools import cache
from itertools import cycle
from typing import Any

import matplotlib
import numpy as np
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from numpy.typing import NDArray
from PIL import Image

from confgui.assets import CHINESE_FONTS, FONT_FAMILY, FONT_FILES
from confgui.report.charts.chart import Chart
from confgui.report.palette import LIGHT, Palette

PRINT_DPI = 300

_COMPRESSION: dict[str, dict[str, Any]] = {"png": {"compress_level": 2}, "tiff": {"compression": "tiff_lzw"}}
_FALLBACK_FONTS = (*CHINESE_FONTS, "Noto Sans CJK JP", "Yu Gothic", "Malgun Gothic", "DejaVu Sans")


@cache
def _configure() -> None:
    for file in FONT_FILES:
        font_manager.fontManager.addfont(file)
    installed = set(font_manager.fontManager.get_font_names())
    matplotlib.rcParams.update(
        {
            "font.family": [FONT_FAMILY, *(name for name in _FALLBACK_FONTS if name in installed)],
            "font.size": 9.5,
            "text.parse_math": False,  # a $ in a label is a dollar
            "axes.formatter.useoffset": False,
            "legend.frameon": False,
            "pdf.fonttype": 42,
        }
    )
    # A character that no installed font has is drawn as a box, which says as much.
    warnings.filterwarnings("ignore", "Glyph .* missing from font")
    warnings.filterwarnings("ignore", "constrained_layout not applied")  # while a window is made very small


def figure_of(chart: Chart, palette: Palette = LIGHT, size: tuple[float, float] | None = None) -> Figure:
    _configure()
    figure = Figure(figsize=size or chart.size, layout="constrained", facecolor=palette.surface)
    FigureCanvasAgg(figure)
    chart.draw(figure, palette, *chart.arguments)
    axes = figure.axes[0]
    for marker, colour in zip(chart.markers, cycle(palette.series)):
        if marker.y is None:
            axes.axvline(marker.x, color=palette.text, linewidth=1, linestyle=(0, (4, 2)))
            axes.set_title(marker.words, color=palette.text, fontsize=9)
        else:
            axes.plot(
                marker.x, marker.y, "o", color=colour, mec=palette.surface, ms=8, clip_on=False, zorder=5
            )
    return figure


def raster(
    chart: Chart, palette: Palette, size: tuple[float, float], dpi: float
) -> tuple[NDArray[np.uint8], Axes]:
    """RGBA pixels for the screen, and the axes that say where data lie among them."""
    figure = figure_of(chart, palette, size)
    figure.set_dpi(dpi)
    canvas = FigureCanvasAgg(figure)
    canvas.draw()  # type: ignore[no-untyped-call]
    return np.array(canvas.buffer_rgba()), figure.axes[0]  # type: ignore[no-untyped-call]


def picture(chart: Chart, kind: str) -> bytes:
    """The chart as a `png`, `tiff`, `svg` or `pdf` file, at print resolution."""
    file = io.BytesIO()
    if kind in _COMPRESSION:
        # Without transparency, which journals refuse; and savefig would draw everything twice.
        pixels, _ = raster(chart, LIGHT, chart.size, PRINT_DPI)
        Image.fromarray(pixels).convert("RGB").save(
            file, kind, dpi=(PRINT_DPI, PRINT_DPI), **_COMPRESSION[kind]
        )
    else:
        figure_of(chart).savefig(file, format=kind)
    return file.getvalue()
