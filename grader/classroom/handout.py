"""`grader handout`: what a student installs. Only listed kinds of file go in, so no answer can."""

import importlib.metadata
import io
import json
import re
import zipfile
from collections.abc import Sequence
from pathlib import Path

from course_lib import catalogue
from course_lib.files import write_atomically
from grader import locations
from grader.engine.assignment import Assignment

GRADER_ONLY = ("filelock", "jupytext", "psutil", "py-landlock", "pyseccomp", "tzdata")
README = """\
# Stepwise ML

You need Python 3.11, 3.12 or 3.13. Unpack this folder, open a terminal in it, and run one of:

    python start.py
    python start.py --conda

The first run installs the course, which takes a few minutes and needs a network. Every run opens JupyterLab.

Your notebooks are in `stepwise-ml/my-work` in your home folder. Hand in the `.ipynb` file from there. When you get a
later handout, start that one in the same way: it adds its lessons, and never changes a file of yours.
"""
PROJECT = """\
[build-system]
requires = ["hatchling"]
build-backend = "hatchling.build"

[project]
name = "stepwise-ml"
version = "{version}"
requires-python = ">=3.11,<3.14"
dependencies = {dependencies}

[project.scripts]
course = "course_lib.commands.main:main"

[tool.hatch.build.targets.wheel]
packages = ["course_lib"]
"""


def write_handout(assignments: Sequence[Assignment], out: Path) -> None:
    package = importlib.metadata.distribution("stepwise-ml")
    needs = [
        need
        for need in package.requires or []
        if "extra" not in need and re.split("[<>=;]", need)[0] not in GRADER_ONLY
    ]
    files: dict[str, str | bytes] = {
        "README.md": README,
        "pyproject.toml": PROJECT.format(version=package.version, dependencies=json.dumps(needs, indent=4)),
    }
    for name in ("start.py", "constraints.txt", "environment.yml", "LICENSE"):
        files[name] = (locations.ROOT / name).read_bytes()
    for name, folder in (("course_lib", catalogue.PACKAGE), ("data", catalogue.DATA)):
        for path in sorted(folder.rglob("*")):
            inside = path.relative_to(folder)
            if path.is_file() and not {"__pycache__", "bundled"} & set(inside.parts):
                files[f"{name}/{inside.as_posix()}"] = path.read_bytes()
    for assignment in assignments:
        files[f"notebooks/{assignment.notebook}.ipynb"] = assignment.release
        files |= {f"notebooks/{name}": content for name, content in assignment.files.items()}
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(f"stepwise-ml-handout/{name}", content)
    write_atomically(out, packed.getvalue())
