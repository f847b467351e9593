"""What the pages show of the learner's progress, which must be what `progress()` shows."""

import json
import random
import re
import shutil
import subprocess
from dataclasses import asdict
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from labkit.practice.record.chapter_progress import SOLVED, ChapterProgress, question_item
from labkit.practice.record.log import Event
from labkit.practice.review.progress_table import _chapter_to_do_next, _next_step_in
from labkit_teach.site import downloads
from labkit_teach.site.outline import things_to_do
from tests.chapters import COURSE, NAMES, ROOT
from tests.site.visiting import serious_faults, visitor

pytestmark = pytest.mark.slow
READ_THE_RECORDS = """
import { readFileSync } from "node:fs";
import { chapterToDoNext, standingIn } from "./standing.mjs";
const { chapters, records } = JSON.parse(readFileSync(0, "utf-8"));
console.log(JSON.stringify(records.map(record => {
    const standings = chapters.map(chapter => standingIn(chapter, record));
    return [standings, chapterToDoNext(standings, record)?.chapter.name ?? null];
})));
"""
ADD_LINES = "async lines => (await import('./record-for-tests.js')).addLines(lines)"


@pytest.fixture
def bundled(monkeypatch):
    """A function that gives one module of the site's script as JavaScript."""
    monkeypatch.chdir(ROOT)
    esbuild = downloads.npm_program("esbuild")
    monkeypatch.setenv("NODE_PATH", str(downloads.npm_packages()))

    def bundle(module):
        command = [esbuild, downloads.SCRIPT / module, "--bundle", "--format=esm"]
        return subprocess.run(command, capture_output=True, check=True).stdout

    return bundle


def finishing(chapter):
    """The steps that earn all of a chapter's points. A step is an event without its time."""
    steps = [(chapter.name, exercise.name, "check", "correct") for exercise in chapter.exercises]
    for index in range(len(chapter.questions)):
        steps.append((chapter.name, question_item(index), "answer", "correct"))
    return steps


def random_step(rng, chapter):
    exercise = rng.choice(chapter.exercises).name
    question = question_item(rng.randrange(len(chapter.questions) + 1))  # the last does not exist
    seed = rng.choice(["", "", "7", "8"])
    result = rng.choice(["correct", "correct", "wrong", "wrong choice"])
    choices = {
        (exercise, "check", result, "", seed): 8,
        (exercise, "solution", "", "", seed): 2,
        (exercise, "hint", "", "", seed): 1,
        (exercise, "review", result): 1,
        (question, "answer", result): 5,
        (question, "review", result): 1,
        ("quiz", "retake"): 0.5,
        ("a_prediction", "predict", result): 1,
    }
    [step] = rng.choices(list(choices), weights=list(choices.values()))
    return (chapter.name, *step)


def random_record(rng, chapters):
    steps = []
    for chapter in rng.sample(chapters, rng.randint(0, len(chapters))):
        if rng.random() < 0.7:
            steps += finishing(chapter)
        steps += [random_step(rng, chapter) for _ in range(rng.choice([0, 0, 3, 40]))]
    return as_events(steps + [random_step(rng, rng.choice(chapters)) for _ in range(2)])


def as_events(steps, start=datetime(2026, 1, 1, tzinfo=UTC)):
    times = (start + timedelta(seconds=place) for place in range(len(steps)))
    return [Event(time.isoformat(), *step) for time, step in zip(times, steps, strict=True)]


def in_three_states(state):
    if state in SOLVED:
        return "solved"
    return "to do" if state == "to do" else "tried"


