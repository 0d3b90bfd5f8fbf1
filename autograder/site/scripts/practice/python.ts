// The page's handle on a Python worker, which starts on first use and again after a stop.

import type { Message, Reply, Request } from "./messages.ts";

export class Stopped extends Error {}

export class Python {
  static #all: Python[] = [];
  ready = false;
  onReady = () => {};
  #worker?: Worker;
  #waiting?: { resolve(reply: Reply): void; reject(error: Error): void };

  private constructor(readonly script: URL) {}

  /** Starting one takes seconds, so a page's boxes share it unless two run at once. */
  static idle(script: URL): Python {
    const found = Python.#all.find((each) => !each.#waiting);
    if (found) return found;
    Python.#all.push(new Python(script));
    return Python.#all.at(-1)!;
  }

  start(): Worker {
    if (this.#worker) return this.#worker;
    const worker = this.#worker = new Worker(this.script, { type: "module" });
    worker.onerror = (event) => this.#end(new Error(event.message ?? "its script is missing"));
    worker.onmessage = ({ data }: MessageEvent<Message>) => {
      if ("failure" in data) this.#end(new Error(data.failure));
      else if ("reply" in data) this.#waiting?.resolve(data.reply);
      else {
        this.ready = true;
        this.onReady();
      }
    };
    return worker;
  }

  ask(request: Request): Promise<Reply> {
    return new Promise<Reply>((resolve, reject) => {
      this.#waiting = { resolve, reject };
      this.start().postMessage(request);
    }).finally(() => this.#waiting = undefined);
  }

  stop(): void {
    this.#end(new Stopped());
  }

  #end(reason: Error): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.ready = false;
    this.#waiting?.reject(reason);
  }
}
