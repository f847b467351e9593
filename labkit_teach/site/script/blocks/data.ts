// The plain data that labkit/page and the site's builder give to a page.

import type { RecordEvent } from "../record";

export interface Box {
  label: string;
  html: string;
  menu: string[]; // empty if the answer is typed
}

export interface Turn {
  shown: string;
  choices: string[];
  boxes: Box[];
  submit: string;
  actions: string[];
  feedback: string;
}

/** The index of a choice, the name of an action, or the text in each box. */
export type Reply = number | string | Record<string, string>;

export interface Control {
  name: string;
  label: string;
  kind: "slider" | "menu" | "switch" | "count";
  text: string;
  options: string[];
  index: number;
}

/** Where each stop of a slider is marked on a plot, as shares of its width and its height. */
export interface Track {
  control: string;
  x: (number | null)[];
  y: (number | null)[];
}

export interface Explorer {
  title: string;
  controls: Control[];
  boxesInARow: number;
  buttons: string[];
  panels: { html: string; style: string; track?: Track }[];
  remark: string;
}

export interface Output {
  html?: string;
  files?: string[];
  failed?: boolean;
  explorer?: Explorer;
  turn?: Turn;
}

export interface Cell {
  id: string;
  kind: "code" | "blank" | "at once" | "function" | "problem" | "written";
  code: string; // as the chapter gives it
  output: Output;
  turn?: Turn; // a problem's form
  canBeDealt?: boolean;
  hasHints?: boolean; // of a function
  replies?: { button: string; ifBlank: string; ifWritten: string }[]; // of a written question
}

/** A prediction or a quiz question, with the ending that each of its buttons leads to. */
export interface Prepared {
  item: string;
  turn: Turn;
  endings: { reply: number | string; event: Omit<RecordEvent, "at">; html: string }[];
  unjudged: string; // shown for an answer that has no ending of its own, such as a typed number
  outcome: string;
}

export interface PageData {
  page: string;
  cells: Cell[];
  predictions: Prepared[];
  quiz: Prepared[];
  said: string; // the words in `unjudged` that stand for the learner's answer
}
