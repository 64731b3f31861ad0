"""python -m benchmarks.commands

How long each command takes, and each blank lesson in a new kernel (`course check`), with the kernels compiled.
"""

import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from benchmarks.timing import duration, heading, once, prepare_machine, row
from course_lib.catalogue import NOTEBOOKS, lessons
from course_lib.warm_up import warm_up
from tests.browser.driver import served

COMMANDS = [
    "course --help",
    "course doctor",
    "course site site 14",
    "grader build --check",
    "grader init all",
    "grader handout --class all",
    "grader demo",
    "grader export --class demo-class",
    "grader report --class demo-class",
]
SERVERS = ["course lab", "course slides 14", "course playground", "grader mark --class demo-class"]


def timed(folder: Path, program: str, *arguments: str) -> str:
    command = [sys.executable, "-m", program.replace("course", "course_lib"), *arguments]
    return duration(once(partial(subprocess.run, command, cwd=folder, check=True, capture_output=True)))


if __name__ == "__main__":
    prepare_machine()
    warm_up()
    heading("Commands", "Command", "time")
    with tempfile.TemporaryDirectory() as home:
        for line in COMMANDS:
            row(f"`{line}`", timed(Path(home), *line.split()))
        for line in SERVERS:
            program, *arguments = line.split()
            start = time.perf_counter()
            with served(program, Path(home), *arguments):
                row(f"`{line}`, until it is ready", duration(time.perf_counter() - start))
        for lesson in lessons():
            row(
                f"`course check {lesson}.ipynb`",
                timed(Path(home), "course", "check", str(NOTEBOOKS / f"{lesson}.ipynb")),
            )
