"""Imports point one way."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
DRAWING = [
    "matplotlib",
    "anywidget",
    "ipywidgets",
    "course_lib.figures",
    "course_lib.player",
    "course_lib.steppers",
]
SERVING = ["course_lib.pages", "course_lib.commands"]
BARRED = {
    "course_lib": ["grader", "tests", "benchmarks"],
    "course_lib/kernels": [*DRAWING, *SERVING, "course_lib.algorithms", "course_lib.exercises", "sklearn"],
    "course_lib/algorithms": [*DRAWING, *SERVING, "course_lib.exercises"],
    "course_lib/exercises": [*DRAWING, *SERVING],
    "course_lib/player": [*SERVING, "course_lib.steppers", "course_lib.algorithms"],
    "course_lib/figures": [*SERVING, "course_lib.steppers"],
    "course_lib/steppers": SERVING,
    "grader/sandbox": ["grader.classroom", "grader.authoring", "nbgrader"],
    "grader/engine": ["grader.classroom", "grader.authoring", "nbgrader"],
    "grader/authoring": ["grader.classroom"],
}
# scikit-learn lends base classes and checks to the algorithms, never an algorithm.
FROM_SKLEARN = ("sklearn.base", "sklearn.utils", "sklearn.exceptions", "sklearn.dummy")


def imports_under(folder):
    files = list((ROOT / folder).rglob("*.py"))
    assert files
    for path in files:
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                yield from ((path.name, f"{prefix}{alias.name}.") for alias in node.names)


@pytest.mark.parametrize("folder", BARRED)
def test_direction(folder):
    barred = tuple(f"{name}." for name in BARRED[folder])
    assert [found for found in imports_under(folder) if found[1].startswith(barred)] == []


def test_algorithms_are_our_own():
    borrowed = [found for found in imports_under("course_lib/algorithms") if found[1].startswith("sklearn")]
    assert [found for found in borrowed if not found[1].startswith(FROM_SKLEARN)] == []
