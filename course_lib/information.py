"""How mixed a set of labels is, and how much a feature unmixes it. Everything is in bits."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from course_lib.arrays import Array


def entropy(labels: ArrayLike) -> float:
    """H = −Σ p log₂ p over the classes' shares p.

    >>> round(entropy(["yes"] * 30 + ["no"] * 70), 3)
    0.881
    """
    return entropy_of_counts(np.bincount(_codes(labels)))


def gini(labels: ArrayLike) -> float:
    """1 − Σ p²: the chance that two labels drawn with replacement differ."""
    return gini_of_counts(np.bincount(_codes(labels)))


def information_gain(feature: ArrayLike, labels: ArrayLike) -> float:
    """The labels' entropy, less the entropy that is left once the feature's value is known."""
    counts = count_table(feature, labels)
    before = entropy_of_counts(counts.sum(axis=0))
    return max(0.0, before - remaining_entropy(counts))  # rounding can dip below zero


def gain_ratio(feature: ArrayLike, labels: ArrayLike) -> float:
    """Information gain divided by the feature's own entropy, or 0 for a constant feature."""
    split_information = entropy(feature)
    gain = information_gain(feature, labels)
    return gain / split_information if split_information else 0.0


def entropy_of_counts(counts: ArrayLike) -> float:
    """The entropy of classes with these sizes."""
    sizes = np.asarray(counts, dtype=float)
    p = sizes[sizes > 0] / sizes.sum()  # an empty class adds nothing: 0 log 0 = 0
    return float((p * np.log2(1 / p)).sum())


def gini_of_counts(counts: ArrayLike) -> float:
    """The Gini impurity of classes with these sizes."""
    sizes = np.asarray(counts, dtype=float)
    p = sizes[sizes > 0] / sizes.sum()
    return float((p * (1 - p)).sum())


def remaining_entropy(counts: Array) -> float:
    """The branches' entropies averaged by branch size, given a row of class counts per branch."""
    sizes = counts.sum(axis=1)
    branch, label = np.nonzero(counts)
    surprise = np.log2(sizes[branch] / counts[branch, label])
    return float(counts[branch, label] @ surprise / sizes.sum())


def count_table(feature: ArrayLike, labels: ArrayLike) -> Array:
    """A row per value of the feature and a column per class, both in order of first appearance."""
    branch, label = _codes(feature), _codes(labels)
    if len(branch) != len(label):
        raise ValueError(f"The feature has {len(branch)} values but there are {len(label)} labels.")
    shape = branch.max() + 1, label.max() + 1
    return np.bincount(branch * shape[1] + label, minlength=shape[0] * shape[1]).reshape(shape)


def _codes(column: ArrayLike) -> Array:
    values = column if isinstance(column, pd.Series) else np.asarray(column)
    if values.ndim != 1 or len(values) == 0:
        raise ValueError(f"Expected one column with at least one value, but got shape {values.shape}.")
    codes, _ = pd.factorize(values)
    if codes.min() < 0:
        raise ValueError("Some values are missing. Drop those rows, or name the gap with .fillna('?').")
    return codes
