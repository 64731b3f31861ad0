"""The docs' commands run, their examples hold, and their links lead somewhere."""

import doctest
import re
import shlex
import shutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

from course_lib.notebook_files import read_cells
from tests.conftest import CONFINED
from tests.grading.conftest import read_csv

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *ROOT.glob("docs/*.md")]


def test_links_resolve():
    texts = {page: page.read_text(encoding="utf-8") for page in PAGES}
    for notebook in ROOT.glob("notebooks/*.ipynb"):
        texts[notebook] = "\n".join(
            cell.source for cell in read_cells("", notebook.read_bytes()) if cell.kind == "markdown"
        )
    links = [
        (page, link) for page, text in texts.items() for link in re.findall(r"\]\(([\w./-]+\.\w+)[#)]", text)
    ]
    assert (
        len(links) > 100
        and [(page.name, link) for page, link in links if not (page.parent / link).exists()] == []
    )


def test_docstring_examples():
    sources = [path for path in ROOT.glob("course_lib/**/*.py") if ">>> " in path.read_text(encoding="utf-8")]
    results = [
        doctest.testmod(import_module(".".join(path.relative_to(ROOT).with_suffix("").parts)))
        for path in sources
    ]
    assert sum(result.attempted for result in results) > 10 and not any(result.failed for result in results)


def test_the_instructors_walk_through_a_term(tmp_path):
    """`grader mark` serves pages, so tests/browser/test_formgrader.py runs that one."""
    blocks = re.findall(
        r"(?s)```sh\n(.*?)```", (ROOT / "docs" / "instructors.md").read_text(encoding="utf-8")
    )
    commands = [shlex.split(line, comments=True) for block in blocks for line in block.splitlines()]
    for command in commands:
        if command[:2] != ["grader", "mark"]:
            unconfined = ["--no-sandbox"] * (not CONFINED and command[1] in ("grade", "demo"))
            subprocess.run([sys.executable, "-m", *command, *unconfined], cwd=tmp_path, check=True)
        if command[1] == "demo":  # its downloads stand in for the LMS's
            shutil.copy(
                tmp_path / "demo-class" / "downloads" / "03_entropy.zip", tmp_path / "submissions.zip"
            )
            shutil.copy(tmp_path / "demo-class" / "downloads" / "canvas-marks.csv", tmp_path / "from-lms.csv")
    uploaded = {row["SIS User ID"]: row["03_entropy (700)"] for row in read_csv(tmp_path / "to-lms.csv")}
    assert uploaded["0000039"] == "9" and uploaded["0000040"] == "" and sum(map(bool, uploaded.values())) > 20
    report = (tmp_path / "demo-class" / "report.html").read_text(encoding="utf-8")
    assert all(
        words in report
        for words in ("Student 040, Synthetic", "cut short", "Entropy is average surprise", "nats")
    )
