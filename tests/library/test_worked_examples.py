"""Every example in tests/reference/expected.json, step by step."""

import json
from pathlib import Path

import numpy as np
import pytest

import course_lib as cl
from course_lib.information import count_table, gini_of_counts, remaining_entropy

EXPECTED = json.loads((Path(__file__).parents[1] / "reference" / "expected.json").read_text(encoding="utf-8"))


def close(got, expected, tolerance=1e-6):
    np.testing.assert_allclose(np.asarray(got, dtype=float), expected, atol=tolerance, rtol=0)


def attributes_and_target(name):
    table = cl.load_table(name)
    return table.iloc[:, 1:-1], table.iloc[:, -1]


def phase(steps, name):
    return [step for step in steps if step.phase == name]


def nested(node):
    if node.is_leaf:
        return node.prediction
    return {node.feature: {child.path[-1].value: nested(child) for child in node.children}}


def rules_of(model):
    rules = [
        ({c.feature: c.value for c in r.conditions}, r.prediction, r.rows, round(r.support, 6), r.confidence)
        for r in model.rules()
    ]
    return sorted(rules, key=str)


def expected_rules(rules):
    return sorted(((r["if"], r["then"], r["rows"], r["support"], r["confidence"]) for r in rules), key=str)


def check_scores(feature, y, scores):
    counts = count_table(feature, y)
    close(remaining_entropy(counts), scores["expected_entropy"])
    close(cl.information_gain(feature, y), scores["gain"])
    close(cl.entropy(feature), scores["split_info"])
    close(cl.gain_ratio(feature, y), scores["gain_ratio"])
    close(sum(gini_of_counts(branch) * branch.sum() for branch in counts) / len(y), scores["weighted_gini"])


def test_every_example_is_named_in_this_file():
    source = Path(__file__).read_text(encoding="utf-8")
    assert [name for name in EXPECTED if name != "about" and f'"{name}"' not in source] == []


def test_variance():
    x, expected = cl.load_table("variance")["x"], EXPECTED["variance"]
    assert (cl.mean(x), cl.median(x), cl.modes(x)) == (
        expected["mean"],
        expected["median"],
        expected["modes"],
    )
    close(
        [cl.variance(x), cl.variance(x, ddof=1)],
        [expected["population_variance"], expected["sample_variance"]],
    )


def test_two_stocks():
    table, expected = cl.load_table("two_stocks")[["ABC", "XYZ"]], EXPECTED["two_stocks"]
    close(cl.covariance(table.ABC, table.XYZ), expected["population_covariance"])
    close(cl.covariance(table.ABC, table.XYZ, ddof=1), expected["sample_covariance"])
    close(cl.covariance_matrix(table, ddof=1), expected["sample_covariance_matrix"])
    close(cl.correlation(table.ABC, table.XYZ), expected["correlation"])


def test_entropy_30_70():
    labels, expected = [0] * 30 + [1] * 70, EXPECTED["entropy_30_70"]
    close([cl.entropy(labels), cl.gini(labels)], [expected["entropy"], expected["gini"]])


@pytest.mark.parametrize("name", ["loan", "weather_nominal"])
class TestCategoricalTables:
    def test_measures(self, name):
        (X, y), expected = attributes_and_target(name), EXPECTED[name]
        close([cl.entropy(y), cl.gini(y)], [expected["entropy"], expected["gini"]])
        check_scores(range(len(y)), y, expected["id_column_as_attribute"])
        for column, scores in expected["root"].items():
            check_scores(X[column], y, scores)
            for value, branch in scores["branches"].items():
                close(
                    [cl.entropy(y[X[column] == value]), cl.gini(y[X[column] == value])],
                    [branch["entropy"], branch["gini"]],
                )

    def test_id3_node_by_node(self, name):
        (X, y), expected, model = attributes_and_target(name), EXPECTED[name], cl.ID3Classifier()
        below = expected.get("second_level") or {"false": expected["node_own_house_false"]["scores"]}
        splits = phase(model.steps(X, y), "split")
        assert len(splits) == 1 + len(below)
        for step in splits:
            path = step.tree[step.node].path
            for column, scores in (below[path[0].value] if path else expected["root"]).items():
                f = X.columns.get_loc(column)
                close([step.gains[f], step.split_information[f]], [scores["gain"], scores["split_info"]])
        assert nested(model.tree_.root) == expected["tree_by_gain"]
        assert rules_of(model) == expected_rules(expected["rules"])
        assert nested(cl.ID3Classifier("gain_ratio").fit(X, y).tree_.root) == expected["tree_by_gain_ratio"]

    def test_cart_offers_each_best_two_way_split(self, name):
        (X, y), expected = attributes_and_target(name), EXPECTED[name]
        root = next(cl.DecisionTreeClassifier().steps(X, y))
        best = [min(expected["root"][column]["weighted_gini_one_value_vs_rest"].values()) for column in X]
        close(expected["gini"] - root.gains, best, 2e-6)

    def test_naive_bayes(self, name):
        X, y = attributes_and_target(name)
        for case in EXPECTED[name]["naive_bayes"]:
            model = cl.CategoricalNB(alpha=case["laplace_alpha"])
            steps = list(model.steps(X, y, query=case["query"]))

            def by_class(table, model=model):
                return [table[label] for label in model.classes_]

            close(np.exp(steps[1].log_scores), by_class(case["priors"]))
            for step in phase(steps, "evidence"):
                close(
                    step.likelihoods, [row[X.columns[step.feature]] for row in by_class(case["likelihoods"])]
                )
            close(np.exp(steps[-1].log_scores), by_class(case["prior_times_likelihood"]))
            close(steps[-1].posterior, by_class(case["posterior"]))
            close(model.predict_proba([list(case["query"].values())])[0], by_class(case["posterior"]))
            assert model.predict([list(case["query"].values())]) == case["prediction"]


