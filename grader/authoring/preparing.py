"""From an nbgrader source notebook to the plain `Assignment` that workers mark against."""

import json
import re
from collections.abc import Mapping

from nbformat import NotebookNode
from nbgrader.nbgraderformat import ValidationError

from course_lib.errors import UserError
from grader.authoring.editions import marking_edition, student_edition
from grader.engine.assignment import Assignment, Cell, Exercise, Role
from grader.engine.reading import declared_lesson


def prepare(
    folder: str, name: str, source: NotebookNode, files: Mapping[str, bytes] | None = None
) -> Assignment:
    where = f"source/{folder}/{name}.ipynb"
    if any(re.search(r"(?m)^\s*### (HASHED )?AUTOTEST", cell.source) for cell in source.cells):
        raise UserError(
            f"{where} has AUTOTEST lines. Expand them with `nbgrader generate_assignment --source_with_tests`, "
            "and put that notebook in its place."
        )
    lesson = declared_lesson(cell.source for cell in source.cells)
    try:
        marking = marking_edition(source, ours=lesson is not None)
        release = student_edition(marking)
    except (RuntimeError, ValueError, ValidationError) as error:
        raise UserError(f"{where} is not a valid nbgrader notebook: {str(error).splitlines()[0]}") from error
    cells, exercises = _cells_and_exercises(source, release)
    if not exercises:
        raise UserError(f"{where} has no graded cells.")
    return Assignment(
        folder, name, lesson, cells, exercises, json.dumps(marking), json.dumps(release), dict(files or {})
    )


def _role(cell: NotebookNode) -> Role:
    flags = cell.metadata.get("nbgrader", {})
    if flags.get("solution"):
        return "answer" if cell.cell_type == "code" else "written"
    if cell.cell_type != "code":
        return "text"
    if flags.get("grade"):
        return (
            "check"
            if re.search(r"\bCheck\(", cell.source) and "HIDDEN TESTS" not in cell.source
            else "hidden"
        )
    return "given" if flags.get("locked") else "demo"


def _cells_and_exercises(source: NotebookNode, release: NotebookNode) -> tuple[list[Cell], list[Exercise]]:
    """A test belongs to the answer above it. A cell that a person marks is an exercise by itself."""
    cells = []
    exercises: dict[str, Exercise] = {}
    answer = section = named = title = ""
    for cell, released in zip(source.cells, release.cells):
        flags, role = cell.metadata.get("nbgrader", {}), _role(cell)
        grade_id, points = flags.get("grade_id", ""), float(flags.get("points", 0))
        if role == "text":
            section = [section, *re.findall(r"(?m)^## +(.+)", cell.source)][-1]
            if headings := re.findall(r"(?m)^#+ +(.+)", cell.source):
                title, named = headings[-1], "".join(re.findall(r" · see “(.+)”\*", cell.source))
        answer = grade_id if role == "answer" else answer
        owner = ""
        if flags.get("task") or flags.get("grade"):
            by_person = role not in ("check", "hidden")
            owner = (
                grade_id
                if by_person or not answer or getattr(exercises.get(answer), "by_person", False)
                else answer
            )
            exercise = exercises.setdefault(
                owner, Exercise(owner, title or owner, named or ("" if by_person else section), by_person)
            )
            exercise.points += points
            exercise.grade_ids.append(grade_id)
        cells.append(Cell(role, cell.source, released.source, cell.get("id", ""), grade_id, points, owner))
    return cells, list(exercises.values())
