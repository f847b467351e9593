"""What a learner does on a live page."""

from playwright.sync_api import expect

from labkit.practice.definitions import Function
from tests.browser.jupyterlab import PATIENCE
from tests.page.answers import boxes_for

CORRECT = "✓ Correct"


def card(page, name):
    return page.locator(f'[data-exercise="{name}"]')


def button(within, name):
    return within.get_by_role("button", name=name, exact=True).first


def editor_in(place):
    place.scroll_into_view_if_needed()
    return place.locator(".cm-content")


def write(place, code):
    """Replace the code, as pasting would."""
    editor = editor_in(place)
    editor.press("Control+a")
    place.page.keyboard.insert_text(code)


def code_in(place):
    expect(editor_in(place)).to_be_visible()
    return "\n".join(place.locator(".cm-line").all_text_contents())


def fill_in(place, boxes):
    inputs = place.locator(".boxes").first.locator("input, select")
    for index, text in enumerate(boxes.values()):
        box = inputs.nth(index)
        if box.evaluate("box => box.tagName") == "SELECT":
            box.select_option(text)
        else:
            box.fill(text)


def answer(page, exercise):
    place = card(page, exercise.name)
    if isinstance(exercise, Function):
        write(place, exercise.solved())
    else:
        fill_in(place, boxes_for(exercise))
    return place


def solve(page, exercise, press="click"):
    """`press` is "click" or "tap"."""
    place = answer(page, exercise)
    getattr(button(place, "Check"), press)()
    wait_for(place, CORRECT)


def wait_for(place, words):
    expect(place).to_contain_text(words, timeout=PATIENCE)


def wait_until_drawn(explorer):
    expect(explorer).to_have_class("explorer", timeout=PATIENCE)  # and not "explorer busy"


def errors_of(page):
    """A list that fills with the errors of the page's script."""
    errors = []
    page.on("pageerror", errors.append)
    return errors
