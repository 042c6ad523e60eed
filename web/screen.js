// The map, the route and the words beside them, for whichever tab is in sight.

import { element } from "../crates/ignatius-draw/src/replay/page.js";
import { Player } from "../crates/ignatius-draw/src/replay/player.js";
import { View } from "../crates/ignatius-draw/src/replay/view.js";

/** @typedef {{words: string, take: () => void}} Offer */

export class Display {
  view = new View();
  #player = new Player(this.view);

  /** With no scene, the map stays as it is. @param {import("../crates/ignatius-draw/src/replay/view.js").Scene | null} scene @param {string} words @param {Offer | null} offer */
  present(scene, words, offer = null) {
    element("outcome").textContent = words;
    Object.assign(element("advice"), { hidden: !offer, textContent: offer?.words ?? "", onclick: offer?.take ?? null });
    if (!scene) return;
    this.view.show(scene);
    this.#player.load(scene.route);
  }
}
