"""Drawing on a plane of two features: points by class, and the regions that a model gives each class."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from course_lib.arrays import Array
from course_lib.figures.style import GREY, INK, colour, marker, plain, tint

MOST_POINTS = 2000


def shown_rows(n_rows: int, most: int = MOST_POINTS) -> Array:
    """The rows to draw: all of them, or a fixed random sample of a large table."""
    if n_rows <= most:
        return np.arange(n_rows)
    return np.sort(np.random.default_rng(0).choice(n_rows, most, replace=False))


def frame_plane(axes: Axes, points: Array, names: Sequence[str], *, to_scale: bool = False) -> None:
    """Fix the limits round the points. `to_scale` makes distances look as they are measured."""
    low, high = np.nanmin(points, axis=0), np.nanmax(points, axis=0)
    margin = np.where(high > low, (high - low) * 0.09, 1.0)
    axes.set(xlabel=plain(names[0]), xlim=(low[0] - margin[0], high[0] + margin[0]))
    axes.set(ylabel=plain(names[1]), ylim=(low[1] - margin[1], high[1] + margin[1]))
    if to_scale:
        axes.set_aspect("equal")


def point_size(n_points: int) -> float:
    return float(np.clip(900 / np.sqrt(max(n_points, 1)), 14, 130))


def draw_points(
    axes: Axes, points: Array, codes: Array | None = None, sizes: Any = None, **look: Any
) -> None:
    """Points in their class's colour and shape, or grey without `codes`. Large tables are thinned."""
    rows = shown_rows(len(points))
    areas = np.broadcast_to(point_size(len(rows)) if sizes is None else sizes, len(points))
    look = {"edgecolors": "white", "linewidths": 0.6, "zorder": 3, **look}
    if codes is None:
        look.setdefault("color", GREY)
        axes.scatter(points[rows, 0], points[rows, 1], s=areas[rows], **look)
        return
    for code in np.unique(codes[rows]):
        own = rows[codes[rows] == code]
        axes.scatter(
            points[own, 0], points[own, 1], s=areas[own], color=colour(code), marker=marker(code), **look
        )


def class_legend(owner: Any, names: Sequence[Any], **placement: Any) -> None:
    """A key to the classes, on an axes or (with `loc="outside upper center"`) on a figure."""
    handles = [Line2D([], [], ls="", ms=9, marker=marker(i), color=colour(i)) for i in range(len(names))]
    owner.legend(handles, [plain(name) for name in names], handletextpad=0.1, columnspacing=1, **placement)


def grid_points(axes: Axes, resolution: int = 160) -> tuple[Array, Array, Array]:
    """The x values, y values and rows of points of a grid that covers the axes."""
    xs, ys = np.linspace(*axes.get_xlim(), resolution), np.linspace(*axes.get_ylim(), resolution)
    return xs, ys, np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)


def draw_regions(axes: Axes, classify: Callable[[Array], Array], resolution: int = 200) -> None:
    """Tint the plane by the class number that `classify` gives each point, and outline the regions."""
    xs, ys, points = grid_points(axes, resolution)
    codes = np.asarray(classify(points), dtype=int).reshape(len(ys), len(xs))
    tints = (255 * np.array([tint(colour(code)) for code in range(codes.max() + 1)])).astype(np.uint8)
    extent = (xs[0], xs[-1], ys[0], ys[-1])
    axes.imshow(
        tints[codes], extent=extent, origin="lower", aspect=axes.get_aspect(), interpolation="nearest"
    )
    for code in np.unique(codes)[1:]:
        axes.contour(xs, ys, codes == code, levels=[0.5], colors=INK, linewidths=0.9, zorder=2)
