// A piece of code that can be edited and run: a cell of the lesson, or a function to write.

import { button, element } from "../dom";
import { bringIntoView, type Context, noteOn, whileBusy } from "./context";
import type { Cell, Output } from "./data";
import type { Editor } from "./editor";
import { OutputView } from "./output";

const LARGEST_FILE = 100_000_000; // bytes
const UNRUN_CODE_ABOVE =
  "<p><small>You have changed some code higher on this page, and this result does not use that " +
  "change. Choose Run or Check under that code first, and mend any error there.</small></p>";

export class CodeBlock {
  private output: OutputView;
  private editor: Promise<Editor | null> | null = null;
  private buttons = element("div", { className: "buttons" });
  private resetButton = button("Reset", () => this.reset(), "quiet");

  /** `listing` holds the chapter's own code, until an editor takes its place. */
  constructor(
    private context: Context,
    private cell: Cell,
    private listing: HTMLElement,
    outputPlace: HTMLElement,
  ) {
    this.output = new OutputView(context, cell, outputPlace);
    this.addButtons();
    listing.after(this.buttons);
    listing.onclick = (event) => {
      const isSelectingText = getSelection()?.isCollapsed === false;
      if ((event.target as Element).closest("pre") && !isSelectingText) this.edit();
    };
    context.follow(cell.id, "code", () => this.showSavedCode());
    const isChanged = context.codeOf(cell) !== cell.code;
    this.resetButton.hidden = !isChanged;
    if (isChanged) {
      listing.closest("details")?.setAttribute("open", "");
      this.openEditor();
    }
  }

  openEditor(): Promise<Editor | null> {
    this.editor ??= this.loadEditor();
    return this.editor;
  }

  async setCode(code: string): Promise<void> {
    (await this.openEditor())?.setCode(code);
  }

  /** Another tab may type more while the editor loads, so read the code only after the wait. */
  private async showSavedCode(): Promise<void> {
    const editor = await this.openEditor();
    editor?.setCode(this.context.codeOf(this.cell));
  }

  private addButtons(): void {
    const stop = button("Stop", () => this.context.python.stop(), "stop");
    if (this.cell.kind === "function") {
      this.output.place.role = "status";
      const help = this.helpButtons();
      const check = button("Check", () => this.run(), "primary");
      this.buttons.append(check, ...help, this.resetButton, stop);
      return;
    }
    const edit = button("Edit", () => this.edit(), "quiet edit");
    const addFile = button("Add a file", () => this.chooseFile(), "quiet add-file");
    const run = button("Run", () => this.run(), "quiet run");
    this.buttons.append(run, edit, addFile, this.resetButton, stop);
  }

  private async edit(): Promise<void> {
    this.context.python.want();
    (await this.openEditor())?.focus();
  }

  private async loadEditor(): Promise<Editor | null> {
    try {
      const { Editor } = await import("./editor");
      const editor = new Editor({
        code: this.context.codeOf(this.cell),
        label: this.cell.kind === "function" ? `Your code for ${this.cell.id}` : "Python code",
        onChange: (code) => this.onChange(code),
        onRun: () => this.run(),
      });
      this.listing.replaceChildren(editor.element);
      this.buttons.classList.add("editing");
      return editor;
    } catch {
      this.editor = null;
      this.output.place.prepend(noteOn("The editor could not be loaded. Reload the page."));
      return null;
    }
  }

  private onChange(code: string): void {
    const isChanged = code !== this.cell.code;
    this.resetButton.hidden = !isChanged;
    if (code !== this.context.codeOf(this.cell)) {
      this.context.save(this.cell.id, "code", isChanged ? code : null);
    }
  }

  private async reset(): Promise<void> {
    if (!confirm("Put back the code that this started with? Your changes will be removed.")) return;
    await this.setCode(this.cell.code);
    this.context.save(this.cell.id, "ran", null);
    this.output.reset();
    this.edit();
  }

  private run(): Promise<void> {
    const { context, cell } = this;
    const code = context.codeOf(cell);
    const toRun = () => ({ code, above: context.codeAbove(cell) });
    return this.showResultOf(async () => {
      let output: Output;
      if (cell.kind === "function") {
        output = await context.python.ask("check", () => ({ name: cell.id, ...toRun() }));
      } else {
        output = await context.python.ask("run", () => ({ cell: cell.id, ...toRun() }));
        if (context.hasUnrunCodeAbove(cell)) output.html += UNRUN_CODE_ABOVE;
      }
      if (!output.failed) context.save(cell.id, "ran", code === cell.code ? null : code);
      return output;
    });
  }

  /** Help has its own place under the feedback, so that both can be read together. */
  private helpButtons(): HTMLElement[] {
    const { context, cell } = this;
    const place = element("div", { className: "output", role: "status" });
    this.output.place.after(place);
    const view = new OutputView(context, { ...cell, id: `help ${cell.id}` }, place);
    const actions = cell.hasHints ? ["Hint", "Solution"] : ["Solution"];
    return actions.map((action) => {
      async function ask(): Promise<Output> {
        return { html: await context.python.ask<string>("help", { name: cell.id, action }) };
      }
      return button(action, () => this.showResultOf(ask, view));
    });
  }

  private showResultOf(job: () => Promise<Output>, view = this.output): Promise<void> {
    return whileBusy(this.buttons, async () => {
      try {
        view.show(await job());
      } catch (error) {
        view.showError(error);
      }
      bringIntoView(view.place, this.buttons);
    });
  }

  private chooseFile(): void {
    const chooser = element("input", { type: "file" });
    chooser.onchange = () => {
      const file = chooser.files?.[0];
      if (file) this.addFile(file);
    };
    chooser.click();
  }

  private async addFile(file: File): Promise<void> {
    try {
      if (file.size > LARGEST_FILE) throw new Error(`${file.name} is over the limit of 100 MB.`);
      await this.context.python.addFile(file.name, new Uint8Array(await file.arrayBuffer()));
      const news =
        `Your code can open "${file.name}" until you leave this page. ` +
        "The file stays on your device.";
      this.output.place.prepend(element("p", { role: "status" }, news));
    } catch (error) {
      this.output.place.prepend(noteOn(error));
    }
  }
}
