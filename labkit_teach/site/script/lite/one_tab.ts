// Jupyter opens each notebook in a new tab, and each tab has a Python that takes about 200 MB.
// Here a notebook takes the place of the one before it, and the earlier Python ends with its page.

import { SITE } from "../dom";

export function openInThisTab(beforeLeaving: () => Promise<void>): void {
  const openNewTab = window.open.bind(window);
  window.open = (address, ...options) => {
    if (!address || !new URL(address, location.href).href.startsWith(SITE.href)) {
      return openNewTab(address, ...options);
    }
    beforeLeaving().then(() => location.assign(direct(address)));
    return null;
  };
  // A browser may keep a page that was left, with its Python, for the Back button.
  // It does not keep a page that holds a lock.
  navigator.locks?.request("labkit-notebook", { mode: "shared" }, () => new Promise(() => {}));
}

/** A link to a notebook goes by way of the list of files. That is slow, and traps the Back button. */
function direct(address: string | URL): URL {
  const target = new URL(address, location.href);
  if (target.searchParams.get("path")?.endsWith(".ipynb")) {
    target.pathname = `${SITE.pathname}lite/notebooks/index.html`;
  }
  return target;
}
