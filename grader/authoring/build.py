"""`grader build`: the generated files that are committed beside the masters."""

from pathlib import Path

import nbformat

from course_lib.catalogue import NOTEBOOKS, SLIDES
from course_lib.files import write_atomically
from grader.authoring.deck import deck
from grader.authoring.editions import marking_edition, student_edition
from grader.authoring.masters import master_names, source_notebook


def generated(lesson: str) -> dict[Path, str]:
    notebook = student_edition(marking_edition(source_notebook(lesson)))
    return {
        NOTEBOOKS / f"{lesson}.ipynb": nbformat.writes(notebook) + "\n",
        SLIDES / f"{lesson}.json": deck(lesson),
    }


def build(lessons: list[str], *, write: bool) -> list[Path]:
    """The files that disagreed with their masters, or that have no master. `write` mends them."""
    masters = master_names()
    stale = [
        path for path in [*NOTEBOOKS.glob("*.ipynb"), *SLIDES.glob("*.json")] if path.stem not in masters
    ]
    for path in stale if write else []:
        path.unlink()
    for lesson in lessons:
        for path, text in generated(lesson).items():
            if not path.exists() or path.read_text(encoding="utf-8") != text:
                stale.append(path)
                if write:
                    write_atomically(path, text)
    return stale
