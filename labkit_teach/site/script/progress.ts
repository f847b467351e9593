// Shows what is done, and what to do next: in the contents, on "Continue", and in a chapter.

import { element, pageData, SITE } from "./dom";
import { onRecordChange, recordEvents } from "./record";
import {
  type Chapter,
  chapterToDoNext,
  type Standing,
  type State,
  standingIn,
  totalPoints,
} from "./standing";

const STATE_WORDS = { solved: "✓ Solved", tried: "Tried", "to do": "To do" };
const REVIEW = new URL("review.html", SITE).href;

/** Show the learner's progress now, and again whenever the record changes. */
export function followProgress(): void {
  const chapters = pageData<Chapter[]>("things-to-do") ?? [];
  let showing = Promise.resolve();
  const refresh = () => {
    // One at a time, so that an older reading of the record is never the last to be shown.
    showing = showing.then(() => showProgress(chapters)).catch(reportError);
  };
  onRecordChange(refresh);
  refresh();
}

async function showProgress(chapters: Chapter[]): Promise<void> {
  const record = await recordEvents();
  const standings = chapters.map((chapter) => standingIn(chapter, record));
  const toDoNext = chapterToDoNext(standings, record);
  for (const standing of standings) {
    const name = standing.chapter.name;
    if (standing.isBegun) fill(`[data-done-in="${name}"]`, () => [ring(standing)]);
    fill(`[data-progress="${name}"]`, () => [table(standing), nextButtons(standing, standings)]);
    if (name === nameOfThisPage()) showStates(standing);
  }
  if (standings.some((standing) => standing.isBegun)) showContinue(toDoNext, standings);
}

/** A place that is already right is left alone, so that a link in it keeps the focus. */
function fill(selector: string, content: () => (Node | string)[]): void {
  for (const place of document.querySelectorAll(selector)) {
    const fresh = element("div", {}, ...content());
    if (fresh.innerHTML !== place.innerHTML) place.replaceChildren(...fresh.childNodes);
  }
}

function nameOfThisPage(): string {
  return location.pathname.replace(/^.*\/|\.html$/g, "");
}

function ring(standing: Standing): HTMLElement {
  const { exercises, chapter } = standing;
  const points = `${standing.earned} of ${standing.possible} points`;
  const title = standing.next ? `Begun: ${points}` : `Finished: ${points}`;
  const className = standing.next ? "ring" : "ring finished";
  const made = element("span", { className, title, role: "img", ariaLabel: title });
  const done =
    exercises.filter((exercise) => exercise.state === "solved").length + standing.answered;
  const share = done / (exercises.length + chapter.questions.length);
  made.style.setProperty("--done", `${share}turn`);
  return made;
}

function showStates(standing: Standing): void {
  for (const { name, state } of standing.exercises) {
    fill(`[data-state-of="${name}"]`, () => [stateMark(state)]);
  }
}

function stateMark(state: State, words = STATE_WORDS[state]): HTMLElement {
  const mark = element("span", {}, words);
  mark.dataset.state = state;
  return mark;
}

function table(standing: Standing): HTMLElement {
  const rows = standing.exercises.map((exercise) =>
    row(
      element("a", { href: `#exercise-${exercise.name}` }, `${exercise.label} ${exercise.title}`),
      stateMark(exercise.state),
      `${exercise.earned}/${exercise.points}`,
    ),
  );
  const questions = standing.chapter.questions.length;
  if (questions > 0) {
    const state = standing.answered === questions ? "solved" : "to do";
    const link = element("a", { href: "#quiz" }, "The quiz");
    const mark = stateMark(state, `${standing.answered} answered`);
    rows.push(row(link, mark, `${standing.quizPoints}/${questions}`));
  }
  const total = `Chapter ${standing.chapter.number}: ${standing.earned} of ${standing.possible} points`;
  return element(
    "table",
    { className: "progress-table" },
    element("caption", {}, total),
    element("tbody", {}, ...rows),
  );
}

function row(link: HTMLElement, state: HTMLElement, points: string): HTMLElement {
  const heading = element("th", { scope: "row" }, link);
  return element("tr", {}, heading, element("td", {}, state), element("td", {}, points));
}

/** What is left in this chapter, or else in a later one, or else in an earlier one. */
function nextButtons(standing: Standing, standings: Standing[]): HTMLElement {
  const fromHere = standings.slice(standings.indexOf(standing));
  const toDo = [...fromHere, ...standings].find((other) => other.next);
  const buttons = element("p", { className: "progress-next" });
  if (toDo) {
    const step = toDo === standing ? stepWithin(toDo) : stepInto(toDo);
    const properties = { className: "button primary", href: step.href };
    buttons.append(element("a", properties, `Next: ${step.words}`));
  }
  buttons.append(element("a", { className: "button", href: REVIEW }, "Review"));
  return buttons;
}

function showContinue(toDo: Standing | null, standings: Standing[]): void {
  const start = document.querySelector<HTMLAnchorElement>("a#start");
  if (!start) return;
  start.closest(".opening")?.classList.add("returning");
  const step = toDo && stepInto(toDo);
  start.textContent = step ? "Continue" : "Review";
  start.href = step ? step.href : REVIEW;
  const earned = totalPoints(standings.map((standing) => standing.earned));
  const possible = totalPoints(standings.map((standing) => standing.possible));
  const next = step ? `Next: ${step.words}.` : "You have finished the course.";
  fill("#start-note", () => [`${next} You have ${earned} of ${possible} points.`]);
}

interface Step {
  words: string;
  href: string;
}

/** A chapter that is not begun opens at its top, since its exercises rely on the text above them. */
function stepInto(standing: Standing): Step {
  const page = new URL(`${standing.chapter.name}.html`, SITE).href;
  if (!standing.isBegun) return { words: `chapter ${standing.chapter.number}`, href: page };
  const step = stepWithin(standing);
  return { words: step.words, href: page + step.href };
}

function stepWithin({ next, chapter }: Standing): Step {
  if (next && next !== "quiz") {
    return { words: `exercise ${next.label}`, href: `#exercise-${next.name}` };
  }
  return { words: `the quiz of chapter ${chapter.number}`, href: "#quiz" };
}
