"""`course doctor`: try each thing that the course needs, and say how to mend what fails."""

import sys
import tempfile
from collections.abc import Callable
from importlib import import_module
from pathlib import Path

import course_lib
from course_lib.catalogue import lessons
from course_lib.commands.console import say
from course_lib.errors import UserError

LIBRARIES = "numpy pandas matplotlib numba sklearn ipywidgets anywidget jupyterlab nbgrader"
REINSTALL = "Install the course again, in a new environment."


def _python() -> None:
    if not (3, 11) <= sys.version_info[:2] <= (3, 13):
        raise RuntimeError(f"this is Python {sys.version.split()[0]}")


def _libraries() -> None:
    for name in LIBRARIES.split():
        import_module(name)


def _course_files() -> None:
    course_lib.load_table("loan")
    if not lessons():
        raise RuntimeError("there are no lessons")


def _work_folder() -> None:
    tempfile.TemporaryFile(dir="my-work" if Path("my-work").is_dir() else ".").close()


def _kernel_cache() -> None:
    from course_lib.kernels.jit import CACHE

    CACHE.mkdir(parents=True, exist_ok=True)
    tempfile.TemporaryFile(dir=CACHE).close()


def _compiler() -> None:
    if course_lib.KMeans(2, init=[[0], [5]]).fit([[0], [2], [9], [11]]).inertia_ != 4:
        raise RuntimeError("k-means gave a wrong result")


def _widgets() -> None:
    from jupyter_core.paths import jupyter_path

    for extension in ("anywidget", "@jupyter-widgets/jupyterlab-manager"):
        if not any(Path(folder, extension).is_dir() for folder in jupyter_path("labextensions")):
            raise RuntimeError(f"JupyterLab lacks the {extension} extension")


def _notebook_kernel() -> None:
    from course_lib.commands.check import run_in_kernel

    (cell,) = run_in_kernel(["import course_lib"], Path(tempfile.gettempdir()))
    if cell.outputs:
        raise RuntimeError(cell.outputs[0].get("evalue", "importing course_lib printed a warning"))


CHECKS: list[tuple[str, Callable[[], None], str]] = [
    ("Python version", _python, "Install Python 3.11, 3.12 or 3.13."),
    ("Libraries", _libraries, REINSTALL),
    ("Lessons and data", _course_files, REINSTALL),
    ("Folder for your work", _work_folder, "Run the course from a folder that you can write to."),
    (
        "Folder for compiled code",
        _kernel_cache,
        "Make that folder writable, or set XDG_CACHE_HOME to one that is.",
    ),
    ("Compiler (numba)", _compiler, "Set NUMBA_DISABLE_JIT=1 to go on without it, more slowly."),
    (
        "Stepper widgets",
        _widgets,
        "Run: python -m pip install --force-reinstall anywidget jupyterlab_widgets",
    ),
    (
        "Notebook kernel",
        _notebook_kernel,
        "Let Python listen on 127.0.0.1 in your firewall, or install again.",
    ),
]


def examine() -> None:
    failures = 0
    for name, attempt, remedy in CHECKS:
        try:
            attempt()
            say(f"ok      {name}")
        except Exception as error:  # whatever breaks is the finding
            failures += 1
            say(f"BROKEN  {name}: {error}. {remedy}")
    if failures:
        raise UserError(f"{failures} of {len(CHECKS)} checks failed.")
    say("All is well. Start with: course lab")
