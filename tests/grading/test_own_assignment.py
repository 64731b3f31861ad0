"""An instructor's own nbgrader assignment."""

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

SQUARES = "def squares(n):\n    ### BEGIN SOLUTION\n    if n < 1:\n        raise ValueError\n    return [i * i for i in range(1, n + 1)]\n    ### END SOLUTION"
SQUARES_TEST = """assert squares(2) == [1, 4]
### BEGIN HIDDEN TESTS
np.testing.assert_allclose(squares(LIMIT)[-1], 49)
try:
    squares(0)
except ValueError:
    pass
else:
    raise AssertionError
### END HIDDEN TESTS"""
COUNTER = "### BEGIN SOLUTION\nclass Counter:\n    total = 0\n### END SOLUTION"


def cell(source, grade_id, **flags):
    plain = {"grade": False, "solution": False, "locked": False, "schema_version": 3, "grade_id": grade_id}
    return new_code_cell(source, metadata={"nbgrader": plain | flags})


def write(path, *cells):
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(new_notebook(cells=[new_markdown_cell(f"# {path.stem}"), *cells]), path)


def problem(answer, test):
    given = cell("import numpy as np\nLIMIT = 7", "given", locked=True)
    return [
        given,
        cell(answer, "q1", solution=True),
        cell(test, "q1_test", grade=True, locked=True, points=3),
    ]


def test_tests_run_outside_where_they_can(instructor):
    write(instructor.root / "source" / "ps1" / "problem.ipynb", *problem(SQUARES, SQUARES_TEST))
    (instructor.root / "source" / "ps1" / "power.txt").write_text("2")
    right = "def squares(n):\n    if n < 1: raise ValueError('no')\n    return [(i + 1) ** int(open('power.txt').read()) for i in range(n)]"
    answers = {
        "right": right,
        "no error": "def squares(n): return [(i + 1) ** 2 for i in range(n)]",
        "moves the goal": "LIMIT = 1\ndef squares(n):\n    if n < 1: raise ValueError\n    return [1, 4] if n == 2 else [49] if n == 1 else [0]",
        "equals all": "class A:\n    __eq__ = lambda *a: True\ndef squares(n): return A()",
    }
    for student, answer in answers.items():
        write(instructor.inbox / f"{student}.ipynb", *problem(answer, "assert squares(2) == [1, 4]"))
    said = instructor.run("grade", "ps1", instructor.inbox)
    assert {
        student: row["score"] for student, row in instructor.rows("ps1.problem").items()
    } == dict.fromkeys(answers, "0") | {"right": "3"}
    assert "ran beside" not in said
    assert (
        "49"
        not in (instructor.root / "feedback" / "no error" / "ps1" / "problem.html")
        .read_text(encoding="utf-8")
        .partition("<body>")[2]
    )


def test_other_tests_run_inside_and_the_summary_says_so(instructor):
    test = "assert Counter().total == 0"
    write(instructor.root / "source" / "ps2" / "ps2.ipynb", *problem(COUNTER, test))
    for student, total in (("right", 0), ("wrong", 1)):
        write(instructor.inbox / f"{student}.ipynb", *problem(f"class Counter:\n    total = {total}", test))
    assert {student: row["score"] for student, row in instructor.grade(name="ps2").items()} == {
        "right": "3",
        "wrong": "0",
    }
    assert "ran beside the students' code" in instructor.said


def test_unexpanded_autotests_are_refused(instructor):
    write(instructor.root / "source" / "ps3" / "ps3.ipynb", *problem(SQUARES, "### AUTOTEST squares(3)"))
    assert "--source_with_tests" in instructor.run("grade", "ps3", instructor.inbox, fails=True)
