"""`grader prove`: evidence that a lesson's exercises mark fairly, from the real grader."""

from collections.abc import Iterator

from grader.authoring.attempts import filled_in, model_answers, recorded_attempts
from grader.authoring.masters import points_of, read_master, source_notebook
from grader.authoring.preparing import prepare
from grader.engine.assignment import Assignment
from grader.engine.marker import Marker
from grader.engine.results import Marking, Terms

OUT_OF_LIBRARY_REACH = ("transfer", "concept", "written")
FREE_FORM = ("00_start_here", "19_capstone")


def faults(lesson: str, students: int = 25, *, confined: bool = True) -> Iterator[str]:
    """Everything that is wrong with the lesson's exercises."""
    assignment = prepare(lesson, lesson, source_notebook(lesson))
    yield from _shape_faults(lesson)
    with Marker(assignment, Terms(confined=confined)) as marker:

        def mark(answers: dict[str, str], number: int) -> Marking:
            marker.terms = Terms(secret=f"secret {number}", confined=confined)
            return marker.mark([("attempt.ipynb", filled_in(assignment, answers, f"student-{number}"))])

        model = model_answers(assignment)
        for number in range(students):
            yield from _lost_marks(mark(model, number), f"the master, for student-{number}")
        for result in mark({}, 0).results:
            if result.score != 0 or result.state != "blank":
                yield f"{result.name}: a blank earns {result.score} and counts as {result.state}: {result.messages}"
        for exercise in _automatic(assignment):
            alone = mark({exercise: model[exercise]}, 1)
            yield from _lost_marks(alone, "the master, with every other exercise blank", only=exercise)

        attempts = recorded_attempts(lesson)
        for exercise in _automatic(assignment):
            says = [attempt.says for attempt in attempts if attempt.exercise == exercise]
            if None not in says or len(set(says) - {None}) < 2:
                yield f"{exercise}: record one other right answer, and two wrong ones with different messages"
        for position, attempt in enumerate(attempts):
            for number in range(position, 100 * (1 + students // 20), 100):
                marking = mark(model | {attempt.exercise: attempt.code}, number)
                if attempt.says is None:
                    yield from _lost_marks(marking, f"another right answer, for student-{number}")
                    continue
                result = next(result for result in marking.results if result.name == attempt.exercise)
                if result.score == result.points or attempt.says not in " ".join(result.messages):
                    yield (
                        f"{result.name}: for student-{number} the wrong answer that should hear {attempt.says!r} "
                        f"earns {result.score} of {result.points} and hears {result.messages}"
                    )
                yield from _lost_marks(marking, f"after a wrong {attempt.exercise}", but=attempt.exercise)


def _automatic(assignment: Assignment) -> list[str]:
    return [exercise.name for exercise in assignment.exercises if not exercise.by_person]


def _lost_marks(marking: Marking, who: str, only: str = "", but: str = "") -> Iterator[str]:
    yield from (f"{who}: {note}" for note in marking.concerns + marking.repairs)
    for result in marking.results:
        wanted = result.score is not None and result.name != but and only in ("", result.name)
        if wanted and (result.score != result.points or result.messages):
            yield f"{result.name}: {who} earns {result.score} of {result.points} and hears {result.messages}"


def _shape_faults(lesson: str) -> Iterator[str]:
    cells = read_master(lesson)
    exercises = [
        (cell.metadata, points_of(cells[i:])) for i, cell in enumerate(cells) if "exercise" in cell.metadata
    ]
    kinds = [marks["kind"] for marks, _ in exercises]
    automatic = [kind for kind in kinds if kind != "written"]
    if kinds.count("written") > 1:
        yield "a lesson has at most one written answer"
    if not any(cell.metadata.get("role") == "notes" for cell in cells):
        yield "the lesson has no speaker notes"
    if lesson in FREE_FORM:
        return
    if len(automatic) < 5 or len(set(automatic)) < 4:
        yield "a lesson needs five auto-graded exercises of four kinds"
    beyond = sum(points for marks, points in exercises if marks["kind"] in OUT_OF_LIBRARY_REACH)
    if 2 * beyond < sum(points for _, points in exercises):
        yield f"half the points must be in {', '.join(OUT_OF_LIBRARY_REACH)} exercises, which the library cannot answer"
