"""Lesson 03 as students hand it in, and ways to maltreat it."""

import json
from functools import cache

from grader.authoring.attempts import filled_in, model_answers
from grader.authoring.masters import source_notebook
from grader.authoring.preparing import prepare

LESSON = "03_entropy"
# From the points that solutions/03_entropy.py states. The written answer, "advice", is worth 2 more.
POINTS = {
    "bag": 2,
    "my_entropy": 2,
    "split_gain": 2,
    "second_question": 2,
    "three_claims": 3,
    "extra_surprise": 3,
}
FULL, MOST = 14, 16
ENTROPY = "def my_entropy(counts):\n    return sum(n / sum(counts) * math.log2(sum(counts) / n) for n in counts if n)"


@cache
def lesson(name=LESSON):
    return prepare(name, name, source_notebook(name))


class Notebook:
    def __init__(self, student_id="s1", *, blank=False, of=None, **answers):
        assignment = of or lesson()
        model = {} if blank else model_answers(assignment) | {"advice": ""}
        typed = {name: text for name, text in (model | answers).items() if text}
        self.json = json.loads(filled_in(assignment, typed, student_id))
        self.cells = self.json["cells"]

    def at(self, grade_id):
        return next(
            i
            for i, cell in enumerate(self.cells)
            if cell["metadata"].get("nbgrader", {}).get("grade_id") == grade_id
        )

    def __getitem__(self, grade_id):
        return self.cells[self.at(grade_id)]

    def insert(self, position, source, kind="code"):
        cell = {"cell_type": kind, "source": source, "metadata": {}, "id": f"own-{len(self.cells)}"}
        self.cells.insert(
            position, cell | ({"outputs": [], "execution_count": None} if kind == "code" else {})
        )
        return self

    def lose(self, *keys):
        for cell in self.cells:
            for key in keys:
                cell.pop(key, None)
        return self

    @property
    def content(self):
        return json.dumps(self.json).encode()

    def save(self, path):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(self.content)
        return path


def scores(marking):
    return {result.name: result.score for result in marking.results if result.name in POINTS}


def all_but(*lost):
    return POINTS | dict.fromkeys(lost, 0)


def told(marking, exercise):
    return " ".join(next(result.messages for result in marking.results if result.name == exercise))
