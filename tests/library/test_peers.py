"""The same results as scikit-learn, SciPy and MiniSom on real data. docs/library.md lists the known differences."""

import numpy as np
import pandas as pd
import pytest
from minisom import MiniSom
from numpy.testing import assert_allclose, assert_array_equal
from scipy import optimize, stats
from sklearn import cluster, ensemble, linear_model, metrics, mixture, naive_bayes, neighbors, svm, tree
from sklearn.model_selection import cross_val_score
from sklearn.preprocessing import scale

import course_lib as cl
from course_lib.algorithms.c45 import pessimistic_errors
from course_lib.toy_data import chequers


def real(name):
    """Values that single precision holds exactly, since scikit-learn's trees round to it."""
    table = cl.load_table(name)
    return table.iloc[:, :-1].to_numpy(np.float32).astype(float), table.iloc[:, -1].to_numpy()


def tie_breaking_weights(n):
    """Whole numbers: with fractions, rounding makes scikit-learn split nodes that are already pure."""
    return np.random.default_rng(0).integers(500, 2000, n)


def test_statistics_and_information():
    X, y = real("wine")
    assert_allclose(
        [cl.mean(X[:, 0]), cl.median(X[:, 0]), cl.variance(X[:, 0], 1)],
        [X[:, 0].mean(), np.median(X[:, 0]), X[:, 0].var(ddof=1)],
    )
    assert_allclose(cl.covariance_matrix(X, ddof=1), np.cov(X.T), rtol=1e-9)
    assert_allclose(cl.correlation(X[:, 0], X[:, 1]), stats.pearsonr(X[:, 0], X[:, 1]).statistic)
    assert_allclose(cl.gaussian_pdf(X[:, 0], 13, 0.64), stats.norm(13, 0.8).pdf(X[:, 0]))
    mean, covariance = X[:, :4].mean(axis=0), np.cov(X[:, :4].T)
    assert_allclose(
        cl.gaussian_pdf(X[:, :4], mean, covariance), stats.multivariate_normal(mean, covariance).pdf(X[:, :4])
    )
    assert_allclose(
        cl.information_gain(X[:, 4].astype(int), y),
        metrics.mutual_info_score(X[:, 4].astype(int), y) / np.log(2),
    )


@pytest.mark.parametrize("name", ["wine", "breast_cancer", "digits"])
@pytest.mark.parametrize("criterion", ["gini", "entropy"])
@pytest.mark.parametrize(
    "limits",
    [{"max_depth": 3}, {"min_samples_leaf": 12}, {"min_impurity_decrease": 0.01}, {"ccp_alpha": 0.02}],
)
def test_classification_tree(name, criterion, limits):
    X, y = real(name)
    weights = tie_breaking_weights(len(y))
    ours = cl.DecisionTreeClassifier(criterion, **limits).fit(X, y, weights)
    theirs = tree.DecisionTreeClassifier(criterion=criterion, random_state=0, **limits).fit(X, y, weights)
    assert (ours.get_n_leaves(), ours.get_depth()) == (theirs.get_n_leaves(), theirs.get_depth())
    assert_allclose(ours.predict_proba(X), theirs.predict_proba(X), atol=1e-9)


def test_regression_tree_and_its_pruning_path():
    X, _ = real("breast_cancer")
    X, y = X[:, 2:], X[:, 1]
    ours, theirs = (
        cl.DecisionTreeRegressor(min_samples_leaf=8),
        tree.DecisionTreeRegressor(min_samples_leaf=8),
    )
    assert_allclose(ours.fit(X, y).predict(X), theirs.fit(X, y).predict(X))
    for key, path in ours.cost_complexity_pruning_path(X, y).items():
        assert_allclose(path, theirs.cost_complexity_pruning_path(X, y)[key], atol=1e-9)
    assert_allclose(
        ours.set_params(max_depth=2).fit(X, y).feature_importances_,
        theirs.set_params(max_depth=2).fit(X, y).feature_importances_,
    )


