// Export the learner's work to a file, and import such a file.

import { download } from "./dom";
import { addLines, asText, linesIn, parseEvent, recordLines } from "./record";
import { blocksOf, merge, type Outcome, typedFields } from "./versions";
import { allWork, type Field } from "./work";

const FORMAT = "labkit-work";
const VERSION = 1;
const LARGEST_FILE = 20_000_000; // bytes, as for merge_record

interface Contents {
  record: string[];
  work: Field[];
}

export interface Imported {
  newLines: number;
  damagedLines: number;
  blocks: Outcome[];
}

export async function exportWork(): Promise<void> {
  const record = (await recordLines()).filter(isRecordLine);
  const file = { format: FORMAT, version: VERSION, record, work: typedFields(allWork()) };
  download("labkit-work.json", `${JSON.stringify(file, null, 1)}\n`);
}

export async function exportRecord(): Promise<void> {
  download("labkit-record.jsonl", asText((await recordLines()).filter(isRecordLine)));
}

/** Add a file's work to the work in this browser. A file that is refused changes nothing. */
export async function importFile(file: File): Promise<Imported> {
  if (file.size > LARGEST_FILE) throw new Error("It is over 20 MB, so it is not exported work.");
  const { record, work } = contentsOf(await file.text());
  const known = new Set(await recordLines());
  const newLines = [...new Set(record)].filter((line) => isRecordLine(line) && !known.has(line));
  await addLines(newLines);
  return {
    newLines: newLines.length,
    damagedLines: record.filter((line) => !isRecordLine(line)).length,
    blocks: blocksOf(work).map(merge),
  };
}

function contentsOf(text: string): Contents {
  const data = jsonIn(text);
  if (data?.format === FORMAT) return checked(data);
  const lines = linesIn(text);
  if (lines.some(isRecordLine)) return { record: lines, work: [] };

  if (lines.length === 0) throw new Error("It is empty.");
  if (data?.cells) throw new Error("It is a notebook. Upload it in the list of notebooks, below.");
  if (text.includes("\0")) throw new Error("It is not UTF-8 text, as an exported file is.");
  if (text.includes(`"${FORMAT}"`)) throw new Error("It is damaged or cut short. Export it again.");
  throw new Error("It was not made by Export on this page, or by export_record() in a notebook.");
}

function checked({ version, record, work }: Record<string, unknown>): Contents {
  if (typeof version === "number" && version > VERSION) {
    throw new Error("It comes from a newer release of this site.");
  }
  const hasRecord = Array.isArray(record) && record.every(isText);
  const hasWork = Array.isArray(work) && work.every(isField);
  if (version !== VERSION || !hasRecord || !hasWork) {
    throw new Error("It is damaged. Export it again.");
  }
  return { record: linesIn(asText(record)), work };
}

function jsonIn(text: string): Record<string, unknown> | null {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

/** A line of a later version counts too. It cannot be read yet, but it must not be lost. */
function isRecordLine(line: string): boolean {
  const { version, at } = jsonIn(line) ?? {};
  const isFromLaterVersion = typeof version === "number" && version > 1 && isText(at);
  return isFromLaterVersion || parseEvent(line) !== null;
}

function isField(value: Partial<Field> | null): value is Field {
  return [value?.page, value?.block, value?.field, value?.text].every(isText);
}

function isText(value: unknown): value is string {
  return typeof value === "string";
}
