// A worked problem: its form, a place to work things out in Python, and new numbers.

import { button, element } from "../dom";
import { CodeBlock } from "./code";
import { bringIntoView, type Context, letKeysScroll, noteOn, whileBusy } from "./context";
import type { Cell, Reply, Turn } from "./data";
import { type BoxStore, TurnView } from "./turn";

export function addProblem(context: Context, cell: Cell, place: HTMLElement): void {
  if (!cell.turn) return;
  place.append(problemForm(context, cell.id, cell.turn));
  place.after(roughWork(context, cell));
  if (cell.canBeDealt) place.parentElement?.append(newNumbers(context, cell));
}

/** The text in the boxes of a problem's own form, whether or not that form is on show. */
export function typedBoxes(context: Context, cell: Cell): Record<string, string> {
  const store = boxStore(context, cell.id);
  const labels = cell.turn?.boxes.map((box) => box.label) ?? [];
  return Object.fromEntries(labels.map((label) => [label, store.load(label)?.trim() ?? ""]));
}

function boxStore(context: Context, name: string): BoxStore {
  const block = formBlock(name);
  return {
    load: (label) => context.saved(block, `box ${label}`),
    save: (label, text) => context.save(block, `box ${label}`, text || null),
    follow: (label, listener) => context.follow(block, `box ${label}`, listener),
  };
}

function formBlock(name: string): string {
  return `form ${name}`;
}

/** `name` is the exercise's. With new numbers, it ends in their seed. */
function problemForm(context: Context, name: string, first: Turn): HTMLElement {
  const view: TurnView = new TurnView(send, boxStore(context, name));
  const saved = context.saved(formBlock(name), "shown");
  view.draw({ ...first, feedback: saved ? JSON.parse(saved).feedback : "" });

  function send(reply: Reply): Promise<void> {
    return whileBusy(view.element, async () => {
      try {
        const turn = await context.python.ask<Turn>("problem", { name, reply });
        view.draw(turn);
        letKeysScroll(view.element);
        context.save(formBlock(name), "shown", JSON.stringify(turn));
      } catch (error) {
        view.feedback.replaceChildren(noteOn(error));
      }
      bringIntoView(view.feedback, view.element);
    });
  }
  return view.element;
}

function roughWork(context: Context, cell: Cell): HTMLElement {
  const listing = element("div", { className: "code" });
  const output = element("div", { className: "output" });
  const summary = element("summary", {}, "Work it out in Python");
  const folded = element("details", { className: "folded-code" }, summary, listing, output);
  const block = new CodeBlock(context, cell, listing, output);
  folded.ontoggle = () => block.openEditor();
  return folded;
}

function newNumbers(context: Context, cell: Cell): HTMLElement {
  const block = `new numbers ${cell.id}`;
  const place = element("div", { className: "output dealt" });
  const deal = button("New numbers", dealAgain, "quiet");
  const whole = element("div", {}, place, element("div", { className: "buttons" }, deal));
  const saved = context.saved(block, "shown");
  if (saved) draw(JSON.parse(saved));

  function draw(dealt: { name: string; turn: Turn }): HTMLElement {
    const form = problemForm(context, dealt.name, dealt.turn);
    place.replaceChildren(form);
    return form;
  }

  function dealAgain(): Promise<void> {
    return whileBusy(whole, async () => {
      try {
        const dealt = await context.python.ask<{ name: string; turn: Turn }>("new_numbers", {
          name: cell.id,
        });
        context.save(block, "shown", JSON.stringify(dealt));
        draw(dealt).focus();
      } catch (error) {
        place.append(noteOn(error));
      }
    });
  }
  return whole;
}
