"""The base of every stepper."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from course_lib.player.controls import Control, Preset, Settings
from course_lib.player.scenes import Scene

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Stepper:
    """Says how an algorithm's steps are explained and drawn. The player does the rest.

    For each run the player calls `controls`, `scenes` and `stage`, then `draw` for any scene in any
    order. Nothing runs until the stepper is shown.
    """

    title: str = ""
    pseudocode: Sequence[str] = ()
    objective: str = ""  # what `Scene.objective` measures
    presets: Sequence[Preset] = ()
    tools: Sequence[str] = ()  # what a click on the picture can do, such as "Add a point"
    note: str = ""  # a remark on the current run, which `scenes` may set
    size: tuple[float, float] = (8, 4.8)  # of the picture, in inches
    my_steps: Mapping[str, str] = {}  # steps that a student may hand in: name → how it is called
    mine: Mapping[str, Callable[..., Any]] = {}
    asks_first = False

    def controls(self, preset: Preset) -> Sequence[Control]:
        """The parameters on offer under this preset, at their default values."""
        return ()

    def scenes(self, settings: Settings) -> Iterable[Scene]:
        """Run the algorithm and explain each step. A ValueError's message is shown to the viewer."""
        raise NotImplementedError

    def stage(self, figure: "Figure") -> None:
        """Add the axes, with their limits, ticks and labels. These stay still for the whole run."""
        raise NotImplementedError

    def draw(self, state: Any) -> None:
        """Add one scene's artists and titles on top of the stage. The player takes them off again."""
        raise NotImplementedError

    def predict_first(self) -> Self:
        """Start with "Predict first" switched on."""
        self.asks_first = True
        return self

    def run_my_code(self, **functions: Callable[..., Any]) -> Self:
        """Run your own version of a step beside ours, and stop where the two first differ."""
        if not functions or not set(functions) <= set(self.my_steps):
            offered = "; ".join(f"{name}={call}" for name, call in self.my_steps.items())
            raise ValueError(f"This stepper can run: {offered or 'no step of yours'}.")
        self.mine = functions
        return self

    def save(self, path: str | Path, preset: str | None = None, **values: Any) -> Path:
        """Write an animated .gif, or a .pdf with a page per step. `values` set the parameters."""
        from course_lib.player.export import save

        return save(self, Path(path), preset, values)

    def _repr_mimebundle_(self, **options: Any) -> Any:
        from course_lib.player.widget import show

        return show(self)

    def __repr__(self) -> str:
        return f"<Stepper: {self.title}>"
