"""Tables on which naive Bayes shows its strengths and its failures."""

import numpy as np
import pandas as pd

from course_lib.arrays import Array
from course_lib.datasets import load_table
from course_lib.player import Preset
from course_lib.toy_data import chequers


def chequerboard() -> tuple[pd.DataFrame, Array]:
    """Two features that tell the classes apart only when they are read together."""
    points, groups = chequers(400, seed=1)
    return pd.DataFrame(points, columns=["across", "up"]), np.array(["dark", "light"])[groups]


def categorical_scenarios() -> list[Preset]:
    weather, loan = load_table("weather_nominal"), load_table("loan")
    echoes = weather[["Outlook"]].assign(
        **dict.fromkeys(["Humidity", "Copy 1", "Copy 2", "Copy 3"], weather["Humidity"])
    )
    return [
        Preset(
            "Fails: a zero count",
            "No refused applicant had a job, so one answer overrules all the rest. Raise α.",
            {"X": loan.iloc[:, 1:-1], "y": loan["Class"], "alpha": 0, "class_prior": None}
            | {"query": ["young", "true", "false", "fair"]},
        ),
        Preset(
            "Fails: one clue, four times",
            "Humidity has been copied three times. Nothing new is known, and yet belief keeps moving.",
            {"X": echoes, "y": weather["Play"], "alpha": 1, "class_prior": None}
            | {"query": ["Overcast", *["High"] * 4]},
        ),
    ]


def gaussian_scenarios() -> list[Preset]:
    iris, (squares, shades) = load_table("iris"), chequerboard()
    return [
        Preset(
            "Three irises",
            "A flower near the border between two species.",
            {"X": iris.iloc[:, :-1], "y": iris.iloc[:, -1], "priors": None, "query": [6.0, 2.9, 4.8, 1.7]},
        ),
        Preset(
            "Fails: a chequerboard",
            "The query is deep inside a dark square, but each feature alone says almost nothing. Constructed.",
            {"X": squares, "y": shades, "priors": None, "query": [0.6, 0.6]},
        ),
    ]
