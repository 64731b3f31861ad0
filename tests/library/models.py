"""One small instance of every estimator, and a way to compare what two of them learned."""

import numpy as np

import course_lib as cl


def every_model():
    members = [("tree", cl.DecisionTreeClassifier()), ("bayes", cl.GaussianNB())]
    return [
        cl.ID3Classifier(),
        cl.C45Classifier(),
        cl.DecisionTreeClassifier(),
        cl.DecisionTreeRegressor(),
        cl.ThreeWayBoostClassifier(random_state=0),
        cl.AdaBoostClassifier(n_estimators=8),
        cl.BaggingClassifier(n_estimators=4, random_state=0),
        cl.BaggingRegressor(n_estimators=4, random_state=0),
        cl.RandomForestClassifier(4, random_state=0),
        cl.VotingClassifier(members, voting="soft"),
        cl.MixtureOfExpertsClassifier(max_iter=20, random_state=0),
        cl.Perceptron(max_iter=10),
        cl.LinearSVC(),
        cl.HistogramBayesClassifier(),
        cl.CategoricalNB(),
        cl.GaussianNB(),
        cl.GaussianMixture(2, max_iter=10, random_state=0),
        cl.CoinMixture(max_iter=10, random_state=0),
        cl.GaussianImputer(),
        cl.KNeighborsClassifier(3),
        cl.KNeighborsRegressor(3, algorithm="brute"),
        cl.KMeans(3, random_state=0),
        cl.VectorQuantizer(4),
        cl.VectorQuantizer(4, method="online", n_epochs=1, random_state=0),
        cl.SelfOrganizingMap(3, 4, n_epochs=1, random_state=0),
    ]


def name_of(model):
    return type(model).__name__


def table(n_rows, seed=0):
    """Two columns of counts, which every estimator can take, and three classes."""
    rng = np.random.default_rng(seed)
    y = rng.integers(3, size=n_rows)
    return rng.poisson(np.array([[20, 60], [50, 55], [40, 25]])[y]), y


def outputs(model, X):
    method = next(name for name in ("predict_proba", "transform", "predict") if hasattr(model, name))
    return np.asarray(getattr(model, method)(X), dtype=float)
