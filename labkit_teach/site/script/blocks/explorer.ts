// An explorer: its controls, its buttons and its panels. Python draws the panels after each move.

import { button, element } from "../dom";
import { noteOn } from "./context";
import { type ControlView, controlView, SliderView } from "./controls";
import type { Explorer } from "./data";
import { Handle } from "./handle";

/** Ask Python for the explorer at these settings. It gives nothing if the explorer has gone. */
export type Move = (
  texts: Record<string, string>,
  button: string | null,
) => Promise<Explorer | undefined>;

export class ExplorerView {
  readonly element = element("div", { className: "explorer", role: "group" });
  private controls = new Map<string, ControlView>();
  private remark = element("div", { className: "remark", role: "status" });
  private panels: { content: HTMLElement; html: string; handle?: Handle }[] = [];
  private waiting: (string | null)[] = []; // buttons to press; null stands for a move of a control
  private isAsking = false;

  constructor(
    explorer: Explorer,
    private move: Move,
  ) {
    this.element.ariaLabel = `Explorer: ${explorer.title}`;
    const counts = element("div", { className: "counts" });
    counts.style.gridTemplateColumns = `repeat(${explorer.boxesInARow}, minmax(0, 7.5em))`;
    const others = element("div", { className: "controls" });
    for (const control of explorer.controls) {
      const view = controlView(control, () => this.request(null));
      this.controls.set(control.name, view);
      (control.kind === "count" ? counts : others).append(view.element);
    }
    const buttons = explorer.buttons.map((label) => button(label, () => this.request(label)));
    const rows = [
      counts,
      others,
      element("div", { className: "buttons" }, ...buttons),
      element("div", { className: "panels" }, ...explorer.panels.map((p) => this.addPanel(p))),
    ];
    this.element.append(...rows.filter((row) => row.children.length));
    this.element.querySelector(".panels")?.before(this.remark);
    this.draw(explorer);
  }

  private addPanel({ style, track }: Explorer["panels"][number]): HTMLElement {
    const content = element("div");
    const panel = element("div", { className: "panel" }, content);
    panel.style.cssText = style;
    const slider = track && this.controls.get(track.control);
    const handle =
      track && slider instanceof SliderView ? new Handle(panel, slider, track) : undefined;
    this.panels.push({ content, html: "", handle });
    return panel;
  }

  /** A drag makes moves faster than Python can draw them, so only the latest is sent. */
  private async request(label: string | null): Promise<void> {
    for (const panel of this.panels) panel.handle?.place();
    if (label !== null || this.waiting.length === 0) this.waiting.push(label);
    if (this.isAsking) return;
    this.isAsking = true;
    this.element.classList.add("busy");
    try {
      while (this.waiting.length) {
        const explorer = await this.move(this.texts(), this.waiting.shift() ?? null);
        if (explorer) this.draw(explorer);
      }
    } catch (error) {
      this.waiting = [];
      this.remark.replaceChildren(noteOn(error));
    }
    this.isAsking = false;
    this.element.classList.remove("busy");
  }

  private texts(): Record<string, string> {
    return Object.fromEntries([...this.controls].map(([name, view]) => [name, view.text()]));
  }

  private draw(explorer: Explorer): void {
    const hasMovedOn = this.waiting.includes(null);
    if (!hasMovedOn) {
      for (const control of explorer.controls) this.controls.get(control.name)?.set(control);
    }
    this.remark.textContent = explorer.remark;
    explorer.panels.forEach(({ html, track }, index) => {
      const panel = this.panels[index];
      if (!panel) return;
      if (html !== panel.html) panel.content.innerHTML = html;
      panel.html = html;
      if (track && panel.handle) panel.handle.track = track;
    });
    for (const panel of this.panels) panel.handle?.place();
  }
}
