"""One step as the viewer meets it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

Item = TypeVar("Item")


@dataclass(frozen=True)
class Table:
    columns: Sequence[str]
    rows: Sequence[Sequence[Any]]
    lit: Sequence[int] = ()


@dataclass(frozen=True)
class Question:
    """Asked before its scene is revealed, when "Predict first" is on."""

    prompt: str
    options: Sequence[str]
    right: int
    why: str = ""


@dataclass(frozen=True)
class Trial:
    """For "run my code": the student's function `name`, given `args`, should return `expected`."""

    name: str
    args: tuple[Any, ...]
    expected: Any
    tolerance: float = 1e-6
    redraw: Callable[[Any], Any] | None = None  # the state to draw for a value that differs from ours


@dataclass(frozen=True)
class Scene:
    title: str
    line: int  # of the pseudocode, counted from 1; 0 lights none
    sentence: str
    alt: str  # the picture in words
    state: Any = None  # what the stepper's `draw` receives
    arithmetic: Sequence[str] = ()
    objective: float | None = None
    table: Table | None = None
    question: Question | None = None
    trial: Trial | None = None
    picks: Sequence[str] = ()  # buttons; the one pressed joins `Settings.picks` and the run goes on


def thinned(steps: Iterable[Item], most: int = 80, opening: int = 20, group: int = 1) -> list[Item]:
    """The opening steps, evenly spaced later ones and the last, without ever holding them all.

    Later steps are kept in runs of `group`, so that phases which belong together stay together.
    """
    kept: list[tuple[int, Item]] = []
    stride, last = 1, []

    def wanted(position: int) -> bool:
        return position < opening or (position - opening) // group % stride == 0

    for position, step in enumerate(steps):
        last = [(position, step)]
        if wanted(position):
            kept += last
        if len(kept) >= max(most, opening + 2 * group + 1):
            stride *= 2
            kept = [pair for pair in kept if wanted(pair[0])]
    return list(dict(kept + last).values())
