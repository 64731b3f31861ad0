"""`course check`: what a notebook's visible checks say when it runs from the top."""

import subprocess
from pathlib import Path

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import DeadKernelError
from nbformat import NotebookNode, v4

from course_lib.commands.console import say
from course_lib.errors import UserError
from course_lib.exercises.checks import RESULT_TYPE
from course_lib.notebook_files import read_cells

SECONDS_PER_CELL = 60
STATES = {"right": "right", "noted": "recorded", "wrong": "not yet", "blank": "not attempted"}


def run_in_kernel(sources: list[str], folder: Path) -> list[NotebookNode]:
    """Each cell with its outputs, from a new kernel of this very Python."""
    notebook = v4.new_notebook(cells=[v4.new_code_cell(source) for source in sources])
    kernel = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    client = NotebookClient(
        notebook, kernel, timeout=SECONDS_PER_CELL, interrupt_on_timeout=True, allow_errors=True
    )
    try:
        client.execute(cwd=str(folder), cleanup_kc=True, stderr=subprocess.DEVNULL)
    except DeadKernelError:
        raise UserError(
            "A cell ended Python itself. Remove any exit() from the notebook and check again."
        ) from None
    return notebook.cells


def check_notebook(path: Path) -> None:
    sources = [cell.source for cell in read_cells(path.name, path.read_bytes()) if cell.kind == "code"]
    cells = run_in_kernel(sources, path.resolve().parent)
    outputs = [(cell, output) for cell in cells for output in cell.outputs]
    results = [output.data[RESULT_TYPE] for _, output in outputs if RESULT_TYPE in output.get("data", {})]
    graded = [result for result in results if result["exercise"]]
    for cell, output in outputs:
        if output.output_type == "error":
            say(
                f"The cell that starts {cell.source.strip().splitlines()[0][:50]!r} raised {output.ename}: {output.evalue}"
            )
    if not graded:
        raise UserError(f"{path.name} has no checks that ran. Is it one of the course's lessons?")
    width = max(len(result["exercise"]) for result in graded)
    for result in graded:
        say(
            f"{result['exercise']:<{width}}  {result['score']:g} / {result['points']:g}  {STATES[result['state']]}"
        )
        for message in result["messages"] if result["state"] != "blank" else []:
            say(f"    {message}")
    earned, most = (sum(result[key] for result in graded) for key in ("score", "points"))
    say(f"Visible points: {earned:g} of {most:g}. Hidden tests give the rest when the notebook is marked.")
