"""Sound and unsound answers to the capstone. To measure them: python -m tests.capstone_methods 200"""

import os
import sys
from functools import partial
from unittest.mock import patch

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression

import course_lib as lib
from course_lib.colony import MEASUREMENTS, new_colony
from course_lib.exercises import HiddenTest
from course_lib.exercises.checks import SECRET_VARIABLE

REAL = lib.load_table("penguins").dropna()


def features(train, rows, fill, scale, species, extras):
    sizes = rows[MEASUREMENTS]
    usual = train.groupby("species")[MEASUREMENTS].mean().loc[rows["species"]].set_axis(rows.index)
    sizes = sizes.fillna(usual if fill == "species" else train[MEASUREMENTS].median())
    sizes = sizes - (usual if species == "centred" else train[MEASUREMENTS].mean())
    table = sizes / train[MEASUREMENTS].std() if scale else sizes
    for column in ["species"] * (species == "columns") + ["island", "year"] * extras:
        for value in train[column].unique():
            table[f"{column} {value}"] = (rows[column] == value).astype(float)
    return table


def method(model, fill="overall", scale=True, species="columns", extras=False):
    def predict_sex(train, new):
        train = train.dropna(subset="sex")
        prepared = partial(features, train, fill=fill, scale=scale, species=species, extras=extras)
        return model.fit(prepared(train), train["sex"]).predict(prepared(new))

    return predict_sex


def from_real_birds(model):
    return lambda train, new: method(model)(REAL, new)


def nearest_real_bird_after_moving(train, new):
    moved = REAL.copy()
    moved[MEASUREMENTS] += train[MEASUREMENTS].mean() - REAL[MEASUREMENTS].mean()
    return method(lib.KNeighborsClassifier(1))(moved, new)


FOREST = lib.RandomForestClassifier(100, random_state=0)
SOUND = {
    "forest": method(FOREST),
    "forest, every column": method(FOREST, extras=True),
    "bagging": method(lib.BaggingClassifier(n_estimators=50, random_state=0)),
    "AdaBoost": method(lib.AdaBoostClassifier(n_estimators=100)),
    "forest of 50": method(lib.RandomForestClassifier(50, random_state=0)),
    "AdaBoost of 50": method(lib.AdaBoostClassifier(n_estimators=50)),
    "9 neighbours, scaled": method(lib.KNeighborsClassifier(9)),
    "linear SVM": method(lib.LinearSVC()),
    "logistic regression": method(LogisticRegression(), extras=True),
    "5 neighbours, scaled": method(lib.KNeighborsClassifier(5)),
    "15 neighbours, scaled": method(lib.KNeighborsClassifier(15)),
    "naive Bayes within species": method(lib.GaussianNB(), fill="species", species="centred"),
}
MIDDLING = {
    "unpruned tree": method(lib.DecisionTreeClassifier()),
    "pruned tree": method(lib.DecisionTreeClassifier(ccp_alpha=0.005)),
    "1 neighbour, scaled": method(lib.KNeighborsClassifier(1)),
    "15 neighbours, every column": method(lib.KNeighborsClassifier(15), extras=True),
    "naive Bayes, species as columns": method(lib.GaussianNB()),
    "nearest real bird, moved to the colony's mean": nearest_real_bird_after_moving,
}
UNSOUND = {
    "always male": lambda train, new: ["male"] * len(new),
    "stump": method(lib.DecisionTreeClassifier(max_depth=1)),
    "5 neighbours, unscaled": method(lib.KNeighborsClassifier(5), scale=False),
    "naive Bayes, species ignored": method(lib.GaussianNB(), species="ignored"),
    "nearest real bird": from_real_birds(lib.KNeighborsClassifier(1)),
    "forest on the real birds": from_real_birds(FOREST),
}


def accuracies(methods, n_secrets):
    """A row for each class secret, on the colony that the hidden test would draw from it."""
    rows = []
    for number in range(n_secrets):
        with patch.dict(os.environ, {SECRET_VARIABLE: f"secret {number}"}):
            train, new, truth = new_colony(HiddenTest("predict_sex").rng)
        rows.append({name: np.mean(predict(train, new) == truth) for name, predict in methods.items()})
    return pd.DataFrame(rows)


if __name__ == "__main__":
    scores = accuracies(SOUND | MIDDLING | UNSOUND, int(sys.argv[1]))
    print(scores.agg(["min", "mean", "max", "std"]).T.round(3).to_string())
