// The controls of an explorer. Each holds its value as the text that Python shows for it.

import { element } from "../dom";
import type { Control } from "./data";
import { menu, textBox } from "./turn";

export interface ControlView {
  element: HTMLElement;
  text(): string;
  set(control: Control): void;
}

export function controlView(control: Control, onChange: () => void): ControlView {
  const view = VIEWS[control.kind](control, onChange);
  view.set(control);
  return view;
}

/** A slider, with a box beside it that shows the value and takes a typed one. */
export class SliderView implements ControlView {
  readonly element: HTMLElement;
  readonly range: HTMLInputElement;
  private readout = textBox();

  constructor(
    readonly control: Control,
    private onChange: () => void,
  ) {
    const last = String(control.options.length - 1);
    this.range = element("input", { type: "range", min: "0", max: last });
    this.range.oninput = () => this.moveTo(this.index());
    this.readout.ariaLabel = `${control.label} (type a value)`;
    this.readout.size = Math.min(Math.max(...control.options.map((text) => text.length)), 8);
    this.readout.onchange = onChange;
    const label = element("label", {}, element("span", {}, control.label), this.range);
    this.element = element("div", { className: "slider" }, label, this.readout);
  }

  index(): number {
    return this.range.valueAsNumber;
  }

  moveTo(index: number): void {
    const text = this.control.options[index];
    if (text === undefined) return;
    this.set({ ...this.control, index, text });
    this.onChange();
  }

  text(): string {
    return this.readout.value;
  }

  set(control: Control): void {
    this.range.valueAsNumber = control.index;
    this.range.ariaValueText = control.text;
    this.readout.value = control.text;
  }
}

function labelled(control: Control, input: HTMLElement): HTMLElement {
  return element("label", { className: control.kind }, element("span", {}, control.label), input);
}

function menuView(control: Control, onChange: () => void): ControlView {
  const input = Object.assign(menu(control.options), { onchange: onChange });
  return {
    element: labelled(control, input),
    text: () => input.value,
    set({ text }) {
      input.value = text;
    },
  };
}

function switchView(control: Control, onChange: () => void): ControlView {
  const input = element("input", { type: "checkbox", onchange: onChange });
  const [off = "", on = ""] = control.options;
  return {
    element: labelled(control, input),
    text: () => (input.checked ? on : off),
    set({ text }) {
      input.checked = text === on;
    },
  };
}

function countView(control: Control, onChange: () => void): ControlView {
  const input = element("input", { type: "number", min: "0", inputMode: "numeric" });
  input.oninput = () => {
    if (input.value) onChange(); // an empty box is on its way to another number
  };
  return {
    element: labelled(control, input),
    text: () => input.value,
    set({ text }) {
      const isBeingTyped = document.activeElement === input;
      if (!isBeingTyped) input.value = text;
    },
  };
}

const VIEWS: Record<Control["kind"], (control: Control, onChange: () => void) => ControlView> = {
  slider: (control, onChange) => new SliderView(control, onChange),
  menu: menuView,
  switch: switchView,
  count: countView,
};
