// Start the service worker, entries/offline_worker.ts, which keeps a copy of each file that is used.

import { SITE } from "./dom";

const LONGEST_WAIT = 5000; // milliseconds
let started: Promise<void> | undefined;

/**
 * The promise is kept when the service worker controls this page, or when it seems that it will not.
 * Wait for it before starting a web worker: the page cannot see which files a web worker fetched.
 */
export function workOffline(): Promise<void> {
  started ??= new Promise((resolve) => {
    takeControl().then(resolve, () => resolve()); // with no service worker, the site works online
    setTimeout(resolve, LONGEST_WAIT);
  });
  return started;
}

async function takeControl(): Promise<void> {
  const workers = navigator.serviceWorker;
  const script = new URL("offline_worker.js", SITE).href;
  const isInControl = () => workers.controller?.scriptURL === script;
  if (isInControl()) return;

  const controlled = new Promise<void>((resolve) => {
    workers.addEventListener("controllerchange", () => {
      if (isInControl()) resolve();
    });
  });
  const registration = await workers.register(script);
  // A forced reload goes past a worker that is active already. An empty list makes it take control.
  registration.active?.postMessage([]);
  await controlled;

  // Tell the worker of the files that the page asked for before it was in control.
  workers.controller?.postMessage([location.href]);
  new PerformanceObserver((list) => {
    const files = list.getEntries() as PerformanceResourceTiming[];
    const missed = files.filter((file) => file.workerStart === 0);
    if (missed.length > 0) workers.controller?.postMessage(missed.map((file) => file.name));
  }).observe({ type: "resource", buffered: true });
}
