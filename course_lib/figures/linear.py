"""A straight boundary, its two sides and the street that runs along it."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from course_lib.arrays import Array
from course_lib.figures.plane import grid_points
from course_lib.figures.style import INK, colour, tint


@dataclass(frozen=True, eq=False)
class Line:
    """The points whose score, w·x + b, is 0."""

    w: Array
    b: float

    def scores(self, points: Array) -> Array:
        return points[:, : len(self.w)] @ self.w + self.b


def _corner_scores(axes: Axes, line: Line) -> tuple[Array, Array, Array]:
    """A linear score is fixed by its values at the corners, so contours drawn from these are exact."""
    xs, ys, corners = grid_points(axes, 2)
    return xs, ys, line.scores(corners).reshape(2, 2)


def draw_sides(axes: Axes, line: Line, street: float = 0) -> None:
    """Tint each side for its class, and leave white the street of scores within ±`street`."""
    if not (line.w.any() or line.b):
        return
    xs, ys, scores = _corner_scores(axes, line)
    far = 2 * (np.abs(scores).max() + street)
    for code, levels in enumerate([(-far, -street), (street, far)]):
        axes.contourf(xs, ys, scores, levels=levels, colors=[tint(colour(code))], zorder=0.5)
    for kerb in (-street, street) if street else ():
        draw_line(axes, line, kerb, linewidths=1, linestyles="dashed")
    draw_line(axes, line)


def draw_line(axes: Axes, line: Line, score: float = 0, **look: Any) -> None:
    xs, ys, scores = _corner_scores(axes, line)
    if scores.min() < score < scores.max():
        look = {"colors": INK, "linewidths": 2.4, "linestyles": "solid", "zorder": 2, **look}
        axes.contour(xs, ys, scores, levels=[score], **look)
