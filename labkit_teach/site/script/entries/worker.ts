// Python, in a thread of its own. Code that never ends cannot freeze the page from here.

import type { loadPyodide, PyodideInterface } from "pyodide";
import type { Answer, Message } from "../python/messages";

const RUNTIME = new URL("lite/static/pyodide/", import.meta.url).href;

let python: PyodideInterface;
let server: { answer(request: string): string }; // a PageServer, from labkit/page/server.py

async function fetched(name: string): Promise<Response> {
  const response = await fetch(new URL(name, import.meta.url), { cache: "no-cache" });
  if (!response.ok) throw new Error(`${name} could not be fetched.`);
  return response;
}

async function fetchPackages(): Promise<ArrayBuffer> {
  const { packages } = await (await fetched("python.json")).json();
  return (await fetched(packages)).arrayBuffer();
}

async function loadRuntime(): Promise<PyodideInterface> {
  const runtime: { loadPyodide: typeof loadPyodide } = await import(`${RUNTIME}pyodide.mjs`);
  return runtime.loadPyodide({ indexURL: RUNTIME, stdin: () => null });
}

async function start(page: string): Promise<void> {
  const [runtime, packages] = await Promise.all([loadRuntime(), fetchPackages()]);
  python = runtime;
  const sitePackages = python.runPython("import site; site.getsitepackages()[0]");
  python.unpackArchive(packages, "zip", { extractDir: sitePackages });
  server = python.pyimport("labkit.page.server").PageServer(page);
}

async function answerTo(message: Message): Promise<unknown> {
  switch (message.kind) {
    case "start":
      return start(message.page);
    case "request":
      return server.answer(message.json);
    case "read file":
      return python.FS.readFile(message.name);
    case "write file":
      return python.FS.writeFile(message.name, message.content);
  }
}

addEventListener("message", async (event: MessageEvent<Message>) => {
  let answer: Answer;
  try {
    answer = { value: await answerTo(event.data) };
  } catch (error) {
    answer = { error: error instanceof Error ? error.message : JSON.stringify(error) };
  }
  postMessage(answer);
});
