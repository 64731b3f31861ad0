"""Marking a written answer in nbgrader's formgrader."""

import re

from playwright.sync_api import expect

from grader.classroom.folder import Classroom
from tests.browser.driver import TOKEN, new_page, served
from tests.grading.conftest import Instructor, read_csv
from tests.grading.notebooks import LESSON, Notebook


def test_a_mark_reaches_the_export_and_no_button_is_unsafe(browser, tmp_path):
    instructor, trap = (
        Instructor(Classroom.create(tmp_path / "class", [LESSON])[0].root),
        tmp_path / "ran-unconfined",
    )
    advice = "Each date has one row. <img src=x onerror='window.hacked = 1'>"
    Notebook(advice=advice).insert(3, f"open({str(trap)!r}, 'w')").save(instructor.inbox / "Doe, Jr.ipynb")
    instructor.grade()
    feedback = instructor.feedback("Doe, Jr")

    with served("grader", tmp_path, "mark", "--class", "class") as address, new_page(browser) as page:
        page.goto(f"{address}/formgrader/gradebook?token={TOKEN}")
        page.get_by_role("link", name=LESSON).click()
        page.locator("tbody").get_by_role("link", name=LESSON).click()
        page.get_by_role("link", name="Submission #1").click()
        expect(page.locator("#bag_hidden")).to_have_attribute("placeholder", "2")
        assert advice in page.locator("body").inner_text() and "true_gain" not in page.content()
        assert page.evaluate("window.hacked") is None
        for selector, text, kind in [
            ("#advice", "1.5", "grade"),
            ("#advice-comment", "Add a remedy.", "comment"),
        ]:
            with page.expect_response(re.compile(f"/api/{kind}/")):
                page.fill(selector, text)
                page.keyboard.press("Tab")

        page.goto(f"{address}/formgrader/manage_submissions/{LESSON}")
        for button in ("autograde", "generate-feedback", "release-feedback"):
            page.locator(f"td.{button} a").click()
            expect(page.locator(".modal:visible")).to_contain_text("This button is off")
            page.reload()
        headers = {"Authorization": f"token {TOKEN}"}
        for button in ("assign", "release", "collect", "generate_feedback", "release_feedback"):
            reply = page.request.post(
                f"{address}/formgrader/api/assignment/{LESSON}/{button}", headers=headers
            )
            assert "This button is off" in reply.json()["error"]
        assert page.request.post(f"{address}/api/kernels", headers=headers).status == 403
    assert not trap.exists() and instructor.feedback("Doe, Jr") == feedback

    instructor.run("export")
    assert read_csv(tmp_path / "marks.csv")[0][LESSON] == "15.5"
    assert "15.5 / 16" in instructor.feedback("Doe, Jr") and "Add a remedy." in instructor.feedback("Doe, Jr")
