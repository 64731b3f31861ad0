"""Small made-up data sets on a plane. Each gives points and group numbers, the same on every call."""

from typing import Any

import numpy as np

from course_lib.arrays import Array


def blobs(centres: Any, counts: Any, spread: Any = 1.0, seed: int = 0) -> tuple[Array, Array]:
    """Gaussian groups. `counts` is one number or one per group; `spread` broadcasts to groups × features."""
    middles = np.asarray(centres, dtype=float)
    groups = np.repeat(np.arange(len(middles)), counts)
    noise = np.random.default_rng(seed).standard_normal((len(groups), middles.shape[1]))
    return middles[groups] + noise * np.broadcast_to(spread, middles.shape)[groups], groups


def rings(n_points: int, noise: float = 0.15, seed: int = 0) -> tuple[Array, Array]:
    """A ring inside a ring."""
    rng, groups = np.random.default_rng(seed), np.arange(n_points) % 2
    angles, radii = rng.uniform(0, 2 * np.pi, n_points), 1 + 2 * groups + rng.normal(0, noise, n_points)
    return np.column_stack([radii * np.cos(angles), radii * np.sin(angles)]), groups


def moons(n_points: int, noise: float = 0.2, seed: int = 0) -> tuple[Array, Array]:
    """Two interlocking half circles."""
    rng, groups = np.random.default_rng(seed), np.arange(n_points) % 2
    angles, side = rng.uniform(0, np.pi, n_points), 1 - 2 * groups
    points = np.column_stack([groups + side * np.cos(angles), groups / 2 + side * np.sin(angles)])
    return points + rng.normal(0, noise, points.shape), groups


def chequers(n_points: int, seed: int = 0) -> tuple[Array, Array]:
    """Four quadrants whose classes alternate, which no straight line separates."""
    points = np.random.default_rng(seed).uniform(-1, 1, (n_points, 2))
    return points, (points.prod(axis=1) < 0).astype(int)
