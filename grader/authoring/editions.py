"""nbgrader's own converters, run in memory, to take answers and hidden tests out of a notebook."""

from copy import deepcopy
from typing import Any

from nbformat import NotebookNode
from nbgrader import preprocessors as steps

STUB = "...  # your code here"
TEXT_STUB = "*Double-click here and write your answer.*"


class ClearSolutions(steps.ClearSolutions):
    """Leaves no stub after starter code at the top level, such as `gain = ...`, which needs none."""

    def preprocess_cell(self, cell: NotebookNode, resources: Any, cell_index: int) -> Any:
        self.code_stub, self.text_stub = {"python": STUB}, TEXT_STUB
        cell, resources = super().preprocess_cell(cell, resources, cell_index)
        if f"\n{STUB}" in cell.source:
            cell.source = cell.source.replace(f"\n{STUB}", "").rstrip()
        return cell, resources


def marking_edition(source: NotebookNode, *, ours: bool = True) -> NotebookNode:
    """Without answers but with every test: what the gradebook stores for `nbgrader autograde`."""
    clear = ClearSolutions if ours else steps.ClearSolutions
    return _through(
        source, steps.LockCells, clear, steps.ClearOutput, steps.CheckCellMetadata, steps.ComputeChecksums
    )


def student_edition(marking: NotebookNode) -> NotebookNode:
    return _through(marking, steps.ClearHiddenTests, steps.ClearMarkScheme, steps.ComputeChecksums)


def _through(notebook: NotebookNode, *converters: Any) -> NotebookNode:
    notebook, resources = deepcopy(notebook), {}  # type: ignore[var-annotated]
    for converter in converters:
        notebook, resources = converter().preprocess(notebook, resources)
    return notebook
