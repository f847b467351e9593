// What a page says when work is not saved, or may not be kept. Neither notice moves the text.

import { button, element, SITE } from "./dom";
import { isPromised, isSavingFailing, onKeepingChange } from "./keeping";
import { exportWork } from "./transfer";

export function showStorageNotices(): void {
  const notSaved = element(
    "div",
    { id: "work-not-saved", role: "alert", className: "md-typeset" },
    "Your work is not being saved: this browser's storage is full or turned off. " +
      "Export your work before you leave this page.",
    button("Export my work", exportWork),
    button("Close", () => notSaved.remove()),
  );
  const notPromised = element(
    "p",
    { id: "work-not-promised" },
    "Your work is saved in this browser, which has not promised to keep it. ",
    element("a", { href: `${SITE}your_work.html` }, "Export a copy"),
    ".",
  );

  onKeepingChange(async () => {
    const mayBeCleared = !(await isPromised());
    notSaved.remove();
    notPromised.remove();
    if (isSavingFailing()) {
      document.body.append(notSaved);
    } else if (mayBeCleared && !document.getElementById("work-summary")) {
      document.querySelector("article")?.append(notPromised);
    }
  });
}
