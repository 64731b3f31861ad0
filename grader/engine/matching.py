"""Which of a student's cells is which of ours: by grade_id, cell id, text, or the names that it defines."""

import re
from collections import defaultdict

from course_lib.notebook_files import NotebookCell
from grader.engine.assignment import STUDENT_ID_CELL, Cell
from grader.engine.reading import names_in, parse, same_text


def answer_names(cell: Cell) -> frozenset[str]:
    """What an answer has to define: the starter code's names, or else the model answer's."""
    starter, model = names_in(cell.released), names_in(cell.source)
    return starter.binds - starter.imports or model.binds - model.imports


class Matching:
    def __init__(self, ours: list[Cell], theirs: list[NotebookCell]) -> None:
        self.ours, self.theirs = ours, theirs
        self.repairs: list[str] = []
        self.concerns: list[str] = []
        self.claims: dict[int, list[int]] = defaultdict(list)  # our cell → their cells that claim to be it
        self.taken: dict[int, int] = {}  # their cell → the answer cell that it fills
        self.merged: dict[int, int] = {}  # our answer cell → their cell that also fills another
        self._claim()
        for position, cell in enumerate(ours):
            if cell.role == "answer":
                self._find_code_answer(position, cell)
        for position, cell in enumerate(ours):
            if cell.role == "written":
                self._find_written_answer(position, cell)

    def _claim(self) -> None:
        by_grade_id = {cell.grade_id: position for position, cell in enumerate(self.ours) if cell.grade_id}
        by_id = {cell.id: position for position, cell in enumerate(self.ours) if cell.id}
        by_text = defaultdict(list)
        for position, cell in enumerate(self.ours):
            by_text[" ".join(cell.released.split())].append(position)
        self.place: list[int | None] = []
        previous = -1
        for index, theirs in enumerate(self.theirs):
            alike = by_text.get(" ".join(theirs.source.split()), []) if theirs.source.strip() else []
            test = re.search(r"""\bCheck\(\s*["'](\w+)""", theirs.source)
            guesses = [by_grade_id.get(theirs.grade_id), by_id.get(theirs.id)]
            guesses += [*(position for position in alike if position > previous), *alike]
            guesses.append(by_grade_id.get(f"{test[1]}_check") if test else None)
            place = next((guess for guess in guesses if guess is not None), None)
            if len(alike) == 1 and not self.ours[alike[0]].is_answer:
                place = alike[0]  # our exact text outweighs metadata that was pasted over it
            self.place.append(place)
            if place is not None:
                self.claims[place].append(index)
                previous = place

    def recognised(self) -> bool:
        """Whether this is our notebook: other assignments may use the same ids, such as `q1`."""
        fixed = [
            (p, cell) for p, cell in enumerate(self.ours) if not cell.is_answer and cell.released.strip()
        ]
        kept = sum(
            any(same_text(self.theirs[i].source, c.released) for i in self.claims[p]) for p, c in fixed
        )
        asked = [answer_names(c) for c in self.ours if c.role == "answer" and c.grade_id != STUDENT_ID_CELL]
        defined = {
            name for cell in self.theirs if cell.kind == "code" for name in names_in(cell.source).binds
        }
        return 2 * kept > len(fixed) or any(names and names <= defined for names in asked)

    def changed(self, index: int, cell: Cell) -> bool:
        return bool(self.theirs[index].source.strip()) and not same_text(
            self.theirs[index].source, cell.released
        )

    def _find_code_answer(self, position: int, cell: Cell) -> None:
        wanted = answer_names(cell)
        changed = [index for index in self.claims[position] if self.changed(index, cell)]
        # A note typed above or below an answer can inherit its metadata when the cell is split.
        usable = [
            i for i in changed if self.theirs[i].kind == "code" or names_in(self.theirs[i].source).binds
        ]
        defining = [
            index
            for index, theirs in enumerate(self.theirs)
            if theirs.kind == "code" and wanted & names_in(theirs.source).binds and self._is_their_work(index)
        ]
        if (
            any(wanted & names_in(self.theirs[index].source).binds for index in usable)
            or usable
            and not defining
        ):
            index = usable[0]
            if self.theirs[index].kind != "code":
                self.repairs.append(f"{cell.grade_id} was turned back into a code cell")
        elif defining:
            index = self._best_guess(position, defining)
            self.repairs.append(f"{cell.grade_id} was found by the names that it defines")
        else:
            if not self.claims[position]:
                self.repairs.append(f"{cell.grade_id} has no answer in this notebook")
            return
        if index in self.claims[position] and not self.theirs[index].grade_id:
            self.repairs.append("cell metadata was lost; answers were found by cell id")
        self.taken.setdefault(index, position)
        if self.taken[index] != position:  # two answers merged into one cell
            self.merged[position] = index

    def _is_their_work(self, index: int) -> bool:
        place = self.place[index]
        return place is None or self.changed(index, self.ours[place])

    def _best_guess(self, position: int, candidates: list[int]) -> int:
        """The first candidate where the answer belongs, else the first one after, else the last before."""
        earlier = [index for index, place in enumerate(self.place) if place is not None and place < position]
        start = max(earlier, key=lambda index: (self.place[index], -index), default=-1)
        return next((index for index in candidates if index >= start), candidates[-1])

    def _find_written_answer(self, position: int, cell: Cell) -> None:
        """The cell itself and any text of the student's own between it, or its question, and our next cell."""
        parts = [index for index in self.claims[position] if self.changed(index, cell)]
        current = None
        for index, (theirs, place) in enumerate(zip(self.theirs, self.place)):
            current = place if place is not None else current
            beside = current is not None and current in (position, *self._question_of(position))
            is_prose = theirs.kind != "code" or not (tree := parse(theirs.source)) or not tree.body
            added = place is None and is_prose and bool(theirs.source.strip())
            typed_into_question = (
                place is not None and place != position and self.changed(index, self.ours[place])
            )
            if (
                beside
                and index not in self.taken
                and (added or typed_into_question and is_prose and not parts)
            ):
                parts.append(index)
        if parts and set(parts) != set(self.claims[position]):
            self.repairs.append(f"{cell.grade_id} was gathered from the cells beside its question")
        if not parts and not self.claims[position] and any(self._stray_prose()):
            self.concerns.append(f"the cell for {cell.grade_id} is gone; its answer may be elsewhere")
        self.taken |= dict.fromkeys(parts, position)

    def _question_of(self, position: int) -> range:
        start = position
        while start > 0 and self.ours[start - 1].role == "text":
            start -= 1
            if self.ours[start].released.startswith("#"):
                break
        return range(start, position)

    def _stray_prose(self) -> list[str]:
        return [
            c.source.strip()
            for c, place in zip(self.theirs, self.place)
            if place is None and c.kind != "code"
        ]
