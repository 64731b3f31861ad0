"""The capstone's simulated colony, its thresholds and its comparison stepper."""

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import make_classification
from sklearn.model_selection import KFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from course_lib import GaussianNB, KNeighborsClassifier
from course_lib.colony import MEASUREMENTS, accuracy, new_colony
from course_lib.player.session import Session
from course_lib.steppers.comparison import ComparisonStepper
from tests.capstone_methods import MIDDLING, REAL, SOUND, UNSOUND, accuracies
from tests.steppers import assert_controls_work, assert_every_scenario_plays

LOWEST, MIDDLE, TOP = 0.65, 0.81, 0.85  # the lesson's thresholds
MODELS = {"Bayes": GaussianNB(), "neighbours": KNeighborsClassifier(3)}


@pytest.fixture(scope="module")
def scores():
    return accuracies(SOUND | MIDDLING | UNSOUND, 4)


def test_thresholds_part_sound_methods_from_unsound_ones(scores):
    assert scores[list(SOUND)].min(axis=None) >= TOP
    assert scores["unpruned tree"].min() >= MIDDLE
    assert scores[list(UNSOUND)].max(axis=None) < MIDDLE


def test_looking_up_real_birds_does_not_pay(scores):
    assert scores[["nearest real bird", "forest on the real birds"]].max(axis=None) < LOWEST
    assert scores["nearest real bird, moved to the colony's mean"].mean() < scores["forest"].mean()


def test_a_colony_is_new_repeatable_and_has_gaps():
    train, new, truth = new_colony(3)
    pd.testing.assert_frame_equal(new, new_colony(3).new)
    assert new.merge(pd.concat([REAL, train]).dropna(), on=MEASUREMENTS).empty
    assert "sex" not in new and set(truth) == {"female", "male"}
    assert train["sex"].isna().any() and new[MEASUREMENTS].isna().any().all()


def test_colonies_come_larger_and_smaller():
    masses = [new_colony(seed, n_new=1).train["body_mass_g"].mean() for seed in range(12)]
    assert min(masses) < REAL["body_mass_g"].mean() < max(masses)


@pytest.mark.parametrize("predictions", [None, "male", ["male"], [0, 1], ["male", None], [["male"], []]])
def test_malformed_predictions_have_no_accuracy(predictions):
    assert accuracy(predictions, np.array(["male", "female"])) is None


def test_fold_scores_match_scikit_learns():
    X, y = make_classification(103, 5, n_informative=3, n_classes=3, scale=[1, 9, 90, 1, 1], random_state=0)
    stepper = ComparisonStepper(MODELS, X, np.array(["red", "amber", "green"])[y])
    Session(stepper).run({})
    for ours, model in zip(stepper.scores.T, MODELS.values()):
        folds = KFold(5, shuffle=True, random_state=0)
        theirs = cross_val_score(make_pipeline(StandardScaler(), model), X, stepper.y, cv=folds)
        np.testing.assert_allclose(ours, theirs)
    assert_every_scenario_plays(stepper)
    assert_controls_work(stepper)


@pytest.mark.parametrize("column", [["a", "b"], [1.0, np.nan]])
def test_an_unprepared_table_is_refused(column):
    with pytest.raises(ValueError, match="Turn text columns into numbers"):
        ComparisonStepper(MODELS, pd.DataFrame({"x": column}), [0, 1])
