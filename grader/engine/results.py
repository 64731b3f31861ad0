"""The terms on which a submission is marked, and what comes of it."""

from dataclasses import dataclass, field
from typing import Any

from grader.sandbox.limits import Limits


@dataclass(frozen=True)
class Terms:
    secret: str = ""
    limits: Limits = Limits()
    confined: bool = True
    tests_inside: bool = False  # for tests that cannot work across a pipe
    private: tuple[str, ...] = ()  # folders to keep unreadable even if they lie among the libraries


@dataclass
class Result:
    name: str
    points: float
    score: float | None  # None while it awaits a person
    state: str  # "right", "wrong", "blank" or "waiting"
    answer: str
    messages: list[str] = field(default_factory=list)  # for the student


@dataclass
class Marking:
    """`results` is empty when there was nothing that could be marked."""

    file: str = ""
    student_id: str | None = None  # None where the assignment asks for none
    results: list[Result] = field(default_factory=list)
    cell_scores: dict[str, float | None] = field(default_factory=dict)
    repairs: list[str] = field(default_factory=list)
    concerns: list[str] = field(default_factory=list)  # why a person should look
    remarks: list[str] = field(default_factory=list)  # worth knowing, but no doubt about the mark
    notebook: str = ""  # the rebuilt notebook, for nbgrader's autograded/ folder

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> "Marking":
        marking = cls(**fields)
        marking.results = [Result(**result) for result in fields["results"]]
        return marking
