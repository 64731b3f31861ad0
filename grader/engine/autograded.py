"""The rebuilt notebook as nbgrader's formgrader shows it. Hidden tests stay out of it."""

import json
from typing import Any

from grader.engine.assignment import Assignment
from grader.engine.judge import Findings
from grader.engine.rebuild import Rebuilt
from grader.sandbox.student import LONGEST_OUTPUT


def autograded_notebook(assignment: Assignment, rebuilt: Rebuilt, findings: Findings) -> str:
    notebook = json.loads(assignment.release)
    ours, cells = notebook["cells"], []
    for at, piece in enumerate(rebuilt.pieces):
        cell: dict[str, Any] = {"cell_type": "code", "metadata": {}, "execution_count": None}
        printed = ""
        if piece.position is not None:
            cell = ours[piece.position]
            if test := findings.tests.get(assignment.cells[piece.position].grade_id):
                printed = "\n".join([f"Score: {test.score:g}", *test.messages])
        elif not piece.is_code:
            cell = {"cell_type": "markdown", "metadata": {}}
        if piece.theirs:
            # Formgrader runs any HTML in a Markdown cell, with the instructor's login.
            cell["source"] = piece.source if piece.is_code else _as_plain_text(piece.source)
        if outcome := findings.cells.get(at):
            cut = "\n[output cut]" * (len(outcome.output) > LONGEST_OUTPUT)
            error = f"\n{outcome.error}: {outcome.detail}" if outcome.error else ""
            printed = outcome.output[:LONGEST_OUTPUT] + cut + error + outcome.stopped
        if cell["cell_type"] == "code":
            cell["outputs"] = (
                [{"output_type": "stream", "name": "stdout", "text": printed}] if printed else []
            )
        cells.append({"id": f"cell-{at}"} | cell)
    return json.dumps(notebook | {"cells": cells, "nbformat_minor": 5})


def _as_plain_text(markdown: str) -> str:
    """Markdown that shows exactly these characters: no tags, links or images."""
    spelled = "".join(f"&#{ord(c)};" if c in "&<>[]`\\$*_" else "<br>" if c == "\n" else c for c in markdown)
    return f"<p>{spelled}</p>"
