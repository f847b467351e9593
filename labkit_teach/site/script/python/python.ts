// The page's one Python. It starts when it is first wanted, and takes one request at a time.

import { button, SITE } from "../dom";
import { workOffline } from "../offline";
import { addLines, recordLines } from "../record";
import type { Answer, Message } from "./messages";
import { say, sayBriefly } from "./status";

const LONG_WAIT = 1500; // milliseconds, after which the page says that Python is working
const LOADING = "Loading Python. You can go on reading.";
const NOT_LOADED = "Python could not be loaded. Check your connection, and try again.";
const STOPPED = "Stopped. Your code is as you left it.";

export class Python {
  private worker: Worker | null = null;
  private ready: Promise<void> | null = null;
  private queue: Promise<unknown> = Promise.resolve();
  private abandon: (reason: Error) => void = () => {}; // ends the wait for the present answer
  private stops = 0;
  private addedFiles = new Map<string, Uint8Array>(); // kept here, since Stop empties the worker

  constructor(private page: string) {
    // A browser keeps a page that has been left, for its Back button. Its Python would stay too.
    addEventListener("pagehide", () => this.end(new Error(STOPPED)));
  }

  /** Begin to load, if that has not begun. */
  want(): void {
    this.start().catch(() => {}); // the status line has said what went wrong
  }

  /**
   * Call a method of labkit's PageServer, and add what it records to the learner's record.
   * Parameters that depend on earlier requests are given as a function, which is called after those.
   */
  ask<Result>(
    method: string,
    parameters: object | (() => object),
    { withRecord = true } = {},
  ): Promise<Result> {
    return this.inTurn(async () => {
      const record = withRecord ? await recordLines() : [];
      const settled = typeof parameters === "function" ? parameters() : parameters;
      const json = JSON.stringify({ method, arguments: settled, record });
      const answer = JSON.parse(await this.request(json));
      if (answer.newLines.length) await addLines(answer.newLines);
      return answer.result;
    });
  }

  readFile(name: string): Promise<Uint8Array<ArrayBuffer>> {
    return this.inTurn(() => this.send({ kind: "read file", name }));
  }

  async addFile(name: string, content: Uint8Array): Promise<void> {
    await this.inTurn(() => this.send({ kind: "write file", name, content }));
    this.addedFiles.set(name, content);
  }

  /** A plain web host gives no way to interrupt Python. So end it, and start another. */
  stop(): void {
    this.stops += 1;
    this.end(new Error(STOPPED));
    this.queue.then(() => this.want());
  }

  /** The learner's own errors come back as output. Any other may have left Python unusable. */
  private async request(json: string): Promise<string> {
    const worker = this.worker;
    try {
      return await this.send({ kind: "request", json });
    } catch (error) {
      if (this.worker !== worker) throw error; // the learner chose Stop
      const cause = String(error).trim().split("\n").at(-1);
      const failure = new Error(`Python has failed, and will start again when you retry. ${cause}`);
      this.end(failure);
      throw failure;
    }
  }

  private end(reason: Error): void {
    this.worker?.terminate();
    this.worker = null;
    this.ready = null;
    this.abandon(reason);
  }

  private start(): Promise<void> {
    this.ready ??= this.load();
    return this.ready;
  }

  private async load(): Promise<void> {
    say(LOADING);
    const stopsBefore = this.stops;
    await workOffline();
    if (this.stops !== stopsBefore) throw new Error(STOPPED);
    const worker = new Worker(new URL("worker.js", SITE), { type: "module" });
    this.worker = worker;
    try {
      await this.send({ kind: "start", page: this.page });
      for (const [name, content] of this.addedFiles) {
        await this.send({ kind: "write file", name, content });
      }
    } catch (error) {
      if (this.worker !== worker) throw error; // the learner chose Stop
      console.error(error);
      this.end(new Error(NOT_LOADED));
      sayBriefly(NOT_LOADED);
      throw new Error(NOT_LOADED);
    }
    sayBriefly("Python is ready.");
  }

  /** Do a job after those before it. Stop also cancels the jobs that are waiting. */
  private inTurn<Result>(job: () => Promise<Result>): Promise<Result> {
    const stopsBefore = this.stops;
    const result = this.queue.then(async () => {
      if (this.stops !== stopsBefore) throw new Error(STOPPED);
      await this.start();
      return this.sayingIfSlow(job);
    });
    this.queue = result.catch(() => {});
    return result;
  }

  private async sayingIfSlow<Result>(job: () => Promise<Result>): Promise<Result> {
    let hasSaidSo = false;
    const timer = setTimeout(() => {
      hasSaidSo = true;
      say(
        "Python is working.",
        button("Stop", () => this.stop()),
      );
    }, LONG_WAIT);
    try {
      return await job();
    } finally {
      clearTimeout(timer);
      if (hasSaidSo) say();
    }
  }

  private send<Value>(message: Message): Promise<Value> {
    return new Promise((resolve, reject) => {
      if (!this.worker) return reject(new Error(STOPPED));
      this.abandon = reject;
      this.worker.onerror = () => reject(new Error(NOT_LOADED));
      this.worker.onmessage = ({ data }: MessageEvent<Answer>) => {
        if ("error" in data) reject(new Error(data.error));
        else resolve(data.value as Value);
      };
      this.worker.postMessage(message);
    });
  }
}
