// The drawings that the browser keeps. None goes until the user removes it.

import { append, element, t } from "../crates/ignatius-draw/src/replay/page.js";
import { completed, newId } from "./clerk.js";
import { example, isExample } from "./examples.js";
import { keep, recall, tab, transact } from "./keeping.js";
import { opened } from "./store.js";

/**
 * @typedef {import("./sheet.js").Sheet} Sheet
 * @typedef {["drawing", number, string, string, string, number, number]} Key When it was kept, by which tab, its id, its name and its size.
 */

/** @type {(name: string) => Promise<any[]>} */
const keysOf = (name) => transact("readonly", (store) => store.getAllKeys(IDBKeyRange.bound([name], [name, Infinity])));

/** @type {(sheet: Sheet, time: number, by: string) => Key} */
const keyOf = ({ id, head }, time, by) => ["drawing", time, by, id, head.name, head.rows, head.cols];

/** @param {Key} key */
async function read(key) {
  const kept = await transact("readonly", (store) => store.get(key));
  if (!kept) throw new Error(t("Another tab has changed or removed this drawing."));
  // A tab changes only what it has kept itself, so another's drawing opens as a copy.
  return completed(kept.head, kept.cells, key[2] === tab ? key[3] : newId());
}

/** Release 1.1.0 kept each tab's sheet, and the one before it, under `sheets`. Each becomes a drawing. */
async function migrate() {
  for (const old of await keysOf("sheets")) {
    const [, time, by] = old;
    /** @type {Sheet[]} */
    const sheets = (await transact("readonly", (store) => store.get(old))) ?? [];
    await transact("readwrite", (store) => {
      sheets.forEach(({ head, cells }, number) => {
        const sheet = completed(head, cells, `${time} ${number}`);
        store.put(sheet, keyOf(sheet, time + (number + 1 - sheets.length) / 2, by));
      });
      store.delete(old);
    });
  }
}

/** What this tab had open, or for a new tab what any had last. */
export async function lastOpen() {
  try {
    await migrate();
    /** @type {[Key[], string | undefined]} */
    const [keys, id] = [await keysOf("drawing"), await recall("open")];
    if (id && isExample(id)) return await example(id);
    const key = keys.findLast((it) => it[3] === id) ?? keys.findLast((it) => it[2] === tab) ?? keys.at(-1);
    if (!key) return await example("game");
    const sheet = await read(key);
    origins.set(sheet, key[3]);
    return sheet;
  } catch {
    return example("game");
  }
}

/** The kept drawing that each sheet was read from, until it is edited. @type {WeakMap<Sheet, string>} */
const origins = new WeakMap();

export class Drawings {
  #store;
  /** Oldest first. @type {Key[]} */
  #keys = [];
  #writing = 0;
  #hasFailed = false;

  /** @param {import("./store.js").Store} store */
  constructor(store) {
    this.#store = store;
    element("recent").ontoggle = () => this.#list();
    addEventListener("beforeunload", (event) => (this.#hasFailed || this.#writing || store.waiting) && event.preventDefault());
    store.subscribe(({ sheet, language }, before) => {
      if (sheet !== before?.sheet) this.#keep(sheet);
      if (language !== before?.language) this.#list();
    });
  }

  /** @param {Sheet} sheet */
  async #keep(sheet) {
    keep("open", origins.get(sheet) ?? sheet.id);
    if (isExample(sheet.id) || origins.has(sheet)) return;
    const [key, older] = [keyOf(sheet, Date.now(), tab), this.#keys.filter((it) => it[3] === sheet.id)];
    this.#keys = [...this.#keys.filter((it) => !older.includes(it)), key];
    const replace = (/** @type {IDBObjectStore} */ store) => {
      for (const old of older) store.delete(old);
      store.put(sheet, key);
    };
    this.#writing++;
    const hasFailed = await transact("readwrite", replace).then(() => false, () => true);
    this.#writing--;
    if (hasFailed && !this.#hasFailed) this.#store.set({ notice: { words: t("The browser cannot keep this drawing. Save it before you leave."), isFault: true } });
    this.#hasFailed = hasFailed;
    await this.#list();
  }

  async #list() {
    const keys = await keysOf("drawing").catch(() => []);
    // What is being written is not among them yet.
    if (this.#writing) return;
    this.#keys = keys;
    const list = element("drawings");
    element("recent").hidden = !keys.length;
    list.replaceChildren();
    for (const key of this.#keys.toReversed()) {
      const [, time, , , name, rows, cols] = key;
      const when = new Date(time).toLocaleString(document.documentElement.lang, { dateStyle: "short", timeStyle: "medium" });
      const row = append(list, "li");
      append(row, "button", `${name || t("Drawing")} · ${rows} × ${cols} · ${when}`).onclick = () => this.#open(key);
      Object.assign(append(row, "button", "×"), { ariaLabel: t("Remove this drawing"), onclick: () => this.#remove(key) });
    }
  }

  /** @param {Key} key */
  #open(key) {
    this.#store.dispatch(async (state) => {
      const sheet = await read(this.#keys.findLast((it) => it[3] === key[3]) ?? key);
      origins.set(sheet, key[3]);
      return opened(state, sheet);
    });
  }

  /** @param {Key} key */
  async #remove(key) {
    if (!confirm(t("Remove this drawing for good?"))) return;
    await transact("readwrite", (store) => store.delete(key));
    await this.#list();
  }
}
