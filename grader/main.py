"""The `grader` command. Each subcommand imports its work when it runs, so that help comes at once."""

from typing import Annotated

import typer

from course_lib.catalogue import resolve_lesson
from course_lib.commands.console import new_app, run, say
from course_lib.errors import UserError

app = new_app("Build, grade and report on the Stepwise ML course.")

Lessons = Annotated[
    list[str] | None, typer.Argument(help="03_entropy, 03 or entropy. Default: every lesson.")
]
NoSandbox = Annotated[
    bool, typer.Option("--no-sandbox", help="Run the notebooks' code unconfined. You must trust it.")
]


def _masters(names: list[str] | None) -> list[str]:
    from grader.authoring.masters import master_names

    return [resolve_lesson(name, master_names()) for name in names] if names else master_names()


@app.command()
def build(
    lessons: Lessons = None,
    check: Annotated[
        bool, typer.Option("--check", help="Change nothing; fail if a file is out of date.")
    ] = False,
) -> None:
    """Make notebooks/ and slides/ from the masters in solutions/."""
    from grader.authoring.build import build

    stale = ", ".join(path.name for path in build(_masters(lessons), write=not check))
    if check and stale:
        raise UserError(f"Out of date: {stale}. Run `grader build`.")
    say(f"Updated {stale}." if stale else "Everything is up to date.")


@app.command()
def prove(lessons: Lessons = None, no_sandbox: NoSandbox = False) -> None:
    """For authors: mark the master, a blank and every recorded attempt, and list what is unfair."""
    from grader.authoring.proof import faults

    found = [
        f"{name}: {fault}" for name in _masters(lessons) for fault in faults(name, confined=not no_sandbox)
    ]
    for fault in found:
        say(fault)
    if found:
        raise UserError(f"Faults to mend: {len(found)}.")
    say("Every exercise marks as it should.")


def main() -> None:
    run(app)
