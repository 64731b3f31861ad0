"""`grader grade` on a class folder, through the command."""

import os
import random
import shutil
import subprocess
import sys
import time
import zipfile

import nbformat
import psutil
import pytest

from tests.conftest import CONFINED
from tests.grading.conftest import Instructor, read_csv
from tests.grading.notebooks import FULL, LESSON, MOST, POINTS, Notebook
from tests.grading.test_repairs import HALF_RIGHT

SOURCE = f"source/{LESSON}/{LESSON}.ipynb"
HALF = 9


def three_students(folder, name="{}.ipynb"):
    for student, notebook in {
        "full": Notebook("a"),
        "half": Notebook("b", **HALF_RIGHT),
        "blank": Notebook("c", blank=True),
    }.items():
        notebook.save(folder / name.format(student))


def gradebook_marks(instructor):
    with instructor.gradebook() as book:
        notebooks = book.notebook_submissions(LESSON, LESSON)
        return {
            (n.student.id, g.name): (g.auto_score, g.manual_score, g.needs_manual_grade)
            for n in notebooks
            for g in n.grades
        }


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file() and path.name != ".lock"}


def test_marks_feedback_and_reruns(instructor):
    three_students(instructor.inbox)
    before = files_in(instructor.inbox)
    rows = instructor.grade()
    assert {student: (float(row["score"]), row["status"]) for student, row in rows.items()} == {
        "full": (FULL, "ok"),
        "half": (HALF, "ok"),
        "blank": (0, "ok"),
    }
    assert list(rows["full"]) == ["student", "score", "max_score", "status", "notes", *POINTS, "advice"]
    assert float(rows["full"]["max_score"]) == MOST and files_in(instructor.inbox) == before
    page = instructor.feedback("half")
    assert (
        "9 / 16" in page
        and "return 1.0" in page
        and "each share" in page
        and "wrong result on many classes" in page
    )
    assert "“Information gain”" in page and "Gini, a close cousin" not in page
    assert not any(
        secret in instructor.feedback("blank") + page
        for secret in ("HiddenTest", "test.rng", "count / total", "age bands")
    )
    nbformat.validate(nbformat.read(instructor.root / "autograded" / "half" / LESSON / f"{LESSON}.ipynb", 4))

    assert instructor.grade() == rows and "0 graded, 3 unchanged" in instructor.said
    Notebook("c").save(instructor.inbox / "blank.ipynb")
    assert instructor.grade()["blank"]["score"] == str(FULL) and "1 graded, 2 unchanged" in instructor.said


def test_an_edited_test_regrades_everyone_and_keeps_manual_marks(instructor):
    three_students(instructor.inbox)
    Notebook("d", advice="Tiny branches.").save(instructor.inbox / "writer.ipynb")
    assert instructor.grade()["writer"]["advice"] == ""
    instructor.mark_by_hand("writer", 1.5, "Say what to do <instead>.")
    source = nbformat.read(instructor.root / SOURCE, 4)
    extra = nbformat.v4.new_code_cell("assert my_entropy([1, 1, 1, 1]) == 2")
    extra.metadata.nbgrader = {
        "grade": True,
        "grade_id": "extra",
        "locked": True,
        "points": 1,
        "schema_version": 3,
        "solution": False,
    }
    source.cells.insert([cell.id for cell in source.cells].index("my_entropy_hidden") + 1, extra)
    nbformat.write(source, instructor.root / SOURCE)

    rows = instructor.grade(path=instructor.inbox / "full.ipynb")
    assert {student: float(row["score"]) for student, row in rows.items()} == {
        "full": 15,
        "half": HALF,
        "blank": 0,
        "writer": 16.5,
    }
    assert "Say what to do &lt;instead&gt;." in instructor.feedback("writer")
    assert gradebook_marks(instructor)["full", "extra"] == (1, None, False)

    instructor.edit(SOURCE, "== 2", "== 3")
    assert "my_entropy gets 2 of 3" in instructor.run("grade", "03", instructor.inbox, fails=True)


