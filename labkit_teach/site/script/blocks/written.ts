// A question that is answered in words: a plain text box, its rubric and its model answer.

import { button, element } from "../dom";
import { bringIntoView, type Context } from "./context";
import type { Cell } from "./data";

const FIELD = "words";

export function addWritten(context: Context, cell: Cell, place: HTMLElement): void {
  const box = element("textarea", { rows: 8, value: typedWords(context, cell) });
  box.oninput = () => context.save(cell.id, FIELD, box.value || null);
  context.follow(cell.id, FIELD, (text) => {
    box.value = text ?? "";
  });

  const buttons = element("div", { className: "buttons" });
  place.before(element("label", { className: "words" }, "Your answer", box), buttons);
  // Each reply has a place of its own, so that the rubric and the model answer can be read together.
  for (const reply of cell.replies ?? []) {
    const shown = element("div", { className: "feedback", role: "status" });
    place.append(shown);
    function show(): void {
      const isBlank = !box.value.trim();
      shown.innerHTML = isBlank ? reply.ifBlank : reply.ifWritten;
      // The request to write something is out of date as soon as the learner types.
      if (isBlank) box.addEventListener("input", () => shown.replaceChildren(), { once: true });
      bringIntoView(shown, buttons);
    }
    buttons.append(button(reply.button, show, buttons.hasChildNodes() ? "" : "primary"));
  }
}

export function typedWords(context: Context, cell: Cell): string {
  return context.saved(cell.id, FIELD) ?? "";
}
