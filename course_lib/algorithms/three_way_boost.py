"""Schapire's boosting of 1990: three classifiers, each trained on what troubles the ones before."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.base import ClassifierMixin

from course_lib.algorithms import inputs
from course_lib.algorithms.base import Step, generator
from course_lib.algorithms.cart import DecisionTreeClassifier
from course_lib.algorithms.members import Ensemble, Trainer
from course_lib.arrays import Array


@dataclass(frozen=True, eq=False)
class ThreeWayStep(Step):
    """Phases: "divide"; then "choose" and "fit" for each of the three members; then "done"."""

    thirds: Array  # 0, 1 or 2 for each row
    members: tuple[Any, ...] = ()
    rows: Array | None = None  # the newest member's training rows; if there are none, it copies the first


class ThreeWayBoostClassifier(ClassifierMixin, Ensemble):
    """If the first two members agree, that is the answer; otherwise the third decides.

    Members are trees of depth 2 unless `estimator` says otherwise.
    """

    def __init__(self, estimator: Any = None, *, random_state: Any = None) -> None:
        self.estimator = estimator
        self.random_state = random_state

    def _run(self, X: Any, y: Any, **options: Any) -> Iterator[ThreeWayStep]:
        trainer = Trainer(
            self, DecisionTreeClassifier(max_depth=2) if self.estimator is None else self.estimator, X, y
        )
        rng, n = generator(self.random_state), len(trainer.y)
        thirds = rng.permutation(np.arange(n) % 3)
        yield ThreeWayStep("divide", thirds)

        members: tuple[Any, ...] = ()
        for turn in range(3):
            rows = self._training_rows(trainer, np.flatnonzero(thirds == turn), members, rng)
            yield ThreeWayStep("choose", thirds, members, rows)
            counts, seed = np.bincount(rows, minlength=n), int(rng.integers(2**31))
            members += (trainer.fit_counted(counts, seed) if len(rows) else members[0],)
            yield ThreeWayStep("fit", thirds, members, rows)
        self.estimators_ = list(members)
        yield ThreeWayStep("done", thirds, members)

    @staticmethod
    def _training_rows(
        trainer: Trainer, third: Array, members: tuple[Any, ...], rng: np.random.Generator
    ) -> Array:
        if not members:
            return third
        first = trainer.predict(members[0])[third]
        if len(members) == 2:
            return third[first != trainer.predict(members[1])[third]]
        # The first member's mistakes, and as many rows that it gets right: on these it is no better than chance.
        wrong, right = third[first != trainer.y[third]], third[first == trainer.y[third]]
        return np.sort(np.append(wrong, rng.permutation(right)[: len(wrong)]))

    def predict(self, X: Any) -> Array:
        inputs.require_fitted(self)
        # The third member outweighs either of the others, but not both.
        return self.classes_[self._tally(X, [2, 2, 3], soft=False).argmax(axis=1)]
