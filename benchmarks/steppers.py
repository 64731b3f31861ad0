"""python -m benchmarks.steppers [LESSON ...]

In JupyterLab under Chromium, each lesson's steppers beside ipywidgets redrawing the same figure: a slider whose
callback makes a new pyplot figure of the same scene, at matplotlib's usual resolution. Times run from the event
to the decoded picture. "First frame" is the kernel's time from the call to its first picture.
"""

import json
import re
import statistics
import sys
import tempfile
from pathlib import Path
from typing import Any

import nbformat
from playwright.sync_api import expect

from benchmarks.timing import duration, heading, prepare_machine, row
from course_lib.catalogue import SLIDES, lessons, resolve_lesson
from course_lib.warm_up import warm_up
from tests.browser.driver import Player, chromium, running_notebook, served

SETUP = """
import copy, time, ipywidgets, matplotlib.pyplot as plt
from course_lib.player import Stepper
from course_lib.player.session import Session

def beside_a_redraw(stepper):
    twin, start = Session(copy.copy(stepper)), time.perf_counter()
    twin.run({})
    print("first frame", time.perf_counter() - start)
    out, step = ipywidgets.Output().add_class("redrawn"), ipywidgets.IntText(0).add_class("redraw")

    def redraw(change):
        with out:
            out.clear_output(wait=True)
            twin.stepper.stage(plt.figure(figsize=stepper.size))
            twin.stepper.draw(twin.scenes[step.value % len(twin.scenes)].state)
            plt.show()

    step.observe(redraw, "value")
    display(stepper, step, out)

def show(result):
    if isinstance(result, Stepper):
        beside_a_redraw(result)
    plt.close("all")
"""
# Sets an input (or clicks a button), then waits until the watched element shows a newly decoded picture.
LATENCY = """async ([input, value, watched]) => {
  const changed = new Promise((done) => new MutationObserver(() => {
    if (watched.querySelector("img") && watched.getAttribute("aria-busy") !== "true") done();
  }).observe(watched, { subtree: true, childList: true, attributeFilter: ["src", "aria-busy"] }));
  const start = performance.now();
  if (value === null) input.click();
  else {
    input[input.matches("select") ? "selectedIndex" : "value"] = value;
    for (const type of ["input", "change"]) input.dispatchEvent(new Event(type, { bubbles: true }));
  }
  await changed;
  await watched.querySelector("img").decode();
  return (performance.now() - start) / 1000;
}"""


def notebook_for(lesson: str) -> nbformat.NotebookNode:
    """The lesson's demonstrations, with each cell's result handed to `show`."""
    codes = [
        entry["code"] for entry in json.loads((SLIDES / f"{lesson}.json").read_bytes()) if "code" in entry
    ]
    runs = [
        f"from grader.engine.reading import evaluate\nshow(evaluate({code!r}, globals()))" for code in codes
    ]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python"}}
    return nbformat.v4.new_notebook(
        cells=[nbformat.v4.new_code_cell(source) for source in [SETUP, *runs]], metadata=kernel
    )


def latency(page: Any, control: Any, values: list[Any], watched: Any, ready: Any = None) -> float:
    times = []
    for value in values:
        if ready:
            expect(ready).to_have_attribute("data-ready", "true")
        times.append(page.evaluate(LATENCY, [control.element_handle(), value, watched.element_handle()]))
    return statistics.median(times)


def measure(page: Any, lesson: str) -> list[tuple[float, float | None]]:
    ratios = []
    firsts = re.findall(
        r"first frame ([\d.e-]+)", " ".join(page.locator(".jp-OutputArea-output pre").all_inner_texts())
    )
    for number, first in enumerate(firsts):
        player = Player(page.locator(".sw-player").nth(number)).settle()
        root, steps = player.root, [(i + 1) % player.steps for i in range(3)]
        step = latency(page, root.get_by_label("Step", exact=True), steps, root, ready=root)
        redraw = latency(
            page, page.locator(".redraw input").nth(number), [1, 2, 3], page.locator(".redrawn").nth(number)
        )
        slider, menu, change = (
            root.locator(".sw-settings [type=range]"),
            root.locator(".sw-settings select"),
            None,
        )
        player.go(0)
        if slider.count():
            now, size, high = (float(slider.first.get_attribute(name)) for name in ("value", "step", "max"))
            change = latency(page, slider.first, [now + size if now < high else now - size], root, ready=root)
        elif player.presets:
            change = latency(page, menu.first, [1], root, ready=root)
        ratios.append((redraw / step, change and redraw / change))
        changed = [duration(change), f"{redraw / change:.1f}×"] if change else ["", ""]
        row(
            lesson,
            root.locator(".sw-title").inner_text(),
            duration(float(first)),
            duration(redraw),
            duration(step),
            f"{redraw / step:.0f}×",
            *changed,
        )
    return ratios


def main(chosen: list[str]) -> None:
    heading(
        "Steppers", "Lesson", "Stepper", "first frame", "redraw", "step", "ratio", "parameter change", "ratio"
    )
    ratios = []
    with (
        tempfile.TemporaryDirectory() as home,
        served("course", Path(home), "lab") as address,
        chromium() as browser,
    ):
        for lesson in chosen:
            nbformat.write(notebook_for(lesson), Path(home, "my-work", f"timed{lesson}.ipynb"))
            with running_notebook(browser, address, f"timed{lesson}") as page:
                ratios += measure(page, lesson)
    for name, target, values in zip(("Step", "Parameter change"), (10, 1), zip(*ratios)):
        known = [value for value in values if value]
        print(
            f"\n{name}: median {statistics.median(known):.1f}×, worst {min(known):.1f}×; {sum(v >= target for v in known)} of {len(known)} reach {target}×"
        )


if __name__ == "__main__":
    prepare_machine()
    warm_up()
    main([resolve_lesson(name, lessons()) for name in sys.argv[1:]] or lessons())
