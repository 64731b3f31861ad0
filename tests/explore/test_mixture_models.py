"""The steppers of the Gaussian mixtures lesson."""

import json
from pathlib import Path

import numpy as np
import pytest
from scipy import stats

from course_lib.bells import Bells
from course_lib.player.session import Session
from course_lib.steppers.mixture_by_hand import MixtureByHandStepper
from course_lib.steppers.mixture_sampling import MixtureSamplingStepper
from course_lib.steppers.responsibility import BARS_PANEL, MOVE_VALUE, ResponsibilityStepper
from tests.steppers import assert_plays

EXPECTED = json.loads((Path(__file__).parents[1] / "reference" / "expected.json").read_text(encoding="utf-8"))
BELLS = Bells([0.1, 0.6, 0.3], [-4, 1, 9], [0.5, 2, 1])


def test_bells_agree_with_scipy_and_survive_a_far_value():
    xs = np.array([-4.2, 0, 6])
    joint = BELLS.weights * stats.norm(BELLS.means, BELLS.deviations).pdf(xs[:, None])
    assert BELLS.density(xs) == pytest.approx(joint.sum(axis=1))
    assert BELLS.responsibilities(xs) == pytest.approx(joint / joint.sum(axis=1, keepdims=True))
    assert BELLS.log_likelihood([500]) == pytest.approx(np.log(0.6) + stats.norm(1, 2).logpdf(500))


def test_generated_values_follow_the_mixture_at_the_chosen_weight():
    stepper = MixtureSamplingStepper(BELLS)
    assert_plays(stepper, {"values": {"weight": 0.4}}, every_picture=True)
    bells = stats.norm(BELLS.means, BELLS.deviations)
    assert stats.kstest(stepper.values, lambda xs: bells.cdf(xs[:, None]) @ [0.4, 0.4, 0.2]).pvalue > 0.01


@pytest.mark.parametrize(("preset", "key"), [(0, "waiting_only"), (1, "eruptions_only")])
def test_sliders_at_the_known_optimum_score_the_known_log_likelihood(preset, key):
    known = EXPECTED["old_faithful_gmm"][key]
    values = {"weight": known["weights"][0]}
    for j in range(2):
        values |= {f"mean {j}": known["means"][j][0], f"deviation {j}": known["covariances"][j][0][0] ** 0.5}
    first = assert_plays(MixtureByHandStepper(), {"preset": preset, "values": values})["scenes"][0]
    score = f"{known['log_likelihood']:.1f}".replace("-", "−")
    assert first["table"]["rows"][0][1] == first["table"]["rows"][2][1] == score
    assert "Well done" in first["sentence"]


@pytest.mark.parametrize(
    ("preset", "setting"), [(0, (0.36, 55, 6, 80, 6)), (1, (0.34, 2, 0.225, 4.25, 0.45))]
)
def test_the_game_can_be_won_on_the_sliders_own_notches(preset, setting):
    session = Session(MixtureByHandStepper())
    sliders = session.run({"preset": preset})["controls"]
    for slider, value in zip(sliders, setting, strict=True):
        notch = (value - slider["low"]) / slider["step"]
        assert notch == pytest.approx(round(notch))
    values = {slider["name"]: value for slider, value in zip(sliders, setting)}
    assert "Well done" in session.run({"preset": preset, "values": values})["scenes"][0]["sentence"]


def test_a_hopeless_setting_still_has_a_finite_score():
    values = {"mean 0": 40, "mean 1": 40, "deviation 0": 0.5, "deviation 1": 0.5}
    run = assert_plays(MixtureByHandStepper(), {"values": values}, every_picture=True)
    assert "inf" not in str([scene["arithmetic"] for scene in run["scenes"]])


def test_a_click_on_the_bells_moves_the_value_and_one_on_the_bars_does_not():
    stepper = ResponsibilityStepper(BELLS, 0)
    session = Session(stepper)
    run = session.run({"clicks": [[MOVE_VALUE, 6.2, 0.1, 0], [MOVE_VALUE, 1, 0.5, BARS_PANEL]]})
    assert session.painter.figure.axes[BARS_PANEL] is stepper.bars
    assert run["scenes"][-1]["arithmetic"][2].endswith(f"{BELLS.responsibilities(6.2)[2]:.3f}")
