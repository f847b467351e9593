// The steps of a presentation. They are made of copies of the page's elements, as the site was built.
// Nothing here reads or writes the visitor's record or their typed work.

import { type Context, isSeenBelow } from "../blocks/context";
import type { Cell, Explorer, Output, Prepared } from "../blocks/data";
import { ExplorerView } from "../blocks/explorer";
import { element } from "../dom";

export interface Step {
  name: string; // in the page's address
  kind: "opening" | "prediction" | "figure" | "explorer";
  section: string;
  draw(): Node[]; // an element of class "answer" is hidden until the teacher asks for it
}

const PROSE = "p:not(.other-ways), ul, ol, .arithmatex";
const LEAD_IN_WORDS = 45; // a lead-in takes no further paragraph once it has this many

/** Call this before the page shows any saved work, which could give an answer away. */
export function stepsOf(context: Context, article: Element): Step[] {
  const { predictions, cells } = context.data;
  const steps: Step[] = [];
  let section = "";
  for (const block of article.querySelectorAll<HTMLElement>(":scope > *")) {
    const prediction = predictions.find(({ item }) => item === block.dataset.prediction);
    const cell = cells.find(({ id }) => id === block.dataset.cell);
    if (block.matches("h1")) {
      steps.push({ name: "start", kind: "opening", section, draw: opening(block) });
    } else if (block.matches("h2")) {
      section = block.textContent;
    } else if (prediction) {
      const draw = question(block, prediction);
      steps.push({ name: prediction.item, kind: "prediction", section, draw });
    } else if (cell?.output.explorer) {
      const draw = explorer(block, context, cell, cell.output.explorer);
      steps.push({ name: cell.id, kind: "explorer", section, draw });
    } else if (cell) {
      block.querySelectorAll(":scope > .output figure").forEach((original, index) => {
        const figure = box("output", copy(original));
        steps.push({ name: `${cell.id}-${index}`, kind: "figure", section, draw: () => [figure] });
      });
    }
  }
  return steps;
}

function box(className: string, ...children: Node[]): HTMLElement {
  return element("div", { className }, ...children);
}

function copy(original: Element): Element {
  return original.cloneNode(true) as Element;
}

function resultOf(cell: Element): HTMLElement {
  return box("output", ...[...cell.querySelectorAll(":scope > .output > *")].map(copy));
}

/** The chapter's title, and its first list, which says what the learner will be able to do. */
function opening(title: Element): Step["draw"] {
  const objectives = title.parentElement?.querySelector(":scope > ul:not(h2 ~ *)");
  const keys =
    "The arrow keys or a clicker move between the steps. To show an answer, press A or the " +
    "clicker's blank-screen button. Escape leaves. Nothing that you do here is saved.";
  return () => [
    element("h1", {}, title.textContent),
    ...(objectives ? [copy(objectives)] : []),
    element("p", { className: "keys" }, keys),
  ];
}

/** The blocks above this one, nearest first, as far as a heading or another question. */
function blocksAbove(block: Element): Element[] {
  const found = [];
  let other = block.previousElementSibling;
  while (other && !other.matches("h1, h2, .prediction")) {
    found.push(other);
    other = other.previousElementSibling;
  }
  return found;
}

/**
 * What a room needs to follow a question: the last paragraphs, with whatever was printed between
 * them, and the last table or figure.
 */
function leadIn(block: Element): Element[] {
  const copies = [];
  let words = 0;
  let hasTableOrFigure = false;
  for (const other of blocksAbove(block)) {
    if (other.matches(".exercise")) continue;
    const isCell = other.matches(".cell");
    const isPrinted = isCell && other.querySelector(":scope > .output > pre");
    if (other.matches("table, :has(table, figure)")) {
      if (!hasTableOrFigure) copies.unshift(isCell ? resultOf(other) : copy(other));
      hasTableOrFigure = true;
    } else if (words < LEAD_IN_WORDS && isPrinted) {
      copies.unshift(resultOf(other));
    } else if (words < LEAD_IN_WORDS && other.matches(PROSE)) {
      copies.unshift(copy(other));
      words += other.textContent.split(/\s+/).length;
    }
  }
  return copies;
}

function question(block: Element, prepared: Prepared): Step["draw"] {
  const before = box("lead-in", ...leadIn(block));
  const asked = box("question", ...[...block.querySelectorAll(":scope > p")].map(copy));
  const options = prepared.turn.choices.map((html) => element("li", { innerHTML: html }));
  if (options.length) {
    asked.append(element("ol", { className: "options" }, ...options));
  } else {
    asked.append(element("p", { className: "guess" }, "Write down a number."));
  }
  // A learner who skips is told the answer, with no verdict on a guess.
  const skipped = prepared.endings.find(({ event }) => event.result === "skipped");
  return () => {
    const verdict = element("div", { className: "answer verdict", innerHTML: skipped?.html ?? "" });
    const results = element("div", { className: "answer output", innerHTML: prepared.outcome });
    const explanation = box("answer explanation", ...[...results.children].slice(-1));
    return [before, box("words", asked, verdict, explanation), results];
  };
}

/** It starts from the chapter's own code and settings, whatever the visitor has done on the page. */
function explorer(block: Element, context: Context, cell: Cell, first: Explorer): Step["draw"] {
  const { cells } = context.data;
  const above = cells.slice(0, cells.indexOf(cell)).filter(isSeenBelow);
  const source = { cell: `present ${cell.id}`, code: cell.code, above: above.map((c) => c.code) };
  const paragraphs = blocksAbove(block).filter((other) => other.matches("p"));

  function paragraphOn(word: string): Element[] {
    const found = paragraphs.find((one) => one.querySelector("strong")?.textContent === word);
    return found ? [copy(found)] : [];
  }

  async function move(texts: object, button: string | null): Promise<Explorer | undefined> {
    const request = { ...source, texts, button };
    return (await context.python.ask<Output>("move", request, { withRecord: false })).explorer;
  }

  let view: ExplorerView | undefined; // kept, so that it is as it was left when the teacher comes back
  return () => {
    view ??= new ExplorerView(first, move);
    const notice = paragraphOn("Notice").map((paragraph) => box("answer", paragraph));
    const task = box("task", box("try", ...paragraphOn("Try")), ...notice);
    return [task, box("output", view.element)];
  };
}
