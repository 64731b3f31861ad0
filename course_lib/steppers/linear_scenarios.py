"""Tables on which a straight boundary succeeds, and three ways for it to fail."""

from typing import Any

import numpy as np

from course_lib import toy_data
from course_lib.arrays import Array
from course_lib.player import Preset


def _scenario(name: str, note: str, data: tuple[Array, Array], **values: Any) -> Preset:
    return Preset(name, note, {"X": data[0], "y": np.array(["A", "B"])[data[1]], **values})


SCENARIOS = (
    _scenario(
        "Two clouds",
        "Shuffle the rows and change the seed. Which of the two lines moves?",
        toy_data.blobs([(-1.5, -0.5), (3.5, 2.5)], 20, 0.8, seed=3),
    ),
    _scenario(
        "Fails: overlapping classes",
        "No line is perfect, so the perceptron never settles. The SVM does.",
        toy_data.blobs([(-1, -0.6), (1, 0.6)], 30, seed=1),
        C=1,
    ),
    _scenario(
        "Fails: far from the origin",
        "A line would do, but b moves too slowly to reach it. Try rescaling.",
        toy_data.blobs([(38, 39), (42, 41)], 20, 0.7, seed=1),
        rescale=False,
    ),
    _scenario("Fails: a ring", "No straight line can help here.", toy_data.rings(60), C=1),
)
