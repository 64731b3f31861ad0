"""A stepper as a file for someone's own slides: an animated GIF, or a PDF with a page per step."""

import io
import textwrap
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox
from PIL import Image

from course_lib.figures.style import BLUE, plain
from course_lib.files import write_atomically
from course_lib.player.session import Session
from course_lib.player.stepper import Stepper

MILLISECONDS_PER_STEP = 1500
CAPTION_INCHES = 2.5


def save(stepper: Stepper, path: Path, preset: str | None, values: Mapping[str, Any]) -> Path:
    if path.suffix.casefold() not in (".gif", ".pdf"):
        raise ValueError(f"A stepper saves as .gif or .pdf, not as {path.name}.")
    session = Session(stepper)
    names = [known.name for known in session.presets]
    if preset is not None and preset not in names:
        raise ValueError(f"There is no scenario {preset!r}. Choose one of: {', '.join(names)}.")
    run = session.run({"preset": names.index(preset) if preset else 0, "values": dict(values)})
    offered = [control["name"] for control in run["controls"]]
    if unknown := set(values) - set(offered):
        raise ValueError(
            f"There is no parameter {min(unknown)!r}. This stepper has: {', '.join(offered) or 'none'}."
        )

    width, height = stepper.size
    page, content = Bbox([[-0.15, -CAPTION_INCHES], [width + 0.15, height + 0.1]]), io.BytesIO()
    if path.suffix.casefold() == ".pdf":
        with PdfPages(content) as pdf:
            for figure in _captioned(session):
                pdf.savefig(figure, bbox_inches=page)
    else:
        frames = []
        for figure in _captioned(session):
            figure.savefig(png := io.BytesIO(), format="png", bbox_inches=page, dpi=100)
            frames.append(Image.open(png).convert("RGB").quantize())
        pauses = [MILLISECONDS_PER_STEP] * (len(frames) - 1) + [3 * MILLISECONDS_PER_STEP]
        frames[0].save(content, "GIF", save_all=True, append_images=frames[1:], duration=pauses, loop=0)
    write_atomically(path, content.getvalue())
    return path


def _captioned(session: Session) -> Iterator[Figure]:
    """The figure at each step, with the step's words hung below it."""
    figure, (width, height) = session.painter.figure, session.stepper.size
    for number, scene in enumerate(session.scenes, 1):
        with session.painter.showing(scene.state):
            sentence = textwrap.wrap(scene.sentence, int(width * 11))
            heading = f"{number} / {len(session.scenes)}   {scene.title}"
            figure.text(0, -0.1 / height, plain(heading), va="top", weight="bold", size=14)
            figure.text(0, -0.42 / height, plain("\n".join(sentence)), va="top", size=12)
            below = (0.55 + 0.21 * len(sentence)) / height
            figure.text(
                0,
                -below,
                plain("\n".join(scene.arithmetic)),
                va="top",
                size=12,
                family="monospace",
                color=BLUE,
            )
            yield figure
