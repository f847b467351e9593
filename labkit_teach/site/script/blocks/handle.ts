// A handle on a plot, with which a slider's value is dragged along the plot itself.

import { element } from "../dom";
import type { SliderView } from "./controls";
import type { Track } from "./data";

const STEPS_FOR_KEY: Record<string, number> = {
  ArrowLeft: -1,
  ArrowDown: -1,
  ArrowRight: 1,
  ArrowUp: 1,
  PageDown: -10,
  PageUp: 10,
};

export class Handle {
  private element = element("div", { className: "plot-handle", role: "slider", tabIndex: 0 });

  constructor(
    private panel: HTMLElement,
    private slider: SliderView,
    public track: Track,
  ) {
    this.element.ariaLabel = `${slider.control.label} (on the plot)`;
    this.element.ariaValueMin = "0";
    this.element.ariaValueMax = slider.range.max;
    this.element.onkeydown = (event) => this.onKey(event);
    panel.classList.add("draggable");
    panel.append(this.element);
    panel.onpointerdown = (event) => this.onPress(event);
    panel.onpointermove = (event) => {
      if (panel.hasPointerCapture(event.pointerId)) this.dragTo(event);
    };
    new ResizeObserver(() => this.place()).observe(panel);
  }

  /** Put the handle where the slider's value is marked. */
  place(): void {
    const index = this.slider.index();
    this.element.ariaValueNow = String(index);
    this.element.ariaValueText = this.slider.text();
    const point = this.pointAt(index, this.plotBox());
    if (!point) return;
    const panel = this.panel.getBoundingClientRect();
    // In shares of the panel and not in pixels, which the presenting mode's zoom would enlarge.
    this.element.style.left = `${(100 * (point.x - panel.left)) / panel.width}%`;
    this.element.style.top = `${(100 * (point.y - panel.top)) / panel.height}%`;
  }

  private plotBox(): DOMRect {
    return (this.panel.querySelector("svg") ?? this.panel).getBoundingClientRect();
  }

  /** Where a stop is in the window. A stop whose point is undefined has no place. */
  private pointAt(index: number, plot: DOMRect): { x: number; y: number } | null {
    const [x, y] = [this.track.x[index], this.track.y[index]];
    if (x == null || y == null) return null;
    return { x: plot.left + x * plot.width, y: plot.top + y * plot.height };
  }

  private onPress(event: PointerEvent): void {
    // A finger must start on the handle. Anywhere else, it is scrolling the page.
    const target = event.target as Element;
    const isOnThePlot = event.pointerType === "mouse" && target.closest("svg");
    if (target !== this.element && !isOnThePlot) return;
    event.preventDefault();
    this.element.focus({ preventScroll: true });
    this.panel.setPointerCapture(event.pointerId);
    if (isOnThePlot) this.dragTo(event);
  }

  private dragTo(event: PointerEvent): void {
    const plot = this.plotBox();
    const distances = this.track.x.map((_, index) => {
      const point = this.pointAt(index, plot);
      return point ? Math.hypot(point.x - event.clientX, point.y - event.clientY) : Infinity;
    });
    const nearest = distances.indexOf(Math.min(...distances));
    if (nearest !== this.slider.index()) this.slider.moveTo(nearest);
  }

  private onKey(event: KeyboardEvent): void {
    const steps = STEPS_FOR_KEY[event.key];
    if (steps === undefined) return;
    event.preventDefault();
    const last = this.track.x.length - 1;
    this.slider.moveTo(Math.min(Math.max(this.slider.index() + steps, 0), last));
  }
}
