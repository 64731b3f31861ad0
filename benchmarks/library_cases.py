"""Each estimator beside its peer, set up to do the same work."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from minisom import MiniSom
from sklearn import cluster, datasets, ensemble, linear_model, mixture, naive_bayes, neighbors, svm, tree

import course_lib as cl


def synthetic(rows: int, features: int, classes: int, seed: int = 0) -> tuple[Any, Any]:
    """Overlapping classes, in values that single precision holds: scikit-learn's trees round to it."""
    informative = min(features, max(6, features // 2))
    X, y = datasets.make_classification(
        rows,
        features,
        n_informative=informative,
        n_redundant=0,
        n_classes=classes,
        n_clusters_per_class=1 + (features > 5),
        random_state=seed,
    )
    return np.ascontiguousarray(X.astype(np.float32), dtype=float), y


class MiniSomEstimator:
    """MiniSom's training and winners behind fit and predict."""

    def __init__(self, start: Any, updates: int) -> None:
        self.start, self.updates = start, updates

    def fit(self, X: Any, y: Any = None) -> "MiniSomEstimator":
        self.som = MiniSom(20, 20, X.shape[1], sigma=5.0, learning_rate=0.5)
        self.som._weights = self.start.copy()
        self.som.train(np.asarray(X), self.updates)
        return self

    def predict(self, X: Any) -> Any:
        return self.som._distance_from_weights(np.asarray(X)).argmin(
            axis=1
        )  # its batched search, not `winner`


Pair = Callable[[Any], tuple[Any, Any]]


@dataclass(frozen=True)
class Case:
    name: str
    pair: Pair  # the table → our estimator and the peer
    target: float = 2  # for a large fit
    data: str = "classes"  # or "number", or "categories"
    most_queries: int = 100_000
    exact: bool = True  # False where each side draws its own random numbers or breaks ties its own way


def same_name(name: str, module: Any, **settings: Any) -> Pair:
    return lambda X: (getattr(cl, name)(**settings), getattr(module, name)(**settings))


def both_cores(name: str, module: Any, **settings: Any) -> Pair:
    return lambda X: (
        getattr(cl, name)(**settings),
        getattr(module, name)(n_jobs=-1 if len(X) > 5000 else None, **settings),
    )


def _start(X: Any, count: int) -> Any:
    rng = np.random.default_rng(0)
    return np.asarray(X, dtype=float)[rng.choice(len(X), count, replace=count > len(X))] + rng.normal(
        0, 1e-3, (count, X.shape[1])
    )


def _kmeans(X: Any) -> tuple[Any, Any]:
    return same_name("KMeans", cluster, n_clusters=16, init=_start(X, 16), max_iter=30, tol=0)(X)


def _mixture(X: Any) -> tuple[Any, Any]:
    precisions = np.tile(np.diag(1 / (np.asarray(X).var(axis=0) + 1e-3)), (8, 1, 1))
    start = {"weights_init": np.full(8, 1 / 8), "means_init": _start(X, 8), "precisions_init": precisions}
    return same_name(
        "GaussianMixture",
        mixture,
        n_components=8,
        max_iter=10,
        tol=0,
        reg_covar=1e-3,
        init_params="random_from_data",
        **start,
    )(X)


def _som(X: Any) -> tuple[Any, Any]:
    start, updates = _start(X, 400).reshape(20, 20, -1), max(len(X), 1000)
    ours = cl.SelfOrganizingMap(
        20, 20, n_updates=updates, sigma=5.0, decay="inverse", init=start, shuffle=False
    )
    return ours, MiniSomEstimator(start, updates)


def _voting(X: Any) -> tuple[Any, Any]:
    def members(trees: Any, bayes: Any) -> list[tuple[str, Any]]:
        return [("tree", trees.DecisionTreeClassifier(max_depth=4)), ("bayes", bayes.GaussianNB())]

    return cl.VotingClassifier(members(cl, cl), voting="soft"), ensemble.VotingClassifier(
        members(tree, naive_bayes), voting="soft"
    )


def _perceptron(X: Any) -> tuple[Any, Any]:
    return cl.Perceptron(max_iter=10, shuffle=False), linear_model.Perceptron(
        max_iter=10, shuffle=False, tol=None
    )


CASES = [
    Case("DecisionTreeClassifier", same_name("DecisionTreeClassifier", tree), 4, exact=False),
    Case("DecisionTreeRegressor", same_name("DecisionTreeRegressor", tree), 4, "number", exact=False),
    Case("AdaBoostClassifier", same_name("AdaBoostClassifier", ensemble, n_estimators=50), 30),
    Case("BaggingClassifier", both_cores("BaggingClassifier", ensemble, n_estimators=10), 8, exact=False),
    Case(
        "BaggingRegressor",
        both_cores("BaggingRegressor", ensemble, n_estimators=10),
        8,
        "number",
        exact=False,
    ),
    Case(
        "RandomForestClassifier",
        both_cores("RandomForestClassifier", ensemble, n_estimators=20),
        3,
        exact=False,
    ),
    Case("VotingClassifier", _voting),
    Case("Perceptron", _perceptron),
    Case("LinearSVC", same_name("LinearSVC", svm)),
    Case("GaussianNB", same_name("GaussianNB", naive_bayes), 10),
    Case("CategoricalNB", same_name("CategoricalNB", naive_bayes), 10, "categories"),
    Case("GaussianMixture", _mixture, 5),
    Case("KNeighborsClassifier", both_cores("KNeighborsClassifier", neighbors), most_queries=5000),
    Case(
        "KNeighborsRegressor", both_cores("KNeighborsRegressor", neighbors), data="number", most_queries=5000
    ),
    Case("KMeans", _kmeans),
    Case("SelfOrganizingMap", _som, 20, most_queries=20_000),
]


def inputs_for(case: Case, X: Any, y: Any) -> tuple[Any, Any]:
    values = np.asarray(X)
    if case.data == "number":
        return X, values[:, 0] * values[:, -1] + np.unique(y, return_inverse=True)[1]
    if case.data == "categories":
        codes = np.column_stack(
            [
                np.unique(np.digitize(c, np.quantile(c, [0.2, 0.4, 0.6, 0.8])), return_inverse=True)[1]
                for c in values.T
            ]
        )
        return codes if values is X else type(X)(codes, columns=X.columns), y
    return X, y
