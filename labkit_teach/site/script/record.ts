// The learner's record: the same log that labkit/practice/record/log.py reads and writes.

import { SITE } from "./dom";
import { reportFailure, reportSuccess } from "./keeping";
import { appendToFile, readFile, readFiles, textOf } from "./lite_files";

export interface RecordEvent {
  at: string;
  chapter: string;
  item: string;
  did: string;
  result?: string;
  detail?: string;
  seed?: string;
  sort_at?: string; // the time to sort by, if `at` would put this event before an earlier one
}

export interface SavedNotebook {
  cells: { source: string; metadata: Record<string, unknown> }[];
}

const RECORD_FOLDER = "progress";
const VERSION = 1;
const LAST_TIME = Date.parse("9999-12-31T23:59:59.999Z"); // Python has no time after this one
// JupyterLite saves a whole file at a time, so the pages write to a file that no notebook writes to.
const PAGES_FILE = "record-pages.jsonl";

const otherTabs = new BroadcastChannel(`labkit-record:${SITE.pathname}`);
const listeners: (() => void)[] = [];
const unsaved = new Set<string>(); // lines that have not reached the storage yet
let adding = Promise.resolve();

/** Every line of the record, without repeats. */
export async function recordLines(): Promise<string[]> {
  const waiting = [...unsaved]; // a line may leave this set while the files are being read
  const files = await readFiles(`${RECORD_FOLDER}/record`).catch(() => []);
  const logs = files.filter((file) => file.path.endsWith(".jsonl"));
  const saved = logs.flatMap((file) => linesIn(textOf(file)));
  return [...new Set([...saved, ...waiting, ...unsaved])];
}

/** The events, from the earliest to the latest. */
export async function recordEvents(): Promise<RecordEvent[]> {
  const events = (await recordLines()).map(parseEvent).filter((event) => event !== null);
  return events.sort(
    (first, second) =>
      sortTime(first) - sortTime(second) || Date.parse(first.at) - Date.parse(second.at),
  );
}

function sortTime(event: RecordEvent): number {
  return Date.parse(event.sort_at || event.at);
}

/** What puts a new event after the latest one, even if a clock was wrong. log.py explains it. */
function sortAt(now: number, latest: RecordEvent | undefined): string | undefined {
  if (!latest || now > sortTime(latest)) return undefined;
  if (now > Date.parse(latest.at)) return latest.sort_at;
  return asPythonWrites(sortTime(latest) + 1);
}

function asPythonWrites(time: number): string {
  return new Date(time).toISOString().replace("Z", "000+00:00");
}

/** If the lines cannot be saved, the learner is told, and they are tried again with the next ones. */
export async function addLines(lines: string[]): Promise<void> {
  if (lines.length === 0) return;
  for (const line of lines) unsaved.add(line);
  const writing = [...unsaved];
  try {
    await appendToFile(RECORD_FOLDER, PAGES_FILE, asText(writing));
    for (const line of writing) unsaved.delete(line);
    reportSuccess("record");
  } catch {
    reportFailure("record");
  }
  announceRecordChange();
}

export function addEvent(event: Omit<RecordEvent, "at">): Promise<void> {
  // One at a time, so that each event is put after the one before it.
  adding = adding.then(() => addAsLatest(event)).catch(reportError);
  return adding;
}

async function addAsLatest(event: Omit<RecordEvent, "at">): Promise<void> {
  const latest = (await recordEvents()).at(-1);
  const now = Date.now();
  const { chapter, item, did, result, detail, seed } = event;
  const fields = Object.entries({
    version: VERSION,
    at: asPythonWrites(now),
    ...{ chapter, item, did, result, detail, seed },
    sort_at: sortAt(now, latest),
  });
  // The spaces are those that Python writes. `export_record` looks for them.
  const written = fields
    .filter(([, value]) => value)
    .map(([name, value]) => `"${name}": ${JSON.stringify(value)}`);
  return addLines([`{${written.join(", ")}}`]);
}

/** The listener is called after a change in this tab, in another tab, or in JupyterLite. */
export function onRecordChange(listener: () => void): void {
  listeners.push(listener);
  otherTabs.addEventListener("message", () => listener());
  // A page that the Back button brings back has heard no messages while it was away.
  addEventListener("pageshow", (event) => {
    if (event.persisted) listener();
  });
}

export function announceRecordChange(): void {
  otherTabs.postMessage("changed");
  for (const listener of listeners) listener();
}

/** The learner's copy of a notebook, if they saved one in JupyterLite. The name has no ".ipynb". */
export async function savedNotebook(name: string): Promise<SavedNotebook | null> {
  type Cell = { source: string | string[]; metadata?: Record<string, unknown> };
  try {
    const file = await readFile(`${name}.ipynb`);
    if (!file) return null;
    const cells: Cell[] = JSON.parse(textOf(file)).cells;
    return {
      cells: cells.map((cell) => ({
        source: Array.isArray(cell.source) ? cell.source.join("") : cell.source,
        metadata: cell.metadata ?? {},
      })),
    };
  } catch {
    return null; // there is no storage, or the file is not a notebook
  }
}

/** The line's event, or null if the line is damaged or is from a later version. */
export function parseEvent(line: string): RecordEvent | null {
  try {
    const { version, ...event } = JSON.parse(line);
    const required = [event.at, event.chapter, event.item, event.did];
    if (version !== VERSION || required.some((value) => typeof value !== "string")) return null;
    const hasTimes = !Number.isNaN(Date.parse(event.at)) && sortTime(event) < LAST_TIME;
    return hasTimes ? event : null;
  } catch {
    return null;
  }
}

export function linesIn(text: string): string[] {
  const lines = text.split(/[\r\n]/).map((line) => line.trim());
  return lines.filter((line) => line !== "");
}

export function asText(lines: string[]): string {
  return lines.map((line) => `${line}\n`).join("");
}
