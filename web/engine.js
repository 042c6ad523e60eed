// The Rust engine, in a worker that can be stopped at any time.

import { element, fromBase64, through } from "../crates/ignatius-draw/src/replay/page.js";
import { inPageLanguage } from "./causes.js";

const engineBytes = through(fromBase64((element("engine").textContent ?? "").trim()), new DecompressionStream("gzip"));
const workerUrl = URL.createObjectURL(new Blob([element("worker").textContent ?? ""], { type: "text/javascript" }));

export class Stopped extends Error {}

/** @typedef {{reply: any, bytes: Uint8Array<ArrayBuffer>}} Reply */

export class Engine {
  /** @type {Promise<Worker> | null} */
  #worker = null;
  /** Replies come in order. @type {{resolve: (reply: Reply) => void, reject: (error: Error) => void}[]} */
  #waiting = [];
  /** How often it has been stopped, and so has forgotten its map. */
  stops = 0;

  /** @param {object} request @param {ArrayBufferView} bytes @returns {Promise<Reply>} */
  ask(request, bytes = new Uint8Array()) {
    this.#worker ??= this.#start();
    const message = { request, bytes: new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength) };
    this.#worker.then((worker) => worker.postMessage(message));
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  /** The next request starts another worker, which remembers nothing. @param {Error} why */
  stop(why = new Stopped()) {
    this.#worker?.then((worker) => worker.terminate());
    this.#worker = null;
    this.stops++;
    for (const { reject } of this.#waiting.splice(0)) reject(why);
  }

  async #start() {
    const [worker, waiting] = [new Worker(workerUrl), (this.#waiting = /** @type {any[]} */ ([]))];
    worker.onmessage = ({ data }) => {
      if (waiting !== this.#waiting) return;
      if (data.isBroken) this.stop(new Error(data.reply.error));
      else if (data.reply.error) waiting.shift()?.reject(new Error(inPageLanguage(data.reply.error)));
      else waiting.shift()?.resolve(data);
    };
    worker.postMessage(await engineBytes);
    return worker;
  }
}
