// What the blocks of one page share: its data, its Python, and what has been typed into it.

import { element } from "../dom";
import { Python } from "../python/python";
import { onWorkChange, savedWork, saveWork } from "../work";
import type { Cell, PageData } from "./data";

export class Context {
  readonly python: Python;
  readonly work: Record<string, Record<string, string>>;

  constructor(readonly data: PageData) {
    this.python = new Python(data.page);
    this.work = savedWork(data.page);
    onWorkChange(data.page, (block, field, text) => this.remember(block, field, text));
  }

  saved(block: string, field: string): string | undefined {
    return this.work[block]?.[field];
  }

  save(block: string, field: string, text: string | null): void {
    this.remember(block, field, text);
    saveWork(this.data.page, block, field, text);
  }

  /** The listener is called when another tab changes this field. */
  follow(block: string, field: string, listener: (text: string | null) => void): void {
    onWorkChange(this.data.page, (changedBlock, changedField, text) => {
      if (changedBlock === block && changedField === field) listener(text);
    });
  }

  codeOf(cell: Cell): string {
    return this.saved(cell.id, "code") ?? cell.code;
  }

  /**
   * The code of the cells above this one, each as it last ran to its end. So code that is half
   * typed, or that had to be stopped, cannot break the rest of the page.
   */
  codeAbove(cell: Cell): string[] {
    return this.cellsAbove(cell).map((other) => this.codeThatRan(other));
  }

  hasUnrunCodeAbove(cell: Cell): boolean {
    return this.cellsAbove(cell).some((other) => this.codeOf(other) !== this.codeThatRan(other));
  }

  codeThatRan(cell: Cell): string {
    return this.saved(cell.id, "ran") ?? cell.code;
  }

  private cellsAbove(cell: Cell): Cell[] {
    return this.data.cells.slice(0, this.data.cells.indexOf(cell)).filter(isSeenBelow);
  }

  private remember(block: string, field: string, text: string | null): void {
    const fields = this.work[block] ?? {};
    if (text === null) delete fields[field];
    else fields[field] = text;
    this.work[block] = fields;
  }
}

/** A problem's code is rough working. Its variables must not replace the chapter's. */
export function isSeenBelow(cell: Cell): boolean {
  return cell.kind !== "problem" && cell.kind !== "written";
}

/** An error of the page or of Python, as a note. */
export function noteOn(error: unknown): HTMLElement {
  const text = error instanceof Error ? error.message : String(error);
  return element("p", { className: "trouble" }, text);
}

/** Mark a block as waiting while the job runs. A second press in that time does nothing. */
export async function whileBusy(block: HTMLElement, job: () => Promise<void>): Promise<void> {
  if (block.classList.contains("busy")) return;
  block.classList.add("busy");
  try {
    await job();
  } finally {
    block.classList.remove("busy");
  }
}

/** A box that scrolls sideways must take the focus, so that a keyboard can scroll it. */
export function letKeysScroll(within: HTMLElement): void {
  for (const box of [within, ...within.querySelectorAll<HTMLElement>("div, pre, code")]) {
    if (box.scrollWidth > box.clientWidth + 1) box.tabIndex = 0;
  }
}

/** Bring an answer onto the screen, unless the learner has moved on from the block that asked. */
export function bringIntoView(answer: HTMLElement, asker: HTMLElement): void {
  const { top, bottom } = asker.getBoundingClientRect();
  const isOnScreen = bottom > 0 && top < innerHeight;
  const focused = document.activeElement;
  const isTyping = focused?.matches("input, textarea, .cm-content") ?? false;
  if (isOnScreen && !isTyping) answer.scrollIntoView({ block: "nearest" });
}
