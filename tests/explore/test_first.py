"""The stepper of the first lesson."""

from course_lib.player.session import Session
from course_lib.steppers.first import BLOCKS, MOVE, FirstStepper
from tests.steppers import assert_plays


def last_scene(choices):
    return assert_plays(FirstStepper(), choices)["scenes"][-1]


def test_it_uses_every_control_of_the_player():
    run = assert_plays(FirstStepper(), every_picture=True)
    assert {control["kind"] for control in run["controls"]} == {"slider", "select", "toggle"}
    assert len(run["presets"]) > 1 and len(run["tools"]) > 1
    assert all(any(scene[part] for scene in run["scenes"]) for part in ("question", "picks", "table"))


def test_the_failing_scenario_fails_and_the_first_does_not():
    assert "says Gentoo, like bird 5. The field notes say Gentoo" in last_scene({})["sentence"]
    assert "says Chinstrap, like bird 4. The field notes say Adelie" in last_scene({"preset": 2})["sentence"]


def test_clicks_and_picks_change_the_outcome():
    choices = {"clicks": [[MOVE, 40, 13, 0], ["add one Chinstrap", 40.3, 13.4, 0]], "picks": ["Adelie"]}
    scene = last_scene(choices)
    assert "says Chinstrap" in scene["sentence"] and "You said Adelie" in scene["sentence"]
    assert "field notes" not in scene["sentence"]
    assert "0.50 mm" in scene["arithmetic"][0]
    assert "0.70 mm" in last_scene(choices | {"values": {"distance": BLOCKS}})["arithmetic"][0]


def test_a_wrong_search_is_stopped():
    stepper = FirstStepper().run_my_code(nearest=lambda X, point: abs(X - point).sum(axis=1).argmax())
    assert Session(stepper).run({})["scenes"][-1]["verdict"] == "differs"
