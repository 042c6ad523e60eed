// Numbers as people type them.

import { t } from "../crates/ignatius-draw/src/replay/page.js";
import { labelOf } from "./language.js";

/** Null for an empty field. @param {HTMLInputElement} field */
export function numberIn(field) {
  const text = field.value.normalize("NFKC").replace("−", "-").replace("。", ".").trim();
  if (!text) return null;
  // A phone may offer only a decimal comma, but one before three digits could as well part thousands.
  if (/^[+-]?[1-9]\d{0,2},\d{3}$/.test(text)) throw new Error(t("{0}: “{1}” could be read in two ways. Leave out the comma, or use a point.", labelOf(field), text));
  const number = /^[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?$/i.test(text) ? Number(text.replace(",", ".")) : NaN;
  if (!Number.isFinite(number)) throw new Error(t("{0}: “{1}” is not a finite number.", labelOf(field), text));
  return number;
}