def test_resubmission_after_marking_by_hand(instructor):
    for student in ("same", "changed"):
        Notebook(student, advice="Tiny branches.", **HALF_RIGHT).save(instructor.inbox / f"{student}.ipynb")
    instructor.grade()
    for student, advice in (("same", "Tiny  branches.\n"), ("changed", "")):
        instructor.mark_by_hand(student, 2, "Good.")
        Notebook(student, advice=advice).save(instructor.inbox / f"{student}.ipynb")
    rows = instructor.grade()
    assert (rows["same"]["score"], rows["same"]["status"]) == ("16", "ok")
    assert (rows["changed"]["score"], rows["changed"]["status"]) == ("14", "review") and "2.0, Good." in rows[
        "changed"
    ]["notes"]
    assert len(list(instructor.root.glob("attempts/*/changed/*.ipynb"))) == 2
    instructor.mark_by_hand("changed", 0)
    assert instructor.grade()["changed"]["status"] == "ok"


def test_identities_layouts_and_awkward_names(instructor):
    archive = instructor.root.parent / "all.zip"
    with zipfile.ZipFile(archive, "w") as packed:
        for name, content in {
            "Doe, Jr./03_entropy (1).ipynb": Notebook("1").content,
            "=1+1.ipynb": Notebook(
                "2", my_entropy="print('<script>alert(1)</script>')", advice="<img src=x onerror=alert(1)>"
            ).content,
            "<b>.ipynb": Notebook("3").content,
            f"nb/{LESSON}/{LESSON}.ipynb": Notebook("4").content,
            "nb/.ipynb_checkpoints/old.ipynb": Notebook("4", **HALF_RIGHT).content,
            "__MACOSX/._x.ipynb": b"junk",
            "no id.ipynb": Notebook("").content,
            "twin a.ipynb": Notebook("T5").content,
            "twin b.ipynb": Notebook(" t5 ").content,
            "scan.pdf": b"%PDF-1.4",
            "huge.ipynb": b" " * 2**21,
        }.items():
            packed.writestr(f"submissions/{name}", content)
    instructor.edit("class.toml", "notebook_mb = 50", "notebook_mb = 1")
    rows = instructor.grade(path=archive)
    assert {student: (row["score"], row["status"]) for student, row in rows.items()} == {
        "Doe, Jr.": ("14", "ok"),
        "'=1+1": ("12", "ok"),
        "<b>": ("14", "ok"),
        "nb": ("14", "ok"),
        "no id": ("14", "review"),
        "twin a": ("14", "review"),
        "twin b": ("14", "review"),
        "scan": ("", "review"),
        "huge": ("", "review"),
    }
    assert (
        "huge.ipynb is larger than the limit of 1 MB" in rows["huge"]["notes"]
        and "PDF" in rows["scan"]["notes"]
    )
    instructor.run("report")
    pages = [*instructor.root.glob("feedback/*/*/*.html"), instructor.root / "report.html"]
    assert len(pages) == 10 and not any(
        tag in page.read_text(encoding="utf-8") for page in pages for tag in ("<script", "<img", "for <b>")
    )
    assert "<img" not in (instructor.root / "autograded" / "=1+1" / LESSON / f"{LESSON}.ipynb").read_text()


def test_mistakes_get_one_line_and_change_nothing(instructor):
    three_students(instructor.inbox)
    home = instructor.root.parent
    (home / "cut.zip").write_bytes(b"PK\x03\x04")
    with zipfile.ZipFile(home / "climbs.zip", "w") as packed:
        packed.writestr("../../evil.ipynb", "{}")
    with zipfile.ZipFile(home / "bomb.zip", "w", zipfile.ZIP_DEFLATED) as packed:
        packed.writestr("a.ipynb", bytes(3 * 2**20))
    instructor.edit("class.toml", "zip_mb = 8192", "zip_mb = 2")
    before = files_in(home)
    for arguments, words in [
        (["entorpy", instructor.inbox], "no lesson 'entorpy'"),
        (["03", "nowhere"], "nowhere does not exist"),
        (["03", "cut.zip"], "cut.zip is not a whole zip"),
        (["03", "climbs.zip"], "../../evil.ipynb"),
        (["03", "bomb.zip"], "limit of 2 MB"),
    ]:
        assert words in instructor.run("grade", *arguments, fails=True)
    assert files_in(home) == before


