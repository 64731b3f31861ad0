"""Reading a master lesson and expanding its short cell markers. docs/authors.md lists them."""

import hashlib
import re
from collections import Counter
from pathlib import Path
from typing import Any

import jupytext
from nbformat import NotebookNode, from_dict, v4

from course_lib.errors import UserError
from grader.locations import SOLUTIONS

KINDS = ("by hand", "write the step", "find the bug", "transfer", "real data", "concept", "written")
KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}
FOLDED = {"jupyter": {"source_hidden": True}}
TEST = re.compile(r'\b(Check|HiddenTest)\(\s*"(\w+)",\s*points=([\d.]+)')


def master_names() -> list[str]:
    return sorted(path.stem for path in SOLUTIONS.glob("[0-9]*.py"))


def read_cells(path: Path) -> list[NotebookNode]:
    return jupytext.reads(path.read_text(encoding="utf-8"), fmt="py:percent").cells


def read_master(lesson: str) -> list[NotebookNode]:
    return read_cells(SOLUTIONS / f"{lesson}.py")


def is_lecturers(cell: NotebookNode) -> bool:
    """Speaker notes and the text of slides, which students' copies leave out."""
    return cell.metadata.get("role") == "notes" or cell.cell_type == "markdown" and "slide" in cell.metadata


def source_notebook(lesson: str) -> NotebookNode:
    """The lesson as an nbgrader source notebook, with its answers and hidden tests."""
    master = [cell for cell in read_master(lesson) if not is_lecturers(cell)]
    cells, exercises = [], 0
    seen: Counter[str] = Counter()
    for position, cell in enumerate(master):
        source = cell.source
        if "exercise" in cell.metadata:
            exercises += 1
            source = f"{_heading(exercises, master[position:])}\n\n{source}"
        source, metadata = _expand(cell, source, exercises, seen["given"])
        seen["given"] += cell.metadata.get("role") == "given"
        # An id that follows the content keeps rebuilds from churning the committed notebooks.
        name = metadata.get("nbgrader", {}).get("grade_id") or hashlib.sha256(source.encode()).hexdigest()[:8]
        seen[name] += 1
        make = v4.new_code_cell if cell.cell_type == "code" else v4.new_markdown_cell
        cells.append(make(source, id=name + "-" * (seen[name] - 1), metadata=from_dict(metadata)))
    metadata = {"kernelspec": KERNEL, "language_info": {"name": "python"}}
    return v4.new_notebook(cells=cells, metadata=from_dict(metadata))


def points_of(cells: list[NotebookNode]) -> float:
    """The points of the exercise that the first cell introduces."""
    total = 0.0
    for cell in cells[1:]:
        if "exercise" in cell.metadata:
            break
        test = TEST.search(cell.source) if cell.cell_type == "code" else None
        total += float(test[3] if test else cell.metadata.get("points", 0))
    return total


def _heading(number: int, cells: list[NotebookNode]) -> str:
    title, kind, points = cells[0].metadata["exercise"], cells[0].metadata.get("kind"), points_of(cells)
    if kind not in KINDS:
        raise UserError(f"The exercise {title!r} needs kind= one of: {', '.join(KINDS)}.")
    facts = [kind.capitalize(), f"{points:g} point{'s' * (points != 1)}"]
    facts += [f"see “{cells[0].metadata['section']}”"] if "section" in cells[0].metadata else []
    return f"### Exercise {number}: {title}\n\n*{' · '.join(facts)}*"


def _expand(cell: NotebookNode, source: str, exercise: int, givens: int) -> tuple[str, dict[str, Any]]:
    marks = cell.metadata
    if marks.get("role") == "hints":
        return _nested_hints(source), {}
    if marks.get("role") == "given":
        locked = _nbgrader(f"given_{givens + 1}", locked=True)
        return (
            (f"# Run this cell to see your numbers.\n{source}", locked | FOLDED)
            if "Draw(" in source
            else (source, locked)
        )
    if cell.cell_type == "code" and "with Practice(" in source:
        return f"# Run this cell to check your practice answer.\n{source}", FOLDED
    if "answer" in marks:
        return source, _nbgrader(marks["answer"], solution=True)
    if "written" in marks:
        return source, _nbgrader(marks["written"], solution=True, grade=True, points=marks["points"])
    if cell.cell_type != "code" or not re.search(r"\b(Check|HiddenTest)\(", source):
        return source, {}
    tests = TEST.findall(source)
    if len(tests) != 1 or source.count("HiddenTest(") != (tests[0][0] == "HiddenTest"):
        raise UserError(f'Exercise {exercise}: give each test cell one Check or HiddenTest("id", points=n).')
    kind, name, points = tests[0]
    if kind == "Check":
        grade_id, source = f"{name}_check", f"# Run this cell to check exercise {exercise}.\n{source}"
    else:
        grade_id = f"{name}_hidden"
        source = f"# Exercise {exercise} has hidden tests, which run here at marking.\n" + (
            f"### BEGIN HIDDEN TESTS\n{source}\n### END HIDDEN TESTS"
        )
    return source, _nbgrader(grade_id, grade=True, locked=True, points=float(points)) | FOLDED


def _nbgrader(grade_id: str, **flags: Any) -> dict[str, Any]:
    plain = {"grade": False, "locked": False, "solution": False, "task": False, "schema_version": 3}
    return {"nbgrader": plain | {"grade_id": grade_id} | flags}


def _nested_hints(numbered_list: str) -> str:
    """Each hint folded inside the one before, so that they open one at a time and need no kernel."""
    hints = [" ".join(hint.split()) for hint in re.split(r"(?m)^\d+\. ", numbered_list)[1:]]
    opened = [
        f"<details><summary><b>Hint {number} of {len(hints)}</b></summary>\n\n{hint}\n\n"
        for number, hint in enumerate(hints, 1)
    ]
    return "".join(opened) + "</details>" * len(hints)
