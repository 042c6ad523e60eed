// The form of rules. Its fields have the names of the sheet's, and it never shows a value that is not in force.

import { append, element, find, t } from "../crates/ignatius-draw/src/replay/page.js";
import { DEFAULTS } from "./clerk.js";
import { bearing, headInUse } from "./rules.js";
import { amended, withRules } from "./sheet.js";
import { edited } from "./store.js";
import { numberIn } from "./typing.js";

/** A browser may never tell of the lift, as when a menu opens. */
const LONGEST_PRESS = 1500;

export class Settings {
  #form = find("rules", HTMLFormElement);
  #fields = /** @type {HTMLInputElement[]} */ ([...this.#form.querySelectorAll("[name]")]);
  #store;
  /** The field with typing in it that is yet to be entered. @type {HTMLInputElement | null} */
  #typedIn = null;
  /** The fields whose changes are in the store's queue. @type {HTMLInputElement[]} */
  #queued = [];
  /** A change may move the controls, so it waits while one of them is being pressed. @type {Promise<unknown>} */
  #lifted = Promise.resolve();

  /** @param {import("./store.js").Store} store */
  constructor(store) {
    this.#store = store;
    this.#form.onsubmit = (event) => event.preventDefault();
    this.#form.oninput = ({ target }) => {
      this.#enterUnless(target);
      this.#typedIn = /** @type {HTMLInputElement} */ (target);
    };
    this.#form.onchange = ({ target }) => {
      const field = /** @type {HTMLInputElement} */ (target);
      if (field.type !== "text") this.#typedIn = field;
      this.#enterUnless(null);
    };
    this.#form.onkeydown = ({ key }) => void (key === "Enter" && this.#enterUnless(null));
    // Whatever else is done enters what was typed first. A tap need not take the focus from a field.
    addEventListener("pointerdown", (event) => this.#press(event), { capture: true });
    for (const kind of ["click", "drop"]) addEventListener(kind, (event) => this.#enterUnless(event.target), { capture: true });
    store.subscribe((state, before) => this.#fill(state, before));
  }

  /** @param {PointerEvent} event */
  #press({ target }) {
    if (this.#typedIn && target instanceof Element && target.closest("button, summary, .switch")) {
      this.#lifted = new Promise((resolve) => {
        for (const kind of ["pointerup", "pointercancel"]) addEventListener(kind, () => setTimeout(resolve), { once: true });
        setTimeout(resolve, LONGEST_PRESS);
      });
    }
    this.#enterUnless(target);
  }

  /** @param {EventTarget | null} target */
  #enterUnless(target) {
    const field = this.#typedIn;
    if (!field || field === target) return;
    this.#typedIn = null;
    this.#queued.push(field);
    const [change, lifted] = [changeFrom(field), this.#lifted];
    this.#store.dispatch(async (state) => {
      await lifted;
      element("refusal").textContent = "";
      try {
        return await edited(state, change(state.sheet));
      } catch (error) {
        // The next action may replace the notice at once.
        element("refusal").textContent = t("Not changed: {0}", /** @type {Error} */ (error).message);
        throw error;
      } finally {
        this.#queued.shift();
      }
    });
  }

  /** @param {import("./store.js").State} state @param {import("./store.js").State | null} before */
  #fill({ sheet, language }, before) {
    const { head } = sheet;
    const { rules: bears } = bearing(head);
    for (const field of this.#fields) {
      field.closest("label")?.toggleAttribute("hidden", bears[field.name] === false);
      if (field === this.#typedIn || this.#queued.includes(field)) continue;
      const value = field.name === "show" ? head.show : head.rules[field.name];
      if (field.type === "checkbox") field.checked = value;
      else if (field.value !== `${value ?? ""}`) field.value = value ?? "";
    }
    if (language !== before?.language || head.name !== before.sheet.head.name) element("refusal").textContent = "";
    if (head !== before?.sheet.head || language !== before.language) this.#listVias(head);
  }

  /** @param {import("./sheet.js").Head} head */
  #listVias(head) {
    element("vias").replaceChildren();
    headInUse(head).vias.forEach((via, number) => {
      const button = append(element("vias"), "button", `${t("via {0}", number + 1)} ×`);
      // Enter in a field would press the first button that submits.
      Object.assign(button, { type: "button", ariaLabel: t("Remove via {0}", number + 1) });
      button.onclick = () => this.#store.edit((sheet) => amended(sheet, { vias: sheet.head.vias.filter((other) => other !== via) }));
    });
  }
}

/** What a field says now, to apply later. @param {HTMLInputElement} field @returns {(sheet: import("./sheet.js").Sheet) => import("./sheet.js").Sheet} */
function changeFrom(field) {
  const { name } = field;
  try {
    const given = field.type === "checkbox" ? field.checked : field.type === "text" ? numberIn(field) : field.value || null;
    const value = given ?? DEFAULTS[name];
    if (name === "show") return (sheet) => amended(sheet, { show: `${value}` });
    return (sheet) => (sheet.head.rules[name] === value ? sheet : withRules(sheet, { [name]: value }));
  } catch (error) {
    return () => {
      throw error;
    };
  }
}
