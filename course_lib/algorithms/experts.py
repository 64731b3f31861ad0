"""A mixture of experts: linear classifiers, and a gate that learns which one to trust where."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.base import ClassifierMixin

from course_lib.algorithms import inputs
from course_lib.algorithms.base import Step, Stepwise, generator, softmax
from course_lib.algorithms.kmeans import KMeans
from course_lib.arrays import Array
from course_lib.kernels.jit import kernel
from course_lib.kernels.shares import to_shares
from course_lib.kernels.threads import over_rows


@dataclass(frozen=True, eq=False)
class Mixture:
    """`weights` has a row for each group, then each expert's gate, then each expert's classes."""

    weights: Array
    n_groups: int
    n_experts: int  # in each group
    centre: Array
    scale: Array

    def inputs(self, X: Any) -> Array:
        """The rows standardised, with a final 1 for the bias."""
        return np.column_stack([(np.asarray(X, dtype=float) - self.centre) / self.scale, np.ones(len(X))])

    def group_gates(self, X: Any) -> Array:
        """The top gate's share for each group."""
        return softmax(self.inputs(X) @ self.weights[: self.n_groups].T)

    def gates(self, X: Any) -> Array:
        """Each expert's share of each row: its group's share × its share within the group."""
        scores = self.inputs(X) @ self.weights[self.n_groups :][: self.n_groups * self.n_experts].T
        within = softmax(scores.reshape(len(scores), self.n_groups, self.n_experts))
        return (self.group_gates(X)[:, :, np.newaxis] * within).reshape(len(scores), -1)

    def opinions(self, X: Any) -> Array:
        """opinions[row, expert, class]"""
        scores = self.inputs(X) @ self.weights[self.n_groups * (1 + self.n_experts) :].T
        return softmax(scores.reshape(len(scores), self.n_groups * self.n_experts, -1))

    def probabilities(self, X: Any) -> Array:
        return np.einsum("re,rec->rc", self.gates(X), self.opinions(X))

    def responsibilities(self, X: Any, labels: Array) -> Array:
        """Each expert's share of the credit for a row, once its class number is known."""
        credit = self.gates(X) * self.opinions(X)[np.arange(len(labels)), :, labels]
        return credit / credit.sum(axis=1, keepdims=True)


@dataclass(frozen=True, eq=False)
class ExpertsStep(Step):
    """Phases: "start", "climb" for each accepted move, and "done" for the best of the restarts."""

    mixture: Mixture
    log_likelihood: float  # less the small penalty on the weights' size
    iteration: int = 0
    restart: int = 0


