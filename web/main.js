// Puts the page together.

import { element, find, t } from "../crates/ignatius-draw/src/replay/page.js";
import { known } from "./clerk.js";
import { Contest } from "./contest.js";
import { Drawings, lastOpen } from "./drawings.js";
import { Editor } from "./editor.js";
import { example } from "./examples.js";
import { keep, recall } from "./keeping.js";
import { speak } from "./language.js";
import { fromLink } from "./link.js";
import { Opening } from "./opening.js";
import { Display } from "./screen.js";
import { Search } from "./search.js";
import { Settings } from "./settings.js";
import { offerSharing } from "./sharing.js";
import { opened, Store } from "./store.js";

const [problem, input, output] = (await recall("contest")) ?? [known.problems[0], "", ""];
const store = new Store({
  sheet: await lastOpen(),
  past: [],
  future: [],
  draft: null,
  isStopped: false,
  tab: history.state === "contest" ? "contest" : "draw",
  language: (await recall("language")) ?? (navigator.language.startsWith("zh") ? "zh" : "en"),
  trial: { problem, input, output },
  notice: null,
});

// This comes first, so that the other parts find the language and the tab in place.
store.subscribe(({ sheet, past, future, tab, language, trial, notice }, before) => {
  if (language !== before?.language) speak(language);
  if (before && language !== before.language) keep("language", language);
  if (before && trial !== before.trial) keep("contest", [trial.problem, trial.input, trial.output]);
  // Browsers limit how often the history may change.
  if (history.state !== tab) history.replaceState(tab, "");
  document.body.dataset.tab = tab;
  for (const name of ["draw", "contest"]) element(`tab-${name}`).ariaPressed = `${tab === name}`;
  element("name").textContent = tab === "draw" ? sheet.head.name : "";
  find("undo", HTMLButtonElement).disabled = !past.length;
  find("redo", HTMLButtonElement).disabled = !future.length;
  if (notice === before?.notice) return;
  element("notice-words").textContent = notice?.words ?? "";
  Object.assign(element("notice"), { hidden: !notice, className: notice?.isFault ? "fault" : "" });
});

const display = new Display();
const [contest, opening] = [new Contest(store, display), new Opening(store)];
new Settings(store);
new Editor(store, display.view);
new Search(store, display);
new Drawings(store);
offerSharing(store);

for (const tab of ["draw", "contest"]) element(`tab-${tab}`).onclick = () => store.set({ tab, notice: null });
element("undo").onclick = () => store.undo();
element("redo").onclick = () => store.redo();
element("dismiss").onclick = () => store.set({ notice: null });
element("language").onclick = () => store.dispatch(({ language }) => ({ language: language === "zh" ? "en" : "zh", notice: null }));
for (const button of document.querySelectorAll("[data-example]")) {
  button.addEventListener("click", () => store.dispatch(async (state) => opened(state, await example(`${button.getAttribute("data-example")}`))));
}
addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof Element && event.target.matches("textarea, input[type=text], input[type=number]");
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || isTyping || document.body.dataset.tab !== "draw" || !["z", "y"].includes(key)) return;
  event.preventDefault();
  if (key === "y" || event.shiftKey) store.redo();
  else store.undo();
});

/** @param {FileList | null | undefined} list @param {EventTarget | null} target */
function take(list, target) {
  const files = [...(list ?? [])];
  if (!files.length) return;
  if (document.body.dataset.tab === "contest") contest.take(files, target);
  else opening.take(files);
}

const picker = find("picker", HTMLInputElement);
element("open").onclick = element("open-trial").onclick = () => picker.click();
picker.onchange = () => {
  take(picker.files, null);
  picker.value = "";
};
addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
addEventListener("drop", (event) => {
  if (event.dataTransfer?.files.length) event.preventDefault();
  take(event.dataTransfer?.files, event.target);
});

/** The link leaves the address, or a reload would bring it back over later edits. */
function followLink() {
  const { hash } = location;
  if (hash.length < 2) return;
  history.replaceState(null, "", location.href.split("#")[0]);
  store.dispatch(async (state) => {
    const sheet = await fromLink(hash);
    return opened(state, sheet).catch((error) => Promise.reject(new Error(t("This link is damaged: {0}", error.message))));
  });
}

addEventListener("hashchange", followLink);
followLink();
store.set({});
