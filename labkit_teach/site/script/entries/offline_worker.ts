// The service worker. It keeps a copy of each file that a page has used, for when there is no network.
//
// release.json gives the hash of each file of the release, and is read again for every page. A copy is
// kept under its file's hash, so it is deleted when a new release changes that file, and only then.
//
// This file must import nothing: not every browser lets a service worker be a module.

// TypeScript's types for a service worker cannot be loaded together with those for a page.
interface WorkerEvent {
  request: Request;
  data: string[];
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}
const worker = self as unknown as {
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
  skipWaiting(): Promise<void>;
  clients: { claim(): Promise<void> };
};

/** By each file's path in the site. */
type Release = Record<string, { sha256: string; is_large: boolean } | undefined>;

const TOP = new URL(".", location.href);
const CACHE = `labkit-offline:${TOP.pathname}`;
const RELEASE = `${TOP}release.json`;
const NOT_VISITED = `<!doctype html><html lang="en"><meta charset="utf-8">
<meta name="viewport" content="width=device-width"><meta name="color-scheme" content="light dark">
<title>No connection</title><body style="font: 18px/1.5 system-ui; margin: 2em">
<h1>No connection</h1><p>This page is not on your device yet. Go back, or connect and reload.
A page works offline after you have opened it once.</p>`;

let release: Promise<Release> | undefined;
const beingKept = new Map<string, Promise<void>>();

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = pathOf(request.url);
  if (request.method !== "GET" || path === null) return;
  // JupyterLite has a service worker of its own. The pages use only its Python.
  if (path.startsWith("lite/") && !path.startsWith("lite/static/pyodide/")) return;
  if (request.mode === "navigate") release = newestRelease();
  event.respondWith(answer(request, event));
});

// A page sends the addresses of the files that it fetched before this worker controlled it.
worker.addEventListener("message", (event) => {
  if (event.data.length === 0) release = newestRelease(); // a page was loaded past this worker
  const addresses = event.data.filter((address) => pathOf(address) !== null);
  const copies = addresses.map((address) => answer(new Request(address), event));
  event.waitUntil(Promise.allSettled([worker.clients.claim(), ...copies]));
});

async function answer(request: Request, event: WorkerEvent): Promise<Response> {
  const path = pathOf(request.url) ?? "";
  release ??= newestRelease();
  const file = (await release)[path];
  const key = keyOf(path, file?.sha256);
  await beingKept.get(key);
  const copy = await copyOf(key);
  if (copy && file?.is_large) return copy;

  try {
    // With "no-cache", the browser asks the host whether the file has changed before it reuses it.
    const response = await fetch(request, { cache: "no-cache" });
    if (file && response.status === 200) {
      const keeping = keep(key, response.clone(), file.is_large ? file.sha256 : null);
      beingKept.set(key, keeping);
      event.waitUntil(keeping);
    }
    return response;
  } catch (error) {
    if (copy) return copy;
    if (request.mode !== "navigate") throw error;
    return new Response(NOT_VISITED, { status: 503, headers: { "Content-Type": "text/html" } });
  }
}

/** A large file is never fetched again, so its copy is kept only if it has the right hash. */
async function keep(key: string, response: Response, sha256: string | null): Promise<void> {
  try {
    if (sha256 && sha256 !== (await hashOf(response.clone()))) return;
    await (await caches.open(CACHE)).put(key, response);
  } catch {
    // The storage is full or refused. The file still works online.
  }
}

/** The host's release, or with no network the last one that was seen. */
async function newestRelease(): Promise<Release> {
  try {
    const response = await fetch(RELEASE, { cache: "no-cache" });
    const files: Release = await response.clone().json();
    await deleteOtherCopies(files).catch(() => {}); // the storage may be refused
    await keep(RELEASE, response, null);
    return files;
  } catch {
    return (await copyOf(RELEASE))?.json() ?? {};
  }
}

async function deleteOtherCopies(files: Release): Promise<void> {
  const wanted = Object.entries(files).map(([path, file]) => keyOf(path, file?.sha256));
  const cache = await caches.open(CACHE);
  for (const { url } of await cache.keys()) {
    if (url !== RELEASE && !wanted.includes(url)) await cache.delete(url);
  }
}

function copyOf(key: string): Promise<Response | undefined> {
  return caches.match(key, { cacheName: CACHE, ignoreVary: true }).catch(() => undefined);
}

function keyOf(path: string, sha256 = ""): string {
  return new URL(`${path}?sha256=${sha256}`, TOP).href;
}

/** The path of the address within the site, or null if it is outside. */
function pathOf(address: string): string | null {
  if (!address.startsWith(TOP.href)) return null;
  return new URL(address).pathname.slice(TOP.pathname.length) || "index.html";
}

async function hashOf(response: Response): Promise<string> {
  const digest = await crypto.subtle.digest("SHA-256", await response.arrayBuffer());
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("");
}
