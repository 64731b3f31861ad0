"""Summaries of one column of numbers, and of how two columns move together."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from course_lib.arrays import Array


def mean(x: ArrayLike) -> float:
    """The sum of the values divided by their number.

    >>> mean([3, 8, 6, 10, 12, 9, 11, 10, 12, 7])
    8.8
    """
    values = _numbers(x)
    return float(values.sum() / len(values))


def median(x: ArrayLike) -> float:
    """The middle value once sorted, or the mean of the middle two."""
    values = np.sort(_numbers(x))
    n = len(values)
    return float((values[(n - 1) // 2] + values[n // 2]) / 2)


def modes(x: ArrayLike) -> list[Any]:
    """Every most frequent value, in order. Text is welcome and missing values are left out.

    >>> modes([3, 8, 6, 10, 12, 9, 11, 10, 12, 7])
    [10, 12]
    """
    counts = pd.Series(x).value_counts(sort=False)
    if counts.empty:
        raise ValueError("There are no values to summarise.")
    return sorted(counts.index[counts == counts.max()].tolist())


def variance(x: ArrayLike, ddof: int = 0) -> float:
    """The mean squared deviation from the mean. `ddof=1` divides by n − 1 and not by n."""
    values = _numbers(x)
    deviations = values - values.mean()
    return float(deviations @ deviations / _divisor(len(values), ddof))


def covariance(x: ArrayLike, y: ArrayLike, ddof: int = 0) -> float:
    """The mean product of the two columns' deviations from their means."""
    xs, ys = _numbers(x), _numbers(y)
    if len(xs) != len(ys):
        raise ValueError(f"x has {len(xs)} values and y has {len(ys)}: covariance needs pairs.")
    return float((xs - xs.mean()) @ (ys - ys.mean()) / _divisor(len(xs), ddof))


def covariance_matrix(X: ArrayLike, ddof: int = 0) -> Any:
    """The covariance of every pair of columns. A DataFrame gives a DataFrame."""
    table = _numbers(X, dimensions=2)
    deviations = table - table.mean(axis=0)
    matrix = deviations.T @ deviations / _divisor(len(table), ddof)
    return pd.DataFrame(matrix, X.columns, X.columns) if isinstance(X, pd.DataFrame) else matrix


def correlation(x: ArrayLike, y: ArrayLike) -> float:
    """Covariance divided by both standard deviations, which puts it between −1 and 1."""
    if np.ptp(_numbers(x)) == 0 or np.ptp(_numbers(y)) == 0:
        raise ValueError("Correlation is undefined for a constant column.")
    return float(np.clip(covariance(x, y) / np.sqrt(variance(x) * variance(y)), -1, 1))


def gaussian_pdf(x: ArrayLike, mean: ArrayLike = 0.0, variance: ArrayLike = 1.0) -> Any:
    """The Gaussian density at x: a number, or an array for many points.

    In many dimensions `mean` is a vector, `variance` the covariance matrix and each row of x a point.

    >>> round(gaussian_pdf(0.0), 4)
    0.3989
    """
    deviations = np.asarray(x, dtype=float) - np.asarray(mean, dtype=float)
    if np.ndim(mean) == 0:
        deviations = deviations[..., np.newaxis]
    spread = np.atleast_2d(np.asarray(variance, dtype=float))
    d = deviations.shape[-1]
    if spread.shape != (d, d):
        raise ValueError(f"A mean of {d} numbers needs a {d} × {d} covariance matrix.")
    if not np.allclose(spread, spread.T) or np.linalg.eigvalsh(spread)[0] <= 0:
        raise ValueError("A variance must be positive, and a covariance matrix symmetric positive definite.")
    squared_distance = np.einsum("...i,...i", deviations @ np.linalg.inv(spread), deviations)
    density = np.exp(-squared_distance / 2) / np.sqrt(np.linalg.det(2 * np.pi * spread))
    return density if density.ndim else float(density)


def _numbers(x: ArrayLike, dimensions: int = 1) -> Array:
    values = np.asarray(x, dtype=float)
    if values.ndim != dimensions:
        wanted = "one column" if dimensions == 1 else "a table"
        raise ValueError(f"Expected {wanted} of numbers, but got shape {values.shape}.")
    if values.size == 0:
        raise ValueError("There are no values to summarise.")
    if not np.isfinite(values).all():
        raise ValueError("Some values are missing (NaN) or infinite. Drop them first, with .dropna().")
    return values


def _divisor(n: int, ddof: int) -> int:
    if n <= ddof:
        raise ValueError(f"ddof={ddof} needs more than {ddof} values, but there are {n}.")
    return n - ddof
