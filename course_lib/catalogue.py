"""Where the course's files are, and which lesson a name means."""

from collections.abc import Iterable
from pathlib import Path

from course_lib.errors import UserError
from course_lib.notebook_files import read_cells

PACKAGE = Path(__file__).resolve().parent
# A wheel carries the course's folders inside the package; a checkout keeps them beside it.
ROOT = PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parent
DATA = ROOT / "data"
NOTEBOOKS = ROOT / "notebooks"
SLIDES = ROOT / "slides"


def lessons() -> list[str]:
    return sorted(path.stem for path in NOTEBOOKS.glob("*.ipynb"))


def resolve_lesson(name: str, known: Iterable[str]) -> str:
    """The full name of the lesson given as `03_entropy`, `03`, `3` or `entropy`."""
    known = sorted(known)
    wanted = name.strip().casefold().removesuffix(".ipynb")
    for lesson in known:
        number, _, topic = lesson.casefold().partition("_")
        if wanted == lesson.casefold() or number.isdigit() and (wanted == topic or wanted.zfill(2) == number):
            return lesson
    raise UserError(f"There is no lesson {name!r}. Choose one of: {', '.join(known)}.")


def title_of(lesson: str) -> str:
    """The lesson's first heading."""
    first = read_cells(lesson, (NOTEBOOKS / f"{lesson}.ipynb").read_bytes())[0]
    return first.source.splitlines()[0].lstrip("# ")
