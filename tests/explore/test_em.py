"""`explore` for the three EM estimators: any sensible table plays, and the worked examples show their numbers."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from course_lib import CoinMixture, GaussianImputer, GaussianMixture, explore, load_table
from course_lib.player.session import Session
from course_lib.steppers.coin_mixture import PLACE_START
from course_lib.steppers.gaussian_mixture import PLACE_MEAN
from tests.steppers import assert_controls_work, assert_plays

EXPECTED = json.loads((Path(__file__).parents[1] / "reference/expected.json").read_text(encoding="utf-8"))
GEYSER = load_table("old_faithful")


def nursery(n=90):
    rng = np.random.default_rng(2)
    kinds = rng.integers(3, size=n)
    table = pd.DataFrame(rng.normal(kinds[:, None] * 3, 1, (n, 3)), columns=["height", "leaf", "root"])
    table.insert(1, "bed", rng.choice(["sunny", "shaded"], n))
    table["sprouted"] = rng.binomial(12, 0.2 + 0.3 * kinds)
    table["failed"] = 12.0 - table["sprouted"]
    table.loc[[2, 7], "height"] = table.loc[[7, 9], "leaf"] = table.loc[[4], "failed"] = np.nan
    return table, np.array(["bean", "pea", "leek"])[kinds]


def two_coins():
    return explore(CoinMixture(biases_init=EXPECTED["two_coins"]["start"]), load_table("two_coins"))


def geyser():
    return explore(GaussianMixture(2, means_init=[[2, 80], [4.5, 60]], tol=1e-8), GEYSER)


def scenario(stepper, words, **values):
    session = Session(stepper)
    preset = next(i for i, preset in enumerate(stepper.presets) if words in preset.name)
    session.run({"preset": preset, "values": values})
    return session.scenes


def test_two_coins():
    scenes = assert_plays(two_coins())["scenes"]
    for worked, e, m in zip(EXPECTED["two_coins"]["iterations"], scenes[1::2], scenes[2::2]):
        assert e["objective"] == pytest.approx(worked["log_likelihood_before"])
        assert e["arithmetic"][2].endswith(f"= {worked['p_coin_A'][1]:.3f}")
        for line, heads, tails, bias in zip(
            m["arithmetic"], worked["expected_heads"], worked["expected_tails"], worked["theta_after"]
        ):
            assert line.endswith(f"({heads:.2f} + {tails:.2f}) = {bias:.3f}")
    assert scenes[-1]["arithmetic"][0] == "θ of A = {:.3f}, θ of B = {:.3f}".format(
        *EXPECTED["two_coins"]["converged"]
    )


def test_a_click_on_the_landscape_reaches_the_other_hill():
    last = assert_plays(two_coins(), {"clicks": [[PLACE_START, 0.2, 0.9, 1]]})["scenes"][-1]
    assert last["arithmetic"][0] == "θ of A = 0.520, θ of B = 0.797"


def test_the_lower_hill_is_lower():
    better = scenario(two_coins(), "lower hill", **{"guess A": 0.1, "guess B": 0.7})
    assert scenario(two_coins(), "lower hill")[-1].objective < better[-1].objective - 1


@pytest.mark.parametrize(
    ("key", "columns"), [("both_columns", ["eruptions", "waiting"]), ("waiting_only", ["waiting"])]
)
def test_old_faithful(key, columns):
    worked = EXPECTED["old_faithful_gmm"][key]
    last = assert_plays(explore(GaussianMixture(2, tol=1e-10), GEYSER[columns]))["scenes"][-1]
    assert last["arithmetic"][0].endswith(f"= −{-worked['log_likelihood']:.2f}")
    assert sorted(row[1] for row in last["table"]["rows"]) == [
        f"{weight:.3f}" for weight in worked["weights"]
    ]


@pytest.mark.parametrize("stepper", [two_coins, geyser, lambda: explore(GaussianImputer(), GEYSER)])
def test_only_m_steps_raise_the_objective(stepper):
    scenes = assert_plays(stepper())["scenes"][:7]
    rises = np.diff([scene["objective"] for scene in scenes])
    assert (rises[::2] == 0).all() and (rises[1::2] > 0).all()


def test_the_failures_fail():
    assert (
        scenario(geyser(), "local optimum")[-1].objective
        < scenario(geyser(), "good start")[-1].objective - 50
    )
    collapse, tighter = (scenario(geyser(), "collapsing", reg_covar=floor)[-1] for floor in (1e-6, 1e-12))
    assert "Component 2 has collapsed" in collapse.sentence
    assert tighter.objective - collapse.objective == pytest.approx(np.log(1e6), abs=0.01)
    assert (
        scenario(geyser(), "plateau")[-1].objective
        < scenario(geyser(), "plateau", tol=1e-6)[-1].objective - 100
    )


def test_placed_means_set_the_start():
    clicks = [[PLACE_MEAN, x, 70, 0] for x in (2, 3, 4)]
    first = assert_plays(geyser(), {"clicks": clicks, "values": {"covariance_type": "diag"}})["scenes"][0]
    assert [row[2] for row in first["table"]["rows"]] == ["(2, 70)", "(3, 70)", "(4, 70)"]


def test_a_wrong_e_step_colours_the_points():
    session = Session(geyser().run_my_code(e_step=lambda X, *_: np.full((len(X), 2), 0.5)))
    assert [scene["verdict"] for scene in session.run({})["scenes"]] == ["", "differs"]
    assert (session.scenes[-1].state.step.responsibilities == 0.5).all()


def test_right_steps_agree_throughout():
    def share(tosses, biases, weights):
        joint = weights * biases ** tosses[:, :1] * (1 - biases) ** tosses[:, 1:]
        return joint / joint.sum(axis=1, keepdims=True)

    def fill(X, mean, covariance):
        line = mean[1] + covariance[0, 1] / covariance[0, 0] * (X[:, :1] - mean[0])
        return np.where(np.isnan(X), line, X)

    for stepper in (
        two_coins().run_my_code(e_step=share),
        explore(GaussianImputer(), GEYSER).run_my_code(fill=fill),
    ):
        assert {scene["verdict"] for scene in Session(stepper).run({})["scenes"]} == {"", "agrees"}


@pytest.mark.parametrize(
    "model",
    [GaussianMixture(3), CoinMixture(), CoinMixture(3, learn_weights=True), GaussianImputer()],
    ids=repr,
)
def test_untidy_and_large_tables(model):
    assert_plays(explore(model, *nursery()))
    assert_controls_work(explore(model, *nursery()))
    assert "drawn." in assert_plays(explore(model, *nursery(100_000)))["note"]


@pytest.mark.parametrize("model", [GaussianMixture(), GaussianMixture(3), GaussianImputer()], ids=repr)
@pytest.mark.parametrize(
    "table",
    [nursery()[0][["height"]], pd.DataFrame({"a": [1, 1, 2, 3, 5, None], "b": 5})],
    ids=["one feature", "a constant column"],
)
def test_thin_tables(model, table):
    assert_plays(explore(model, table))


def test_a_start_for_all_columns_is_cut_down_to_those_drawn():
    model = GaussianMixture(2, means_init=[[0, 1, 2], [5, 6, 7]])
    run = assert_plays(explore(model, nursery()[0].iloc[:, :4]), {"values": {"up": "root"}})
    assert [row[2] for row in run["scenes"][0]["table"]["rows"]] == ["(0, 2)", "(5, 7)"]


def test_coins_need_two_columns_of_counts():
    assert (
        "two columns of counts"
        in Session(explore(CoinMixture(), nursery()[0][["sprouted"]])).answer({"run": {}})["error"]
    )
