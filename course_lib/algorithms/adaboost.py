"""AdaBoost: each member is trained on weights that stress the rows which earlier members got wrong."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, partial
from math import exp, log
from typing import Any

import numpy as np
from sklearn.base import ClassifierMixin

from course_lib.algorithms import inputs
from course_lib.algorithms.base import Step, generator, softmax
from course_lib.algorithms.cart import DecisionTreeClassifier
from course_lib.algorithms.members import Ensemble, Trainer
from course_lib.arrays import Array
from course_lib.kernels.jit import kernel


@dataclass(frozen=True, eq=False)
class BoostStep(Step):
    """Phases: "start"; then "fit", "error", "alpha" and "reweight" in each round; then "done"."""

    weights: Array
    round: int = 0
    member: Any = None
    wrong: Array | None = None  # the rows that this round's member gets wrong
    error: float | None = None  # their total weight, ε
    alpha: float | None = None
    normaliser: float | None = None  # Z: the weights' total after multiplying by exp(±α)
    reason: str = ""  # why boosting ended early
    snapshot: Callable[[], Any] | None = field(default=None, repr=False)

    @cached_property
    def ensemble(self) -> Any:
        """A fitted classifier of the members so far, from the "alpha" phase on."""
        return self.snapshot() if self.snapshot else None


@kernel
def reweight(weights: Array, wrong: Array, up: float, down: float) -> Array:
    after = np.empty(len(weights))
    for i in range(len(weights)):
        after[i] = weights[i] * (up if wrong[i] else down)
    return after


class AdaBoostClassifier(ClassifierMixin, Ensemble):
    """A weighted vote of weak classifiers: stumps, unless `estimator` says otherwise.

    With k > 2 classes α gains ½ ln(k − 1), so a member need only beat guessing (the SAMME rule).
    A member that makes no error is used alone.

    Attributes
    ----------
    alphas_ : each member's α = ½ ln((1 − ε) / ε).
    estimator_weights_ : twice that, as in scikit-learn. Both give the same votes.
    estimators_, estimator_errors_
    """

    def __init__(
        self,
        estimator: Any = None,
        *,
        n_estimators: int = 50,
        learning_rate: float = 1.0,
        random_state: Any = None,
    ) -> None:
        self.estimator = estimator
        self.n_estimators = n_estimators
        self.learning_rate = learning_rate
        self.random_state = random_state

    def _boost(self, trainer: Trainer, seeds: list[int]) -> Iterator[BoostStep]:
        n, k = len(trainer.y), len(self.classes_)
        weights, reason = np.full(n, 1 / n), ""
        kept: list[tuple[Any, float, float]] = []
        yield BoostStep("start", weights)
        for t, seed in enumerate(seeds, 1):
            member = trainer.fit_weighted(weights, seed)
            yield BoostStep("fit", weights, t, member)

            wrong = trainer.predict(member) != trainer.y
            error = float(np.einsum("i,i", weights, wrong))
            yield BoostStep("error", weights, t, member, wrong, error)
            if error == 0:
                kept, reason = [(member, 0.5, 0.0)], "this member makes no errors, so it is used alone"
                break
            if error >= 1 - 1 / k - 1e-12:
                reason = "this member is no better than guessing"
                break

            alpha = self.learning_rate * (log((1 - error) / error) + log(k - 1)) / 2
            kept.append((member, alpha, error))
            so_far = partial(self._first, kept, t)
            yield BoostStep("alpha", weights, t, member, wrong, error, alpha, snapshot=so_far)

            up, down = exp(min(alpha, 300)), exp(-min(alpha, 300))
            normaliser = error * up + (1 - error) * down
            weights = reweight(weights, wrong, up / normaliser, down / normaliser)
            weights /= weights.sum()  # or rounding errors would grow from round to round
            yield BoostStep("reweight", weights, t, member, wrong, error, alpha, normaliser, snapshot=so_far)
        if not kept:
            raise ValueError("The first member is no better than guessing, so there is nothing to boost.")
        self.__dict__.update(_fitted(kept))
        yield BoostStep("done", weights, t, reason=reason, snapshot=partial(self._first, kept, len(kept)))

    def _run(self, X: Any, y: Any, **options: Any) -> Iterator[BoostStep]:
        inputs.require_whole(self, n_estimators=1)
        inputs.require_between(self, "learning_rate", 1e-9)
        weak = DecisionTreeClassifier(max_depth=1) if self.estimator is None else self.estimator
        seeds = generator(self.random_state).integers(2**31, size=self.n_estimators).tolist()
        return self._boost(Trainer(self, weak, X, y), seeds)

    def _first(self, kept: list[tuple[Any, float, float]], count: int) -> "AdaBoostClassifier":
        return self._with(**_fitted(kept[:count]))

    def votes(self, X: Any) -> Array:
        """The total α that each class receives. For two classes, Σ α h(x) is column 1 minus column 0."""
        inputs.require_fitted(self)
        return self._tally(X, self.alphas_, soft=False)

    def predict(self, X: Any) -> Array:
        winners = self.votes(X).argmax(axis=1)
        return self.classes_[winners]

    def staged_predict(self, X: Any) -> Iterator[Array]:
        """The predictions after each round."""
        inputs.require_fitted(self)
        total: Any = 0
        for member, alpha in zip(self.estimators_, self.alphas_):
            total = total + self._with(estimators_=[member], alphas_=[alpha]).votes(X)
            yield self.classes_[total.argmax(axis=1)]

    def margins(self, X: Any, y: Any) -> Array:
        """The true class's share of the vote, less its best rival's: from −1 to 1, and positive when right."""
        shares, true = self.votes(X) / self.alphas_.sum(), np.asarray(y)[:, np.newaxis] == self.classes_
        return (shares * true).sum(axis=1) - (shares * ~true).max(axis=1)

    def decision_function(self, X: Any) -> Array:
        """The vote on scikit-learn's scale."""
        shares = self.votes(X) / self.alphas_.sum()
        k = len(self.classes_)
        return 2 * (shares[:, 1] - shares[:, 0]) if k == 2 else (k * shares - 1) / max(k - 1, 1)

    def predict_proba(self, X: Any) -> Array:
        shares = self.votes(X) / self.alphas_.sum()
        k = len(self.classes_)
        return softmax(shares * k / max(k - 1, 1) ** 2)


def _fitted(kept: list[tuple[Any, float, float]]) -> dict[str, Any]:
    members, alphas, errors = zip(*kept)
    return {
        "estimators_": list(members),
        "alphas_": np.array(alphas),
        "estimator_weights_": 2 * np.array(alphas),
        "estimator_errors_": np.array(errors),
    }
