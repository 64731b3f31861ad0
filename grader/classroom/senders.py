"""Whose a file is, and when it was handed in, from the name that an LMS gave it."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from dateutil import parser

CANVAS = re.compile(r"(?P<name>[^_]*)_(?P<late>LATE_|late_)?(?P<id>\d+)_(?P<order>\d+)_.+")
CANVAS_ANONYMOUS = re.compile(r"(?P<late>LATE_)?anon_(?P<id>[^_]+)_(?:(?P<order>\d+)_)?.+")
MOODLE = re.compile(r"(?P<name>.+)_(?P<id>\d+)_assignsubmission_(?:file|onlinetext)(?:_.*)?")
BLACKBOARD = re.compile(r"(?P<start>.+_.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?P<file>_.+|\.txt)")
BRIGHTSPACE = re.compile(r"(?P<id>\d+)-\d+ - (?P<name>.+?) - (?P<time>[^-]*\d{4}[^-]*?)(?: - .+)?")


@dataclass(frozen=True)
class Sender:
    lms: str  # "" for a plain file or folder name
    handle: str  # the LMS's number or user name for them, or that plain name
    name: str = ""

    @property
    def label(self) -> str:
        """Unique, and readable without a roster."""
        return f"{self.name}_{self.handle}" if self.name else self.handle

    @property
    def identity(self) -> tuple[str, str]:
        return self.lms, self.handle.casefold()


@dataclass(frozen=True)
class Origin:
    sender: Sender
    attempt: str = ""  # sorts oldest first
    time: str = ""  # ISO 8601; without an offset it is the wall clock of the class's time zone
    flagged_late: bool = False


def lms_origin(name: str, title: str = "") -> Origin | None:
    """`title` is what `blackboard_title` found."""
    if found := MOODLE.fullmatch(name):
        return Origin(Sender("moodle", found["id"], found["name"]))
    if found := BLACKBOARD.fullmatch(name):
        user = found["start"].removeprefix(title) if title else found["start"].rpartition("_")[2]
        return _timed(Sender("blackboard", user), found["time"], "%Y-%m-%d-%H-%M-%S")
    if found := BRIGHTSPACE.fullmatch(name):
        return _timed(Sender("brightspace", found["id"], found["name"]), found["time"], "")
    if found := CANVAS_ANONYMOUS.fullmatch(name) or CANVAS.fullmatch(name):
        # Attachment numbers rise with time. A PDF sent beside a notebook is not a later attempt.
        attempt = (found["order"] or "").zfill(20) if re.search(r"(?i)\.(ipynb|zip)", name) else ""
        return Origin(
            Sender("canvas", found["id"], found.groupdict().get("name") or ""),
            attempt,
            "",
            bool(found["late"]),
        )
    return None


def is_receipt(name: str) -> bool:
    """A page or note that the LMS adds to its download."""
    found = BLACKBOARD.fullmatch(name)
    return name == "index.html" or bool(found and found["file"] == ".txt")


def blackboard_title(names: Iterable[str]) -> str:
    """The assignment's title, which starts every name. Like a user name, it may hold underscores."""
    starts = sorted({found["start"] for name in names if (found := BLACKBOARD.fullmatch(name))})
    shared = os.path.commonprefix(starts)
    return shared[: shared.rfind("_") + 1]


def _timed(sender: Sender, text: str, form: str) -> Origin:
    try:
        # Brightspace writes 12:05 PM as "1205 PM".
        clock = re.sub(r"\b(\d{1,2})(\d\d)(\s*[AaPp][Mm])?$", r"\1:\2\3", text)
        moment = datetime.strptime(text, form) if form else parser.parse(clock)
    except (ValueError, OverflowError):
        return Origin(sender)
    return Origin(sender, moment.isoformat(), moment.isoformat())
