// English and Chinese. A phrase's English is its key in the table, which the command shares.

import table from "../crates/ignatius-cli/src/chinese.json";
import { language } from "../crates/ignatius-draw/src/replay/page.js";

/** The engine's `Message`: plain text, a phrase with its values, or a setting.
 * @typedef {string | [string, [string, any][]] | {name: string, values: string[]}} Message */

const CHINESE = new Map(Object.entries(table));

/** Each piece of the page's own text, before any script has added more. */
const pieces = [...document.body.querySelectorAll("*:not(script, noscript, [translate=no], [translate=no] *)")].flatMap((node) => {
  const texts = [...node.childNodes].filter((child) => child instanceof Text);
  const labels = ["aria-label", "placeholder"].flatMap((name) => node.getAttributeNode(name) ?? []);
  return [...texts, ...labels].map((piece) => ({ piece, english: piece.nodeValue ?? "" })).filter(({ english }) => /[a-z]{2}/i.test(english));
});

/** @param {string} code */
export function speak(code) {
  language.translate = (english) => (code === "zh" && CHINESE.get(english)) || english;
  document.documentElement.lang = code;
  for (const { piece, english } of pieces) piece.nodeValue = english.replace(english.trim(), language.translate(english.trim()));
}

/** The words beside a field. @param {Element} field */
export const labelOf = (field) => [...(field.closest("label")?.childNodes ?? [])].find((node) => node instanceof Text)?.textContent?.trim() ?? "";

/** @param {Message} message @returns {string} */
export function worded(message) {
  if (typeof message === "string") return message;
  if (Array.isArray(message)) {
    const values = new Map(message[1]);
    return language.translate(message[0]).replace(/\{(\w+)\}/g, (whole, name) => (values.has(name) ? worded(values.get(name)) : whole));
  }
  const [rule, flag] = [document.querySelector(`#rules [name=${message.name}]`), `--${message.name.replaceAll("_", "-")}`];
  if (rule) return `“${labelOf(rule)}”`;
  return message.values.map((value) => `${flag} ${value}`).join(" ") || flag;
}
