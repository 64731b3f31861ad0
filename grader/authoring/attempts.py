"""Made-up submissions: the master's answers, with recorded wrong or alternative ones swapped in."""

import json
from collections.abc import Mapping
from dataclasses import dataclass

from grader.authoring.masters import read_cells
from grader.engine.assignment import STUDENT_ID_CELL, Assignment
from grader.locations import ATTEMPTS


@dataclass(frozen=True)
class Attempt:
    exercise: str
    code: str
    says: str | None  # words that the feedback must contain; None for a right answer


def recorded_attempts(lesson: str) -> list[Attempt]:
    cells = [cell for cell in read_cells(ATTEMPTS / f"{lesson}.py") if cell.cell_type == "code"]
    return [
        Attempt(cell.metadata.get("right") or cell.metadata["wrong"], cell.source, cell.metadata.get("says"))
        for cell in cells
        if {"right", "wrong"} & set(cell.metadata)
    ]


def model_answers(assignment: Assignment) -> dict[str, str]:
    return {cell.grade_id: cell.source for cell in assignment.cells if cell.is_answer}


def filled_in(assignment: Assignment, answers: Mapping[str, str], student_id: str | None = None) -> bytes:
    """The student edition with these answers typed into it."""
    answers = dict(answers)
    if student_id is not None:
        answers[STUDENT_ID_CELL] = f"STUDENT_ID = {json.dumps(student_id, ensure_ascii=False)}"
    notebook = json.loads(assignment.release)
    for cell, ours in zip(notebook["cells"], assignment.cells):
        cell["source"] = answers.get(ours.grade_id, ours.released)
    return json.dumps(notebook, ensure_ascii=False, indent=1).encode()