def test_loan_tree_forced_to_start_with_age():
    model = cl.ID3Classifier(first_splits=["Age"]).fit(*attributes_and_target("loan"))
    assert nested(model.tree_.root) == EXPECTED["loan"]["age_rooted_tree"]
    assert rules_of(model) == expected_rules(EXPECTED["loan"]["age_rooted_rules"])


@pytest.mark.parametrize("name", ["weather_numeric", "weather_numeric_weka"])
def test_c45_thresholds(name):
    (X, y), expected = attributes_and_target(name), EXPECTED[name]
    unguarded = next(cl.C45Classifier(min_cases=1, average_gain_guard=False).steps(X, y))
    for f, column in enumerate(X):
        scores = expected["root"][column].get("best_by_gain", expected["root"][column])
        close([unguarded.gains[f], unguarded.split_information[f]], [scores["gain"], scores["split_info"]])
        for cut in expected["root"][column].get("candidates", []):
            check_scores(X[column] <= cut["at_most"], y, cut)
    assert str(unguarded.tree.root.children[0].path[0]) == "Temperature ≤ 83"
    sunny = cl.C45Classifier().fit(X, y).tree_.root.children[0]
    threshold = expected["sunny_humidity"]["c45_reported_threshold"]
    assert list(map(str, sunny.children[0].path)) == ["Outlook = Sunny", f"Humidity ≤ {threshold}"]


def test_weather_regression():
    (X, y), expected = attributes_and_target("weather_regression"), EXPECTED["weather_regression"]
    root = cl.DecisionTreeRegressor().fit(X, y).tree_.root
    close([root.prediction, root.impurity**0.5], [expected["mean"], expected["population_sd"]])
    # A tree grown on one attribute until its values are apart makes the reference's many-way split.
    levels = {None: expected["root"]} | expected["second_level"]
    for outlook, attributes in levels.items():
        rows = X.Outlook.notna() if outlook is None else X.Outlook == outlook
        for column, scores in attributes.items():
            tree = cl.DecisionTreeRegressor().fit(X.loc[rows, [column]], y[rows]).tree_
            shares, variances = np.array(
                [(leaf.weight / rows.sum(), leaf.impurity) for leaf in tree.leaves]
            ).T
            close(tree.root.impurity - shares @ variances, scores["variance_reduction"])
            close(shares @ np.sqrt(variances), scores["weighted_sd"])


@pytest.mark.parametrize("name", ["knn_tissue", "knn_colours"])
def test_nearest_neighbours(name):
    table, expected = cl.load_table(name), EXPECTED[name]
    for k, outcome in expected["by_k"].items():
        model = cl.KNeighborsClassifier(int(k))
        *_, vote = model.steps(table.iloc[:, :2], table.Class, query=expected["query"])
        close(vote.distances, expected["distances"])
        assert (vote.order + 1).tolist() == expected["rows_nearest_first"]
        assert {label: n for label, n in zip(model.classes_, vote.votes) if n} == outcome["votes"]
        winner = model.classes_[0] if outcome["prediction"] == "tie" else outcome["prediction"]
        assert vote.prediction == model.predict([expected["query"]])[0] == winner