def test_plain_nbgrader_gives_the_same_marks(instructor):
    three_students(instructor.root / "submitted", f"{{}}/{LESSON}/{LESSON}.ipynb")
    nbgrader = [sys.executable, "-m", "nbgrader"]
    subprocess.run([*nbgrader, "autograde", LESSON], cwd=instructor.root, check=True, capture_output=True)
    theirs = gradebook_marks(instructor)
    assert sum(marks[0] for (student, _), marks in theirs.items() if student == "half") == HALF
    subprocess.run(
        [*nbgrader, "generate_feedback", LESSON, "--student=half"],
        cwd=instructor.root,
        check=True,
        capture_output=True,
    )
    (page,) = instructor.root.rglob("*.html")
    assert "nbgrader_feedback" in page.parts and "true_gain" not in page.read_text(encoding="utf-8")

    with instructor.gradebook() as book:
        for student in ("full", "half", "blank"):
            book.remove_submission(LESSON, student)
    handed_in = files_in(instructor.root / "submitted")
    instructor.grade(path=instructor.root / "submitted")
    assert gradebook_marks(instructor) == theirs and files_in(instructor.root / "submitted") == handed_in


def many_students(folder):
    for number in range(14):
        Notebook(
            f"s{number}", advice=f"Words {number}" * (number % 2), **HALF_RIGHT if number % 3 else {}
        ).save(folder / f"s{number}.ipynb")


def outcome(instructor):
    pages = {
        path.relative_to(instructor.root): content
        for kind in ("grades", "feedback", "autograded", "submitted")
        for path, content in files_in(instructor.root / kind).items()
    }
    return gradebook_marks(instructor), pages


@pytest.fixture
def undisturbed(instructor, empty_class, tmp_path):
    other = Instructor(shutil.copytree(empty_class, tmp_path / "other"))
    many_students(instructor.inbox)
    assert sorted(float(row["score"]) for row in other.grade().values()) == [HALF] * 9 + [FULL] * 5
    return outcome(other)


def records_of(instructor):
    return len(list(instructor.root.glob("records/*/*.json")))


def test_killed_at_random_then_rerun_twice_at_once(instructor, undisturbed):
    rng = random.Random(6)
    for at_least in sorted(rng.sample(range(1, 11), 2)):
        run = psutil.Popen(instructor.command("grade", "03", instructor.inbox), stdout=subprocess.DEVNULL)
        while records_of(instructor) < at_least and run.poll() is None:
            time.sleep(0.002)
        time.sleep(rng.uniform(0, 0.03))
        family = run.children(recursive=True) if run.poll() is None else []
        run.kill() if family else None
        run.wait()
        _, alive = psutil.wait_procs(family, timeout=60)
        assert all(process.status() == psutil.STATUS_ZOMBIE for process in alive)
    assert 0 < records_of(instructor) < 14
    both = [
        subprocess.Popen(instructor.command("grade", "03", instructor.inbox), stdout=subprocess.DEVNULL)
        for _ in range(2)
    ]
    assert [run.wait() for run in both] == [0, 0]
    assert outcome(instructor) == undisturbed


def test_dask_cluster_that_loses_a_worker(instructor, undisturbed):
    from distributed import Client, LocalCluster

    with (
        LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster,
        Client(cluster) as client,
    ):
        victim = next(iter(client.run(lambda: psutil.Process().pid).values()))
        run = subprocess.Popen(
            instructor.command("grade", "03", instructor.inbox, "--scheduler", cluster.scheduler_address)
        )
        while not records_of(instructor) and run.poll() is None:
            time.sleep(0.002)
        psutil.Process(victim).kill()
        assert records_of(instructor) < 14 and run.wait() == 0
    assert outcome(instructor) == undisturbed


def test_self_study_marks_against_the_masters(tmp_path):
    Notebook("me", **HALF_RIGHT).save(tmp_path / "my-work" / f"{LESSON}.ipynb")
    command = [
        sys.executable,
        "-m",
        "grader",
        "grade",
        "entropy",
        f"my-work/{LESSON}.ipynb",
        *["--no-sandbox"] * (not CONFINED),
    ]
    said = subprocess.run(
        command,
        cwd=tmp_path,
        env=os.environ | {"PATH": os.defpath},
        check=True,
        capture_output=True,
        text=True,
    ).stdout
    assert "me: 9 / 16" in said and read_csv(tmp_path / "grades" / f"{LESSON}.csv")[0]["score"] == "9"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["feedback", "grades", "my-work"]
    assert (tmp_path / said.rpartition("Feedback: ")[2].strip()).exists()
