"""The marks sheet and the feedback pages, rewritten from the records and the gradebook."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from course_lib.files import write_atomically
from grader.classroom.marks import Standing, standings
from grader.classroom.records import Records
from grader.classroom.roster import Roster
from grader.pages.render import render


def as_cell(value: Any) -> str:
    """Text that a spreadsheet would take for a formula gets a leading apostrophe."""
    if isinstance(value, str):
        return f"'{value}" if re.match(r"\s*[=+\-@]|[\t\r]", value) else value
    return "" if value is None else f"{value:g}"


def csv_text(rows: Iterable[Sequence[str]], separator: str = ",") -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


def feedback_path(records: Records, standing: Standing) -> Path:
    folder = records.classroom.student_folder("feedback", standing.student, records.assignment)
    return folder / f"{records.assignment.notebook}.html"


def publish(records: Records, roster: Roster) -> list[Standing]:
    assignment, everyone = records.assignment, standings(records, roster)
    names = [exercise.name for exercise in assignment.exercises]
    rows: list[list[Any]] = [["student", "score", "max_score", "status", "notes", *names]]
    for standing in everyone:
        scores = {part.exercise.name: part.score for part in standing.parts}
        rows.append(
            [
                standing.student,
                standing.score,
                standing.points,
                standing.status,
                "; ".join(standing.notes),
                *map(scores.get, names),
            ]
        )
        _update(
            feedback_path(records, standing),
            render("feedback.html", lesson=assignment.key, standing=standing),
        )
    _update(
        records.classroom.root / "grades" / f"{assignment.key}.csv",
        csv_text([as_cell(v) for v in row] for row in rows),
    )
    return everyone


def _update(path: Path, text: str) -> None:
    if not path.exists() or path.read_bytes() != text.encode():
        write_atomically(path, text)
