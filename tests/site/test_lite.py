"""JupyterLite, on a phone. It is slow to load, so each test follows a learner for a long way."""

import json
import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.jupyterlab import PATIENCE, command, type_and_run
from tests.chapters import COURSE, NAMES
from tests.grading.work import grade
from tests.homework.students import labkit
from tests.site.storage import store_as_released
from tests.site.visiting import (
    hosting,
    notebook_address,
    outputs,
    run_all,
    visitor,
    wait_for_the_last_cell,
)

pytestmark = pytest.mark.slow
QUESTIONS = COURSE.chapter(0).questions
NOTEBOOK = "window.jupyterapp.shell.currentWidget.content"
PHONE = {"width": 390, "height": 800}


def open_file(page, name):
    page.locator(".jp-DirListing-item", has_text=name).dblclick()


def test_a_learner_keeps_their_place_their_code_and_one_record_with_the_pages(site, tmp_path):
    hosted = shutil.copytree(site, tmp_path / "hosted")
    with hosting(hosted) as server, visitor(**PHONE) as page:
        questions_on_leaving = []
        page.on("dialog", lambda dialog: (questions_on_leaving.append(page.url), dialog.accept()))

        # The chapter's page comes first, so its service worker and its record are there already.
        web_page = page.context.new_page()
        web_page.goto(f"{server.address}{NAMES[0]}.html")
        web_page.wait_for_function("navigator.serviceWorker.controller")
        web_page.get_by_role("button", name=QUESTIONS[2].right.text).click()
        progress = web_page.locator("[data-progress]")
        expect(progress).to_contain_text("1 of 14")

        # The learner follows an old link, and is typing when Python becomes ready.
        page.goto(f"{server.address}lite/lab/index.html?path={NAMES[0]}.ipynb")
        banner = page.locator("#labkit-banner")
        expect(banner).to_contain_text("Loading Python")
        cell = page.locator(".jp-CodeCell", has_text='check("chance_of_being_sick")')
        cell.locator(".cm-content").click()
        assert cell.locator(".cm-content").bounding_box()["width"] > 300
        expect(banner).to_contain_text("Python is ready", timeout=PATIENCE)
        expect(cell.locator(".cm-content")).to_be_focused()

        page.evaluate(f"{NOTEBOOK}.activeCellIndex = 0; {NOTEBOOK}.outerNode.scrollTop = 0")
        run_all(page)
        assert page.evaluate(f"[{NOTEBOOK}.activeCellIndex, {NOTEBOOK}.outerNode.scrollTop]") == [
            0,
            0,
        ]
        assert "Chapter 00: 1 of 14" in json.dumps(outputs(page))
        page.get_by_role("button", name=QUESTIONS[0].wrong[0].text).click()
        explorer = page.locator(".labkit:not(:has(.labkit-dialogue))")
        explorer.get_by_role("slider").first.press("ArrowLeft")
        expect(explorer).to_contain_text("of whom 72 sick")
        type_and_run(page, cell, 'chance_of_being_sick = 0.154\ncheck("chance_of_being_sick")')
        expect(cell).to_contain_text("✓ Correct")

        # A release in which this chapter, and labkit, have changed.
        shipped = hosted / "lite" / "files" / f"{NAMES[0]}.ipynb"
        shipped.write_text(shipped.read_text("utf-8").replace("A bank", "A shop"), "utf-8")
        [wheel] = hosted.rglob("labkit_metrics-*.whl")
        lock, renamed = wheel.with_name("pyodide-lock.json"), wheel.name.replace("-py3", "b-py3")
        lock.write_text(lock.read_text().replace(wheel.name, renamed))
        wheel.rename(wheel.with_name(renamed))

        page.reload()
        expect(cell).to_contain_text("chance_of_being_sick = 0.154", timeout=PATIENCE)
        expect(progress).to_contain_text("2 of 14")
        with page.expect_download() as download:
            command(page, "docmanager:download")
        download.value.save_as(tmp_path / "ann.ipynb")
        workers = (
            "navigator.serviceWorker.getRegistrations().then(all => all.map(one => one.scope))"
        )
        assert sorted(page.evaluate(workers)) == [server.address, f"{server.address}lite/"]

        # The start page needs no Run all, and a link from it leaves no Python behind.
        page.goto(notebook_address(server.address, "start_here"))
        wait_for_the_last_cell(page)
        assert "The course: 2 of" in json.dumps(outputs(page))
        page.get_by_role("button", name=QUESTIONS[0].right.text).click()
        expect(page.locator(".labkit").last).to_contain_text("Right.")
        [python] = page.workers
        with python.expect_event("close"):
            page.get_by_role("link", name="the same in scikit-learn").click()
        expect(page.get_by_text("This copy is to read").last).to_be_attached(timeout=PATIENCE)
        expect(page.locator(".jp-CodeCell")).to_have_count(0)
        assert page.url == notebook_address(server.address, "scikit_learn")
        assert page.context.pages == [page, web_page]
        page.get_by_role("link", name="‹ Course").click()
        page.wait_for_url(f"{server.address}index.html")
        assert questions_on_leaving == []
    assert grade(tmp_path / "ann.ipynb", tmp_path / "marks")["ann"]["total"] == "1"


def test_a_learner_from_the_last_release_uploads_a_handout_and_still_has_their_points(
    address, tmp_path
):
    assert labkit(f"assign --exercise 0.5,0.2 --name w1 --out {tmp_path} --solved bo") == 0
    with visitor(**PHONE) as page:
        store_as_released(page, address)
        page.goto(f"{address}lite/lab/index.html")
        with page.expect_file_chooser() as chooser:
            page.get_by_title("Upload Files").first.click()
        chooser.value.set_files(tmp_path / "solved" / "bo.ipynb")
        open_file(page, "bo.ipynb")
        page.wait_for_url(notebook_address(address, "bo"))
        run_all(page)
        assert json.dumps(outputs(page), ensure_ascii=False).count('"text/plain": "✓ Right') == 2
        page.goto(f"{address}{NAMES[0]}.html")
        expect(page.locator("[data-progress]")).to_contain_text("2 of 14")
