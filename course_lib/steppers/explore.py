"""`explore`: the stepper for any of the library's estimators."""

from collections.abc import Sequence
from importlib import import_module
from typing import Any

from course_lib.player import Preset, Stepper

# Estimator → the module in this package that holds its stepper, and the stepper's class.
STEPPERS = {
    "ID3Classifier": "id3.ID3Stepper",
    "C45Classifier": "c45.C45Stepper",
    "DecisionTreeClassifier": "cart.CARTStepper",
    "DecisionTreeRegressor": "cart.CARTStepper",
    "ThreeWayBoostClassifier": "three_way_boost.ThreeWayBoostStepper",
    "AdaBoostClassifier": "adaboost.AdaBoostStepper",
    "BaggingClassifier": "bagging.BaggingStepper",
    "BaggingRegressor": "bagging.BaggingStepper",
    "RandomForestClassifier": "bagging.BaggingStepper",
    "VotingClassifier": "voting.VotingStepper",
    "MixtureOfExpertsClassifier": "experts.ExpertsStepper",
    "Perceptron": "linear.LinearStepper",
    "LinearSVC": "linear.LinearStepper",
    "HistogramBayesClassifier": "histogram_bayes.HistogramBayesStepper",
    "CategoricalNB": "naive_bayes.NaiveBayesStepper",
    "GaussianNB": "naive_bayes.NaiveBayesStepper",
    "GaussianMixture": "gaussian_mixture.GaussianMixtureStepper",
    "CoinMixture": "coin_mixture.CoinMixtureStepper",
    "GaussianImputer": "missing_cells.MissingCellsStepper",
    "KNeighborsClassifier": "neighbours.NeighboursStepper",
    "KNeighborsRegressor": "neighbours.NeighboursStepper",
    "KMeans": "kmeans.KMeansStepper",
    "VectorQuantizer": "vector_quantizer.VectorQuantizerStepper",
    "SelfOrganizingMap": "som.SOMStepper",
}


def explore(
    model: Any, X: Any, y: Any = None, *, presets: Sequence[Preset] | None = None, **options: Any
) -> Stepper:
    """Step through `model` learning from X and y. The model itself is left as it is.

    `presets` replaces the scenarios that follow your own data; `options` go to the model's stepper.
    """
    ours = [kind.__name__ for kind in type(model).__mro__ if kind.__module__.startswith("course_lib.")]
    name = next((name for name in ours if name in STEPPERS), None)
    if name is None:
        raise TypeError(f"explore needs a course_lib estimator, such as KMeans(3), not {model!r}.")
    module, stepper = STEPPERS[name].split(".")
    return getattr(import_module(f"course_lib.steppers.{module}"), stepper)(model, X, y, presets, **options)
