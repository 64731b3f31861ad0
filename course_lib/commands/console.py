"""How both commands talk: plain lines, progress bars, and one line for a user's mistake."""

import re
import sys
from collections.abc import Iterable
from typing import TypeVar

import typer

from course_lib.errors import UserError

Item = TypeVar("Item")


def new_app(summary: str) -> typer.Typer:
    return typer.Typer(
        help=summary, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False
    )


def say(line: str = "", *, error: bool = False) -> None:
    # File names and students' text must not be able to drive the terminal.
    typer.echo(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", line), err=error)


def progress(items: Iterable[Item], label: str, total: int | None = None) -> Iterable[Item]:
    from rich.console import Console
    from rich.progress import track

    console = Console(stderr=True)
    return track(items, label, total, console=console, transient=True, disable=not console.is_terminal)


def skip_slow_optional_import() -> None:
    """jsonschema spends two seconds building an optional grammar for IRIs, which notebooks never use."""
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]


def run(app: typer.Typer) -> None:
    skip_slow_optional_import()
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    try:
        app()
    except UserError as mistake:
        say(str(mistake), error=True)
        sys.exit(1)
    except OSError as trouble:
        if trouble.filename is None:
            raise
        say(f"{trouble.filename}: {trouble.strerror}.", error=True)
        sys.exit(1)
