"""Made-up tables on which CART does well and badly."""

import numpy as np

from course_lib.arrays import Array
from course_lib.player import Preset
from course_lib.toy_data import blobs, chequers


def slope(n_points: int, degrees: float = 45) -> tuple[Array, Array]:
    """A disc of points cut in half by a straight border, turned this far from upright."""
    rng = np.random.default_rng(1)
    radii, angles = np.sqrt(rng.random(n_points)), rng.uniform(0, 2 * np.pi, n_points)
    turned = angles + np.radians(degrees)
    return np.column_stack([np.cos(turned), np.sin(turned)]) * radii[:, None], 1 * (np.cos(angles) > 0)


def _curve(n_points: int, shape: str) -> tuple[Array, Array]:
    rng = np.random.default_rng(2)
    x, noise = np.sort(rng.uniform(0, 6, n_points)).round(2), rng.normal(0, 1, n_points)
    y = {"wave": 10 + 4 * np.sin(x) + noise, "line": 2 * x, "outlier": 5 + 4 * (x > 2) + noise / 2}[shape]
    y[-8] += 40 * (shape == "outlier")
    return x[:, None], y.round(1)


def _preset(name: str, note: str, table: tuple[Array, Array], depth: int | str) -> Preset:
    X, y = table
    y = np.array(["A", "B"])[y] if y.dtype.kind == "i" else y
    return Preset(name, note, {"X": X.round(2), "y": y, "depth": depth, "ccp_alpha": 0.0})


CLASSIFYING = [
    _preset(
        "Overlapping classes",
        "The small boxes each fence off a stray point.",
        blobs([[0, 0], [2, 1.2]], 25, seed=2),
        "none",
    ),
    _preset(
        "A sloping border", "One straight line would do. The tree needs a staircase.", slope(150), "none"
    ),
    _preset(
        "Chequers", "Two cuts through the middle would do, but neither helps alone.", chequers(120), "none"
    ),
]
REGRESSING = [
    _preset(
        "A noisy wave",
        "Raise the depth limit and the steps begin to follow the noise.",
        _curve(40, "wave"),
        3,
    ),
    _preset(
        "A straight line",
        "Two numbers describe this line. Eight leaves only come near it.",
        _curve(40, "line"),
        3,
    ),
    _preset(
        "One wild value",
        "Two of the three splits are spent on fencing off one row.",
        _curve(40, "outlier"),
        2,
    ),
]
