"""Shapes for a map to unfold over, and schedules under which it fails to."""

from typing import Any

import numpy as np

from course_lib.player import Preset
from course_lib.toy_data import blobs, rings

SQUARE = np.random.default_rng(0).random((1000, 2))
_USUAL = {
    "n_rows": 8,
    "n_columns": 8,
    "n_updates": 5000,
    "learning_rate": 0.5,
    "final_learning_rate": 0.01,
    "sigma": 4.0,
    "final_sigma": 0.5,
    "decay": "exponential",
    "decay_every": "update",
    "init": "random",
    "shuffle": True,
    "random_state": 0,
}


def _scenario(name: str, note: str, X: Any = SQUARE, **changes: Any) -> Preset:
    return Preset(name, note, {"X": X} | _USUAL | changes)


SCENARIOS = (
    _scenario(
        "A chain fills a square",
        "One row of units must wind about to cover two dimensions.",
        n_rows=1,
        n_columns=60,
        sigma=12.0,
        n_updates=20_000,
    ),
    _scenario(
        "Three clusters",
        "Some units are stranded between the clusters. They become the U-matrix's ridges.",
        blobs([[0, 0], [6, 0], [3, 5]], 200, 0.7)[0],
    ),
    _scenario(
        "Two rings", "A sheet cannot tear, so threads cross the gaps.", rings(800)[0], n_rows=12, n_columns=12
    ),
    _scenario(
        "Fails: a twisted map",
        "σ starts too small, so distant parts of the map settle facing opposite ways.",
        sigma=1.5,
        random_state=6,
    ),
    _scenario(
        "Fails: no neighbours", "With σ = 0 only the winner moves, and nothing orders the mesh.", sigma=0.0
    ),
    _scenario(
        "Fails: σ never shrinks",
        "Every unit is pulled by every point, so the map huddles.",
        final_sigma=4.0,
    ),
)
