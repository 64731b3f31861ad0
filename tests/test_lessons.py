"""Every lesson, without a browser. For one lesson: pytest tests/test_lessons.py -k 03_entropy"""

import re
import warnings

import matplotlib.pyplot as plt
import pytest

from course_lib.catalogue import NOTEBOOKS, SLIDES
from course_lib.exercises.checks import Judgement
from course_lib.player import Stepper
from course_lib.player.session import Session
from grader.authoring.build import generated
from grader.authoring.masters import master_names, read_master
from grader.authoring.proof import faults
from grader.engine.reading import evaluate
from tests.conftest import CONFINED
from tests.steppers import assert_controls_work, assert_every_scenario_plays, assert_plays

pytestmark = pytest.mark.parametrize("lesson", master_names())


def test_exercises_mark_fairly(lesson):
    assert list(faults(lesson, students=3, confined=CONFINED)) == []


def test_master_runs_and_its_steppers_play(lesson):
    namespace, steppers = {"__name__": "__main__", "display": print}, []
    with warnings.catch_warnings(action="error"), plt.rc_context():
        for cell in read_master(lesson):
            shown = evaluate(cell.source, namespace) if cell.cell_type == "code" else None
            if isinstance(shown, Judgement):  # in one namespace, as plain nbgrader runs it
                assert float(repr(shown)) == shown.points, (shown.exercise, shown.messages)
            if isinstance(shown, Stepper):
                steppers.append(shown)
                if shown.mine:
                    verdicts = {scene["verdict"] for scene in Session(shown).run({})["scenes"]}
                    assert verdicts - {""} == {"agrees"}, "the model answer must agree with the library"
                elif type(shown) in map(type, steppers[:-1]):
                    assert_plays(shown)
                else:
                    assert_every_scenario_plays(shown)
                    assert_controls_work(shown)
            plt.close("all")
    assert steppers


def test_committed_editions_match_the_master(lesson):
    for path, text in generated(lesson).items():
        assert path.read_text(encoding="utf-8") == text, "run `grader build`"


def test_editions_hold_no_answers(lesson):
    notebook = (NOTEBOOKS / f"{lesson}.ipynb").read_text(encoding="utf-8")
    slides = (SLIDES / f"{lesson}.json").read_text(encoding="utf-8")
    assert not re.search(r"SOLUTION|HiddenTest\(|HIDDEN TESTS|Marking:", notebook + slides)
    assert f'start_lesson(\\"{lesson}\\"' in notebook
    for cell in read_master(lesson):
        if cell.metadata.get("role") == "notes":
            assert cell.source.splitlines()[0][:60] not in notebook
