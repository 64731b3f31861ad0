"""The contours of a Gaussian on a plane."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.patches import Ellipse

from course_lib.arrays import Array


def principal_axes(covariance: Any) -> tuple[Array, Array]:
    """The standard deviations along an ellipse's axes, longest first, and their directions as rows."""
    variances, directions = np.linalg.eigh(np.asarray(covariance, dtype=float))
    # Rounding can leave a collapsed direction just below zero.
    return np.sqrt(variances[::-1].clip(0)), directions.T[::-1]


def draw_ellipse(
    axes: Axes, mean: Any, covariance: Any, shade: str, deviations: Sequence[float] = (1, 2), **look: Any
) -> None:
    """The points at each of these Mahalanobis distances from the mean. The axes' limits stay as they are.

    `covariance` is a 2 × 2 matrix. `look` goes to every patch: `linestyle="--"`, `fill=False`.
    """
    spreads, directions = principal_axes(covariance)
    angle = np.degrees(np.arctan2(directions[0, 1], directions[0, 0]))
    for distance in deviations:
        width, height = 2 * distance * spreads
        style: dict[str, Any] = {"facecolor": to_rgba(shade, 0.1), "edgecolor": shade, "zorder": 2}
        style["linewidth"] = 2.4 if distance == min(deviations) else 1.3
        ellipse = Ellipse((mean[0], mean[1]), width, height, angle=angle, **style)
        ellipse.set(**look)
        axes.add_artist(ellipse)
