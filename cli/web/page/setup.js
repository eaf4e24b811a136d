// Lets a designer set up a position: pieces by clicking, and the turn, facts and values by hand.

import { button, byId, html, redraw, replaceKeepingFocus } from "./dom.js";
import { blank, drawIcon } from "./pieces.js";
import { say } from "./words.js";

/** @import { Bookmark } from "./address.js" */
/** @import { Edit } from "./api.js" */
/** @import { Match } from "./match.js" */

/** The rest can be changed by typing. */
const mostFactsOffered = 300;

export class Setup {
  /** The glyph that a click puts down. */
  #brush = blank;
  /** @type {Bookmark | null} the game that Cancel goes back to */
  #before = null;
  #match;

  /** @param {Match} match */
  constructor(match) {
    this.#match = match;
    const [turn, glyph, fact] = [
      byId("turn", HTMLSelectElement),
      byId("glyph", HTMLInputElement),
      byId("fact", HTMLInputElement),
    ];
    turn.addEventListener("change", () => this.#edit({ turn: turn.value }));
    glyph.addEventListener("input", () => this.#choose(glyph.value.trim() || blank));
    byId("stating", HTMLElement).addEventListener("submit", (event) => {
      event.preventDefault();
      const [words, text = "true"] = fact.value.replace(/[()]/g, " ").split("=");
      match.enqueue(() =>
        match.edit({ fact: words.match(/\S+/g) ?? [], text: text.trim() }).then(() => (fact.value = "")),
      );
    });
    /** @type {(id: string, action: () => unknown) => void} */
    const on = (id, action) => byId(id, HTMLElement).addEventListener("click", () => match.enqueue(action));
    on("set-up", () => this.#begin());
    on("done", () => match.endEditing().then(() => byId("set-up", HTMLElement).focus()));
    on("cancel", () => this.#cancel().then(() => byId("set-up", HTMLElement).focus()));
  }

  /**
   * A second click takes the piece off again. On a stack, a click adds a level.
   * @param {string} cell
   */
  put(cell) {
    const { game, position } = this.#match.view;
    const there = position.glyphs[game.cells.findIndex(({ name }) => name === cell)];
    const stacks = game.stacked && there !== blank && this.#brush !== blank;
    const toggles = there === this.#brush && game.legend.some(({ glyph }) => glyph === blank);
    return this.#match.edit({ cell, text: stacks ? there + this.#brush : toggles ? blank : this.#brush });
  }

  show() {
    const { line, view } = this.#match;
    byId("setup", HTMLElement).hidden = !line.editing;
    byId("table", HTMLElement).classList.toggle("editing", line.editing === true);
    if (!line.editing) return;
    const { game, position, invalid } = view;
    redraw(byId("brushes", HTMLElement), game.legend, () =>
      game.legend.map(({ glyph }) => {
        const attributes = { "data-glyph": glyph, "aria-label": glyph === blank ? "Empty" : glyph, title: glyph };
        return button(() => this.#choose(glyph), attributes, drawIcon(game, glyph));
      }),
    );
    this.#choose(this.#brush);
    byId("glyph", HTMLElement).hidden = !game.valued;
    const turn = byId("turn", HTMLSelectElement);
    redraw(turn, game.players, () => game.players.map((name) => html("option", {}, name)));
    turn.selectedIndex = position.turn;
    this.#showFacts();
    if (invalid.length > 0) say(`Not valid yet: it fails ${invalid.join(", ")}.`, "refusal");
  }

  /** A click on a fact deletes it, and one on a value puts that in the field. Those on the board are left to it. */
  #showFacts() {
    const { game, position } = this.#match.view;
    const field = byId("fact", HTMLInputElement);
    /** @param {string[]} words */
    const isOffered = (words) => !game.drawn.includes(words[0]) || !game.cells.some(({ name }) => words.includes(name));
    const facts = position.facts
      .filter(isOffered)
      .map((fact) => button(() => this.#edit({ fact, text: "false" }), { title: "Delete" }, `${fact.join(" ")} ×`));
    const values = position.values.filter(isOffered).map((words) => {
      const text = `${words.slice(0, -1).join(" ")} = ${words.at(-1)}`;
      const change = () => {
        field.value = text;
        field.focus();
        field.setSelectionRange(text.indexOf("=") + 2, text.length);
      };
      return button(change, { title: "Change" }, text);
    });
    replaceKeepingFocus(byId("stated", HTMLElement), [...facts, ...values].slice(0, mostFactsOffered), () =>
      field.focus(),
    );
  }

  /** @param {string} glyph */
  #choose(glyph) {
    this.#brush = glyph;
    for (const brush of byId("brushes", HTMLElement).querySelectorAll("button"))
      brush.ariaPressed = String(brush.dataset.glyph === glyph);
  }

  /** @param {Edit} edit */
  #edit(edit) {
    this.#match.enqueue(() => this.#match.edit(edit));
  }

  async #begin() {
    if (this.#match.line.editing) return;
    this.#before = this.#match.bookmark;
    this.#brush = this.#match.view.game.legend[0]?.glyph ?? blank;
    await this.#match.edit({});
    byId("done", HTMLElement).focus({ preventScroll: true });
  }

  #cancel() {
    const { line, seats } = this.#match.bookmark;
    const fresh = { line: { ...line, start: null, editing: undefined }, at: null, seats };
    return this.#match.restore(this.#before?.line.game === line.game ? this.#before : fresh);
  }
}
