"""What the viewer of a stepper can change."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Slider:
    name: str
    label: str
    value: float
    low: float
    high: float
    step: float = 1


@dataclass(frozen=True)
class Select:
    name: str
    label: str
    value: Any
    options: Sequence[Any]  # text or numbers


@dataclass(frozen=True)
class Toggle:
    name: str
    label: str
    value: bool


Control = Slider | Select | Toggle


@dataclass(frozen=True)
class Preset:
    """A named scenario. `values` sets controls, and may hold anything else that the stepper reads."""

    name: str
    note: str = ""  # what to watch for
    values: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Click:
    tool: str
    x: float
    y: float
    panel: int = 0  # the position of the clicked axes in `figure.axes`


@dataclass(frozen=True)
class Settings:
    """Everything that decides a run: `settings["k"]`, clicks on the picture and options picked."""

    values: Mapping[str, Any]
    clicks: Sequence[Click] = ()
    picks: Sequence[str] = ()

    def __getitem__(self, name: str) -> Any:
        return self.values[name]

    def get(self, name: str, default: Any = None) -> Any:
        return self.values.get(name, default)

    def clicked(self, tool: str) -> list[tuple[float, float]]:
        return [(click.x, click.y) for click in self.clicks if click.tool == tool]
