"""Running a lesson's cells in this process, and keeping what each one shows."""

import base64
import io
from html import escape
from typing import Any

import matplotlib.pyplot as plt
from IPython.core.interactiveshell import InteractiveShell
from IPython.display import Code, display
from IPython.utils.capture import capture_output
from markupsafe import Markup
from traitlets.config import Config

from course_lib.pages import markup
from course_lib.player import Stepper

STEPPER_TYPE = "application/vnd.stepwise.stepper+json"


class CellRunner:
    """A stepper's place in the HTML is an element whose `data-stepper` is its position in `steppers`."""

    def __init__(self) -> None:
        plt.switch_backend("agg")
        self.steppers: list[Stepper] = []
        self._shell = InteractiveShell.instance(config=Config({"HistoryManager": {"enabled": False}}))
        self._shell.reset()
        self._shell.display_trap.hook = lambda result: None if result is None else display(result)
        formatter: Any = self._shell.display_formatter
        formatter.active_types = formatter.format_types
        formatter.mimebundle_formatter.for_type(Stepper, self._keep)
        formatter.mimebundle_formatter.for_type(
            Code, lambda shown: {"text/html": str(markup.code(shown.data))}
        )

    def run(self, source: str, description: str) -> Markup:
        """`description` stands in for a picture that has no titles of its own."""
        with capture_output() as captured:
            outcome = self._shell.run_cell(source)
        outcome.raise_error()
        parts = [_text(captured.stdout)] if captured.stdout else []
        parts += [_picture(plt.figure(number), description) for number in plt.get_fignums()]
        plt.close("all")
        for data in (output.data for output in captured.outputs):
            if STEPPER_TYPE in data:
                parts.append(f'<div class="stepper" data-stepper="{data[STEPPER_TYPE]}"></div>')
            else:
                parts.append(
                    f'<div class="shown">{data["text/html"]}</div>'
                    if "text/html" in data
                    else _text(data["text/plain"])
                )
        return Markup("".join(parts))

    def _keep(self, stepper: Stepper) -> dict[str, int]:
        self.steppers.append(stepper)
        return {STEPPER_TYPE: len(self.steppers) - 1}


def _text(printed: str) -> str:
    return f'<pre class="printed">{escape(printed.rstrip())}</pre>'


def _picture(figure: Any, description: str) -> str:
    figure.savefig(content := io.BytesIO(), format="webp", dpi=170, pil_kwargs={"quality": 92, "method": 1})
    titles = [figure.get_suptitle(), *(axes.get_title() for axes in figure.axes[:6])]
    alt = escape("; ".join(filter(None, [description, *titles])))
    source = f"data:image/webp;base64,{base64.b64encode(content.getvalue()).decode()}"
    return f'<img class="figure" alt="{alt}" style="--inches:{figure.get_figwidth():g}" src="{source}">'
