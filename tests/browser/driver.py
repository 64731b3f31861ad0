"""A real JupyterLab, started by `course lab`, in a headless Chromium that can reach nothing else."""

import os
import re
import shutil
import socket
import sys
import time
import urllib.request
from contextlib import contextmanager, suppress

import psutil
from playwright.sync_api import expect, sync_playwright

CHROMIUM = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
TOKEN = "test-token"
PATIENCE = 300_000
OUTSIDE = re.compile(r"^https?://(?!127\.0\.0\.1[:/])")
expect.set_options(timeout=PATIENCE / 2)


@contextmanager
def chromium():
    quiet = [
        "--disable-gpu",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
    ]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=quiet)


@contextmanager
def new_page(browser, width=1400, height=1000):
    """A page that notes its script errors in `page.errors` and its blocked requests in `page.outside`."""
    page = browser.new_context(viewport={"width": width, "height": height}).new_page()
    page.set_default_timeout(PATIENCE)
    page.errors, page.outside = [], []
    page.on("pageerror", lambda error: page.errors.append(str(error)))
    page.context.route(OUTSIDE, lambda route: (page.outside.append(route.request.url), route.abort()))
    try:
        yield page
    finally:
        page.context.close()


@contextmanager
def served(command, folder, *arguments):
    """Run a subcommand of `course` or `grader` that serves pages, and give its address."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    line = [
        sys.executable,
        "-m",
        {"course": "course_lib"}.get(command, command),
        *arguments,
        "--no-browser",
        f"--port={port}",
    ]
    with (folder / "server.log").open("w") as log:
        server = psutil.Popen(
            line, cwd=folder, env=os.environ | {"JUPYTER_TOKEN": TOKEN}, stdout=log, stderr=log
        )
    try:
        while not (
            _answers(port)
            and (found := re.search(r"Ready at (\S+)|is running at", (folder / "server.log").read_text()))
        ):
            assert server.poll() is None, (folder / "server.log").read_text()
            time.sleep(0.2)
        yield found[1] or f"http://127.0.0.1:{port}"
    finally:
        with suppress(psutil.Error):
            for process in [*server.children(recursive=True), server]:
                with suppress(psutil.Error):
                    process.kill()
        server.wait()


def _answers(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def running_notebook(browser, address, name, **size):
    """Open a notebook and choose Run All Cells."""
    with new_page(browser, **size) as page:
        page.goto(f"{address}/lab/workspaces/{name}/tree/{name}.ipynb?token={TOKEN}&reset")
        page.get_by_text(re.compile(r"\| Idle")).wait_for()
        page.get_by_role("menuitem", name="Run", exact=True).click()
        page.locator(".lm-Menu-itemLabel").get_by_text("Run All Cells", exact=True).click()
        expect(page.locator(".jp-CodeCell .jp-InputArea-prompt").last).to_have_text(re.compile(r"\d"))
        page.get_by_text(re.compile(r"\| Idle")).wait_for()
        try:
            yield page
        finally:
            kernels = page.request.get(f"{address}/api/sessions?token={TOKEN}").json()
            for session in kernels:
                url = f"{address}/api/sessions/{session['id']}?token={TOKEN}"
                urllib.request.urlopen(urllib.request.Request(url, method="DELETE")).close()


def error_outputs(page):
    return page.locator('[data-mime-type="application/vnd.jupyter.stderr"]').all_inner_texts()


def players(page):
    """Every stepper, once each cell that shows a widget has drawn it."""
    expect(page.locator(".sw-player")).to_have_count(
        page.locator(".jp-OutputArea-output:has(> .lm-Widget)").count()
    )
    return [Player(root) for root in page.locator(".sw-player").all()]


class Player:
    def __init__(self, root):
        self.root = root

    def settle(self):
        self.root.scroll_into_view_if_needed()
        expect(self.root).to_have_attribute("aria-busy", "false")
        return self

    def press(self, label):
        self.root.get_by_role("button", name=label, exact=True).click()
        return self.settle()

    def next(self):
        before = self.step
        self.press("Next")
        return self.press("Next") if self.step == before else self  # the first press asked for a prediction

    def go(self, step):
        self.root.get_by_label("Step", exact=True).fill(str(step))
        return self.settle()

    def choose(self, preset):
        self.root.locator("[name=preset]").select_option(index=preset)
        return self.settle()

    @property
    def presets(self):
        return self.root.locator("[name=preset] option").all_inner_texts()

    @property
    def step(self):
        return int(self.root.locator(".sw-counter").inner_text().split("/")[0]) - 1

    @property
    def steps(self):
        return int(self.root.locator(".sw-counter").inner_text().split("/")[1])

    @property
    def picture(self):
        return self.root.locator("img").get_attribute("src")

    @property
    def words(self):
        return self.root.locator(".sw-words").inner_text()

    @property
    def problem(self):
        return self.root.locator(".sw-problem").inner_text()
