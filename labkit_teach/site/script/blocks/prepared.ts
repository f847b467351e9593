// Predictions and the quiz. Their endings were worked out when the site was built.

import { button, element } from "../dom";
import { addEvent, onRecordChange, type RecordEvent, recordEvents } from "../record";
import type { Context } from "./context";
import type { Prepared, Reply } from "./data";
import { lastTurn, TurnView } from "./turn";

/** The verdict on an answer in the record, whose words a later release may have changed. */
function verdictOn(context: Context, prepared: Prepared, answer: RecordEvent): string {
  const ending = prepared.endings.find(({ event }) => {
    if (event.result !== answer.result) return false;
    return event.result !== "wrong" || event.detail === answer.detail;
  });
  return ending?.html ?? unjudged(context, prepared, answer.detail ?? "");
}

function unjudged(context: Context, prepared: Prepared, said: string): string {
  const saidAsHtml = element("span", {}, said).innerHTML;
  return prepared.unjudged.replace(context.data.said, () => saidAsHtml);
}

function eventFor(prepared: Prepared, reply: Reply): Omit<RecordEvent, "at"> | undefined {
  return prepared.endings.find((ending) => ending.reply === reply)?.event;
}

/** Call `draw` with this page's events, now and whenever the record changes. */
function withEvents(context: Context, draw: (events: RecordEvent[]) => void): () => Promise<void> {
  async function redraw(): Promise<void> {
    const events = await recordEvents();
    draw(events.filter((event) => event.chapter === context.data.page));
  }
  onRecordChange(redraw);
  redraw();
  return redraw;
}

export function addPrediction(context: Context, prepared: Prepared, place: Element): void {
  const block = `prediction ${prepared.item}`;
  const view = new TurnView(commit);
  const outcome = element("div", { className: "outcome" });
  let isAnswered = false;
  view.draw(prepared.turn);
  place.append(view.element, outcome);
  const box = place.querySelector("input");
  if (box) {
    Object.assign(box, { required: true, pattern: String.raw`[\d\s.,\/%+\-]*\d[\s.%]*` });
    box.title = "A number, such as 0.25, 1/4 or 25%";
  }

  function reveal(verdict: string): void {
    if (!isAnswered) outcome.innerHTML = prepared.outcome;
    isAnswered = true;
    view.draw(lastTurn("", verdict));
  }

  const redraw = withEvents(context, (events) => {
    const answer = events.find((event) => event.did === "predict" && event.item === prepared.item);
    const guess = context.saved(block, "guess");
    if (guess !== undefined) {
      reveal(context.saved(block, "shown") ?? unjudged(context, prepared, guess));
    } else if (answer) {
      reveal(verdictOn(context, prepared, answer));
    }
  });

  function commit(reply: Reply): void {
    if (isAnswered) return;
    const ending = prepared.endings.find((other) => other.reply === reply);
    if (ending) {
      reveal(ending.html);
      addEvent(ending.event);
    } else {
      const [guess = ""] = Object.values(reply);
      context.save(block, "guess", guess);
      reveal(unjudged(context, prepared, guess));
      judge(guess);
    }
  }

  /** Only Python can say how near a number is. The answer is on show while it loads. */
  async function judge(guess: string): Promise<void> {
    try {
      const verdict = await context.python.ask<string>("guess", { name: prepared.item, guess });
      context.save(block, "shown", verdict);
      redraw();
    } catch {
      // The guess is saved, so it is judged at the next visit.
    }
  }

  const waitingGuess = context.saved(block, "guess");
  if (waitingGuess !== undefined && !context.saved(block, "shown")) judge(waitingGuess);
}

/** The first answer to each question since the quiz was last begun. */
function answersIn(events: RecordEvent[]): Map<string, RecordEvent> {
  const answers = new Map<string, RecordEvent>();
  for (const event of events) {
    if (event.did === "retake") answers.clear();
    if (event.did === "answer" && !answers.has(event.item)) answers.set(event.item, event);
  }
  return answers;
}

export function addQuiz(context: Context, place: Element): void {
  const questions = context.data.quiz;
  const views = questions.map((question) => new TurnView((reply) => pick(question, reply)));
  const score = element("p", { className: "score", role: "status" });
  const retake = button("Take it again", beginAgain);
  let isRetake = false; // a retake is recorded only when its first question is answered
  place.className = "quiz output";
  place.append(...views.map((view) => view.element), score, retake);
  draw([]);
  const redraw = withEvents(context, draw);

  function draw(events: RecordEvent[]): void {
    const answers = answersIn(isRetake ? [] : events);
    questions.forEach((question, index) => {
      const answer = answers.get(question.item);
      if (answer) {
        views[index]?.draw(lastTurn(question.turn.shown, verdictOn(context, question, answer)));
      } else {
        views[index]?.draw(question.turn);
      }
    });
    const right = [...answers.values()].filter((answer) => answer.result === "correct").length;
    score.textContent = answers.size ? `Right: ${right} of the ${answers.size} answered.` : "";
    retake.hidden = answers.size === 0;
  }

  async function pick(question: Prepared, reply: Reply): Promise<void> {
    const event = eventFor(question, reply);
    if (isRetake) {
      isRetake = false;
      await addEvent({ chapter: context.data.page, item: "quiz", did: "retake" });
    }
    if (event) await addEvent(event);
  }

  async function beginAgain(): Promise<void> {
    isRetake = true;
    await redraw();
    views[0]?.element.focus();
  }
}
