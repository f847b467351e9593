// Brings a chapter's page to life. The page can be read before any of this has run.

import { pageData } from "../dom";
import { addPresenting } from "../presenting/presenter";
import { addStatusLine } from "../python/status";
import { savedNotebook } from "../record";
import { CodeBlock } from "./code";
import { Context } from "./context";
import type { Cell, Output, PageData } from "./data";
import { addMyWork } from "./my_work";
import { OutputView } from "./output";
import { addPrediction, addQuiz } from "./prepared";
import { addProblem } from "./problem";
import { addWritten } from "./written";

export function startLivePage(): void {
  const data = pageData<PageData>("live-page");
  if (!data) return;
  const context = new Context(data);
  addStatusLine();
  addPresenting(context);
  for (const prediction of data.predictions) {
    addPrediction(context, prediction, find(`[data-prediction="${prediction.item}"] > .output`));
  }
  for (const cell of data.cells) addCell(context, cell);
  for (const place of document.querySelectorAll("[data-quiz]")) addQuiz(context, place);
  for (const place of document.querySelectorAll<HTMLElement>("[data-my-work]")) {
    addMyWork(context, place);
  }
}

function find(selector: string, within: ParentNode = document): HTMLElement {
  const found = within.querySelector<HTMLElement>(selector);
  if (!found) throw new Error(`The page has no ${selector}`);
  return found;
}

function addCell(context: Context, cell: Cell): void {
  const place = find(`[data-cell="${cell.id}"]`);
  const outputPlace = find(":scope > .output", place);
  if (cell.kind === "written") {
    addWritten(context, cell, outputPlace);
    return;
  }
  const needsPython = cell.kind !== "code" || cell.output.explorer;
  if (needsPython) whenNear(place, () => context.python.want());

  if (cell.kind === "at once") {
    runAtOnce(context, cell, outputPlace);
  } else if (cell.kind === "problem") {
    addProblem(context, cell, outputPlace);
  } else {
    const block = new CodeBlock(context, cell, find(".code", place), outputPlace);
    if (cell.kind !== "code") whenNear(place, () => block.openEditor());
    if (cell.kind === "function") bringFromNotebook(context, cell, block);
  }
}

/** Call the listener once, when the reader has come within half a screen of this place. */
function whenNear(place: Element, listener: () => void): void {
  const observer = new IntersectionObserver(
    (entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      observer.disconnect();
      listener();
    },
    { rootMargin: "50% 0px" },
  );
  observer.observe(place);
}

async function runAtOnce(context: Context, cell: Cell, place: HTMLElement): Promise<void> {
  const view = new OutputView(context, cell, place);
  place.textContent = "One moment: this needs Python.";
  try {
    view.show(
      await context.python.ask<Output>("run", { cell: cell.id, code: cell.code, above: [] }),
    );
  } catch (error) {
    view.showError(error);
  }
}

/** A function that was written in this chapter's notebook, on this site, is brought over once. */
async function bringFromNotebook(context: Context, cell: Cell, block: CodeBlock): Promise<void> {
  if (context.saved(cell.id, "brought")) return;
  const notebook = await savedNotebook(context.data.page);
  const written = notebook?.cells.find((other) => other.metadata.exercise === cell.id);
  const code = written?.source.replace(/^check\(.*\)\s*$/m, "").trimEnd();
  if (!code || code === cell.code || context.codeOf(cell) !== cell.code) return;
  await block.setCode(code);
  context.save(cell.id, "brought", "yes");
}