@pytest.mark.parametrize("classes", [2, 4])
def test_category_split_is_the_best_of_all_divisions(classes):
    rng = np.random.default_rng(classes)
    column, y = rng.choice(list("abcdefg"), 200), rng.integers(classes, size=200)
    divisions = [
        np.isin(column, [c for i, c in enumerate("abcdefg") if mask >> i & 1]) for mask in range(1, 64)
    ]
    best = min(left.mean() * cl.gini(y[left]) + (~left).mean() * cl.gini(y[~left]) for left in divisions)
    stump = cl.DecisionTreeClassifier(max_depth=1).fit(pd.DataFrame({"c": column}), y)
    assert_allclose(sum(leaf.weight * leaf.impurity for leaf in stump.tree_.leaves) / 200, best)


@pytest.mark.parametrize("name", ["wine", "breast_cancer"])
def test_adaboost(name):
    X, y = real(name)
    ours = cl.AdaBoostClassifier(n_estimators=25, learning_rate=0.8).fit(X, y)
    theirs = ensemble.AdaBoostClassifier(n_estimators=25, learning_rate=0.8, random_state=0).fit(X, y)
    assert_allclose(ours.estimator_weights_, theirs.estimator_weights_)
    assert_allclose(ours.decision_function(X), theirs.decision_function(X), atol=1e-9)
    assert_allclose(ours.predict_proba(X), theirs.predict_proba(X))
    assert_array_equal(list(ours.staged_predict(X)), list(theirs.staged_predict(X)))


@pytest.mark.parametrize("member", [cl.DecisionTreeClassifier(max_depth=1), naive_bayes.GaussianNB()])
def test_bagging_averages_members_fitted_to_its_samples(member):
    X, y = real("breast_cancer")
    ours = cl.BaggingClassifier(member, 25, oob_score=True, random_state=0).fit(X, y)
    peer = tree.DecisionTreeClassifier(max_depth=1) if hasattr(member, "rules") else member
    peer_fits = [peer.fit(X[rows], y[rows]).predict_proba(X) for rows in ours.estimators_samples_]
    out = np.array([~np.isin(np.arange(len(y)), rows) for rows in ours.estimators_samples_])
    assert_allclose(
        ours.predict_proba(X), np.mean(peer_fits, axis=0), atol=0.04 if hasattr(member, "rules") else 1e-9
    )
    own_fits = [fitted.predict_proba(X) for fitted in ours.estimators_]
    assert_allclose(
        ours.oob_score_, np.mean(ours.classes_[np.einsum("mr,mrc->rc", out, own_fits).argmax(axis=1)] == y)
    )
    assert abs(out.mean() - np.exp(-1)) < 0.01


def test_subagging_draws_no_row_twice():
    X, _ = real("wine")
    model = cl.BaggingRegressor(max_samples=0.5, bootstrap=False, random_state=0).fit(X[:, 1:], X[:, 0])
    assert {len(set(rows)) for rows in model.estimators_samples_} == {89}
    assert_allclose(
        model.predict(X[:, 1:]), np.mean([m.predict(X[:, 1:]) for m in model.estimators_], axis=0)
    )


def test_forest_is_as_accurate_and_draws_features_evenly():
    X, y = real("digits")
    ours, theirs = (
        m.RandomForestClassifier(60, oob_score=True, random_state=0).fit(X, y) for m in (cl, ensemble)
    )
    assert abs(ours.oob_score_ - theirs.oob_score_) < 0.012
    assert np.corrcoef(ours.feature_importances_, theirs.feature_importances_)[0, 1] > 0.93
    X, y = real("iris")
    stumps = cl.RandomForestClassifier(400, max_depth=1, max_features=1, random_state=0).fit(X, y).estimators_
    assert stats.chisquare(np.bincount([s.tree_.arrays.feature[0] for s in stumps])).pvalue > 0.01


