// The files that JupyterLite keeps in the browser. The pages use the same database, so that the
// learner has one record.

import { type IDBPDatabase, openDB } from "idb";
import { SITE } from "./dom";

// JupyterLite chose these two names. The first holds the site's path, so two sites stay apart.
const DATABASE = `JupyterLite Storage - ${SITE.pathname}lite/`;
const STORE = "files";

/** A file or a folder, with the fields that Jupyter gives it. Its path is its key in the store. */
export interface LiteFile {
  name: string;
  path: string;
  type: "file" | "notebook" | "directory";
  format: "text" | "base64" | "json";
  content: unknown;
  mimetype: string;
  size: number;
  writable: boolean;
  created: string;
  last_modified: string;
}

export function canUseFiles(): Promise<boolean> {
  return withDatabase(async () => true).catch(() => false);
}

export function readFile(path: string): Promise<LiteFile | undefined> {
  return withDatabase((database) => database.get(STORE, path));
}

/** Every file whose path starts with this text. */
export function readFiles(start: string): Promise<LiteFile[]> {
  const end = `${start}\uffff`;
  return withDatabase((database) => database.getAll(STORE, IDBKeyRange.bound(start, end)));
}

/** Add to the end of a text file. This is one transaction, so another tab cannot come between. */
export function appendToFile(folder: string, name: string, text: string): Promise<void> {
  const path = `${folder}/${name}`;
  return withDatabase(async (database) => {
    const { store, done } = database.transaction(STORE, "readwrite");
    async function append(): Promise<void> {
      if (!(await store.get(folder))) await store.put(newFolder(folder), folder);
      const earlier: LiteFile | undefined = await store.get(path);
      let content = earlier ? textOf(earlier) : "";
      if (content && !content.endsWith("\n")) content += "\n";
      await store.put(newTextFile(path, content + text), path);
    }
    await Promise.all([append(), done]);
  });
}

export function textOf(file: LiteFile): string {
  if (typeof file.content !== "string") return JSON.stringify(file.content);
  if (file.format !== "base64") return file.content;
  const bytes = Uint8Array.from(atob(file.content), (character) => character.charCodeAt(0));
  return new TextDecoder().decode(bytes);
}

function newTextFile(path: string, content: string): LiteFile {
  const now = new Date().toISOString();
  return {
    name: path.slice(path.lastIndexOf("/") + 1),
    path,
    type: "file",
    format: "text",
    content,
    mimetype: "text/plain",
    size: new TextEncoder().encode(content).length,
    writable: true,
    created: now,
    last_modified: now,
  };
}

function newFolder(path: string): LiteFile {
  return { ...newTextFile(path, ""), type: "directory", format: "json", content: [] };
}

/** The connection is closed after each use: an open one would stop JupyterLite from starting. */
async function withDatabase<Result>(
  use: (database: IDBPDatabase) => Promise<Result>,
): Promise<Result> {
  let database = await openDB(DATABASE, undefined, { upgrade: addStore });
  // JupyterLite adds its stores one at a time, and may not have reached this one.
  while (!database.objectStoreNames.contains(STORE)) {
    database.close();
    database = await openDB(DATABASE, database.version + 1, { upgrade: addStore });
  }
  try {
    return await use(database);
  } finally {
    database.close();
  }
}

function addStore(database: IDBPDatabase): void {
  if (!database.objectStoreNames.contains(STORE)) database.createObjectStore(STORE);
}
