// What the learner types into the pages. It is saved at once, so closing a tab loses nothing.
//
// Each field has its own key in localStorage, so two tabs never overwrite each other's fields:
//     labkit-work-1:/path/of/site/:["page","block","field"]
// The 1 is the version of this format.

import { SITE } from "./dom";
import { reportFailure, reportSuccess } from "./keeping";

export interface Field {
  page: string;
  block: string;
  field: string;
  text: string;
}

/** The field that holds a block's output. Output can be made again, and typed text cannot. */
export const SHOWN = "shown";
const PREFIX = `labkit-work-1:${SITE.pathname}:`;

// Changes that the storage has not taken, by key. Null means that the field is to be forgotten.
const unsaved = new Map<string, string | null>();

/** The page's work, by block and then by field. */
export function savedWork(page: string): Record<string, Record<string, string>> {
  const work: Record<string, Record<string, string>> = Object.create(null);
  for (const { block, field, text } of allWork().filter((saved) => saved.page === page)) {
    work[block] = { ...work[block], [field]: text };
  }
  return work;
}

/** The work of every page. */
export function allWork(): Field[] {
  const work: Field[] = [];
  for (const [key, text] of new Map([...stored(), ...unsaved])) {
    const place = placeOf(key);
    if (place && text !== null) work.push({ ...place, text });
  }
  return work;
}

/** A text of null forgets the field. If the storage fails, the learner is told. */
export function saveWork(page: string, block: string, field: string, text: string | null): void {
  unsaved.set(PREFIX + JSON.stringify([page, block, field]), text);
  storeUnsaved();
  if (hasUnsavedTyping()) {
    dropStoredOutput();
    storeUnsaved();
  }
  if (hasUnsavedTyping()) reportFailure("typing");
  else if (field !== SHOWN) reportSuccess("typing");
}

export function canSaveWork(): boolean {
  try {
    localStorage.setItem("labkit-trial", "");
    localStorage.removeItem("labkit-trial");
    return true;
  } catch {
    return false;
  }
}

/** The listener is called when another tab changes a field of this page. */
export function onWorkChange(
  page: string,
  listener: (block: string, field: string, text: string | null) => void,
): void {
  addEventListener("storage", ({ key, newValue }) => {
    if (key === null || unsaved.has(key)) return; // this tab has the only copy of an unsaved text
    const place = placeOf(key);
    if (place?.page === page) listener(place.block, place.field, newValue);
  });
}

function storeUnsaved(): void {
  for (const [key, text] of unsaved) {
    try {
      // Older output must not stay in the storage if the new output does not fit.
      if (text === null || isOutput(key)) localStorage.removeItem(key);
      if (text !== null) localStorage.setItem(key, text);
      unsaved.delete(key);
    } catch {
      // The storage is full or refused. The change stays in memory, and is tried at the next save.
    }
  }
}

function hasUnsavedTyping(): boolean {
  return [...unsaved].some(([key, text]) => text !== null && !isOutput(key));
}

function dropStoredOutput(): void {
  for (const [key] of stored()) {
    if (isOutput(key)) localStorage.removeItem(key);
  }
  for (const key of unsaved.keys()) {
    if (isOutput(key)) unsaved.delete(key); // it would take the room that has just been made
  }
}

function stored(): [string, string][] {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return keys.sort().map((key) => [key, localStorage.getItem(key) ?? ""]);
  } catch {
    return []; // the browser refuses storage to this site
  }
}

function isOutput(key: string): boolean {
  return placeOf(key)?.field === SHOWN;
}

function placeOf(key: string): Omit<Field, "text"> | null {
  if (!key.startsWith(PREFIX)) return null;
  const [page, block, field] = JSON.parse(key.slice(PREFIX.length));
  return { page, block, field };
}
