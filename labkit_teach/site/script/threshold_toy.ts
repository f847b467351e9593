// The threshold to drag on the front page. The site's builder has worked out all that it shows.

import { pageData } from "./dom";

const TREMBLE = 3; // pixels that a finger may move without meaning to

/** What to show when the threshold is at one place. */
interface Stop {
  texts: Record<string, string>;
  lengths: Record<string, string>;
  spoken: string;
}

export function startThresholdToy(): void {
  const stops = pageData<Stop[]>("threshold-stops");
  const toy = document.getElementById("threshold-toy");
  const slider = toy?.querySelector("input");
  const area = toy?.querySelector<HTMLElement>(".drag-area");
  if (!stops || !toy || !slider || !area) return;

  const showSlidersStop = () => {
    const stop = stops[slider.valueAsNumber];
    if (!stop) return;
    slider.setAttribute("aria-valuetext", stop.spoken);
    show(stop, toy);
  };
  slider.addEventListener("input", showSlidersStop);
  followPointer(area, (share) => {
    slider.valueAsNumber = Math.round(share * Number(slider.max)); // the slider keeps it in range
    showSlidersStop();
  });
  // After a click, the arrow keys go on from where the line is.
  area.addEventListener("click", () => slider.focus({ preventScroll: true }));
  showSlidersStop();
}

function show(stop: Stop, toy: HTMLElement): void {
  for (const [name, text] of Object.entries(stop.texts)) {
    toy.querySelector(`[data-text="${name}"]`)?.replaceChildren(text);
  }
  for (const [name, length] of Object.entries(stop.lengths)) {
    toy.style.setProperty(`--${name}`, length);
  }
}

/** Report how far across the area a drag or a tap is: 0 at the left edge, and 1 at the right. */
function followPointer(area: HTMLElement, moveTo: (share: number) => void): void {
  let start = { x: 0, y: 0 };
  let isDragging = false;
  const follow = (event: PointerEvent) => {
    if (!area.hasPointerCapture(event.pointerId)) return;
    const box = area.getBoundingClientRect();
    moveTo((event.clientX - box.left) / box.width);
  };
  area.addEventListener("pointerdown", (event) => {
    start = { x: event.clientX, y: event.clientY };
    isDragging = false;
    if (event.button === 0) area.setPointerCapture(event.pointerId);
  });
  area.addEventListener("pointermove", (event) => {
    // A finger that goes up or down is scrolling the page, so wait until it goes sideways.
    const sideways = Math.abs(event.clientX - start.x);
    const upOrDown = Math.abs(event.clientY - start.y);
    if (sideways > upOrDown + TREMBLE) isDragging = true;
    if (isDragging) follow(event);
  });
  area.addEventListener("pointerup", follow);
}
