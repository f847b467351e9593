// The presenting mode: one step at a time, over the whole window. The address says which step.

import type { Context } from "../blocks/context";
import { button, element } from "../dom";
import { addStatusLine } from "../python/status";
import { fit } from "./fitting";
import { type Step, stepsOf } from "./steps";

const ADDRESS = "#present="; // and then a step's name. teaching.md.jinja has such links
const MOVE_FOR_KEY: Record<string, number> = {
  ArrowLeft: -1,
  ArrowRight: 1,
  PageUp: -1,
  PageDown: 1,
};
// Some clickers send these. They scroll a step that is too tall for the window.
const MOVE_FOR_SCROLLING_KEY: Record<string, number> = { ArrowUp: -1, ArrowDown: 1, " ": 1 };
const ANSWER_KEYS = ["a", "b", "."]; // a clicker's blank-screen button sends "b" or "."

export function addPresenting(context: Context): void {
  const links = document.querySelector("article > .other-ways");
  if (!links?.parentElement) return;
  const steps = stepsOf(context, links.parentElement);
  new Presenter(context, steps).followAddress();
  if (steps.every((step) => step.kind === "opening")) return;
  const present = button("Present", () => location.assign(`${ADDRESS}start`), "quiet present");
  links.append(" · ", present);
}

class Presenter {
  private dialog = element("dialog", { className: "presenting md-typeset" });
  private section = element("p", { className: "section" });
  private stage = element("div", { className: "stage", role: "group", tabIndex: 0 });
  private slide = element("div");
  private counter = element("span", { className: "counter", role: "status" });
  private back = button("Back", () => this.show(this.index - 1));
  private next = button("Next", () => this.show(this.index + 1));
  private answer = button("", () => this.toggleAnswer(), "primary");
  private index = 0;

  constructor(
    private context: Context,
    private steps: Step[],
  ) {
    const leave = button("Leave", () => this.dialog.close(), "quiet");
    this.stage.append(this.slide);
    this.stage.ariaLabel = "Step";
    this.dialog.ariaLabel = "Presentation";
    this.dialog.append(
      element("header", {}, this.section, leave),
      this.stage,
      element("footer", {}, this.counter, this.answer, this.back, this.next),
    );
    this.dialog.onclose = () => this.onClose();
    document.body.append(this.dialog);
    addEventListener("hashchange", () => this.followAddress());
    addEventListener("resize", () => this.fit());
    document.fonts.addEventListener("loadingdone", () => this.fit()); // those of the formulas
    addEventListener("keydown", (event) => this.onKey(event), { capture: true });
  }

  followAddress(): void {
    if (!location.hash.startsWith(ADDRESS)) {
      this.dialog.close();
      return;
    }
    if (!this.dialog.open) {
      this.dialog.showModal();
      this.stage.focus();
      addStatusLine(this.dialog);
    }
    const index = this.steps.findIndex((step) => ADDRESS + step.name === location.hash);
    this.show(Math.max(index, 0));
  }

  private onClose(): void {
    if (this.dialog.open) return; // it was opened again before this event arrived
    this.slide.replaceChildren();
    addStatusLine();
    if (location.hash.startsWith(ADDRESS)) history.replaceState(null, "", location.pathname);
  }

  /** A step always opens with its answer hidden. */
  private show(index: number): void {
    const step = this.steps[index];
    if (!step) return;
    this.index = index;
    history.replaceState(null, "", ADDRESS + step.name);
    this.section.textContent = step.section;
    this.counter.textContent = `${index + 1} of ${this.steps.length}`;
    this.back.disabled = index === 0;
    this.next.disabled = index === this.steps.length - 1;
    this.slide.className = `slide is-${step.kind}`;
    this.slide.replaceChildren(...step.draw());
    this.answer.hidden = !this.slide.querySelector(".answer");
    this.setAnswerShown(false);
    const hasLostTheFocus = !this.dialog.querySelector(":focus:not(:disabled, [hidden])");
    if (hasLostTheFocus) this.stage.focus();
    // Python takes a while to load, so start it a few steps before it is needed.
    const isExplorerNear = this.steps.slice(index, index + 3).some((s) => s.kind === "explorer");
    if (isExplorerNear) this.context.python.want();
  }

  private toggleAnswer(): void {
    if (!this.answer.hidden) this.setAnswerShown(!this.slide.classList.contains("answered"));
  }

  private setAnswerShown(isShown: boolean): void {
    const what = this.steps[this.index]?.kind === "explorer" ? "what to notice" : "the answer";
    this.answer.textContent = `${isShown ? "Hide" : "Show"} ${what}`;
    this.slide.classList.toggle("answered", isShown);
    this.stage.scrollTop = 0;
    this.fit();
  }

  private fit(): void {
    if (this.dialog.open) fit(this.slide, this.stage);
  }

  private onKey(event: KeyboardEvent): void {
    if (!this.dialog.open || event.altKey || event.ctrlKey || event.metaKey) return;
    if (isForTheControl(event)) return;
    event.stopPropagation(); // the theme has shortcuts of its own, such as "s" to search
    let move = MOVE_FOR_KEY[event.key];
    if (this.stage.scrollHeight <= this.stage.clientHeight) {
      move ??= MOVE_FOR_SCROLLING_KEY[event.key];
    }
    if (move) {
      event.preventDefault();
      this.show(this.index + move);
    } else if (ANSWER_KEYS.includes(event.key.toLowerCase())) {
      this.toggleAnswer();
    }
  }
}

/** The control that has the focus keeps the keys that it uses, except for a clicker's page keys. */
function isForTheControl({ key, target }: KeyboardEvent): boolean {
  if (key.startsWith("Page") || !(target instanceof Element)) return false;
  if (target.matches("input[type=range], [role=slider]")) return key.startsWith("Arrow");
  if (target.matches("button, input[type=checkbox]")) return key === " ";
  return target.matches("input, select");
}
