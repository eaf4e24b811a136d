// What the page has to say about itself, above the game: a lost connection, a game put aside, and changed rules.

import { traffic } from "./api.js";
import { byId, counted } from "./dom.js";

/** @import { Bookmark } from "./address.js" */
/** @import { Match } from "./match.js" */

export function showTraffic() {
  document.body.ariaBusy = String(traffic.waiting > 0);
  byId("cut", HTMLElement).hidden = !traffic.isCut;
}

export class Banners {
  /** @type {Bookmark | null} */
  #aside = null;
  #banner = byId("aside", HTMLElement);
  #match;

  /**
   * @param {Match} match
   * @param {() => void} focusElsewhere for when a button goes with its banner
   */
  constructor(match, focusElsewhere) {
    this.#match = match;
    byId("bring-back", HTMLElement).addEventListener("click", () => {
      const aside = this.#aside;
      if (aside) match.enqueue(() => match.restore(aside, true).then(focusElsewhere));
    });
    byId("dismiss", HTMLElement).addEventListener("click", () => {
      this.#banner.hidden = true;
      focusElsewhere();
    });
  }

  /** @param {Bookmark | null} aside the game that has just been put aside, if one has */
  show(aside) {
    const { bookmark, state } = this.#match;
    const remarks = byId("remarks", HTMLElement);
    remarks.textContent = state.remarks.join("\n");
    remarks.hidden = state.remarks.length === 0;
    if (aside) {
      const { game, moves } = aside.line;
      const what = moves.length > 0 ? `${game} game of ${counted(moves.length, "move")}` : `${game} position`;
      byId("what-is-aside", HTMLElement).textContent = `Your ${what} is put aside.`;
      this.#aside = aside;
      this.#banner.hidden = false;
    } else if (JSON.stringify(bookmark) === JSON.stringify(this.#aside)) this.#banner.hidden = true;
  }
}
