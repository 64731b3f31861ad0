"""EM for a table with gaps: fit one Gaussian, and fill each gap with its expected value."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.base import OneToOneFeatureMixin, TransformerMixin

from course_lib.algorithms import inputs
from course_lib.algorithms.base import Step, Stepwise
from course_lib.arrays import Array
from course_lib.kernels.jit import kernel, lean_kernel


@dataclass(frozen=True, eq=False)
class ImputerStep(Step):
    """Phases: "start", then "E" and "M" in turn, then "done"."""

    mean: Array
    covariance: Array
    filled: Array | None = None  # the table with each gap's expected value
    doubt: Array | None = None  # the variance that is left in each cell; 0 where it was observed
    log_likelihood: float | None = None  # of the observed cells, at the latest E-step
    iteration: int = 0


@kernel
def expect_gaps(X: Array, mean: Array, precision: Array) -> tuple[Array, Array, Array, float]:
    """The E-step. A gap is not just guessed: the doubt about it is kept, or variances would shrink.

    Returns the filled table, each cell's variance, the gaps' total covariance, and the log-likelihood
    short of the term n × ln det(precision) / 2.
    """
    n, d = X.shape
    filled, doubt, extra = X.copy(), np.zeros((n, d)), np.zeros((d, d))
    gaps, block, deviation, log_likelihood = np.zeros(d, np.int64), np.zeros((d, d)), np.zeros(d), 0.0
    for row in range(n):
        m = 0
        for f in range(d):
            gaps[m] = f
            deviation[f] = 0.0 if np.isnan(X[row, f]) else X[row, f] - mean[f]
            m += int(np.isnan(X[row, f]))
        for a in range(m):
            for b in range(m):
                block[a, b] = precision[gaps[a], gaps[b]]
        log_determinant = invert(block, m)  # which makes it the gaps' covariance, given the rest of the row
        for a in range(m):
            filled[row, gaps[a]], doubt[row, gaps[a]] = mean[gaps[a]], block[a, a]
        for b in range(m):
            pull = 0.0
            for f in range(d):
                pull += precision[gaps[b], f] * deviation[f]
            for a in range(m):
                filled[row, gaps[a]] -= block[a, b] * pull
                extra[gaps[a], gaps[b]] += block[a, b]
        for f in range(d):
            for g in range(d):
                log_likelihood -= deviation[f] * precision[f, g] * (filled[row, g] - mean[g]) / 2
        log_likelihood -= (log_determinant + (d - m) * np.log(2 * np.pi)) / 2
    return filled, doubt, extra, log_likelihood


@lean_kernel
def invert(matrix: Array, size: int) -> float:
    """Invert a positive definite top-left corner in place (Gauss–Jordan), and return its log determinant."""
    log_determinant = 0.0
    for p in range(size):
        pivot, matrix[p, p] = matrix[p, p], 1.0
        log_determinant += np.log(pivot)
        for b in range(size):
            matrix[p, b] /= pivot
        for a in range(size):
            if a != p:
                factor, matrix[a, p] = matrix[a, p], 0.0
                for b in range(size):
                    matrix[a, b] -= factor * matrix[p, b]
    return log_determinant


class GaussianImputer(OneToOneFeatureMixin, TransformerMixin, Stepwise):
    """Estimates a mean and covariance from a table with NaN in it. `transform` fills the gaps.

    It assumes that whether a cell is missing does not depend on the value that it would have had.

    Attributes
    ----------
    mean_, covariance_, log_likelihood_, n_iter_
    """

    def __init__(self, *, max_iter: int = 100, tol: float = 1e-6, reg_covar: float = 1e-9) -> None:
        self.max_iter = max_iter
        self.tol = tol
        self.reg_covar = reg_covar

    def _run(self, X: Any, y: Any, **options: Any) -> Iterator[ImputerStep]:
        X = inputs.numbers(self, X, fitting=True, allow_nan=True)
        inputs.require_whole(self, max_iter=1)
        inputs.require_between(self, "reg_covar", 1e-15)
        if (empty := np.isnan(X).all(axis=0)).any():
            raise ValueError(
                f"The column {inputs.feature_names(self)[empty.argmax()]!r} has no values at all."
            )
        variances = np.nanvar(X, axis=0)
        floor = np.diag(self.reg_covar * np.where(variances > 0, variances, 1))
        mean, covariance, previous = np.nanmean(X, axis=0), np.diag(variances) + floor, -np.inf
        yield ImputerStep("start", mean, covariance)
        for iteration in range(1, self.max_iter + 1):
            filled, doubt, extra, log_likelihood = _expectation(X, mean, covariance)
            yield ImputerStep("E", mean, covariance, filled, doubt, log_likelihood, iteration)

            mean = filled.mean(axis=0)
            deviations = filled - mean
            covariance = (deviations.T @ deviations + extra) / len(X) + floor
            yield ImputerStep("M", mean, covariance, filled, doubt, log_likelihood, iteration)
            if log_likelihood - previous < self.tol * len(X):
                break
            previous = log_likelihood
        filled, doubt, _, self.log_likelihood_ = _expectation(X, mean, covariance)
        self.mean_, self.covariance_, self.n_iter_ = mean, covariance, iteration
        yield ImputerStep("done", mean, covariance, filled, doubt, self.log_likelihood_, iteration)

    def transform(self, X: Any) -> Array:
        X = inputs.numbers(self, X, fitting=False, allow_nan=True)
        return _expectation(X, self.mean_, self.covariance_)[0]

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags


def _expectation(X: Array, mean: Array, covariance: Array) -> tuple[Array, Array, Array, float]:
    filled, doubt, extra, partial = expect_gaps(X, mean.copy(), np.linalg.inv(covariance))
    return filled, doubt, extra, float(partial - len(X) * np.linalg.slogdet(covariance)[1] / 2)
