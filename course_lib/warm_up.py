"""Compiling the kernels ahead of need, by running each estimator on a tiny table."""

from collections.abc import Iterable
from typing import Any

import course_lib

# Between them, an estimator's settings here reach every kernel that it uses.
ESTIMATORS: dict[str, list[dict[str, Any]]] = {
    "KMeans": [{"n_clusters": 2}],
}


def warm_up(names: Iterable[str] = ESTIMATORS) -> None:
    import numpy as np

    X = np.random.default_rng(0).random((40, 2))
    y = (X[:, 0] + X[::-1, 1] > 1).astype(int)
    for name in names:
        for settings in ESTIMATORS[name]:
            model = getattr(course_lib, name)(**settings)
            for _ in model.steps(X, y):
                pass
            model.fit(X, y).predict(X)


if __name__ == "__main__":
    warm_up()
