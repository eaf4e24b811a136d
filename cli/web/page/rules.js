// Follows the file that is served: its edits, its mistakes, and what lint finds in it.

import { ask, listGames, messageOf, pause } from "./api.js";
import { button, byId, counted, html } from "./dom.js";

/** @import { Finding, Watched } from "./api.js" */
/** @import { Match } from "./match.js" */

const millisecondsBetweenLooks = 700;

export class Rules {
  /** The rules and settings that the findings are for. */
  #linted = "";
  #watched;
  #match;

  /**
   * @param {Match} match
   * @param {Watched} watched
   */
  constructor(match, watched) {
    this.#match = match;
    this.#watched = watched;
  }

  async watch() {
    for (;;) {
      await pause(millisecondsBetweenLooks);
      const watched = document.hidden ? null : (await listGames().catch(() => null))?.watched;
      if (!watched) continue;
      const hasChanged = watched.version !== this.#watched.version;
      this.#watched = watched;
      const match = this.#match;
      if (hasChanged) match.enqueue(() => match.line.game === watched.game && match.restore(match.bookmark));
      else this.show();
    }
  }

  show() {
    const { game, file, version, mistakes } = this.#watched;
    const { line } = this.#match;
    const isShown = line.game === game;
    byId("rules", HTMLElement).hidden = !isShown;
    byId("rules-title", HTMLElement).textContent = file;
    byId("broken", HTMLElement).hidden = !isShown || mistakes === "";
    const text = byId("mistakes", HTMLElement);
    if (text.textContent !== mistakes) text.textContent = mistakes;
    const stamp = JSON.stringify([version, line.settings]);
    if (isShown && stamp !== this.#linted) this.#lint(stamp);
  }

  /** @param {string} stamp */
  async #lint(stamp) {
    this.#linted = stamp;
    const [verdict, list] = [byId("linted", HTMLElement), byId("findings", HTMLElement)];
    verdict.textContent = "Looking for mistakes…";
    list.replaceChildren();
    try {
      const { findings, positions, exhaustive } = await ask("lint", this.#match.line, {});
      if (stamp !== this.#linted) return;
      const found = findings.length === 0 ? "Nothing found" : counted(findings.length, "finding");
      verdict.textContent = `${found} in ${exhaustive ? "all " : ""}${counted(positions, "position")}`;
      list.replaceChildren(...findings.map((finding) => this.#drawFinding(finding)));
    } catch (error) {
      if (stamp === this.#linted) verdict.textContent = messageOf(error);
    }
  }

  /** @param {Finding} finding */
  #drawFinding({ mistake, place, message, moves }) {
    const match = this.#match;
    const kind = html("b", { class: mistake ? "refusal" : "" }, mistake ? "Mistake" : "Warning");
    const item = html("li", {}, kind, " ", html("code", {}, place), " ", message, " ");
    // Nobody is seated, so that the computer does not play on from there.
    const go = () =>
      match.restore(
        { line: { ...match.line, start: null, moves: moves ?? [], editing: undefined }, at: null, seats: [] },
        true,
      );
    if (moves) item.append(button(() => match.enqueue(go), { class: "quiet" }, "Show where"));
    return item;
  }
}
