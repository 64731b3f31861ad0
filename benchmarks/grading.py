"""python -m benchmarks.grading [LESSON ...] [--scale]

Whole commands, with start-up and feedback, beside `nbgrader autograde` and `generate_feedback` on a sample of
the same notebooks. --scale adds a class of 2,000.
"""

import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

from benchmarks.timing import duration, heading, prepare_machine, row
from course_lib.files import write_atomically
from course_lib.warm_up import warm_up
from grader.classroom import synthetic
from grader.classroom.folder import Classroom

CLASS, SAMPLE = 200, 3


def measured(root: Path, *commands: str) -> tuple[float, float]:
    """Seconds, and the most megabytes that the writer, or one worker with its student's processes, held."""
    start, peak = time.perf_counter(), 0.0
    for command in commands:
        run = psutil.Popen(
            [sys.executable, "-m", *command.split()],
            cwd=root,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        while True:
            with suppress(psutil.TimeoutExpired):
                assert run.wait(timeout=1) == 0, command
                break
            with suppress(psutil.Error):
                families = [[run], *([worker, *worker.children(recursive=True)] for worker in run.children())]
                peak = max(
                    peak, *(sum(process.memory_full_info().pss for process in family) for family in families)
                )
    return time.perf_counter() - start, peak / 2**20


def new_class(folder: Path, lesson: str, students: int, inbox: str) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    classroom, _ = Classroom.create(folder, [lesson])
    for number, content in enumerate(synthetic.notebooks(classroom.assignments(lesson)[0], students)):
        write_atomically(folder / inbox / f"s{number}" / lesson / f"{lesson}.ipynb", content)
    return folder


def main(lessons: list[str], scale: bool) -> None:
    heading(
        "Grading",
        "Lesson",
        "nbgrader, each",
        "nbgrader, one",
        "ours, one",
        f"ours, {CLASS}",
        "rate",
        "unchanged rerun",
        "peak a worker",
    )
    with tempfile.TemporaryDirectory() as temporary:
        folder, times = Path(temporary, "class"), []
        for lesson in lessons:
            ours, theirs = (
                f"grader grade {lesson} inbox",
                [f"nbgrader autograde {lesson}", f"nbgrader generate_feedback {lesson}"],
            )
            their_one, their_sample = (
                measured(new_class(folder, lesson, n, "submitted"), *theirs)[0] for n in (1, 1 + SAMPLE)
            )
            each = (their_sample - their_one) / SAMPLE  # their start-up is then counted once, as ours is
            one, _ = measured(new_class(folder, lesson, 1, "inbox"), ours)
            whole, peak = measured(new_class(folder, lesson, CLASS, "inbox"), ours)
            rate, rerun = (their_one + (CLASS - 1) * each) / whole, measured(folder, ours)[0]
            row(
                lesson,
                *map(duration, (each, their_one, one, whole)),
                f"{rate:.0f}×",
                duration(rerun),
                f"{peak:.0f} MB",
            )
            times.append(whole)
        if scale:
            large, peak = measured(
                new_class(folder, lessons[0], 10 * CLASS, "inbox"), f"grader grade {lessons[0]} inbox"
            )
            print(
                f"\n{10 * CLASS} of {lessons[0]}: {duration(large)}, {large / times[0]:.1f} times as long as {CLASS}; peak {peak:.0f} MB"
            )


if __name__ == "__main__":
    prepare_machine()
    warm_up()
    main(
        [name for name in sys.argv[1:] if name != "--scale"] or ["03_entropy", "19_capstone"],
        "--scale" in sys.argv,
    )
