// Draws the turns of a dialogue. What they say, and what follows a reply, is decided in Python.

import { button, element } from "../dom";
import type { Box, Reply, Turn } from "./data";

/** Where the text of the boxes is kept, if it is to outlast the page. */
export interface BoxStore {
  load(label: string): string | undefined;
  save(label: string, text: string): void;
  follow(label: string, listener: (text: string | null) => void): void;
}

export class TurnView {
  readonly element = element("div", { className: "turn", tabIndex: -1 });
  readonly feedback = element("div", { className: "feedback", role: "status" });
  private shown = element("div");
  private form = element("form");
  private inputs = new Map<string, HTMLInputElement | HTMLSelectElement>();
  private question = ""; // the last turn, without its feedback

  constructor(
    private onReply: (reply: Reply) => void,
    private store?: BoxStore,
  ) {
    this.element.append(this.shown, this.form, this.feedback);
    this.form.onsubmit = (event) => {
      event.preventDefault();
      this.onReply(this.typed());
    };
  }

  /** The boxes keep their text and the focus for as long as the question stays the same. */
  draw(turn: Turn): void {
    this.feedback.innerHTML = turn.feedback;
    const question = JSON.stringify({ ...turn, feedback: "" });
    if (question === this.question) return;
    this.question = question;
    const hadTheFocus = this.element.contains(document.activeElement);
    this.shown.innerHTML = turn.shown;
    this.inputs.clear();
    this.form.replaceChildren(...this.controlsFor(turn));
    if (hadTheFocus) this.element.focus({ preventScroll: true });
  }

  private typed(): Record<string, string> {
    return Object.fromEntries(
      [...this.inputs].map(([label, input]) => [label, input.value.trim()]),
    );
  }

  private controlsFor(turn: Turn): HTMLElement[] {
    const choices = turn.choices.map((html, index) => {
      const choice = button("", () => this.onReply(index), "choice");
      choice.append(element("span", { innerHTML: html }));
      return choice;
    });
    const buttons = turn.actions.map((action) => button(action, () => this.onReply(action)));
    if (turn.boxes.length) {
      buttons.unshift(element("button", { className: "button primary" }, turn.submit));
    }
    const rows = [
      element("div", { className: "choices" }, ...choices),
      element("div", { className: "boxes" }, ...turn.boxes.map((box) => this.labelled(box))),
      element("div", { className: "buttons" }, ...buttons),
    ];
    return rows.filter((row) => row.children.length);
  }

  private labelled(box: Box): HTMLElement {
    const input = box.menu.length ? menu(["", ...box.menu]) : textBox();
    input.value = this.store?.load(box.label) ?? "";
    input.oninput = () => this.store?.save(box.label, input.value);
    this.store?.follow(box.label, (text) => {
      input.value = text ?? "";
    });
    this.inputs.set(box.label, input);
    return element("label", {}, element("span", { innerHTML: box.html }), input);
  }
}

export function menu(options: string[]): HTMLSelectElement {
  return element("select", {}, ...options.map((text) => element("option", { value: text }, text)));
}

/** It has the whole keyboard, since a phone's keypad for numbers has no "/" and no "%". */
export function textBox(): HTMLInputElement {
  const box = element("input", { autocomplete: "off", autocapitalize: "off", spellcheck: false });
  box.setAttribute("autocorrect", "off");
  return box;
}

/** A turn that shows this HTML, and asks nothing. */
export function lastTurn(shown: string, feedback = ""): Turn {
  return { shown, choices: [], boxes: [], submit: "", actions: [], feedback };
}
