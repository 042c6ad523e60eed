// The Rust engine, in a worker that can be stopped at any time.

import { element, fromBase64, through } from "../crates/ignatius-draw/src/replay/page.js";
import { worded } from "./language.js";

const bytes = await through(fromBase64((element("engine").textContent ?? "").trim()), new DecompressionStream("gzip"));
const module = await WebAssembly.compile(bytes);
const workerUrl = URL.createObjectURL(new Blob([element("worker").textContent ?? ""], { type: "text/javascript" }));

export class Stopped extends Error {}

export class Engine {
  /** @type {Worker | null} */
  #worker = null;
  /** Replies come in order. @type {{resolve: (reply: any) => void, reject: (error: Error) => void}[]} */
  #waiting = [];
  /** The cells that the worker has. @type {Float64Array | null} */
  #cells = null;

  /** @param {string} job @param {object} [request] @param {import("./sheet.js").Sheet} [sheet] @returns {Promise<any>} */
  ask(job, request, sheet) {
    this.#worker ??= this.#start();
    const cells = sheet?.cells === this.#cells ? undefined : sheet?.cells;
    this.#cells = cells ?? this.#cells;
    this.#worker.postMessage({ job, request: { ...request, head: sheet?.head }, cells });
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  /** Ends any work in hand. The next request then starts another worker. @param {Error} why */
  stop(why = new Stopped()) {
    if (!this.#waiting.length) return;
    this.#worker?.terminate();
    [this.#worker, this.#cells] = [null, null];
    for (const { reject } of this.#waiting.splice(0)) reject(why);
  }

  #start() {
    const worker = new Worker(workerUrl);
    worker.onmessage = ({ data: { reply, error, isBroken } }) => {
      if (worker !== this.#worker) return;
      if (isBroken) this.stop(new Error(worded(error)));
      else if (error) this.#waiting.shift()?.reject(new Error(worded(error)));
      else this.#waiting.shift()?.resolve(reply);
    };
    worker.postMessage(module);
    return worker;
  }
}
