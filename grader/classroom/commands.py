"""What each class command does, from opening the folder to its closing lines."""

import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from course_lib.catalogue import resolve_lesson
from course_lib.commands.console import say
from course_lib.errors import UserError
from course_lib.exercises.draw import normal_id
from course_lib.files import write_atomically
from course_lib.spreadsheets import open_sheet
from grader.authoring.masters import master_names
from grader.classroom import export as exporting
from grader.classroom import synthetic
from grader.classroom.folder import Classroom
from grader.classroom.gradebook import Book
from grader.classroom.grading import Grading, Options
from grader.classroom.publish import feedback_path, publish
from grader.classroom.records import Records
from grader.classroom.roster import Roster, people_in
from grader.classroom.summary import summary
from grader.pages.report import report_page


@contextmanager
def _opened(classroom: Classroom) -> Iterator[tuple[Book, Roster]]:
    classroom.settings  # noqa: B018  (a bad class.toml must stop the command before anything changes)
    with (
        classroom.locked(lambda: say("Another grader command is using this class. Waiting for it.")),
        classroom.book() as book,
    ):
        yield book, Roster.of_class(classroom.root)


def grade(classroom: Classroom, lesson: str, path: Path, options: Options) -> None:
    assignments = classroom.assignments(lesson)
    with _opened(classroom) as (book, roster):
        for assignment in assignments:
            records = Records(classroom, book, assignment)
            run = Grading(records, path, options).run()
            everyone = publish(records, roster)
            for line in summary(assignment.key, run, everyone, roster):
                say(line)
            own = [standing for standing in everyone if standing.student in run.students]
            out = options.output or classroom.root
            page = feedback_path(records, own[0]).relative_to(classroom.root) if len(own) == 1 else "feedback"
            say(f"Marks: {out / 'grades' / f'{assignment.key}.csv'}")
            say(f"Feedback: {out / page}")
            if not options.output and (waiting := sum(standing.awaits_marking for standing in everyone)):
                say(f"Written answers await you in {waiting} of them: run `grader mark`.")


def grade_against_masters(lesson: str, path: Path, options: Options) -> None:
    """For self-study: a throwaway class, of which only the marks and feedback are kept."""
    lesson, out = resolve_lesson(lesson, master_names()), options.output or Path()
    with tempfile.TemporaryDirectory() as folder:
        classroom, _ = Classroom.create(Path(folder), [lesson])
        (classroom.root / "secret.txt").write_text("self-study")  # the same tests each time
        grade(classroom, lesson, path, options)
        for kept in ("grades", "feedback"):
            shutil.copytree(classroom.root / kept, out / kept, dirs_exist_ok=True)


def import_roster(classroom: Classroom, path: Path) -> None:
    roster = Roster(people_in(open_sheet(path)).values())
    with _opened(classroom):
        roster.save(classroom.root)
    say(
        f"The roster has {len(roster.people)} students, from {roster.people[0].id} ({roster.people[0].name}) on."
    )


@contextmanager
def _graded(classroom: Classroom, lessons: Sequence[str]) -> Iterator[tuple[exporting.Graded, Roster]]:
    """The named lessons, or all that have marks, brought up to date with what was entered by hand."""
    done = {path.name for path in classroom.root.glob("records/*")}
    names = lessons or [
        name for name in classroom.lessons if any(key == name or key.startswith(f"{name}.") for key in done)
    ]
    with _opened(classroom) as (book, roster):
        records = [
            Records(classroom, book, assignment)
            for name in names
            for assignment in classroom.assignments(name)
        ]
        if not records or not all(own.by_student for own in records):
            raise UserError(
                f"Nothing has been graded yet{' for ' + ', '.join(lessons) if lessons else ''}. Run `grader grade` first."
            )
        yield [(own, publish(own, roster)) for own in records], roster


def settle(classroom: Classroom, lesson: str, student: str, score: float | None) -> None:
    with _graded(classroom, [lesson]) as (graded, roster):
        if len(graded) > 1 and score is not None:
            raise UserError(
                f"{lesson} has several notebooks, so --score is unclear. Enter the marks with `grader mark`."
            )
        for records, everyone in graded:
            found = [s for s in everyone if normal_id(s.student) == normal_id(student)]
            found = found or [s for s in everyone if s.person and s.person is roster.with_id(student)]
            if len(found) != 1:
                raise UserError(
                    f"{lesson} has no student {student!r}. Use the name in grades/{records.assignment.key}.csv."
                )
            if score is None and not found[0].parts:
                raise UserError(f"{student}'s work could not be marked, so give a mark with --score.")
            if score is not None and not 0 <= score <= found[0].points:
                raise UserError(f"--score must be from 0 to {found[0].points:g}.")
            found[0].record.settled = {"reasons": found[0].reasons, "score": score}
            records.save(found[0].record)
            publish(records, roster)
            say(f"{found[0].student} is settled at {found[0].score:g} / {found[0].points:g}.")


def export(
    classroom: Classroom,
    lessons: Sequence[str],
    out: Path,
    sheet: Path | None,
    column: str | None,
    feedback: Path | None,
) -> None:
    if out.suffix.casefold() != ".csv":
        raise UserError(f"--out {out.name}: the marks are written as CSV, so the name must end in .csv.")
    with _graded(classroom, lessons) as (graded, roster):
        if sheet:
            for line in exporting.fill_sheet(graded, sheet, column, out):
                say(line)
        else:
            exporting.write_plain(graded, roster, out)
        for line in exporting.held_back(graded):
            say(line)
        say(f"Marks: {out}")
        if feedback:
            exporting.write_feedback_zip(graded, feedback)
            say(f"Feedback: {feedback}")


def report(classroom: Classroom, lessons: Sequence[str], out: Path | None) -> None:
    out = out or classroom.root / "report.html"
    with _graded(classroom, lessons) as (graded, roster):
        write_atomically(
            out, report_page(classroom.root.name, [(own.assignment, all_) for own, all_ in graded], roster)
        )
    say(f"Report: {out}")


def demo(root: Path, lessons: Sequence[str], students: int, options: Options) -> None:
    if root.exists() and any(root.iterdir()):
        raise UserError(f"{root} is not empty. Name a new folder for the demonstration.")
    classroom, _ = Classroom.create(root, lessons)
    assignments = [classroom.assignments(lesson)[0] for lesson in lessons]
    sheet = root / "downloads" / "canvas-marks.csv"
    synthetic.write_canvas_sheet(assignments, students, sheet)
    import_roster(classroom, sheet)
    for assignment in assignments:
        download = root / "downloads" / f"{assignment.key}.zip"
        synthetic.write_canvas_download(assignment, students, download)
        grade(classroom, assignment.key, download, options)
    export(classroom, [], root / "canvas-upload.csv", sheet, None, None)
    report(classroom, [], None)