@pytest.mark.parametrize("voting", ["hard", "soft"])
def test_voting(voting):
    X, y = real("wine")
    members = [
        ("bayes", naive_bayes.GaussianNB()),
        ("near", neighbors.KNeighborsClassifier()),
        ("stump", cl.DecisionTreeClassifier(max_depth=1)),
    ]
    ours, theirs = (
        m.VotingClassifier(members, voting=voting, weights=[1, 1.5, 2]).fit(X, y) for m in (cl, ensemble)
    )
    assert_array_equal(ours.predict(X), theirs.predict(X))


@pytest.mark.parametrize("name", ["wine", "breast_cancer"])
def test_linear_models(name):
    X, y = real(name)
    X = scale(X)
    ours, theirs = (
        cl.Perceptron(max_iter=7, shuffle=False),
        linear_model.Perceptron(max_iter=7, shuffle=False, tol=None),
    )
    assert_allclose(ours.fit(X, y).decision_function(X), theirs.fit(X, y).decision_function(X))
    ours, theirs = cl.LinearSVC(C=0.5), svm.LinearSVC(C=0.5, tol=1e-10)
    assert_allclose(ours.fit(X, y).decision_function(X), theirs.fit(X, y).decision_function(X), atol=1e-3)


def test_naive_bayes():
    X, y = real("breast_cancer")
    assert_allclose(
        cl.GaussianNB().fit(X, y).predict_joint_log_proba(X),
        naive_bayes.GaussianNB().fit(X, y).predict_joint_log_proba(X),
    )
    votes = cl.load_table("house_votes_1984").fillna("neither")
    party = votes.pop("party")
    codes = votes.apply(lambda column: pd.factorize(column)[0])
    expected = naive_bayes.CategoricalNB(alpha=0.5).fit(codes, party).predict_proba(codes)
    for table in (votes, codes, codes * 1000):
        assert_allclose(cl.CategoricalNB(alpha=0.5).fit(table, party).predict_proba(table), expected)


def test_histogram_bayes_is_a_cross_tabulation():
    table = cl.load_table("penguins").dropna()
    X, y, edges = table[["flipper_length_mm"]], table.species, [170, 190, 200, 215, 240]
    shares = pd.crosstab(pd.cut(table.flipper_length_mm, edges, right=False), y, normalize="index").to_numpy()
    assert_allclose(cl.HistogramBayesClassifier(edges).fit(X, y).posterior_, shares)
    costs = np.array([[0, 1, 1], [9, 0, 9], [1, 1, 0]])
    decided = cl.HistogramBayesClassifier(edges, costs=costs).fit(X, y).predict([[180], [190], [205], [999]])
    assert_array_equal(decided, np.unique(y)[(shares @ costs).argmin(axis=1)])


@pytest.mark.parametrize("kind", ["full", "tied", "diag", "spherical"])
def test_gaussian_mixture(kind):
    X, _ = real("iris")
    precisions = {
        "full": [np.eye(4)] * 3,
        "tied": np.eye(4),
        "diag": np.ones((3, 4)),
        "spherical": np.ones(3),
    }[kind]
    start = {"weights_init": [0.2, 0.3, 0.5], "means_init": X[[0, 60, 120]], "precisions_init": precisions}
    ours, theirs = (
        m.GaussianMixture(3, covariance_type=kind, random_state=0, **start).fit(X) for m in (cl, mixture)
    )
    assert (ours.n_iter_, ours.converged_) == (theirs.n_iter_, True)
    assert_allclose(ours.covariances_, theirs.covariances_, atol=1e-9)
    assert_allclose(ours.predict_proba(X), theirs.predict_proba(X), atol=1e-9)
    assert_allclose([ours.bic(X), ours.aic(X)], [theirs.bic(X), theirs.aic(X)])
    assert_allclose(np.cov(ours.sample(40_000)[0].T), np.cov(theirs.sample(40_000)[0].T), atol=0.06)


