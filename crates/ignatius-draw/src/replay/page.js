// What every part of a page needs: its elements, its words and its numbers.

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} kind
 */
export function find(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${id}`);
  return found;
}

/** @param {string} id */
export const element = (id) => find(id, HTMLElement);

/** Adds an element that holds text. @param {Element} parent @param {string} tag */
export function append(parent, tag, text = "", className = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { textContent: text, className }));
}

/** A page in another language replaces this. */
export const language = { translate: (/** @type {string} */ english) => english };

/** Words in the page's language, with `{0}` and so on filled in.
 * @param {string} english @param {(string | number)[]} parts */
export const t = (english, ...parts) =>
  language.translate(english).replace(/\{(\d)\}/g, (_, number) => String(parts[number]));

/** @param {number} number */
export const short = (number) => String(+(Math.abs(number) < 0.1 ? number.toPrecision(3) : number.toFixed(3)));

/** @param {number} value @param {number} least @param {number} most */
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/** A canvas's context, cleared, in CSS pixels. @param {HTMLCanvasElement} canvas */
export function cleared(canvas, width = canvas.clientWidth, height = canvas.clientHeight) {
  const [across, down] = [width, height].map((size) => Math.max(1, Math.round(size * devicePixelRatio)));
  if (canvas.width !== across || canvas.height !== down) Object.assign(canvas, { width: across, height: down });
  const pen = penOf(canvas);
  pen.reset();
  pen.scale(devicePixelRatio, devicePixelRatio);
  return pen;
}

/** @param {HTMLCanvasElement} canvas */
export const penOf = (canvas) => /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

/** @param {string} base64 */
export function fromBase64(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

/** @param {Uint8Array<ArrayBuffer>} bytes @param {CompressionStream | DecompressionStream} stream */
export async function through(bytes, stream) {
  // With a `Response`, Firefox would report damaged data as an error of the page's.
  /** @type {BlobPart[]} */
  const parts = [];
  await new Blob([bytes]).stream().pipeThrough(stream).pipeTo(new WritableStream({ write: (part) => void parts.push(part) }));
  return new Uint8Array(await new Blob(parts).arrayBuffer());
}

/** @param {string} base64 */
export const inflate = (base64) => through(fromBase64(base64), new DecompressionStream("deflate"));
