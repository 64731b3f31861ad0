"""The steppers of the Gaussian lesson."""

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from scipy import stats
from scipy.spatial.distance import mahalanobis

from course_lib import load_table
from course_lib.figures.ellipses import draw_ellipse
from course_lib.player.session import Session
from course_lib.steppers.gaussian_fit import GaussianFitStepper
from course_lib.steppers.mahalanobis import MOVE_QUERY, MahalanobisStepper
from course_lib.steppers.sample_means import SampleMeansStepper
from tests.steppers import assert_plays

MEAN, COVARIANCE = np.array([40.0, -3.0]), np.array([[90.0, -12.0], [-12.0, 2.5]])


def cloud(rows):
    points = np.random.default_rng(0).multivariate_normal(MEAN, COVARIANCE, rows)
    return pd.DataFrame(points, columns=["price", "stock"])


def test_an_ellipse_joins_points_at_one_mahalanobis_distance():
    axes = Figure().subplots()
    draw_ellipse(axes, MEAN, COVARIANCE, "red", deviations=(1, 2.5))
    angles = np.linspace(0, 6, 9)
    circle = np.column_stack([np.cos(angles), np.sin(angles)])
    for patch, distance in zip(axes.patches, (1, 2.5), strict=True):
        outline = patch.get_patch_transform().transform(circle)
        assert [mahalanobis(spot, MEAN, np.linalg.inv(COVARIANCE)) for spot in outline] == pytest.approx(
            [distance] * 9
        )


def test_means_near_the_bell_unless_the_source_has_no_variance():
    stepper = SampleMeansStepper()
    gaps = [Session(stepper).run({"preset": preset})["scenes"][-1]["objective"] for preset in (0, 1, 2, 4)]
    assert max(gaps[:3]) < 0.03 and gaps[3] > 0.3


def test_the_gap_is_the_kolmogorov_smirnov_distance():
    stepper = SampleMeansStepper()
    shown = Session(stepper).run({"preset": 1})["scenes"][-1]["objective"]
    assert shown == pytest.approx(stats.kstest(stats.zscore(stepper.values.mean(axis=1)), "norm").statistic)


def test_the_fit_ends_on_the_worked_mean_and_variance():
    last = assert_plays(GaussianFitStepper(load_table("variance").iloc[:, -1]), every_picture=True)["scenes"][
        -1
    ]
    assert last["arithmetic"][0].endswith("88.00 / 10 = 8.80")
    assert last["arithmetic"][1].endswith("73.60 / 10 = 7.36")


def test_the_last_fit_to_a_large_table_has_the_highest_likelihood():
    table = cloud(100_000)
    table.iloc[5, 0] = np.nan
    scores = [scene["objective"] for scene in assert_plays(GaussianFitStepper(table))["scenes"]]
    rows = table.dropna()
    best = stats.multivariate_normal(rows.mean(), np.cov(rows.T, ddof=0)).logpdf(rows).sum()
    assert scores[:2] == [None, None]
    assert max(scores[2:]) == scores[-1] == pytest.approx(best)


def test_a_constant_column_collapses_and_does_not_crash():
    scenes = assert_plays(GaussianFitStepper([4.0] * 5))["scenes"]
    assert all("collapses" in scene["sentence"] for scene in scenes)


def test_the_three_moves_give_the_mahalanobis_distance_of_a_clicked_point():
    table = cloud(50)
    run = assert_plays(
        MahalanobisStepper(table, MEAN), {"clicks": [[MOVE_QUERY, 55, -1, 0]]}, every_picture=True
    )
    expected = mahalanobis([55, -1], table.mean(), np.linalg.inv(np.cov(table.T, ddof=0)))
    assert run["scenes"][-1]["arithmetic"][0].endswith(f"= {expected:.3f}")


def test_unsuitable_tables_are_refused_in_words():
    with pytest.raises(ValueError, match="one or two columns"):
        GaussianFitStepper(load_table("iris"))
    on_a_line = MahalanobisStepper([[1, 2], [2, 4], [3, 6]], (0, 0))
    assert "no inverse" in Session(on_a_line).answer({"run": {}})["error"]
