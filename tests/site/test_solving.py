"""Every chapter, solved through its page: with a mouse, by touch, or by keyboard alone."""

import pytest
from playwright.sync_api import expect

from labkit.practice.asking.reveals import reveals_of
from labkit.practice.definitions import Function
from tests.chapters import COURSE, NAMES
from tests.page.answers import boxes_for
from tests.site import learner
from tests.site.learner import button, card, wait_for
from tests.site.visiting import serious_faults, visitor

pytestmark = pytest.mark.slow
BY_TOUCH, BY_KEYBOARD = "05_threshold_tuning", "01_harmonic_penalty"
CUT_OFF = """() => [...document.querySelectorAll("article *")]
    .filter(box => getComputedStyle(box).overflowX == "auto" && box.scrollWidth > box.clientWidth + 1)
    .map(box => box.innerText.slice(0, 200))"""


def full_marks(chapter):
    points = sum(exercise.points for exercise in chapter.exercises) + len(chapter.questions)
    return f"{points} of {points} points"


def option_of(question, place):
    return place.locator(".choice").nth(question.options().index(question.right))


def go_through(page, chapter, press):
    """Make each prediction, move each explorer, and answer each exercise and question."""
    for name, reveal in reveals_of(chapter).items():
        place = page.locator(f'[data-prediction="{name}"]')
        if reveal.options:
            getattr(place.locator(".choice").nth(reveal.options.index(reveal.answer)), press)()
        else:
            place.get_by_role("textbox").fill(reveal.answer)
            getattr(button(place, "Commit"), press)()
        wait_for(place.locator(".feedback"), "✓")
    for exercise in chapter.exercises:
        learner.solve(page, exercise, press)
    for explorer in page.locator(".explorer").all():
        move_until_it_changes(explorer)
    for index, question in enumerate(chapter.questions):
        place = page.locator(".quiz .turn").nth(index)
        getattr(option_of(question, place), press)()
        wait_for(place, "Right.")
    wait_for(page.locator("[data-progress]"), full_marks(chapter))


def move_until_it_changes(explorer):
    panels = explorer.locator(".panels")
    before = panels.inner_text()
    if (counts := explorer.get_by_role("spinbutton")).count():
        counts.first.fill("77")
    else:
        slider = explorer.locator("input[type=range]").first
        slider.press("End" if slider.input_value() == "0" else "Home")
    learner.wait_until_drawn(explorer)
    assert panels.inner_text() != before
    expect(explorer.locator(".trouble")).to_have_count(0)


@pytest.mark.parametrize("name", [name for name in NAMES if name not in (BY_TOUCH, BY_KEYBOARD)])
def test_a_chapter_is_solved_and_nothing_is_cut_off_at_360_px(address, name):
    with visitor(width=360, height=800) as page:
        errors = learner.errors_of(page)
        page.goto(f"{address}{name}.html")
        go_through(page, COURSE.chapter(name), "click")
        # The last cell needs every cell above it, so this runs them all in the browser's Python.
        last = page.locator(".cell").last
        last.locator("details").evaluate_all("all => all.forEach(folded => folded.open = true)")
        button(last, "Run").click()
        expect(last.locator(".busy")).to_have_count(0, timeout=learner.PATIENCE)
        expect(last).not_to_contain_text("The code stopped")
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        assert page.evaluate(CUT_OFF) == []
        assert errors == []