@pytest.mark.parametrize("name", ["adaboost_1d", "adaboost_2d"])
def test_adaboost(name):
    table, expected, model = (
        cl.load_table(name),
        EXPECTED[name],
        cl.AdaBoostClassifier(cl.DecisionTreeClassifier("error", max_depth=1), n_estimators=3),
    )
    X, y = table.drop(columns="y"), table.y
    for step, facts in zip(phase(model.steps(X, y), "reweight"), expected["rounds"], strict=True):
        below = step.member.tree_.root.children[0]
        assert (below.path[0].feature, below.path[0].value, below.prediction) == tuple(
            facts["stump"].values()
        )
        assert (np.flatnonzero(step.wrong) + 1).tolist() == facts["misclassified_rows"]
        close([step.error, step.alpha, step.normaliser], [facts["eps"], facts["alpha"], facts["Z"]])
        close(step.weights, facts["weights_after"])
        assert (step.ensemble.predict(X) != y).sum() == facts["ensemble_errors"]
    close(model.estimator_weights_, [facts["alpha_without_half"] for facts in expected["rounds"]])
    close(model.votes(X) @ [-1, 1], expected["final_scores"])


def test_two_coins():
    expected, model = EXPECTED["two_coins"], cl.CoinMixture(biases_init=[0.6, 0.5], tol=1e-9)
    steps = phase(model.steps(cl.load_table("two_coins")[["Heads", "Tails"]]), "M")
    for step, facts in zip(steps[:10], expected["iterations"], strict=True):
        close(step.log_likelihood, facts["log_likelihood_before"])
        close(step.responsibilities[:, 0], facts["p_coin_A"])
        close(step.expected.T, [facts["expected_heads"], facts["expected_tails"]])
        close(step.biases, facts["theta_after"])
    close(
        [*model.biases_, model.log_likelihood_],
        [*expected["converged"], expected["converged_log_likelihood"]],
    )


@pytest.mark.parametrize("case", ["both_columns", "waiting_only", "eruptions_only"])
def test_old_faithful(case):
    table, expected = cl.load_table("old_faithful"), EXPECTED["old_faithful_gmm"][case]
    X = table if case == "both_columns" else table[[case.removesuffix("_only")]]
    model = cl.GaussianMixture(2, tol=1e-15, reg_covar=0, max_iter=500, random_state=0).fit(X)
    order = np.argsort(model.means_[:, 0])
    close([model.log_likelihood_, model.bic(X)], [expected["log_likelihood"], expected["bic"]], 1e-5)
    for attribute in ("weights", "means", "covariances"):
        close(getattr(model, f"{attribute}_")[order], expected[attribute], 1e-4)
    assert model.n_parameters() == expected["parameters"]
    assert np.bincount(model.predict(X))[order].tolist() == expected["hard_counts"]


def test_kmeans_8_points():
    X, expected = cl.load_table("kmeans_8_points").set_index("Point"), EXPECTED["kmeans_8_points"]

    def clusters(labels):
        return [X.index[labels == j].tolist() for j in range(3)]

    steps = list(cl.KMeans(3, init=X.loc[expected["start"]]).steps(X))
    for step, facts in zip(phase(steps, "assign"), expected["rounds"], strict=True):
        assert clusters(step.labels) == facts["clusters"]
        close(step.inertia, facts["sse_after_assignment"])
    for step, facts in zip([*phase(steps, "update"), steps[-1]], expected["rounds"], strict=True):
        close(step.centres, facts["centres_after"])
        close(step.inertia, facts["sse_after_update"])
    other = cl.KMeans(3, init=X.loc[expected["other_start"]["start"]]).fit(X)
    assert clusters(other.labels_) == expected["other_start"]["clusters"]
    close(other.inertia_, expected["other_start"]["sse"])
    close(cl.KMeans(3, n_init=10, random_state=0).fit(X).inertia_, expected["global_minimum_sse"])

    start = X.loc[expected["start"]]
    online = cl.VectorQuantizer(
        3, method="online", init=start, n_epochs=1, final_learning_rate=None, shuffle=False
    )
    for step, facts in zip(
        phase(online.steps(X), "update"), expected["online_one_pass"]["steps"], strict=True
    ):
        assert step.winner + 1 == facts["winner"]
        close(step.weights[step.winner], facts["centre_after"])
    close(online.codebook_, expected["online_one_pass"]["centres"])


def test_som_4_vectors():
    X, expected = cl.load_table("som_4_vectors"), EXPECTED["som_4_vectors"]
    start = cl.load_table("som_start_weights")
    model = cl.SelfOrganizingMap(
        1, 2, n_epochs=100, learning_rate=0.6, sigma=0, decay="halving", init=start, shuffle=False
    )
    steps = phase(model.steps(X, most=None), "update")
    for step, facts in zip(steps, expected["first_epoch"]):
        close(step.squared_distances, facts["squared_distances"])
        assert step.winner + 1 == facts["winner"]
        close(step.weights[step.winner], facts["winner_after"])
    close([steps[3].weights, steps[7].weights], [expected["after_epoch_1"], expected["after_epoch_2"]])
    close(model.weights_[0], expected["after_100_epochs_halving"])
    model.set_params(decay="linear", decay_every="epoch")
    close(model.fit(X).weights_[0], expected["after_100_epochs_linear_0_6_to_0_01"])
