"""Constructed tables for the histogram classifier."""

from typing import Any

import numpy as np
import pandas as pd

from course_lib.player import Preset
from course_lib.toy_data import blobs


def from_counts(feature: str, values: list[str], target: str, **counts: list[int]) -> pd.DataFrame:
    """A row for each thing counted. Each keyword is a class, with its count for each value."""
    rows = [
        (value, label)
        for position, value in enumerate(values)
        for label, own in counts.items()
        for _ in range(own[position])
    ]
    return pd.DataFrame(rows, columns=[feature, target])


def inbox() -> pd.DataFrame:
    """A hundred messages, and how many links each holds."""
    return from_counts(
        "links", ["0", "1", "2", "3", "4+"], "kind", genuine=[44, 22, 8, 4, 2], spam=[1, 2, 4, 6, 7]
    )


def _fruit(each: int, **values: Any) -> dict[str, Any]:
    weights, kinds = blobs([[120], [160]], each, 20, seed=4)
    return {"X": pd.DataFrame({"grams": weights[:, 0]}), "y": np.array(["lemon", "orange"])[kinds]} | values


_TRIAL = from_counts("test", ["negative", "positive"], "state", healthy=[95, 5], ill=[10, 90])
_PLAIN = {"priors": None, "costs": None}

SCENARIOS = (
    Preset(
        "A rare illness",
        "The test was tried on 100 healthy and 100 ill people, but only 1% of the public are ill. Constructed.",
        {"X": _TRIAL[["test"]], "y": _TRIAL["state"], "prior": 0.01, "at": "positive"} | _PLAIN,
    ),
    Preset(
        "Lemons and oranges",
        "Plenty of rows in each bin. Move the prior or a cost, and watch the border. Constructed.",
        _fruit(400, bins=12, **_PLAIN),
    ),
    Preset(
        "Fails: too many bins",
        "Forty fruit in thirty bins: one fruit makes a bin certain, and some bins have none. Constructed.",
        _fruit(20, bins=30, **_PLAIN),
    ),
)
