"""Constructed data for boosting. "fresh" holds further points of the same kind, which no model learns from."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from course_lib import toy_data
from course_lib.arrays import Array
from course_lib.player import Preset

Maker = Callable[[int, int], tuple[Array, Array]]


def diagonal(n_points: int, seed: int = 0) -> tuple[Array, Array]:
    """A square cut from corner to corner, which no single upright or level line can match."""
    points = np.random.default_rng(seed).uniform(0, 10, (n_points, 2))
    return points, (points.sum(axis=1) > 10).astype(int)


def two_clouds(n_points: int, seed: int = 0) -> tuple[Array, Array]:
    return toy_data.blobs([(0, 0), (4, 4)], n_points // 2, seed=seed)


def overlapping_clouds(n_points: int, seed: int = 0) -> tuple[Array, Array]:
    return toy_data.blobs([(0, 0), (1.8, 0)], n_points // 2, seed=seed)


def three_clouds(n_points: int, seed: int = 0) -> tuple[Array, Array]:
    return toy_data.blobs([(0, 0), (1.7, 3), (3.4, 0)], n_points // 3, seed=seed)


def ring(n_points: int, seed: int = 0) -> tuple[Array, Array]:
    return toy_data.rings(n_points, 0.3, seed)


def sample(make: Maker, n_points: int, seed: int = 0) -> dict[str, Any]:
    """The values of a preset: training points, and 1,200 fresh ones."""
    (X, y), (fresh, answers) = make(n_points, seed), make(1200, 99)
    columns = ["x1", "x2"]
    return {
        "X": pd.DataFrame(X, columns=columns),
        "y": y,
        "fresh": (pd.DataFrame(fresh, columns=columns), answers),
    }


def mislabelled(y: Any, count: int) -> tuple[Array, Array]:
    """The labels with `count` of them moved on to the next class, and which rows those are."""
    classes, codes = np.unique(y, return_inverse=True)
    spoilt = np.zeros(len(codes), bool)
    spoilt[np.random.default_rng(10).permutation(len(codes))[:count]] = True
    return classes[(codes + spoilt) % len(classes)], spoilt


WRONG_LABELS = Preset(
    "Wrong labels",
    "Watch the crossed points swell, and the vote carve out room for them.",
    sample(two_clouds, 80, seed=3) | {"n_estimators": 100, "spoilt": 8},
)
ADABOOST = (
    Preset(
        "A ring",
        "No straight cut does well here. Watch the cuts close in from four sides.",
        sample(ring, 100, seed=1) | {"n_estimators": 30},
    ),
    Preset(
        "A diagonal",
        "Upright and level cuts add up to a staircase.",
        sample(diagonal, 120, seed=3) | {"n_estimators": 40},
    ),
    Preset(
        "Three classes",
        "A stump can name only two of them, yet the vote finds all three.",
        sample(three_clouds, 90) | {"n_estimators": 20},
    ),
    WRONG_LABELS,
    Preset(
        "Chequers",
        "No sum of stumps can draw four squares. Then try a tree depth of 2.",
        sample(toy_data.chequers, 160) | {"n_estimators": 40},
    ),
)
THREE_WAY = (
    Preset(
        "Two moons",
        "The third member matters only in the grey.",
        sample(lambda n, seed: toy_data.moons(n, seed=seed), 300, 2) | {"depth": 2},
    ),
    Preset(
        "Too little data",
        "With 24 points, almost nothing is left for the second and third members.",
        sample(two_clouds, 24),
    ),
    Preset(
        "Overlapping classes",
        "Most of h1's mistakes are bad luck, so the other members have nothing to learn from them.",
        sample(overlapping_clouds, 240) | {"depth": 1},
    ),
)
