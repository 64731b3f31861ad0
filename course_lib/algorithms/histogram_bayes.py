"""Bayes' rule read straight from a histogram: count, divide, and choose."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import prod
from typing import Any

import numpy as np
from sklearn.base import ClassifierMixin

from course_lib.algorithms import columns, inputs
from course_lib.algorithms.base import Step, Stepwise
from course_lib.arrays import Array
from course_lib.kernels.categories import cell_numbers

MOST_CELLS = 2**20


@dataclass(frozen=True, eq=False)
class HistogramStep(Step):
    """Phases: "count", "joint", "posterior", "decide". Tables have an axis per feature, then one for the class."""

    counts: Array
    prior: Array | None = None  # P(class)
    likelihood: Array | None = None  # P(cell | class)
    joint: Array | None = None  # P(cell, class)
    posterior: Array | None = None  # P(class | cell)
    risk: Array | None = None  # the expected cost of deciding each class
    decision: Array | None = None  # a class number for each cell


class HistogramBayesClassifier(ClassifierMixin, Stepwise):
    """Counts each class in each cell of a grid. It suits one or two features: the cells multiply with each.

    Parameters
    ----------
    bins : how many equal bins for each numeric column, or their edges. None chooses from the table's size.
        A bin holds its lower edge, and the outer bins reach to infinity. Text has a bin per category.
    priors : P(class), in the order of `classes_`. None uses the classes' shares.
    costs : costs[true][decided]. None makes all mistakes equal, which is the MAP rule.

    An empty cell, or an unseen category, is judged by the prior alone.
    """

    def __init__(self, bins: Any = None, *, priors: Any = None, costs: Any = None) -> None:
        self.bins = bins
        self.priors = priors
        self.costs = costs

    def _run(self, X: Any, y: Any, **options: Any) -> Iterator[HistogramStep]:
        X = columns.mixed(self, X, fitting=True)
        labels = inputs.class_codes(self, y, len(X))
        shape, k = self._lay_grid(X), len(self.classes_)
        self.costs_ = 1 - np.eye(k) if self.costs is None else inputs.start_array("costs", self.costs, (k, k))

        counts = np.bincount(self._cells(X) * k + labels, minlength=prod(shape) * k).reshape(*shape, k)
        yield HistogramStep("count", counts)

        class_sizes = np.bincount(labels)
        prior = class_sizes / len(X) if self.priors is None else inputs.shares("priors", self.priors, k)
        likelihood = counts / class_sizes
        joint = likelihood * prior
        yield HistogramStep("joint", counts, prior, likelihood, joint)

        evidence = joint.sum(axis=-1, keepdims=True)
        posterior = np.where(evidence > 0, joint / np.maximum(evidence, 1e-300), prior)
        yield HistogramStep("posterior", counts, prior, likelihood, joint, posterior)

        risk = posterior @ self.costs_
        self.counts_, self.class_prior_, self.posterior_ = counts, prior, posterior
        yield HistogramStep("decide", counts, prior, likelihood, joint, posterior, risk, _cheapest(risk))

    def _lay_grid(self, X: Array) -> list[int]:
        """Set `bin_edges_`, and return the number of bins along each feature."""
        bins: Any = max(2, round(len(X) ** (1 / (X.shape[1] + 1)))) if self.bins is None else self.bins
        if np.ndim(bins) == 0 and self.bins is not None:
            inputs.require_whole(self, bins=1)
        elif np.ndim(bins) and (np.ndim(bins) > 1 or len(bins) < 2 or (np.diff(bins) <= 0).any()):
            raise ValueError("bins must be a number of bins, or a rising list of their edges.")
        numeric = len(bins) - 1 if np.ndim(bins) else int(bins)
        shape = [numeric if known is None else len(known) for known in self.categories_]
        if prod(shape) > MOST_CELLS:
            raise ValueError(
                f"The histogram would have over {MOST_CELLS:,} cells. Use fewer columns, or naive Bayes."
            )
        self.bin_edges_ = [
            np.histogram_bin_edges(column, bins) if known is None else np.arange(len(known) + 1.0)
            for column, known in zip(X.T, self.categories_)
        ]
        return shape

    def _cells(self, X: Array) -> Array:
        cells = np.zeros(len(X), np.int64)
        for f, edges in enumerate(self.bin_edges_):
            cell_numbers(X, f, np.array(edges[1:-1], dtype=float), cells)
        return cells

    def predict_proba(self, X: Any) -> Array:
        X = columns.mixed(self, X, fitting=False)
        posterior = self.posterior_.reshape(-1, len(self.classes_))[self._cells(X)]
        is_text = [known is not None for known in self.categories_]
        posterior[(X[:, is_text] == columns.UNSEEN).any(axis=1)] = self.class_prior_
        return posterior

    def predict(self, X: Any) -> Array:
        """The class whose expected cost is lowest."""
        risk = self.predict_proba(X) @ self.costs_
        return self.classes_[_cheapest(risk)]


def _cheapest(risk: Array) -> Array:
    return risk.round(12).argmin(axis=-1)  # so that an exact tie goes to the first class
