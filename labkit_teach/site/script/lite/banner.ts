// JupyterLite shows a notebook long before its Python is ready, and says nothing of the wait.
// This banner does. It never takes the focus, because the learner may be typing.

import { button, element } from "../dom";

const banner = element("div", { id: "labkit-banner", role: "status" });

/** Show the text, with a button for each choice. Any choice closes the banner. */
export function say(text: string, choices: Record<string, () => void> = {}): void {
  const buttons = Object.entries(choices).map(([label, action]) =>
    button(label, () => {
      closeBanner();
      action();
    }),
  );
  banner.replaceChildren(text, ...buttons);
  if (!banner.isConnected) document.body.prepend(banner); // first, so that Tab reaches it soon
}

export function closeBanner(): void {
  banner.remove();
}