def test_missing_cells_reach_the_maximum_of_the_observed_likelihood():
    X = cl.load_table("old_faithful").to_numpy()[:60].copy()
    X[::4, 0] = X[1::5, 1] = np.nan
    X = X[~np.isnan(X).all(axis=1)]
    model = cl.GaussianImputer(tol=1e-12, max_iter=500).fit(X)

    def log_likelihood(p):
        mean, covariance, seen = p[:2], np.array([[p[2], p[3]], [p[3], p[4]]]), ~np.isnan(X)
        patterns = [(s, X[(seen == s).all(axis=1)][:, s]) for s in np.unique(seen, axis=0)]
        return sum(
            stats.multivariate_normal(mean[s], covariance[np.ix_(s, s)]).logpdf(rows).sum()
            for s, rows in patterns
        )

    found = np.array([*model.mean_, *model.covariance_[0], model.covariance_[1, 1]])
    assert_allclose(model.log_likelihood_, log_likelihood(found))
    assert_allclose(optimize.approx_fprime(found, log_likelihood, 1e-7), 0, atol=2e-3)
    slope = model.covariance_[0, 1] / model.covariance_[1, 1]
    assert_allclose(model.transform([[np.nan, 80]])[0, 0], model.mean_[0] + slope * (80 - model.mean_[1]))


@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "chebyshev"])
@pytest.mark.parametrize("weights", ["uniform", "distance"])
@pytest.mark.parametrize("width", [3, 29])
def test_neighbours(metric, weights, width):
    X, y = real("breast_cancer")
    X = scale(X) + np.random.default_rng(0).normal(0, 1e-4, X.shape)  # no ties
    train, test, settings = X[:450, :width], X[450:, :width], {"metric": metric, "weights": weights}
    ours, theirs = (m.KNeighborsClassifier(7, **settings).fit(train, y[:450]) for m in (cl, neighbors))
    assert_allclose(ours.kneighbors(test), theirs.kneighbors(test))
    assert_allclose(ours.predict_proba(test), theirs.predict_proba(test))
    ours, theirs = (m.KNeighborsRegressor(4, **settings).fit(train, X[:450, -1]) for m in (cl, neighbors))
    assert_allclose(ours.predict(test), theirs.predict(test))


@pytest.mark.parametrize(("name", "k"), [("wine", 3), ("breast_cancer", 9), ("digits", 10)])
def test_kmeans(name, k):
    X, _ = real(name)
    start = X[:k] + np.random.default_rng(0).normal(0, 0.01, X[:k].shape)
    ours, theirs = (m.KMeans(k, init=start).fit(X) for m in (cl, cluster))
    assert_array_equal(ours.labels_, theirs.labels_)
    assert_allclose(ours.transform(X), theirs.transform(X), atol=1e-4)
    assert_allclose([ours.inertia_, ours.n_iter_], [theirs.inertia_, theirs.n_iter_])
    ours, theirs = (m.KMeans(k, n_init=10, random_state=0).fit(X) for m in (cl, cluster))
    assert ours.inertia_ < 1.05 * theirs.inertia_


def test_lbg_is_close_to_kmeans_and_each_doubling_helps():
    pixels, model = cl.load_photo().reshape(-1, 3)[::40], cl.VectorQuantizer(12)
    settled = [step for step in model.steps(pixels) if step.phase == "settled"]
    assert [len(step.codebook) for step in settled] == [2, 4, 8, 12]
    assert (np.diff([step.distortion for step in settled]) < 0).all()
    assert_allclose(
        model.distortion_, ((model.decode(model.encode(pixels)) - pixels) ** 2).sum(axis=1).mean()
    )
    assert model.distortion_ < 1.15 * cluster.KMeans(12, n_init=3, random_state=0).fit(pixels).inertia_ / len(
        pixels
    )


