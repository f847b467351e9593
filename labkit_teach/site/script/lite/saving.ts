// Save a notebook as the learner types in it. Jupyter's autosave would wait for two minutes.

import { askToKeep } from "../keeping";
import type { NotebookPanel } from "./jupyter";

const PAUSE = 500; // milliseconds without a change, after which the notebook is saved

// Jupyter asks "Leave this page?" even if only outputs have changed, and those can be made again.
// This listener is added before Jupyter starts, so that it comes first and can stop the question.
let isSafeToLeave = () => false;
addEventListener("beforeunload", (event) => {
  if (isSafeToLeave()) event.stopImmediatePropagation();
});

/** Start saving. The function that is returned saves at once, and waits until that is done. */
export function saveAsTyped({ context, sessionContext }: NotebookPanel): () => Promise<void> {
  const typed = () => JSON.stringify(context.model.sharedModel.cells.map((cell) => cell.source));
  let typedAtLastSave = typed();
  const hasUnsavedTyping = () => typed() !== typedAtLastSave;
  // A saved copy hides the copy of a newer release, so running a notebook is no reason to save it.
  let isEdited = false;
  let hasChanges = false;
  let lastSave = Promise.resolve();
  let timer: number | undefined;

  async function saveChanges(): Promise<void> {
    if (!hasChanges) return;
    hasChanges = false;
    const typedNow = typed();
    try {
      await context.save();
      typedAtLastSave = typedNow;
      askToKeep();
    } catch {
      // Jupyter has shown a dialog that says why. The next change tries again.
    }
  }

  function save(): Promise<void> {
    lastSave = lastSave.then(saveChanges); // one save at a time
    return lastSave;
  }

  context.model.contentChanged.connect(() => {
    isEdited ||= hasUnsavedTyping();
    if (!isEdited) return;
    hasChanges = true;
    clearTimeout(timer);
    timer = setTimeout(save, PAUSE);
  });
  // Code that is run is saved with no pause, so it is safe by the time that it is marked Correct.
  sessionContext.statusChanged.connect((_, status) => {
    if (status === "busy" && hasUnsavedTyping()) save();
  });
  document.addEventListener("visibilitychange", save);
  isSafeToLeave = () => !hasUnsavedTyping();
  return save;
}
