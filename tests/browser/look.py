"""Screenshots of a lesson in JupyterLab, for its author: python -m tests.browser.look LESSON FOLDER

page-N.png is the student edition after Run All. stepper-N.png is a stepper's first, middle and last step,
and the last step of each other scenario.
"""

import io
import sys
import tempfile
from pathlib import Path

from PIL import Image

from course_lib.catalogue import lessons, resolve_lesson
from tests.browser.driver import chromium, error_outputs, players, running_notebook, served

HEIGHT = 1900


def sheet(shots, columns):
    pictures = [Image.open(io.BytesIO(shot)) for shot in shots]
    width, height = (max(picture.size[axis] for picture in pictures) + 12 for axis in (0, 1))
    whole = Image.new("RGB", (width * columns, height * -(-len(pictures) // columns)), "white")
    for i, picture in enumerate(pictures):
        whole.paste(picture, (i % columns * width, i // columns * height))
    return whole


def look(page, folder):
    print("Errors and warnings:", error_outputs(page) or "none")
    page.keyboard.press("Control+b")
    for number, player in enumerate(players(page), 1):
        steps = player.settle().steps
        shots = [player.go(step).root.screenshot() for step in sorted({0, steps // 2, steps - 1})]
        for preset in range(1, len(player.presets)):
            shots.append(player.choose(preset).go(player.steps - 1).root.screenshot())
        for start in range(0, len(shots), 6):
            sheet(shots[start : start + 6], 2).save(folder / f"stepper-{number}{'+' * (start // 6)}.png")
        if player.presets:
            player.choose(0)
    scroller, shots = page.locator(".jp-WindowedPanel-outer"), []
    for top in range(0, scroller.evaluate("e => e.scrollHeight"), HEIGHT - 160):
        scroller.evaluate(f"e => e.scrollTo(0, {top})")
        page.wait_for_timeout(200)
        shots.append(scroller.screenshot())
    for start in range(0, len(shots), 2):
        sheet(shots[start : start + 2], 2).save(folder / f"page-{start // 2 + 1}.png")


if __name__ == "__main__":
    lesson, folder = resolve_lesson(sys.argv[1], lessons()), Path(sys.argv[2])
    folder.mkdir(parents=True, exist_ok=True)
    with (
        tempfile.TemporaryDirectory() as home,
        served("course", Path(home), "lab") as address,
        chromium() as browser,
        running_notebook(browser, address, lesson, width=1150, height=HEIGHT) as page,
    ):
        look(page, folder)
    print(*sorted(folder.glob("*.png")), sep="\n")
