"""Reading the cells out of a notebook file that nothing vouches for."""

import json
from dataclasses import dataclass
from typing import Any

from course_lib.errors import UserError

MOST_CELLS = 2000
SIGNATURES = {b"%PDF": "a PDF", b"PK\x03\x04": "a zip archive or Office document", b"<": "a web page"}


class UnreadableNotebook(UserError):
    pass


@dataclass(frozen=True)
class NotebookCell:
    kind: str
    source: str
    id: str = ""
    grade_id: str = ""


def read_cells(name: str, content: bytes) -> list[NotebookCell]:
    try:
        notebook = json.loads(content, strict=False)
    except (ValueError, RecursionError):
        raise UnreadableNotebook(f"{name} {_what_it_is(content)}.") from None
    cells = notebook.get("cells") if isinstance(notebook, dict) else None
    if not isinstance(cells, list):
        raise UnreadableNotebook(f"{name} has no cells: it is not a notebook of format 4.")
    if len(cells) > MOST_CELLS:
        raise UnreadableNotebook(f"{name} has more than {MOST_CELLS} cells.")
    return [
        NotebookCell(
            _text(cell, "cell_type"),
            _text(cell, "source").replace("\r\n", "\n"),
            _text(cell, "id") or _text(cell, "metadata", "id"),  # Colab's place for it
            _text(cell, "metadata", "nbgrader", "grade_id"),
        )
        for cell in cells
    ]


def _what_it_is(content: bytes) -> str:
    start = content[:200].removeprefix(b"\xef\xbb\xbf").lstrip()
    if not start:
        return "is empty"
    if start.startswith(b"{"):
        return "is cut short or damaged: save the notebook again"
    kind = next((f"{kind}, " for signature, kind in SIGNATURES.items() if start.startswith(signature)), "")
    return f"is {kind}not a notebook: the .ipynb file is needed"


def _text(value: Any, *keys: str) -> str:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    lines = value if isinstance(value, list) else [value]
    # JSON can spell half a surrogate pair, which no file could then store.
    return "".join(line for line in lines if isinstance(line, str)).encode(errors="replace").decode()