def test_a_chapter_is_solved_by_touch_and_its_threshold_is_dragged(address):
    with visitor(width=390, height=800, has_touch=True, is_mobile=True) as page:
        page.goto(f"{address}{BY_TOUCH}.html")
        go_through(page, COURSE.chapter(BY_TOUCH), "tap")
        assert page.evaluate(CUT_OFF) == []
        assert serious_faults(page) == {}  # with its editors, feedback and answers on show

        explorer = page.locator(".explorer").first
        button(explorer, "Best J").tap()
        wait_for(explorer, "Chosen by")
        readout = explorer.locator(".slider > input").first
        handle = explorer.locator(".plot-handle").first
        handle.scroll_into_view_if_needed()
        start, scrolled = float(readout.input_value()), page.evaluate("scrollY")
        drag_by_finger(page, handle, across=60)
        learner.wait_until_drawn(explorer)
        assert float(readout.input_value()) > start and page.evaluate("scrollY") == scrolled
        expect(explorer.locator(".panel").first).to_contain_text(f"At {readout.input_value()},")

        place = card(page, "youden_ties")
        editor = learner.editor_in(place)
        for setting, value in {"autocorrect": "off", "autocapitalize": "off"}.items():
            expect(editor).to_have_attribute(setting, value)
        learner.write(place, "x")
        for key in ("[", "]", "Indent"):
            button(place, key).tap()
        assert learner.code_in(place) == "    x[]"
        expect(editor).to_be_focused()


def drag_by_finger(page, handle, across):
    box = handle.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    screen = page.context.new_cdp_session(page)
    steps = [("touchStart", 0), ("touchMove", across / 2), ("touchMove", across)]
    for kind, moved in steps:
        touch = {"type": kind, "touchPoints": [{"x": x + moved, "y": y + moved / 4}]}
        screen.send("Input.dispatchTouchEvent", touch)
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def tab_to(target):
    """Press Tab until the target has the focus. An editor is left with Escape first."""
    keyboard = target.page.keyboard
    for _ in range(300):
        if target.evaluate("target => target == document.activeElement"):
            return
        if target.page.evaluate("document.activeElement.matches('.cm-content')"):
            keyboard.press("Escape")
        keyboard.press("Tab")
    raise AssertionError(f"The keyboard does not reach {target}")


def test_a_chapter_is_solved_by_keyboard_alone(address):
    chapter = COURSE.chapter(BY_KEYBOARD)
    reveals = reveals_of(chapter)
    exercises = {exercise.name: exercise for exercise in chapter.exercises}
    with visitor() as page:
        page.goto(f"{address}{chapter.name}.html")
        for place in page.locator("[data-prediction], [data-exercise], .explorer").all():
            if name := place.get_attribute("data-prediction"):
                predict_by_keyboard(place, reveals[name])
            elif name := place.get_attribute("data-exercise"):
                solve_by_keyboard(place, exercises[name])
            else:
                before = place.locator(".panels").inner_text()
                tab_to(place.locator("input[type=range]").first)
                page.keyboard.press("ArrowLeft")
                learner.wait_until_drawn(place)
                assert place.locator(".panels").inner_text() != before
        for index, question in enumerate(chapter.questions):
            place = page.locator(".quiz .turn").nth(index)
            tab_to(option_of(question, place))
            page.keyboard.press("Enter")
            wait_for(place, "Right.")
            expect(place).to_be_focused()
        wait_for(page.locator("[data-progress]"), full_marks(chapter))


def predict_by_keyboard(place, reveal):
    keyboard = place.page.keyboard
    if reveal.options:
        tab_to(place.locator(".choice").nth(reveal.options.index(reveal.answer)))
    else:
        tab_to(place.get_by_role("textbox"))
        keyboard.type(reveal.answer)
    keyboard.press("Enter")
    wait_for(place.locator(".feedback"), "✓")


def solve_by_keyboard(place, exercise):
    keyboard = place.page.keyboard
    if isinstance(exercise, Function):
        tab_to(button(place, "Check"))  # on the way, the editor has loaded
        expect(place.locator(".cm-content")).to_be_visible()
        keyboard.press("Shift+Tab")
        keyboard.press("Control+a")
        keyboard.insert_text(exercise.solved())
        keyboard.press("Shift+Enter")
    else:
        for index, text in enumerate(boxes_for(exercise).values()):
            tab_to(place.locator(".boxes").locator("input, select").nth(index))
            keyboard.type(text)
        tab_to(button(place, "Check"))
        keyboard.press("Enter")
    wait_for(place, learner.CORRECT)
