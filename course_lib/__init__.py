"""Classical machine learning, one step at a time.

Each name loads on first use, so importing the package costs nothing and compiles nothing.
"""

from importlib import import_module
from typing import Any

_MODULES = {
    "statistics": "mean median modes variance covariance covariance_matrix correlation gaussian_pdf",
    "information": "entropy gini information_gain gain_ratio",
    "datasets": "load_table load_photo",
    "own_tables": "read_table",
    "algorithms.id3": "ID3Classifier",
    "algorithms.c45": "C45Classifier",
    "algorithms.cart": "DecisionTreeClassifier DecisionTreeRegressor",
    "algorithms.three_way_boost": "ThreeWayBoostClassifier",
    "algorithms.adaboost": "AdaBoostClassifier",
    "algorithms.bagging": "BaggingClassifier BaggingRegressor RandomForestClassifier",
    "algorithms.voting": "VotingClassifier",
    "algorithms.experts": "MixtureOfExpertsClassifier",
    "algorithms.linear": "Perceptron LinearSVC",
    "algorithms.histogram_bayes": "HistogramBayesClassifier",
    "algorithms.naive_bayes": "CategoricalNB GaussianNB",
    "algorithms.gaussian_mixture": "GaussianMixture",
    "algorithms.coin_mixture": "CoinMixture",
    "algorithms.missing_cells": "GaussianImputer",
    "algorithms.neighbours": "KNeighborsClassifier KNeighborsRegressor",
    "algorithms.kmeans": "KMeans",
    "algorithms.vector_quantizer": "VectorQuantizer",
    "algorithms.som": "SelfOrganizingMap",
    "steppers.explore": "explore",
    "figures.tree": "show_tree",
    "notebook": "start_lesson show_source",
}
_HOME = {name: module for module, names in _MODULES.items() for name in names.split()}
__all__ = list(_HOME)


def __getattr__(name: str) -> Any:
    if name not in _HOME:
        raise AttributeError(f"module 'course_lib' has no attribute {name!r}")
    return getattr(import_module(f"course_lib.{_HOME[name]}"), name)


def __dir__() -> list[str]:
    return __all__
