"""What the Bayes steppers share: labelled rows, and sums with a term for each class."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from course_lib.arrays import Array
from course_lib.steppers.numerals import short

MOST_CLASSES = 12
MOST_TERMS = 3


def labelled_rows(X: pd.DataFrame, y: Any) -> tuple[pd.DataFrame, Array]:
    """The rows that have a label, if their classes are few enough to draw."""
    labels = np.ravel(y)
    known = pd.notna(labels)
    count = len(pd.unique(labels[known]))
    if not 2 <= count <= MOST_CLASSES:
        raise ValueError(f"This picture needs from 2 to {MOST_CLASSES} classes, and y has {count:,}.")
    return X[known], np.asarray(pd.Series(labels[known]).infer_objects())


def leading(scores: Array) -> list[int]:
    """The few classes with the highest scores, in class order."""
    return sorted(np.argsort(-scores, kind="stable")[:MOST_TERMS].tolist())


def small(value: float) -> str:
    """A probability, keeping three significant figures when it is tiny."""
    if value == 0 or value >= 0.1:
        return short(value)
    return f"{value:.3g}".replace("e-0", "e-").replace("-", "−")


def summed(terms: Iterable[str]) -> str:
    """Terms joined by plus signs, cut short if there are many."""
    every = list(terms)
    return " + ".join(every[:MOST_TERMS] + ["…"] * (len(every) > MOST_TERMS))


def clipped(name: Any, most: int) -> str:
    text = str(name)
    return text if len(text) <= most else text[: most - 1] + "…"