def test_the_script_reads_a_record_as_labkit_does(bundled, tmp_path):
    chapters = COURSE.chapters()[:4]
    records = [[], *(random_record(random.Random(seed), chapters) for seed in range(300))]
    (tmp_path / "standing.mjs").write_bytes(bundled("standing.ts"))
    (tmp_path / "read.mjs").write_text(READ_THE_RECORDS)
    given = {"chapters": things_to_do(COURSE)[:4], "records": records}
    text = json.dumps(given, default=asdict).encode()
    command = [shutil.which("node"), tmp_path / "read.mjs"]
    read = json.loads(subprocess.run(command, input=text, capture_output=True, check=True).stdout)

    next_chapters = set()
    for events, (standings, next_chapter) in zip(records, read, strict=True):
        by_chapter = [
            ChapterProgress(chapter, [event for event in events if event.chapter == chapter.name])
            for chapter in chapters
        ]
        for done, standing in zip(by_chapter, standings, strict=True):
            states = [in_three_states(done.state(one)) for one in done.chapter.exercises]
            assert [exercise["state"] for exercise in standing["exercises"]] == states
            assert (standing["earned"], standing["possible"]) == (done.earned, done.possible)
            assert standing["answered"] == len(done.answers)
            assert standing["quizPoints"] == done.quiz_points
            if standing["next"] is None:
                assert _next_step_in(done) == ""
            elif standing["next"] == "quiz":
                assert _next_step_in(done).startswith("the quiz")
            else:
                assert _next_step_in(done).startswith(f"exercise {standing['next']['label']},")
        expected = _chapter_to_do_next(by_chapter, events)
        assert next_chapter == (expected.chapter.name if expected else None)
        next_chapters.add(next_chapter)
    assert next_chapters == {*NAMES[:4], None}  # the records reach every outcome


def test_the_contents_and_a_chapter_follow_the_record(address, bundled):
    chapter = COURSE.chapter(0)
    first, second = chapter.exercises[:2]
    possible = sum(exercise.points for exercise in chapter.exercises) + len(chapter.questions)
    steps = [(chapter.name, second.name, "check", "wrong")]
    steps += [step for other in COURSE.chapters() for step in finishing(other)]
    lines = [event.line() for event in as_events(steps)]
    record_script = bundled("record.ts")

    with visitor(width=360) as front:
        front.context.route(
            "**/record-for-tests.js",
            lambda route: route.fulfill(body=record_script, content_type="text/javascript"),
        )
        front.goto(address)
        start = front.locator("#start")
        expect(start).to_have_text("Start the course")
        expect(start).to_have_attribute("href", f"{chapter.name}.html")
        page = front.context.new_page()
        page.goto(f"{address}{chapter.name}.html")
        progress = page.locator("[data-progress]")
        expect(progress).to_contain_text(f"Chapter 0: 0 of {possible} points")

        page.evaluate(ADD_LINES, lines[:2])
        expect(page.locator(f'[data-state-of="{first.name}"]')).to_have_text("✓ Solved")
        expect(page.locator(f'[data-state-of="{second.name}"]')).to_have_text("Tried")
        expect(progress).to_contain_text(f"Chapter 0: {first.points} of {possible} points")
        expect(progress).to_contain_text("Next: exercise 0.2")
        for link in progress.locator('a[href^="#"]').all():
            expect(page.locator(link.get_attribute("href"))).to_have_count(1)
        expect(start).to_have_text("Continue")
        expect(start).to_have_attribute("href", f"{page.url}#exercise-{second.name}")
        expect(front.locator(".chapter .ring")).to_have_accessible_name(re.compile("Begun"))
        assert serious_faults(page, "[data-progress], [data-state-of]") == {}

        page.evaluate(ADD_LINES, lines[: 1 + len(chapter.exercises)])
        expect(start).to_have_attribute("href", f"{page.url}#quiz")

        page.evaluate(ADD_LINES, lines[: 1 + len(finishing(chapter))])
        expect(start).to_have_attribute("href", f"{address}{NAMES[1]}.html")
        expect(progress).to_contain_text("Next: chapter 1")
        finished = f"Finished: {possible} of {possible} points"
        expect(page.locator(".site-nav .ring")).to_have_attribute("aria-label", finished)
        for scheme in ("light", "dark"):
            front.emulate_media(color_scheme=scheme)
            front.reload()
            expect(start).to_have_text("Continue")
            assert serious_faults(front) == {}

        page.evaluate(ADD_LINES, lines)
        expect(front.locator("#start-note")).to_contain_text("You have finished the course.")
        expect(start).to_have_attribute("href", f"{address}review.html")
        expect(front.locator(".chapter .ring.finished")).to_have_count(len(NAMES))
