import csv
import shutil
import sys
from contextlib import chdir

import pytest
from nbgrader.api import Gradebook
from typer.testing import CliRunner

from course_lib.errors import UserError
from grader.classroom.folder import Classroom
from grader.engine.marker import Marker
from grader.engine.results import Terms
from grader.main import app
from grader.sandbox.limits import Limits
from tests.conftest import CONFINED
from tests.grading.notebooks import LESSON, lesson


@pytest.fixture(scope="session")
def marker():
    limits = Limits(seconds_per_cell=2, memory_mb=400, file_mb=5)
    with Marker(lesson(), Terms("the class secret", limits, CONFINED)) as marker:
        yield marker


@pytest.fixture(scope="session")
def mark(marker):
    return lambda notebook: marker.mark([("work.ipynb", getattr(notebook, "content", notebook))])


@pytest.fixture(scope="session")
def empty_class(tmp_path_factory):
    return Classroom.create(tmp_path_factory.mktemp("empty") / "class", [LESSON])[0].root


class Instructor:
    """Runs the `grader` command on one class."""

    def __init__(self, root):
        self.root, self.inbox = root, root.parent / "inbox"

    def command(self, *arguments):
        unconfined = ["--no-sandbox"] * (not CONFINED and arguments[0] == "grade")
        return [sys.executable, "-m", "grader", *map(str, arguments), "--class", str(self.root), *unconfined]

    def run(self, *arguments, fails=False):
        """In this process, which saves seconds of imports a call. Returns what was said, or the refusal."""
        with chdir(self.root.parent):
            done = CliRunner().invoke(app, self.command(*arguments)[3:])
        if fails:
            assert isinstance(done.exception, UserError) and "\n" not in str(done.exception), done.output
            return str(done.exception)
        if done.exception:
            raise done.exception
        return done.output

    def grade(self, *options, path=None, name=LESSON):
        self.said = self.run("grade", name, path or self.inbox, *options)
        return self.rows(name)

    def rows(self, name=LESSON):
        return {row["student"]: row for row in read_csv(self.root / "grades" / f"{name}.csv")}

    def feedback(self, student, name=LESSON):
        return (self.root / "feedback" / student / name / f"{name}.html").read_text(encoding="utf-8")

    def gradebook(self):
        return Gradebook(f"sqlite:///{self.root / 'gradebook.db'}")

    def mark_by_hand(self, student, score, comment=None, cell="advice"):
        with self.gradebook() as book:
            book.find_grade(cell, LESSON, LESSON, student).manual_score = score
            book.find_comment(cell, LESSON, LESSON, student).manual_comment = comment
            book.db.commit()

    def edit(self, name, old, new):
        path = self.root / name
        assert old in path.read_text(encoding="utf-8")
        path.write_text(path.read_text(encoding="utf-8").replace(old, new, 1), encoding="utf-8")


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture
def instructor(empty_class, tmp_path):
    return Instructor(shutil.copytree(empty_class, tmp_path / "my clàss"))
