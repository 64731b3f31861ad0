"""What a lesson calls to set itself up and to show the library's own code."""

import inspect
import re
import textwrap
from typing import Any

from IPython.display import Code


def start_lesson(name: str, version: int) -> None:
    """Give pictures the course's look.

    The call also records which lesson and which version of its exercises a notebook holds. The grader
    reads both from the cell's text, which survives editors that drop metadata.
    """
    import matplotlib

    from course_lib.figures.style import STYLE

    matplotlib.rcParams.update(STYLE)


def show_source(*parts: Any) -> Code:
    """The real source of library functions or methods, highlighted."""
    sources = [textwrap.dedent(inspect.getsource(getattr(part, "py_func", part))) for part in parts]
    return Code(re.sub(r"(?m)^@.*\n", "", "\n\n".join(sources)), language="python")
