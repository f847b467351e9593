// A line at the top of the window that says what Python is doing. It never takes the focus.

import { element } from "../dom";

const NEWS_STAYS_FOR = 2500; // milliseconds

const line = element("div", { className: "python-status", role: "status" });
let timer = 0;

export function addStatusLine(place: Element = document.body): void {
  place.append(line);
}

/** With no arguments, this clears the line. */
export function say(...content: (Node | string)[]): void {
  clearTimeout(timer);
  line.replaceChildren(...content);
}

export function sayBriefly(news: string): void {
  say(news);
  timer = setTimeout(say, NEWS_STAYS_FOR);
}
