"""`explore` for C4.5: any sensible table plays, and the weather example shows its numbers."""

import numpy as np
import pytest

from course_lib import C45Classifier, explore, load_table
from course_lib.player.session import Session
from course_lib.steppers.thresholds import ThresholdStepper
from tests.explore.test_id3 import EXPECTED, orchard
from tests.steppers import assert_controls_work, assert_plays

ROOT = EXPECTED["weather_numeric"]["root"]
WEATHER = load_table("weather_numeric").set_index("Day")
X, Y = WEATHER.drop(columns="Play"), WEATHER["Play"]


@pytest.mark.parametrize("column", ["Humidity", "Temperature"])
def test_the_scan_shows_every_candidate(column):
    scenes = assert_plays(ThresholdStepper(WEATHER, column))["scenes"]
    for worked, scene in zip(ROOT[column]["candidates"], scenes[1:-1], strict=True):
        assert scene["title"] == f"Try {worked['midpoint']:g}"
        assert (
            scene["arithmetic"][-1]
            == f"gain = 0.940 − {worked['expected_entropy']:.3f} = {worked['gain']:.3f}"
        )
    assert scenes[-1]["title"] == f"Cut at {ROOT[column]['best_by_gain']['midpoint']:g}"


def test_a_click_adds_a_row_to_the_scan():
    run = assert_plays(
        ThresholdStepper(WEATHER, "Humidity"), {"clicks": [["add a row of class No", 82.2, 0, 0]]}
    )
    assert run["scenes"][-1]["title"] == "Cut at 81"


def test_the_root_shows_each_gain_ratio():
    scenes = assert_plays(explore(C45Classifier(min_cases=1), X, Y))["scenes"]
    for name, row in zip(X, scenes[1]["table"]["rows"], strict=True):
        worked = ROOT[name].get("best_by_gain", ROOT[name])
        assert [cell[:5] for cell in row[1:]] == [
            f"{worked[key]:.3f}" for key in ("gain", "split_info", "gain_ratio")
        ]
        assert row[3].endswith("✗") == (name != "Outlook")


def test_a_gap_scales_the_gain():
    scenes = assert_plays(explore(C45Classifier(), X, Y), {"preset": 1})["scenes"]
    assert scenes[1]["arithmetic"][1:3] == [
        "gain = 13/14 × 0.214 = 0.199",
        "gain ratio = 0.199 / 1.809 = 0.110",
    ]


def test_pruning_the_votes():
    votes = load_table("house_votes_1984")
    party = votes.pop("party").str[:3]
    session = Session(explore(C45Classifier(max_depth=3), votes, party, pruning_only=True))
    session.run({})
    verdicts = [scene for scene in session.scenes if scene.title in ("Keep", "Prune")]
    assert [scene.objective for scene in verdicts] == [7, 6, 6, 5, 4, 4, 4]
    for scene in verdicts:
        subtree, leaf = (bar.value for bar in scene.state.bars)
        assert subtree == pytest.approx(sum(float(row[3]) for row in scene.table.rows), abs=0.003)
        assert (scene.title == "Prune") == (leaf <= subtree)


def test_an_unseen_table():
    stepper = explore(C45Classifier(), *orchard())
    assert_plays(stepper)
    assert_controls_work(stepper)


def test_one_feature():
    table, kinds = orchard()
    assert_plays(explore(C45Classifier(), table[["width"]], kinds))


def test_columns_that_offer_nothing():
    assert_plays(explore(C45Classifier(), X.assign(Empty=np.nan, Same=1), Y))


def test_many_rows():
    assert "2,000 of the 100,000" in assert_plays(explore(C45Classifier(), *orchard(100_000)))["note"]
