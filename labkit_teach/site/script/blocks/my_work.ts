// "Download my work", and any code that was typed into a cell which a later release has changed.

import { button, download, element, SITE } from "../dom";
import { type Context, isSeenBelow, noteOn, whileBusy } from "./context";
import { typedBoxes } from "./problem";
import { typedWords } from "./written";

export function addMyWork(context: Context, place: HTMLElement): void {
  const result = element("div", { className: "output", role: "status" });
  const start = button("Download my work", () => whileBusy(place, downloadWork));
  const about =
    "This gives a notebook with all that you have typed here. " +
    "You can hand it in, or open it in Jupyter or Colab.";
  place.className = "my-work";
  place.append(start, element("p", {}, about), result);

  const leftOver = codeWithNoCell(context);
  if (leftOver.length) {
    const reason = "This chapter has changed since you typed this code, so it is kept here.";
    const listings = leftOver.map((code) => element("pre", {}, element("code", {}, code)));
    place.append(element("p", {}, reason), ...listings);
  }

  async function downloadWork(): Promise<void> {
    const name = `${context.data.page}.ipynb`;
    try {
      const request = { notebook: await blankNotebook(name), cells: cellsAsTyped(context) };
      const made = await context.python.ask<{ notebook: string; html: string }>(
        "notebook",
        request,
      );
      result.innerHTML = made.html;
      download(name, made.notebook);
    } catch (error) {
      result.replaceChildren(noteOn(error));
    }
  }
}

async function blankNotebook(name: string): Promise<string> {
  const response = await fetch(new URL(`download/${name}`, SITE)).catch(() => null);
  if (!response?.ok) throw new Error("The notebook could not be fetched. Check your connection.");
  return response.text();
}

function codeWithNoCell(context: Context): string[] {
  const known = new Set(context.data.cells.map((cell) => cell.id));
  const others = Object.entries(context.work).filter(([block]) => !known.has(block));
  return others.flatMap(([, fields]) => fields.code ?? []);
}

function cellsAsTyped(context: Context): object[] {
  const cells = context.data.cells.map((cell) => {
    const typed = { given: cell.code, code: context.codeOf(cell), isSeenBelow: isSeenBelow(cell) };
    if (cell.kind === "written") {
      return { ...typed, name: cell.id, words: typedWords(context, cell) };
    }
    if (cell.kind !== "function" && cell.kind !== "problem") return typed;
    return { ...typed, name: cell.id, boxes: typedBoxes(context, cell) };
  });
  const leftOver = codeWithNoCell(context).map((code) => ({ given: "", code, isSeenBelow: false }));
  return [...cells, ...leftOver];
}
