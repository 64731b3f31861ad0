"""Slides, the playground and the site, with every outside request blocked."""

import subprocess
import sys

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from course_lib.catalogue import lessons
from course_lib.steppers.explore import STEPPERS
from tests.browser.driver import Player, new_page, served

# Everything on the slide that reaches outside the window or is cut off by its box, at each of a stepper's steps.
CLIPPED = """() => {
  const found = new Set(), slide = Reveal.getCurrentSlide(), stepper = player();
  for (let at = 0; at <= (stepper?.last ?? 0); at++) {
    stepper?.go(at);
    for (const box of slide.querySelectorAll(".slide, .content, .sw-player, .sw-main, .sw-side, .sw-bar")) {
      if (box.scrollHeight > box.clientHeight + 2 || box.scrollWidth > box.clientWidth + 2) found.add(box.className);
    }
    for (const part of slide.querySelectorAll(".slide :is(h1, h2, p, li, table, img, pre, button, .katex-html > *)")) {
      const { left, top, right, bottom, height } = part.getBoundingClientRect();
      if (left < -1 || top < -1 || right > innerWidth + 1 || bottom > innerHeight + 1) found.add(part.tagName);
      if (part.tagName === "IMG" && height < 0.3 * innerHeight) found.add("a picture is squeezed");
    }
  }
  if (slide.querySelector(".katex-error")) found.add("a formula");
  return [...found].map((what) => `${slide.querySelector("h1, h2").textContent}: ${what}`);
}"""


def open_slides(page, address):
    page.goto(address)
    page.wait_for_function("Reveal.isReady()")
    return page.evaluate("Reveal.getTotalSlides()")


@pytest.mark.parametrize("lesson", lessons())
def test_every_slide_fits(browser, tmp_path, lesson):
    with served("course", tmp_path, "slides", lesson) as address, new_page(browser) as page:
        clipped, count = [], open_slides(page, address)
        for width, height in [(1920, 1080), (1280, 720)]:
            page.set_viewport_size({"width": width, "height": height})
            page.evaluate("Reveal.layout()")
            for slide in range(count):
                page.evaluate("async (slide) => { Reveal.slide(slide); await document.fonts.ready; }", slide)
                clipped += page.evaluate(CLIPPED)
        assert count > 5 and page.locator(".sw-player").count() and page.locator("aside.notes p").count()
        assert (clipped, page.errors, page.outside) == ([], [], [])


def serious_findings(page):
    violations = Axe().run(page, context=".present .sw-player, .reading .sw-player").response["violations"]
    return [(v["id"], v["nodes"][0]["html"]) for v in violations if v["impact"] in ("serious", "critical")]


def test_a_lecture_by_keys_alone(browser, tmp_path):
    with served("course", tmp_path, "slides", "entropy") as address, new_page(browser, 1280, 720) as page:
        open_slides(page, address)
        assert "Exercise" not in page.locator(".slides").text_content()
        while not page.locator(".present .sw-player").count():
            page.keyboard.press("PageDown")
        slide, player = page.evaluate("Reveal.getIndices().h"), Player(page.locator(".present .sw-player"))
        first = player.settle().picture
        page.keyboard.press("PageDown")
        assert player.settle().step == 1 and player.picture != first
        page.keyboard.press("PageDown")
        assert "Predict" in player.words and serious_findings(page) == []
        page.keyboard.press("1")
        assert "You predicted it" in player.words
        page.keyboard.press("t")
        assert page.locator("html").get_attribute("data-theme") == "dark" and serious_findings(page) == []
        page.keyboard.press("f")
        page.wait_for_function("document.fullscreenElement?.matches('.sw-player')")
        page.keyboard.press("r")
        expect(player.root.locator(".sw-counter")).to_have_text("1 / 4")
        for key in ["End", "PageDown"]:
            page.keyboard.press(key)
        assert page.evaluate("Reveal.getIndices().h") == slide + 1
        page.keyboard.press("PageUp")
        with page.expect_popup() as notes:
            page.keyboard.press("s")
        expect(notes.value.locator(".speaker-controls-notes")).to_contain_text(
            "rare classes are tall but thin"
        )
        assert (page.errors, page.outside) == ([], [])


def test_the_hall_grows_the_loan_tree(browser, tmp_path):
    with served("course", tmp_path, "slides", "id3") as address, new_page(browser) as page:
        open_slides(page, address)
        while not page.locator(".present .sw-offer").count():
            page.keyboard.press("ArrowDown")
        player = Player(page.locator(".present .sw-player"))
        for attribute in ("Age", "Has_job", "Own_house", "Credit_rating"):
            while not player.root.locator(".sw-offer").count():
                player.next()
            player.press(attribute)
        assert "3 leaves, to your 7" in player.go(player.steps - 1).words


def test_playground(browser, tmp_path):
    with served("course", tmp_path, "playground") as address, new_page(browser, 1600, 900) as page:
        page.goto(address)

        def start():
            with page.expect_response("**/do/start"):
                page.get_by_role("button", name="Step through it").click()
            page.wait_for_function("() => new Promise((done) => setTimeout(() => done(true), 50))")
            return page.locator("#problem").inner_text()

        for algorithm in STEPPERS:
            table = {"CoinMixture": "two_coins", "ID3Classifier": "loan", "CategoricalNB": "loan"}.get(
                algorithm, "penguins"
            )
            page.select_option("#algorithm", algorithm)
            with page.expect_response("**/do/table"):
                page.select_option("#source", table)
            assert start() == "", algorithm

        page.select_option("#algorithm", "KNeighborsClassifier")
        page.select_option("#source", "points that I click in")
        for i in range(8):
            page.select_option("#brush", "AB"[i % 2])
            page.locator("#pad").click(position={"x": 30 + 25 * i, "y": 40 + 90 * (i % 2)})
        assert start() == "" and Player(page.locator(".sw-player")).next().step == 1

        page.select_option("#source", "my own file…")
        rows = "".join(f"{i},5;{i % 4};{'ab'[i % 2]}\n" for i in range(12))
        (tmp_path / "mine.csv").write_text(f"Field notes\n\n<i>mass</i>;legs;kind\n{rows}")
        page.set_input_files("#file", tmp_path / "mine.csv")
        expect(page.locator("#features")).to_contain_text("<i>mass</i>")
        assert start() == ""
        (tmp_path / "bad.csv").write_text(f"mass;legs;kind\n{rows}oops;1;a")
        page.set_input_files("#file", tmp_path / "bad.csv")
        expect(page.locator("#problem")).to_contain_text("bad.csv, column 'mass', row 14: 'oops'")
        assert (page.errors, page.outside) == ([], [])


def test_site_works_from_disk(browser, tmp_path):
    subprocess.run([sys.executable, "-m", "course_lib", "site", tmp_path / "site", "02", "03"], check=True)
    text = (tmp_path / "site" / "03_entropy.html").read_text(encoding="utf-8")
    assert not any(secret in text for secret in ("true_gain", "age bands", "show of hands", "gains_after"))
    with new_page(browser) as page:
        page.goto((tmp_path / "site" / "index.html").as_uri())
        page.get_by_role("link", name="Entropy").click()
        player = Player(page.locator(".sw-player").nth(1))
        first = player.settle().picture
        assert player.next().picture != first and page.locator(".katex").count() > 20
        assert "Row wins" in player.choose(1).go(player.steps - 1).words
        page.wait_for_function("[...document.images].every((image) => image.complete && image.naturalWidth)")
        assert serious_findings(page) == []
        page.get_by_role("link", name="lesson 02").click()
        assert "02" in page.title() and (page.errors, page.outside) == ([], [])
