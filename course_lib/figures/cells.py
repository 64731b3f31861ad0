"""Voronoi cells: the part of the plane that is nearest to each centre, as exact polygons."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection

from course_lib.arrays import Array
from course_lib.figures.plane import frame_plane
from course_lib.figures.style import INK, colour, tint

Polygon = list[tuple[float, float]]


def on_plane(points: Array) -> Array:
    """Two columns as they are, and a single column along a line."""
    return points if points.shape[1] == 2 else np.column_stack([points, np.zeros(len(points))])


def frame_cells(axes: Axes, points: Array, names: Sequence[str], shape: float) -> None:
    """Frame the points to scale, widening one axis to fill a panel `shape` times as wide as it is tall.

    Columns of very different ranges cannot be read to scale, so those are stretched to fit.
    """
    flat = on_plane(points)
    room = 0.05 * np.ptp(flat, axis=0) * (len(points) < 100)  # for names beside the points
    frame_plane(axes, np.array([flat.min(axis=0) - room, flat.max(axis=0) + room]), [*names, ""])
    limits = np.array([axes.get_xlim(), axes.get_ylim()])
    spans = np.ptp(limits, axis=1)
    if points.shape[1] == 1:
        axes.set_yticks([])
    elif spans.max() < 5 * spans.min():
        half = max(spans[0] / shape, spans[1]) * np.array([shape, 1]) / 2
        low, high = limits.mean(axis=1) - half, limits.mean(axis=1) + half
        axes.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]), aspect="equal")


def cell_polygons(centres: Array, xlim: Sequence[float], ylim: Sequence[float]) -> list[Array]:
    """The corners of each centre's cell within a box. Of centres that coincide, the first takes the cell."""
    box = np.array([(xlim[0], ylim[0]), (xlim[1], ylim[0]), (xlim[1], ylim[1]), (xlim[0], ylim[1])])
    cells = []
    for j, centre in enumerate(centres):
        # Measuring from the cell's own centre keeps the corners accurate far from the origin.
        others, corners = centres - centre, (box - centre).tolist()
        gaps = (others**2).sum(axis=1)
        for other in np.argsort(gaps).tolist() if gaps[:j].all() else ():
            if gaps[other] > 4 * max((x * x + y * y for x, y in corners), default=0):
                break  # this border, and every later one, lies beyond the furthest corner
            corners = _nearer_origin(corners, *others[other].tolist())
        cells.append(np.reshape(corners if gaps[:j].all() else [], (-1, 2)) + centre)
    return cells


def _nearer_origin(corners: Polygon, a: float, b: float) -> Polygon:
    """The part of a convex polygon that is at least as near to (0, 0) as to (a, b)."""
    beyond = [a * x + b * y - (a * a + b * b) / 2 for x, y in corners]
    kept = []
    for i, (x, y) in enumerate(corners):
        if beyond[i - 1] * beyond[i] < 0:
            (last_x, last_y), part = corners[i - 1], beyond[i - 1] / (beyond[i - 1] - beyond[i])
            kept.append((last_x + part * (x - last_x), last_y + part * (y - last_y)))
        if beyond[i] <= 0:
            kept.append((x, y))
    return kept


def draw_cells(axes: Axes, centres: Array, fills: Any = None) -> None:
    """Outline each centre's cell, and fill it with `fills` or a tint of its cluster's colour."""
    fills = [tint(colour(j)) for j in range(len(centres))] if fills is None else fills
    # The box overhangs the axes, so that its own edge is not drawn as a border.
    xlim, ylim = (
        (1.1 * low - 0.1 * high, 1.1 * high - 0.1 * low) for low, high in (axes.get_xlim(), axes.get_ylim())
    )
    axes.add_collection(
        PolyCollection(
            cell_polygons(centres, xlim, ylim), facecolors=fills, edgecolors=INK, lw=0.9, zorder=0.5
        ),
        autolim=False,
    )