def test_self_organising_map():
    X = scale(real("wine")[0])
    theirs = MiniSom(5, 7, 13, sigma=2.0, learning_rate=0.4, random_seed=1)
    settings = {"sigma": 2.0, "learning_rate": 0.4, "decay": "inverse", "shuffle": False}
    ours = cl.SelfOrganizingMap(5, 7, n_updates=900, init=theirs.get_weights().copy(), **settings).fit(X)
    theirs.train(X, 900)
    assert_allclose(ours.weights_, theirs.get_weights(), atol=1e-9)
    assert_array_equal(ours.transform(X), [theirs.winner(row) for row in X])
    assert_allclose(
        [ours.quantization_error(X), ours.topographic_error(X)],
        [theirs.quantization_error(X), theirs.topographic_error(X)],
    )
    grid = ours.weights_
    assert_allclose(
        ours.u_matrix()[0, 1],
        np.mean([np.linalg.norm(grid[0, 1] - grid[at]) for at in [(0, 0), (0, 2), (1, 1)]]),
    )


def test_c45_error_estimate_is_the_binomial_upper_limit():
    assert_allclose(stats.binom.cdf(3, 20, pessimistic_errors(3, 20) / 20), 0.25)


def test_c45_shares_a_row_with_a_gap_between_branches():
    """Quinlan's example: with day 12's outlook unknown, its gain is 0.199 and its split information 1.809."""
    table = cl.load_table("weather_numeric")
    table.loc[11, "Outlook"] = None
    X, y, model = table.iloc[:, 1:-1], table.Play, cl.C45Classifier(confidence=None)
    root = next(iter(list(model.steps(X, y))))
    assert_allclose([root.gains[0], root.split_information[0]], [0.199, 1.809], atol=5e-4)
    assert_allclose([child.weight for child in model.tree_.root.children], np.array([5, 3, 5]) * 14 / 13)
    sunny_unknown_humidity = pd.DataFrame([["Sunny", 70, np.nan, "Weak"]], columns=X.columns)
    assert_allclose(model.predict_proba(sunny_unknown_humidity), [[0.56, 0.44]], atol=0.005)


def test_c45_pruning_shrinks_the_house_votes_tree_at_no_cost():
    votes = cl.load_table("house_votes_1984")
    party = votes.pop("party")
    full, pruned = cl.C45Classifier(confidence=None), cl.C45Classifier()
    assert pruned.fit(votes, party).get_n_leaves() < full.fit(votes, party).get_n_leaves() / 2
    assert cross_val_score(pruned, votes, party).mean() >= cross_val_score(full, votes, party).mean() - 0.005


@pytest.mark.parametrize("groups", [1, 2])
def test_experts_climb_the_true_slope_and_beat_a_single_line(groups):
    X, y = chequers(200)
    model = cl.MixtureOfExpertsClassifier(n_groups=groups, n_init=3, alpha=0, random_state=0).fit(X, y)
    assert_allclose(model.log_likelihood_, -metrics.log_loss(y, model.predict_proba(X), normalize=False))
    assert model.score(X, y) > 0.95 > 0.7 > linear_model.LogisticRegression().fit(X, y).score(X, y)
    rows, weights = (
        model.mixture_.inputs(X),
        np.random.default_rng(0).normal(size=model.mixture_.weights.shape),
    )
    labels = y.astype(np.int32)
    numeric = optimize.approx_fprime(
        weights.ravel(), lambda w: model._height_and_slope(rows, labels, w.reshape(weights.shape))[0]
    )
    assert_allclose(model._height_and_slope(rows, labels, weights)[1].ravel(), numeric, atol=1e-3)


def test_three_way_boost_follows_its_recipe():
    X, y = real("breast_cancer")
    model = cl.ThreeWayBoostClassifier(tree.DecisionTreeClassifier(max_depth=1), random_state=0)
    _, second, third = (step for step in list(model.steps(X, y)) if step.phase == "fit")
    h1, h2, h3 = (member.predict(X) for member in model.estimators_)
    assert set(second.thirds[second.rows]) == {1} and np.mean(h1[second.rows] == y[second.rows]) == 0.5
    assert_array_equal(third.rows, np.flatnonzero((third.thirds == 2) & (h1 != h2)))
    assert_array_equal(model.predict(X), np.where(h1 == h2, h1, h3))
