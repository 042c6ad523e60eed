// A drawing on its way out: as a link, an archive, a command or Python.

import { strToU8, zipSync } from "fflate";
import { element, find, t } from "../crates/ignatius-draw/src/replay/page.js";
import { exported } from "./export.js";
import { DRAWING_FILE, toJson, toLink } from "./link.js";
import { lack } from "./outcome.js";

/** @typedef {import("./sheet.js").Sheet} Sheet */

/** @param {import("./store.js").Store} store */
export function offerSharing(store) {
  /** @param {string} id @param {(sheet: Sheet) => Promise<string> | string} share */
  function onClick(id, share) {
    element(id).onclick = () => store.dispatch(async ({ sheet }) => ({ notice: { words: await share(sheet) } }));
  }
  onClick("save", save);
  onClick("copy-link", async (sheet) => copy(location.href.split("#")[0] + (await toLink(sheet))));
  for (const kind of /** @type {const} */ (["command", "python"])) {
    onClick(`copy-${kind}`, (sheet) => {
      if (lack(sheet.head)) throw new Error(lack(sheet.head));
      return copy(exported(sheet)[kind]);
    });
  }
  store.subscribe(({ sheet }, before) => void (sheet !== before?.sheet && (element("copied").hidden = true)));
}

/** @param {Sheet} sheet */
function save(sheet) {
  const files = Object.entries({ ...exported(sheet).files, [DRAWING_FILE]: toJson(sheet) ?? "" });
  const archive = zipSync(Object.fromEntries(files.map(([name, text]) => [name, strToU8(text)])));
  const href = URL.createObjectURL(new Blob([/** @type {BlobPart} */ (archive)]));
  const download = `${sheet.head.name.replace(/\.\w+$/, "") || "drawing"}.zip`;
  Object.assign(document.createElement("a"), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return t("Saved as {0}. Open it here again, or unpack it for the command and the Python.", download);
}

/** The text is shown too, since a browser may refuse the clipboard, or leave the user to allow it. @param {string} text */
function copy(text) {
  Object.assign(find("copied", HTMLTextAreaElement), { value: text, hidden: false }).select();
  const written = navigator.clipboard?.writeText(text).then(() => true, () => false);
  return Promise.race([written, new Promise((resolve) => setTimeout(resolve, 1000))]).then((isCopied) => (isCopied ? t("Copied.") : t("Copy the selected text.")));
}
