"""Tables on which nearest neighbours show their strengths and their failures."""

from typing import Any

import numpy as np
import pandas as pd

from course_lib.datasets import load_table
from course_lib.player import Preset
from course_lib.toy_data import blobs, rings


def _scenario(name: str, note: str, X: Any, y: Any, query: list[float], k: int, **values: Any) -> Preset:
    return Preset(name, note, {"X": X, "y": y, "query": query, "n_neighbors": k, "scale": False} | values)


def classifier_scenarios() -> list[Preset]:
    penguins = load_table("penguins").dropna(subset="body_mass_g")
    circles, ring = rings(120, noise=0.25)
    points, groups = blobs([[0, 0], [3.5, 0]], [80, 5], [[1.2], [0.35]], seed=2)
    return [
        _scenario(
            "A ring in a ring",
            "No straight line separates these, and the neighbours do not need one. Constructed.",
            circles,
            np.array(["inner", "outer"])[ring],
            [1.4, 1.0],
            5,
        ),
        _scenario(
            "Fails: grams drown millimetres",
            "No Gentoo has a bill this short, but only body mass is being heard. Tick “Scale the features”.",
            penguins[["bill_length_mm", "body_mass_g"]],
            penguins["species"],
            [38, 4600],
            5,
        ),
        _scenario(
            "Fails: a rare class is outvoted",
            "Five rows can never win a vote of fifteen. Lower k, or weight by distance. Constructed.",
            points,
            np.array(["common", "rare"])[groups],
            [3.5, 0],
            15,
            weights="uniform",
        ),
    ]


def regressor_scenarios() -> list[Preset]:
    rng = np.random.default_rng(0)
    x = pd.DataFrame({"x": np.sort(rng.uniform(0, 10, 40))})
    noise = rng.normal(0, 0.3, 40)
    return [
        _scenario(
            "A wave",
            "A small k follows the noise, and a large k flattens the wave. Constructed.",
            x,
            np.sin(x["x"]) + noise,
            [4.7],
            5,
        ),
        _scenario(
            "Fails: beyond the data",
            "The trend is plain, but an average of stored targets can never pass the largest. Constructed.",
            x,
            x["x"] + noise,
            [15],
            5,
        ),
    ]
