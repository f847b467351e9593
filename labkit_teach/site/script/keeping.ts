// Whether the learner's work is being saved, and whether the browser has promised to keep it.

type Kind = "record" | "typing";
const ASKED = "labkit-asked-to-keep";

const failing = new Set<Kind>();
const listeners: (() => void)[] = [];
let hasAsked = false;

export function reportSuccess(kind: Kind): void {
  if (failing.delete(kind)) tellListeners();
  askToKeep();
}

export function reportFailure(kind: Kind): void {
  if (failing.has(kind)) return;
  failing.add(kind);
  tellListeners();
}

export function isSavingFailing(): boolean {
  return failing.size > 0;
}

/** Without a promise, a browser may clear the storage when the disk is full or the site is unused. */
export async function isPromised(): Promise<boolean> {
  try {
    return await navigator.storage.persisted();
  } catch {
    return false;
  }
}

/** Firefox passes the question to the learner, so it is asked only once in each tab. */
export async function askToKeep(): Promise<void> {
  if (hasAsked) return;
  hasAsked = true;
  try {
    if (!sessionStorage.getItem(ASKED)) {
      sessionStorage.setItem(ASKED, "yes");
      await navigator.storage.persist();
    }
  } catch {
    // This browser cannot be asked, so there is no promise.
  }
  tellListeners();
}

/** The listener is called when the browser has answered, and when saving fails or works again. */
export function onKeepingChange(listener: () => void): void {
  listeners.push(listener);
}

function tellListeners(): void {
  for (const listener of listeners) listener();
}
