"""A chapter in Firefox. Playwright drives only its own build of Firefox, so this uses Selenium."""

import shutil

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.ui import Select, WebDriverWait

from labkit.practice.definitions import Function
from tests.browser.jupyterlab import PATIENCE
from tests.chapters import COURSE
from tests.page.answers import boxes_for
from tests.platforms.environments import conda_program

pytestmark = pytest.mark.slow
PASTE = """
const clipboardData = new DataTransfer();
const paste = new ClipboardEvent("paste", { clipboardData, bubbles: true });
paste.clipboardData.setData("text/plain", arguments[1]);
arguments[0].dispatchEvent(paste);
"""


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox") or ""
    assert options.binary_location, "Install Firefox."
    options.add_argument("--headless")
    driver = shutil.which("geckodriver") or str(conda_program("geckodriver"))
    return webdriver.Firefox(options, webdriver.FirefoxService(driver))


def solve_chapter_4(browser, address):
    chapter = COURSE.chapter(4)
    patiently = WebDriverWait(browser, PATIENCE / 1000)

    def find(selector):
        found = patiently.until(lambda _: browser.find_element(By.CSS_SELECTOR, selector))
        browser.execute_script("arguments[0].scrollIntoView({block: 'center'})", found)
        return found

    def wait_for(selector, words):
        patiently.until(lambda _: words in find(selector).text, f"{selector} lacks {words}")

    browser.get(f"{address}{chapter.name}.html")
    for exercise in chapter.exercises:
        card = f'[data-exercise="{exercise.name}"]'
        find(card)
        if isinstance(exercise, Function):
            editor = find(f"{card} .cm-content")
            editor.send_keys(Keys.CONTROL, "a")
            browser.execute_script(PASTE, editor, exercise.solved())
        else:
            for place, text in enumerate(boxes_for(exercise).values(), 1):
                box = find(f"{card} .boxes > :nth-child({place}) > :last-child")
                if box.tag_name == "select":
                    Select(box).select_by_value(text)
                else:
                    box.send_keys(text)
        find(f"{card} .button.primary").click()
        wait_for(card, "✓ Correct")
    for place, question in enumerate(chapter.questions, 1):
        option = question.options().index(question.right) + 1
        find(f".quiz > :nth-child({place}) .choice:nth-child({option})").click()
        wait_for(f".quiz > :nth-child({place})", "Right.")
    find(".plot-handle").send_keys(Keys.PAGE_DOWN, Keys.ARROW_RIGHT)
    wait_for(".explorer .panel", "0.95")  # the highest of the ten scores

    browser.refresh()
    points = sum(exercise.points for exercise in chapter.exercises) + len(chapter.questions)
    wait_for("[data-progress]", f"{points} of {points} points")
    wait_for(f'[data-exercise="{chapter.exercises[0].name}"]', "✓ Correct")


def test_a_chapter_is_solved_in_firefox_and_outlasts_a_reload(address):
    with firefox() as browser:
        solve_chapter_4(browser, address)
