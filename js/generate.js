// Writes the parts of the package that follow from its WebAssembly. js/build runs it in the package's folder.

import { readFileSync, writeFileSync } from "node:fs";
import { camelCase } from "./convert.js";
import { initSync, rules, settings } from "./native.js";

const wasm = readFileSync("native_bg.wasm");
initSync({ module: wasm });

// Inside a module, it needs no fetch, no await and nothing of a bundler. A character for each byte packs smaller
// than base64 does.
const text = Array.from(wasm, (byte) => String.fromCharCode(0x100 + byte)).join("");
writeFileSync(
  "wasm.js",
  `/** @type {string} */
const text = "${text}";
const bytes = new Uint8Array(text.length);
for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
export default bytes;
`,
);

/** @param {string} line */
function property(line) {
  const [name, ...words] = line.split(" ");
  const choices = words.map((word) => (/^(\d+|true|false)$/.test(word) ? word : `"${word}"`));
  if (name === "slope_cost") choices.push("readonly (readonly [slope: number, factor: number])[]");
  return name === "geodesy" ? "" : `  ${camelCase(name)}?: ${choices.join(" | ") || "number"};\n`;
}

/** @type {(name: string, lines: string[]) => string} */
const declared = (name, lines) => `export interface ${name} {\n${lines.map(property).join("")}}\n`;
writeFileSync("settings.d.ts", declared("Rules", rules()) + declared("Settings", settings()));
