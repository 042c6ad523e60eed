// The form of rules. Its fields have the names of the sheet's.

import { element, find, t } from "../crates/ignatius-draw/src/replay/page.js";
import { attempt, enough } from "./outcome.js";
import { amended } from "./sheet.js";

export class Settings {
  #form = find("rules", HTMLFormElement);
  #drawing;
  /** The field that has typing in it which is yet to be entered. @type {EventTarget | null} */
  #typedIn = null;
  /** How many changes are being checked. */
  #pending = 0;

  /** @param {import("./sheet.js").Drawing} drawing @param {(sheet: import("./sheet.js").Sheet) => Promise<void>} adopt */
  constructor(drawing, adopt) {
    this.#drawing = drawing;
    /** The form never shows a rule that is not in force. @param {Error} error */
    const refuse = (error) => {
      this.fill();
      throw error;
    };
    this.#form.onsubmit = (event) => event.preventDefault();
    this.#form.oninput = (event) => (this.#typedIn = event.target);
    this.#form.onchange = () => {
      this.#typedIn = null;
      if (!this.#form.reportValidity()) return;
      this.#pending++;
      attempt(() => adopt(this.#read()).catch(refuse).finally(() => this.#pending--));
    };
  }

  #fields() {
    return /** @type {HTMLInputElement[]} */ ([...this.#form.querySelectorAll("[name]")]);
  }

  #read() {
    const { sheet } = this.#drawing;
    const value = (/** @type {HTMLInputElement} */ field) => {
      if (field.type === "checkbox") return field.checked;
      if (field.type !== "number") return field.value;
      return field.value === "" ? (field.hasAttribute("data-optional") ? null : 0) : field.valueAsNumber;
    };
    const { show, ...rules } = Object.fromEntries(this.#fields().map((field) => [field.name, value(field)]));
    return amended(sheet, { show: `${show}`, rules: { ...sheet.head.rules, ...rules } });
  }

  fill() {
    // The form is ahead of the sheet while a later change waits.
    if (this.#pending > 1) return;
    const { rules, show, vias } = this.#drawing.sheet.head;
    for (const field of this.#fields()) {
      if (field === this.#typedIn && field === document.activeElement) continue;
      const value = field.name === "show" ? show : (rules[field.name] ?? (field.defaultValue || null));
      if (field.type === "checkbox") field.checked = value === true;
      else field.value = value ?? "";
    }
    /** @type {Record<string, boolean>} */
    const has = { budget: rules.capacity !== null, diagonals: rules.moves !== "4", vias: vias.length > 0, inflation: rules.inflation_radius > 0 };
    for (const part of this.#form.querySelectorAll("[data-needs]")) {
      part.toggleAttribute("hidden", !has[`${part.getAttribute("data-needs")}`]);
    }
  }

  /** Offers the capacity that would do. @param {number | null} least */
  advise(least) {
    const button = Object.assign(element("advice"), { hidden: least === null });
    if (least === null) return;
    const { head } = this.#drawing.sheet;
    button.textContent = t("Use capacity {0}", enough(least));
    button.onclick = () => {
      const rules = { ...head.rules, capacity: enough(least), initial: null };
      this.#drawing.replace(amended(this.#drawing.sheet, { rules }));
    };
  }
}
