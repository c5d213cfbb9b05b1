"""A chart as a value: what to draw, not yet drawn. Making one does not load matplotlib."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

PAGE_WIDTH = 6.6  # inches between the margins
HALF_WIDTH = PAGE_WIDTH / 2
MOST_POINTS = 3000  # on one curve


@dataclass(frozen=True)
class Track:
    """Where cut-offs lie on a chart. Without `ys`, a cut-off is a vertical line."""

    indices: NDArray[np.intp]
    xs: NDArray[np.float64]
    ys: NDArray[np.float64] | None


@dataclass(frozen=True)
class Marker:
    """The current cut-off, apart from the drawing so that dragging it redraws nothing else."""

    x: float
    y: float | None
    score: str  # the column whose cut-off this is
    track: Callable[[], Track]
    words: str = ""  # above a saved chart, which has no grid beside it


@dataclass(frozen=True)
class Chart:
    key: str
    title: str
    caption: str
    draw: Callable[..., None]  # takes a matplotlib Figure, a Palette, then the arguments
    arguments: tuple[Any, ...]
    size: tuple[float, float]  # inches
    markers: tuple[Marker, ...] = ()
