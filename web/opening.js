// Files on their way in: each is given its role, and then they are read together.

import { unzipSync } from "fflate";
import { append, element, find, t } from "../crates/ignatius-draw/src/replay/page.js";
import { clerk, completed, known } from "./clerk.js";
import { worded } from "./language.js";
import { DRAWING_FILE, fromJson } from "./link.js";
import { imagesOf, roleWords, ROS, withRoles } from "./roles.js";
import { amended } from "./sheet.js";
import { edited, opened } from "./store.js";

/** @typedef {import("./store.js").State} State */

/** A larger file could not be read in the memory that a browser gives. */
const MOST_FILE_BYTES = 500e6;

export class Opening {
  #options = find("reading", HTMLFormElement);
  #panel = find("files", HTMLFormElement);
  #store;
  /** The files given last, which other options may yet make readable. @type {import("./roles.js").Given[]} */
  #given = [];
  /** The sheet that the last reading left, whether or not it failed. @type {import("./sheet.js").Sheet | null} */
  #left = null;
  #hasFailed = false;
  /** The options as they were last entered. */
  #entered = "";

  /** @param {import("./store.js").Store} store */
  constructor(store) {
    this.#store = store;
    find("format", HTMLSelectElement).append(...known.formats.map((name) => new Option(name)));
    this.#options.onsubmit = (event) => event.preventDefault();
    this.#options.onchange = () => this.#enterOptions();
    this.#options.onkeydown = ({ key }) => void (key === "Enter" && this.#enterOptions());
    this.#panel.onsubmit = (event) => {
      event.preventDefault();
      store.dispatch((state) => this.#read(state));
    };
    element("close-files").onclick = () => (this.#panel.hidden = true);
    store.subscribe((state, before) => void (before && state.language !== before.language && this.#list()));
  }

  /** Once anything else has been done, the files are read again only on request. */
  #enterOptions() {
    const entered = JSON.stringify([...new FormData(this.#options)]);
    if (entered === this.#entered) return;
    this.#entered = entered;
    this.#store.dispatch((state) => (state.sheet === this.#left && (this.#hasFailed || this.#hasMap()) ? this.#read(state) : this.#offer()));
  }

  /** @param {File[]} dropped */
  take(dropped) {
    this.#store.dispatch(async (state) => {
      if (new Blob(dropped).size > MOST_FILE_BYTES) throw tooLarge();
      const files = await this.#withWaiting((await Promise.all(dropped.map(unpacked))).flat());
      const drawing = files.find(({ name }) => name.endsWith(".json") && name.startsWith(DRAWING_FILE.split(".")[0]));
      this.#panel.hidden = true;
      if (drawing) return opened(state, fromJson(await drawing.text(), Infinity, t("This drawing is damaged.")));
      [this.#given, this.#left, this.#hasFailed] = [await withRoles(files), null, false];
      const [only, other] = this.#given.filter(({ roles }) => roles.length);
      // A ROS map may be a mask for the one that is open.
      const isPlain = only?.role === "map" && !other && !(ROS.test(only.file.name) && state.sheet.head.format === "ros" && state.sheet.head.name);
      element("files-fault").textContent = "";
      if (isPlain) return this.#read(state);
      this.#offer();
      this.#panel.scrollIntoView({ block: "center" });
      return { notice: null, tab: "draw" };
    });
  }

  /** A ROS map's two files may come one after the other, in either order. @param {File[]} files */
  async #withWaiting(files) {
    const earlier = this.#given.map(({ file }) => file).filter((file) => !files.some(({ name }) => name === file.name));
    const names = (/** @type {File[]} */ some) => some.map(({ name }) => name);
    const [wanted, missed] = [await imagesOf(files), await imagesOf(earlier)];
    if (names(files).every((name) => missed.includes(name))) return [...earlier, ...files];
    return [...files, ...earlier.filter(({ name }) => wanted.includes(name))];
  }

  #hasMap() {
    return this.#given.some(({ role }) => role === "map" || role === "relief");
  }

  #offer() {
    this.#list();
    this.#panel.hidden = !this.#given.length;
  }

  #list() {
    const words = roleWords();
    element("roles").replaceChildren();
    for (const given of this.#given.filter(({ roles }) => roles.length)) {
      const choice = document.createElement("select");
      choice.append(new Option(t("What is it?"), ""), ...given.roles.map((role) => new Option(words[role], role)));
      Object.assign(choice, { name: given.file.name, required: true, value: given.role ?? "", onchange: () => (given.role = choice.value || null) });
      append(element("roles"), "label", given.file.name).append(choice);
    }
  }

  /** @param {State} state */
  async #read(state) {
    try {
      const change = await this.#changeOf(state);
      [this.#left, this.#hasFailed, this.#panel.hidden] = [change.sheet ?? null, false, true];
      return change;
    } catch (error) {
      const words = t("The files cannot be read: {0}", /** @type {Error} */ (error).message);
      [this.#left, this.#hasFailed] = [state.sheet, true];
      this.#offer();
      element("files-fault").textContent = words;
      find("reading-options", HTMLDetailsElement).open = true;
      throw new Error(words, { cause: error });
    }
  }

  /** Files with no map among them are added to the drawing. @param {State} state */
  async #changeOf(state) {
    const having = (/** @type {string[]} */ ...roles) => this.#given.filter(({ role }) => role && roles.includes(role));
    const [map] = having("map", "relief");
    if ([having("map", "relief"), having("relief", "heights"), having("drains")].some((files) => files.length > 1)) {
      throw new Error(t("only one can be the map, one its heights, and one its drains"));
    }
    const options = [...new FormData(this.#options)].filter(([, value]) => `${value}`.trim());
    const reading = Object.fromEntries(options.map(([name, value]) => [name, ["case", "band"].includes(name) ? Math.max(Math.floor(+value), 0) : value]));
    const contents = await Promise.all(this.#given.map(async ({ file }) => new Uint8Array(await file.arrayBuffer())));
    const request = { files: this.#given.map(({ file, role }) => [file.name, role]), contents, reading };
    const { sheet, cells, warnings } = await clerk.ask("open", request, map ? undefined : state.sheet);
    const { name, rules, show } = state.sheet.head;
    const change = map ? await opened(state, completed({ ...sheet, name: map.file.name }, cells)) : await edited(state, { ...amended(state.sheet, { ...sheet, name, rules, show }), cells });
    const notes = warnings.map(worded);
    if (having("stations").length && change.sheet?.head.rules.capacity === null) notes.push(t("Stations need a budget: give a capacity."));
    return { ...change, notice: notes.length ? { words: notes.join("\n") } : null };
  }
}

const tooLarge = () => new Error(t("This file is too large for a browser. Use the command."));

/** The files in an archive, or else the file itself. @param {File} file */
async function unpacked(file) {
  if (!/\.zip$/i.test(file.name)) return [file];
  let size = 0;
  /** Folders, and what macOS adds, are passed over. @param {import("fflate").UnzipFileInfo} entry */
  const filter = ({ name, originalSize }) => !/\/$|(^|\/)(\.|__MACOSX)/.test(name) && (size += originalSize) <= MOST_FILE_BYTES;
  let entries;
  try {
    entries = unzipSync(new Uint8Array(await file.arrayBuffer()), { filter });
  } catch {
    throw new Error(t("This archive is damaged."));
  }
  if (size > MOST_FILE_BYTES) throw tooLarge();
  return Object.entries(entries).map(([path, bytes]) => new File([/** @type {BlobPart} */ (bytes)], path.replace(/.*\//, "")));
}
