"""A mixture of Gaussians on a line whose parameters are set by hand, for steppers and pictures."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import logsumexp, softmax

from course_lib.arrays import Array


@dataclass(frozen=True)
class Bells:
    """Methods that answer for each component give a row per value and a column per component."""

    weights: Sequence[float]
    means: Sequence[float]
    deviations: Sequence[float]

    def __len__(self) -> int:
        return len(self.weights)

    @property
    def limits(self) -> tuple[float, float]:
        reach = 3.4 * np.array(self.deviations)
        return float(min(self.means - reach)), float(max(self.means + reach))

    def with_first_weight(self, weight: float) -> "Bells":
        """The other components share what is left in their old proportions."""
        others = np.array(self.weights[1:])
        return replace(self, weights=[weight, *(others * (1 - weight) / others.sum()).tolist()])

    def log_joint(self, x: ArrayLike) -> Array:
        """ln(weight × bell), which stays finite however far x is from a narrow bell."""
        z = (np.asarray(x, dtype=float)[..., np.newaxis] - self.means) / self.deviations
        return np.log(np.divide(self.weights, self.deviations) / np.sqrt(2 * np.pi)) - z**2 / 2

    def joint(self, x: ArrayLike) -> Array:
        return np.exp(self.log_joint(x))

    def density(self, x: ArrayLike) -> Array:
        return self.joint(x).sum(axis=-1)

    def responsibilities(self, x: ArrayLike) -> Array:
        return softmax(self.log_joint(x), axis=-1)

    def log_likelihood(self, values: ArrayLike) -> float:
        return float(logsumexp(self.log_joint(values), axis=-1).sum())
