"""Maps of what a classifier predicts, for panels that hold one feature or two."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patheffects import withStroke

from course_lib.arrays import Array
from course_lib.figures.cells import on_plane
from course_lib.figures.plane import draw_regions, frame_plane, shown_rows
from course_lib.figures.style import INK

HALO = [withStroke(linewidth=4, foreground="white")]


def frame_map(axes: Axes, points: Array, names: Sequence[str] = ()) -> None:
    """Fix the limits round the points. Without `names` the panel is a plain box with no ticks."""
    frame_plane(axes, on_plane(points), [*names, "", ""])
    axes.locator_params(nbins=5)
    if points.shape[1] == 1 or not names:
        axes.set_yticks([])
    if not names:
        axes.set_xticks([])
        axes.spines[:].set(visible=True, zorder=5)


def draw_map(axes: Axes, classify: Callable[[Array], Array], n_features: int, resolution: int = 200) -> None:
    """Tint the panel by class number, for a classifier that takes `n_features` columns."""
    draw_regions(axes, lambda grid: classify(grid[:, :n_features]), resolution)


def draw_rings(axes: Axes, points: Array, size: float, **look: Any) -> None:
    across, up = on_plane(points)[shown_rows(len(points), 200)].T
    look = {"edgecolors": INK, "lw": 1.5, "zorder": 4, **look}
    axes.scatter(across, up, s=size, facecolors="none", **look)


def draw_query(axes: Axes, query: Array, size: float = 380) -> None:
    across, up = on_plane(query[np.newaxis])[0]
    axes.scatter(across, up, s=size, marker="*", color="white", edgecolors=INK, lw=1.6, zorder=7)
