// What a cell shows under its code: text and figures, files to save, an explorer or a dialogue.

import { button, download, element } from "../dom";
import { type Context, letKeysScroll, noteOn, whileBusy } from "./context";
import type { Cell, Explorer, Output, Reply } from "./data";
import { ExplorerView } from "./explorer";
import { TurnView } from "./turn";

const SAVE_AFTER = 300; // milliseconds without a move of an explorer

export class OutputView {
  private asBuilt: Output;
  private output: Output;
  private saveTimer = 0;

  constructor(
    private context: Context,
    private cell: Cell,
    readonly place: HTMLElement,
  ) {
    this.asBuilt = { ...cell.output, html: place.innerHTML };
    this.output = this.asBuilt;
    const saved = context.saved(cell.id, "shown");
    if (saved) this.draw(JSON.parse(saved));
    else if (cell.output.explorer || cell.output.turn) this.draw(this.asBuilt);
  }

  /** Show a new output, and keep it for the next visit. */
  show(output: Output): void {
    this.draw(output);
    this.save();
  }

  showError(error: unknown): void {
    this.place.replaceChildren(noteOn(error));
  }

  reset(): void {
    this.draw(this.asBuilt);
    this.context.save(this.cell.id, "shown", null);
  }

  private save(): void {
    // A dialogue, and the files that a run has made, last only as long as their Python.
    const { html, explorer, turn } = this.output;
    this.context.save(this.cell.id, "shown", turn ? null : JSON.stringify({ html, explorer }));
  }

  private draw(output: Output): void {
    this.output = output;
    this.place.innerHTML = output.html ?? "";
    if (output.files?.length) {
      const buttons = output.files.map((name) => button(`Save ${name}`, () => this.saveFile(name)));
      this.place.append(element("div", { className: "buttons" }, ...buttons));
    }
    if (output.explorer) {
      const view = new ExplorerView(output.explorer, (texts, label) => this.move(texts, label));
      this.place.append(view.element);
    }
    if (output.turn) {
      const view: TurnView = new TurnView((reply) => this.reply(view, reply));
      view.draw(output.turn);
      this.place.append(view.element);
    }
    letKeysScroll(this.place);
  }

  /** What Python needs to make this output again, if it has restarted. */
  private source(): object {
    const { context, cell } = this;
    return { cell: cell.id, code: context.codeThatRan(cell), above: context.codeAbove(cell) };
  }

  private async move(texts: object, label: string | null): Promise<Explorer | undefined> {
    const request = () => ({ ...this.source(), texts, button: label });
    const output = await this.context.python.ask<Output>("move", request, { withRecord: false });
    if (!output.explorer) {
      this.draw(output); // the cell has failed, after a change to the code above it
      return undefined;
    }
    if (shapeOf(output.explorer) !== shapeOf(this.output.explorer)) {
      // A new release, or a change to the code above, has given it other controls.
      this.show({ ...this.output, explorer: output.explorer });
      return undefined;
    }
    this.output = { ...this.output, explorer: output.explorer };
    clearTimeout(this.saveTimer);
    this.saveTimer = setTimeout(() => this.save(), SAVE_AFTER);
    return output.explorer;
  }

  private reply(view: TurnView, reply: Reply): Promise<void> {
    return whileBusy(view.element, async () => {
      try {
        const output = await this.context.python.ask<Output>("reply", { ...this.source(), reply });
        if (output.turn) view.draw(output.turn);
        else this.draw(output);
      } catch (error) {
        view.feedback.replaceChildren(noteOn(error));
      }
    });
  }

  private async saveFile(name: string): Promise<void> {
    try {
      download(name, await this.context.python.readFile(name));
    } catch {
      this.place.append(noteOn(`${name} has gone. Run the code again to make it.`));
    }
  }
}

/** What stays the same from one move of an explorer to the next. */
function shapeOf(explorer: Explorer | undefined): string {
  const controls = explorer?.controls.map(({ name, options }) => [name, options]);
  return JSON.stringify([controls, explorer?.buttons, explorer?.panels.length]);
}
