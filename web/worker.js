// Runs the engine away from the page, so that no search can freeze it. The first message is the
// engine itself, and each later one a request.

/** @type {Promise<any>} */
let exported;

/**
 * The library of projections takes `parseFloat` and `parseInt` from JavaScript, through wasm-bindgen.
 * That brings other imports too, which are never called.
 * @param {BufferSource} bytes
 */
async function start(bytes) {
  const module = await WebAssembly.compile(bytes);
  /** @type {Record<string, Record<string, Function>>} */
  const imports = {};
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    const parse = name.includes("parseFloat") ? parseFloat : parseInt;
    (imports[from] ??= {})[name] = (/** @type {number} */ at, /** @type {number} */ length) => {
      if (!name.includes("parse")) throw new Error(`${name} is missing`);
      return parse(new TextDecoder().decode(new Uint8Array(engine.memory.buffer, at >>> 0, length)));
    };
  }
  /** @type {any} */
  const engine = (await WebAssembly.instantiate(module, imports)).exports;
  return engine;
}

self.onmessage = async ({ data }) => {
  if (data instanceof Uint8Array) {
    exported = start(/** @type {BufferSource} */ (data));
    return;
  }
  try {
    const { memory, ignatius_request, ignatius_reply } = await exported;
    const head = new TextEncoder().encode(`${JSON.stringify(data.request)}\n`);
    const at = ignatius_request(head.length + data.bytes.length) >>> 0;
    if (!at) throw new Error("there is not enough memory");
    new Uint8Array(memory.buffer, at).set(head);
    new Uint8Array(memory.buffer, at + head.length).set(data.bytes);
    const place = BigInt.asUintN(64, ignatius_reply());
    const reply = new Uint8Array(memory.buffer, Number(place >> 32n), Number(BigInt.asUintN(32, place)));
    const end = reply.indexOf(10);
    const bytes = reply.slice(end + 1);
    self.postMessage({ reply: JSON.parse(new TextDecoder().decode(reply.subarray(0, end))), bytes }, { transfer: [bytes.buffer] });
  } catch (error) {
    self.postMessage({ reply: { error: `${error}` }, isBroken: true });
  }
};