@kernel
def to_pulls(scores: Array, labels: Array, n_groups: int, n_experts: int) -> float:
    """Replace each linear score by the log-likelihood's slope along it, and return the log-likelihood.

    With gate g, an expert's opinion o and its responsibility r, the slopes are r − g and r (y − o).
    """
    experts = n_groups * n_experts
    first_opinion = n_groups + experts
    k = (scores.shape[1] - first_opinion) // experts
    credit, total = np.empty(experts), 0.0
    for row in range(len(scores)):
        s, likelihood = scores[row], 1e-300
        to_shares(s[:n_groups])
        for e in range(experts):
            if e % n_experts == 0:
                to_shares(s[n_groups + e : n_groups + e + n_experts])
            to_shares(s[first_opinion + e * k : first_opinion + (e + 1) * k])
            credit[e] = s[e // n_experts] * s[n_groups + e] * s[first_opinion + e * k + labels[row]]
            likelihood += credit[e]
        total += np.log(likelihood)
        for group in range(n_groups):
            group_share = 0.0
            for e in range(group * n_experts, (group + 1) * n_experts):
                group_share += credit[e] / likelihood
            s[group] = group_share - s[group]
            for e in range(group * n_experts, (group + 1) * n_experts):
                responsibility = credit[e] / likelihood
                s[n_groups + e] = responsibility - group_share * s[n_groups + e]
                for c in range(k):
                    at = first_opinion + e * k + c
                    s[at] = responsibility * ((c == labels[row]) - s[at])
    return total


class MixtureOfExpertsClassifier(ClassifierMixin, Stepwise):
    """Experts and gates trained together by gradient ascent on the log-likelihood.

    Parameters
    ----------
    n_experts : under each gate.
    n_groups : above 1, a top gate chooses between this many mixtures: a two-level hierarchy.
    alpha : the penalty on squared weights, which keeps them finite.
    tol : stop when ten moves in a row each add less than this to the log-likelihood per row.

    Attributes
    ----------
    mixture_ : gives `gates(X)`, `opinions(X)` and `responsibilities(X, labels)`.
    """

    def __init__(
        self,
        n_experts: int = 2,
        *,
        n_groups: int = 1,
        alpha: float = 0.01,
        n_init: int = 1,
        max_iter: int = 200,
        tol: float = 1e-4,
        random_state: Any = None,
    ) -> None:
        self.n_experts = n_experts
        self.n_groups = n_groups
        self.alpha = alpha
        self.n_init = n_init
        self.max_iter = max_iter
        self.tol = tol
        self.random_state = random_state

    def _climb(self, rows: Array, labels: Array, weights: Array) -> Iterator[tuple[Array, float]]:
        """Step uphill with momentum. A step that would go down is dropped, and the next is shorter."""
        height, slope = self._height_and_slope(rows, labels, weights)
        yield weights, height
        rate, move, calm = 1 / len(rows), np.zeros_like(weights), 0
        for _ in range(self.max_iter):
            move = 0.9 * move + rate * slope
            new_height, new_slope = self._height_and_slope(rows, labels, weights + move)
            if not new_height >= height:
                rate, move = rate / 2, np.zeros_like(weights)
                continue
            calm = calm + 1 if new_height - height < self.tol * len(rows) else 0
            weights, height, slope, rate = weights + move, new_height, new_slope, rate * 1.1
            yield weights, height
            if calm == 10:
                return

    def _height_and_slope(self, rows: Array, labels: Array, weights: Array) -> tuple[float, Array]:
        def part(some: slice) -> tuple[float, Array]:
            scores = rows[some] @ weights.T
            return to_pulls(scores, labels[some], int(self.n_groups), int(self.n_experts)), scores.T @ rows[
                some
            ]

        heights, slopes = zip(*over_rows(part, len(rows), 20 * len(weights), blas=True))
        return sum(heights) - self.alpha * (weights**2).sum() / 2, sum(slopes) - self.alpha * weights

    def _start(self, rows: Array, rng: np.random.Generator) -> Array:
        """Gates that share the space out among k-means centres, and experts with almost no opinion."""
        groups, experts = self.n_groups, self.n_groups * self.n_experts
        centres = KMeans(min(experts, len(rows)), max_iter=5, random_state=rng).fit(rows).cluster_centers_
        centres = np.resize(
            centres[np.argsort(centres @ rng.normal(size=rows.shape[1]))], (experts, rows.shape[1])
        )
        gates = np.vstack([centres.reshape(groups, self.n_experts, -1).mean(axis=1), centres])
        gates[:, -1] = -(gates[:, :-1] ** 2).sum(axis=1) / 2
        return np.vstack([gates, rng.normal(0, 0.1, (experts * len(self.classes_), rows.shape[1]))])

    def _run(self, X: Any, y: Any, **options: Any) -> Iterator[ExpertsStep]:
        X = inputs.numbers(self, X, fitting=True)
        labels = inputs.class_codes(self, y, len(X))
        inputs.require_whole(self, n_experts=1, n_groups=1, n_init=1, max_iter=1)
        inputs.require_between(self, "alpha", 0)
        rng, spread = generator(self.random_state), X.std(axis=0)
        shape = self.n_groups, self.n_experts, X.mean(axis=0), np.where(spread > 0, spread, 1)
        rows, best = Mixture(np.empty(0), *shape).inputs(X), None
        for restart in range(self.n_init):
            for iteration, (weights, height) in enumerate(self._climb(rows, labels, self._start(rows, rng))):
                weights.flags.writeable = False
                yield ExpertsStep(
                    "climb" if iteration else "start", Mixture(weights, *shape), height, iteration, restart
                )
            if best is None or height > best.log_likelihood:
                best = ExpertsStep("done", Mixture(weights, *shape), height, iteration, restart)
        assert best is not None
        self.mixture_, self.log_likelihood_, self.n_iter_ = best.mixture, best.log_likelihood, best.iteration
        yield best

    def predict_proba(self, X: Any) -> Array:
        X = inputs.numbers(self, X, fitting=False)
        return self.mixture_.probabilities(X)

    def predict(self, X: Any) -> Array:
        best = self.predict_proba(X).argmax(axis=1)
        return self.classes_[best]
