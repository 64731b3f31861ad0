"""Filling in the marks sheet that an instructor downloaded from Canvas, Moodle or Brightspace."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from course_lib.errors import UserError
from course_lib.spreadsheets import Sheet, tidy
from grader.classroom.marks import Standing
from grader.classroom.roster import Roster, people_in, squeezed

MOODLE_IDENTIFIER = re.compile(r"\D+?\s?(\d+)")
# Moodle translates its headings. For other languages there is --column.
MOODLE_GRADE = ("grade", "bewertung", "note", "calificacion", "valutazione", "cijfer", "nota")


@dataclass
class MarksSheet:
    sheet: Sheet
    lms: str
    heading_row: int

    @classmethod
    def recognise(cls, sheet: Sheet) -> "MarksSheet":
        filled = [at for at, row in enumerate(sheet.rows) if any(cell.strip() for cell in row)]
        for at, following in zip(filled[:30], [*filled[1:], filled[-1]]):
            headings = {squeezed(cell) for cell in sheet.rows[at]}
            if {"student", "id"} <= headings:
                return cls(sheet, "canvas", at)
            if "endoflineindicator" in headings:
                return cls(sheet, "brightspace", at)
            if len(headings) > 3 and (
                "identifier" in headings or MOODLE_IDENTIFIER.fullmatch(tidy(sheet.rows[following][0]))
            ):
                return cls(sheet, "moodle", at)
        raise UserError(
            f"{sheet.name}, row {filled[0] + 1}: these are not the headings of a Canvas, Moodle or Brightspace marks sheet."
        )

    @property
    def headings(self) -> list[str]:
        return [tidy(cell) for cell in self.sheet.rows[self.heading_row]]

    def fill(self, lesson: str, everyone: Sequence[Standing], wanted_column: str | None) -> Iterator[str]:
        """Write each finished mark, leave every other cell as it was, and say what was done."""
        column = self._column(lesson, wanted_column)
        most = self._maximum(column)
        scale = float(most.replace(",", ".")) / everyone[0].points if most else 1.0
        claims = defaultdict(list)
        for standing, rows in zip(everyone, self._rows_of(everyone)):
            if not rows:
                yield f"  {standing.student} has no row in {self.sheet.name}, so their mark is not in it."
            for at in rows if standing.final is not None else ():
                claims[at].append(standing)
        if not claims and any(standing.final is not None for standing in everyone):
            raise UserError(
                f"No row of {self.sheet.name} matches a student who handed in {lesson}. Is it the right sheet?"
            )
        for at, (standing, *rivals) in claims.items():
            if rivals:
                raise UserError(
                    f"{self.sheet.name}, row {at + 1} matches both {standing.student} and {rivals[0].student}."
                )
            row, mark = self.sheet.rows[at], f"{round((standing.final or 0) * scale, 2):g}"
            row += [""] * (column + 1 - len(row))
            row[column] = mark.replace(".", ",") if "," in most else mark
        scaled = f", scaled from {everyone[0].points:g} to its {most} points" * (scale != 1)
        yield f"{lesson}: {len(claims)} marks written under {self.headings[column]!r}{scaled}."

    def _column(self, lesson: str, wanted: str | None) -> int:
        headings = self.headings
        pattern = {"canvas": r".*\(\d+\)", "brightspace": r"(?i).*points grade.*"}.get(self.lms)
        gradable = [
            i
            for i, h in enumerate(headings)
            if (re.fullmatch(pattern, h) if pattern else squeezed(h) in MOODLE_GRADE)
        ]
        if wanted:
            exact = [i for i, heading in enumerate(headings) if squeezed(heading) == squeezed(wanted)]
            found = exact or [i for i in gradable if squeezed(wanted) in squeezed(headings[i])]
        elif self.lms == "moodle":  # its sheet is for one assignment
            found = gradable
        else:
            topic = squeezed(re.sub(r"^\d+_", "", lesson))
            titles = {i: squeezed(re.sub(r"(?i)\(\d+\)$|points grade.*", "", headings[i])) for i in gradable}
            found = [i for i, title in titles.items() if title in (topic, squeezed(lesson))]
            found = found or [
                i
                for i, title in titles.items()
                if squeezed(lesson) in title or len(topic) > 4 and topic in title
            ]
        if len(found) != 1:
            offered = "; ".join(headings[i] for i in gradable or range(len(headings)))
            raise UserError(
                f"{self.sheet.name}, row {self.heading_row + 1}: say which column is for {lesson} with --column. It has: {offered}."
            )
        return found[0]

    def _maximum(self, column: int) -> str:
        """What the LMS's column is out of, as written, or "" if the sheet does not say."""
        rows = [
            [tidy(cell) for cell in row] + [""] * (column + 2)
            for row in self.sheet.rows[self.heading_row + 1 :]
        ]
        if self.lms == "canvas":
            stated = [row[column] for row in rows if squeezed(row[0]) == "pointspossible"]
        elif self.lms == "moodle":
            stated = [row[column + 1] for row in rows if row[0]]
        else:
            stated = re.findall(r"(?i)MaxPoints:([\d.,]+)", self.headings[column])
        return (
            stated[0]
            if stated and re.fullmatch(r"\d+([.,]\d+)?", stated[0]) and stated[0].strip("0.,")
            else ""
        )

    def _rows_of(self, everyone: Sequence[Standing]) -> list[list[int]]:
        if self.lms == "moodle":
            numbered = {
                at: MOODLE_IDENTIFIER.fullmatch(tidy(row[0])) for at, row in enumerate(self.sheet.rows) if row
            }
            by_participant = {
                found[1]: [at] for at, found in numbered.items() if found and at > self.heading_row
            }
            return [
                by_participant.get(s.record.sender.handle, []) if s.record.sender.lms == "moodle" else []
                for s in everyone
            ]
        people = people_in(self.sheet)
        listed, rows = Roster(people.values()), defaultdict(list)
        for at, person in people.items():
            rows[person.id].append(at)
        found = []
        for standing in everyone:
            typed = standing.record.marking.student_id or ""
            match = listed.who_sent(standing.record.sender, typed)
            if match is None and standing.person:
                match = next(
                    filter(None, map(listed.with_id, [standing.person.id, *standing.person.logins])), None
                )
            if match is None and not any(person.name for person in listed.people):
                match = listed.with_id(typed)  # a Brightspace sheet without names has nothing else in common
            found.append(rows[match.id] if match else [])
        return found
