"""The front page: the threshold to drag, and the contents."""

import pytest
from playwright.sync_api import expect

from labkit_teach.site.outline import CoursePart, ListedChapter, parts_in, parts_of
from tests.chapters import COURSE, NAMES
from tests.site.visiting import visitor

slow = pytest.mark.slow
# How many dots of each outcome are on the side of the line where that outcome is shown.
COUNT_THE_DOTS = """() => {
    const line = document.querySelector(".threshold").getBoundingClientRect().x;
    const count = (outcome, isFlagged) => [...document.querySelectorAll(`.crowd .${outcome} > *`)]
        .map(dot => dot.getBoundingClientRect())
        .filter(box => (box.x + box.width / 2 > line) == isFlagged).length;
    return [count("TN", false), count("FP", true), count("FN", false), count("TP", true)];
}"""


def test_each_table_of_chapters_is_a_part_and_no_chapter_is_left_out():
    start_page = (
        "# Start\n\nSee [1. Bees](01_b.ipynb).\n\n"
        "| the core | the question |\n|---|---|\n| [0. Ants](00_a.ipynb) | Why? |\n\n"
        "| to | run |\n|---|---|\n| start afresh | `reset_record()` |\n\n"
        "| electives |\n|---|\n| [15. Cats](15_c.ipynb) |\n| [16. Gone](16_gone.ipynb) |"
    )
    assert parts_in(start_page, ["00_a", "15_c", "50_my_own"]) == [
        CoursePart("The core", [ListedChapter("00_a", "Ants", "Why?")]),
        CoursePart("Electives", [ListedChapter("15_c", "Cats", "")]),
        CoursePart("More chapters", [ListedChapter("50_my_own", "My own", "")]),
    ]


def test_our_chapters_are_listed_in_order():
    assert [one.name for part in parts_of(COURSE) for one in part.chapters] == list(NAMES)


def shown(page, name):
    return page.locator(f'[data-text="{name}"]')


def point_across(page, share):
    """A place on the picture: 0 is its left edge, and 1 is its right."""
    box = page.locator(".crowd").bounding_box()
    return box["x"] + share * box["width"], box["y"] + box["height"] / 2


@slow
def test_at_every_threshold_the_numbers_are_those_of_the_dots(address):
    with visitor(width=360) as page:
        page.goto(address)
        slider = page.get_by_role("slider", name="Threshold")
        slider.press("Home")
        heights, metrics = set(), []
        for _ in range(int(slider.get_attribute("max")) + 1):
            tn, fp, fn, tp = page.evaluate(COUNT_THE_DOTS)
            accuracy, recall = (tn + tp) / 200, tp / 10
            words = " ".join(page.locator(".toy").inner_text().split())
            assert f"Accuracy {accuracy:.1%}" in words and f"Recall {recall:.0%}" in words
            assert f"Honest {tn} cleared {fp} false alarm" in words
            assert f"Fraud {fn} missed {tp} caught" in words
            assert f"recall {recall:.0%}" in slider.get_attribute("aria-valuetext")
            assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
            heights.add(page.locator(".toy").bounding_box()["height"])
            metrics.append((accuracy, recall))
            page.keyboard.press("ArrowRight")
        expect(shown(page, "sentence")).to_contain_text("no fraud at all")
    assert len(heights) == 1  # the button below does not move
    assert metrics[0] == (0.05, 1) and metrics[-1] == (0.95, 0)
    assert all(accuracy >= 0.94 for accuracy, recall in metrics if recall < 0.9)


@slow
def test_the_threshold_follows_a_mouse_and_a_finger_but_not_a_scroll(address):
    with visitor(width=390, height=700) as page:
        page.goto(address)
        page.mouse.move(*point_across(page, 0.2))
        expect(shown(page, "threshold")).to_have_text("0.60")
        page.mouse.down()
        page.mouse.move(*point_across(page, 1.05), steps=3)
        page.mouse.up()
        expect(shown(page, "threshold")).to_have_text("1.00")
        page.keyboard.press("ArrowLeft")
        expect(shown(page, "threshold")).to_have_text("0.96")

        screen = page.context.new_cdp_session(page)
        screen.send("Emulation.setTouchEmulationEnabled", {"enabled": True})

        def swipe(points):
            for place, (x, y) in enumerate(points):
                kind = "touchMove" if place else "touchStart"
                touch = {"type": kind, "touchPoints": [{"x": x, "y": y}]}
                screen.send("Input.dispatchTouchEvent", touch)
            screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

        swipe([point_across(page, share) for share in (0.96, 0.8, 0.6, 0.4)])
        expect(shown(page, "threshold")).to_have_text("0.40")
        x, y = point_across(page, 0.8)
        swipe([(x, y - up) for up in (0, 40, 80, 120)])
        page.wait_for_function("scrollY > 0")
        expect(shown(page, "threshold")).to_have_text("0.40")
