// Puts the page together.

import { element, find, t } from "../crates/ignatius-draw/src/replay/page.js";
import { Contest } from "./contest.js";
import { Editor } from "./editor.js";
import { Engine } from "./engine.js";
import { Files } from "./files.js";
import { keep, recall } from "./keeping.js";
import { speak } from "./language.js";
import { fromLink } from "./link.js";
import { attempt, notify } from "./outcome.js";
import { Display } from "./screen.js";
import { Settings } from "./settings.js";
import { Drawing, sheetOf } from "./sheet.js";

/** @typedef {import("./sheet.js").Sheet} Sheet */

speak((await recall("language")) ?? (navigator.language.startsWith("zh") ? "zh" : "en"));

/** For all but the searches, so that nothing waits for one. */
const clerk = new Engine();
const { reply: known } = await clerk.ask({ job: "problems" });

/** @param {string} name */
async function example(name) {
  if (name !== "blank") return sheetOf(await clerk.ask({ job: "example", name }), "");
  const text = `S${".".repeat(39)}\n${`${".".repeat(40)}\n`.repeat(23)}${".".repeat(39)}G`;
  const request = { job: "open", files: [["", text.length]], format: "", legend: "", unknown: "" };
  return sheetOf(await clerk.ask(request, new TextEncoder().encode(text)), "");
}

const kept = await recall("sheets");
const drawing = new Drawing(kept?.at(-1) ?? (await example("game")));
drawing.past = kept?.slice(0, -1) ?? [];
const display = new Display();
const editor = new Editor(drawing, display);
const settings = new Settings(drawing, adopt);
const contest = new Contest(clerk, display, known.problems, await recall("contest"));
new Files(clerk, drawing, adopt, known.formats).divert = (file, target) => {
  if (contest.isActive) contest.take(file, target);
  return contest.isActive;
};
display.advise = (/** @type {number | null} */ least) => settings.advise(editor.isActive ? least : null);

/** Takes a sheet once the engine has, so that a bad one never costs the drawing. @param {Sheet} sheet */
async function adopt(sheet) {
  const { stopsPressed } = display;
  await clerk.ask({ job: "ground", sheet: sheet.head }, sheet.cells);
  drawing.replace(sheet);
  // Stop counts for every change that came before it.
  if (display.stopsPressed !== stopsPressed) display.stop();
}

/** @param {"draw" | "contest"} tab */
function turnTo(tab) {
  // Browsers limit how often the history may change.
  if (history.state !== tab) history.replaceState(tab, "");
  document.body.dataset.tab = tab;
  [editor.isActive, contest.isActive] = [tab === "draw", tab === "contest"];
  element("tab-draw").ariaPressed = `${editor.isActive}`;
  element("tab-contest").ariaPressed = `${contest.isActive}`;
  element("name").textContent = editor.isActive ? drawing.sheet.head.name : "";
  find("undo", HTMLButtonElement).disabled = !drawing.past.length;
  find("redo", HTMLButtonElement).disabled = !drawing.future.length;
  settings.fill();
  if (editor.isActive) display.show(drawing.sheet);
  else contest.judge(null);
}

drawing.changed = async () => {
  element("copied").hidden = true;
  turnTo("draw");
  // The sheet before is kept too, in case this one came from a link that was opened by mistake.
  const isKept = await keep("sheets", [...drawing.past.slice(-1), drawing.sheet]);
  onbeforeunload = isKept ? null : (event) => event.preventDefault();
};

element("tab-draw").onclick = () => turnTo("draw");
element("tab-contest").onclick = () => turnTo("contest");
element("edit-case").onclick = () => contest.sheet && drawing.replace(contest.sheet);
element("undo").onclick = () => drawing.undo();
element("redo").onclick = () => drawing.redo();
element("dismiss").onclick = () => notify("");
element("language").onclick = () => {
  const code = document.documentElement.lang === "zh" ? "en" : "zh";
  speak(code);
  keep("language", code);
  notify("");
  turnTo(editor.isActive ? "draw" : "contest");
};
for (const button of document.querySelectorAll("[data-example]")) {
  button.addEventListener("click", () => attempt(async () => adopt(await example(`${button.getAttribute("data-example")}`))));
}
addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof Element && event.target.matches("textarea, input[type=text], input[type=number]");
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || isTyping || !editor.isActive || !["z", "y"].includes(key)) return;
  event.preventDefault();
  if (key === "y" || event.shiftKey) drawing.redo();
  else drawing.undo();
});

/** The link leaves the address, or a reload would bring it back over later edits. */
function followLink() {
  const { hash } = location;
  if (hash.length < 2) return;
  history.replaceState(null, "", location.href.split("#")[0]);
  return attempt(async () => {
    const sheet = await fromLink(hash);
    await adopt(sheet).catch((error) => {
      throw new Error(t("This link is damaged: {0}", error.message));
    });
  });
}

addEventListener("hashchange", followLink);
await followLink();
turnTo(history.state === "contest" ? "contest" : "draw");
