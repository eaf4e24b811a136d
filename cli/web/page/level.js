// One node's children in the tree. Their names come all at once, and a child's position when its card is in view.

import { ask, messageOf } from "./api.js";
import { drawSmallBoard } from "./board.js";
import { Cards } from "./cards.js";
import { button, counted, html } from "./dom.js";
import { drawSummary } from "./facts.js";
import { viewBoxOf } from "./geometry.js";
import { drawSwatch } from "./pieces.js";

/** @import { Branch, Child, Game, Line, Position, Result, Value } from "./api.js" */

/**
 * @typedef {object} Listener
 * @property {(name: string, child: Child) => void} toggled
 * @property {(name: string, child: Child) => string} firstPathTo another way to the child that was shown first, if any
 */

/** Fewer moves than this are taken in at a glance, and need no filter. */
const leastToFilter = 10;

/**
 * @param {Result} result
 * @param {number} mover
 */
function moodOf({ winner, loser }, mover) {
  if (winner !== null) return winner === mover ? "good" : "bad";
  return loser === mover ? "bad" : "even";
}

/**
 * In pixels: a picture that is 86 wide, and up to three lines under it.
 * @param {Game} game
 */
function cardHeightOf(game) {
  const [, , width, height] = game.cells.length > 0 ? viewBoxOf(game, 0).split(" ").map(Number) : [0, 0, 1, 0.8];
  return Math.round(Math.min(100, (86 * height) / width)) + 62;
}

export class Level {
  /** @type {string | null} the move that is open */
  opened = null;
  /** @type {Branch[]} */
  #branches = [];
  /** @type {Branch[]} those that pass the filter */
  #shown = [];
  /** @type {Map<string, Promise<Child>>} */
  #children = new Map();
  /** @type {Map<string, Value>} */
  #values = new Map();
  #count = html("span");
  #remark = html("span", { class: "remark", role: "status" });
  #filter = html("input", { type: "search", placeholder: "Filter", hidden: "", autocapitalize: "off" });
  #game;
  #mover;
  #listener;

  /**
   * @param {Game} game
   * @param {Line} line
   * @param {Position} position
   * @param {Listener} listener
   */
  constructor(game, line, position, listener) {
    this.line = line;
    this.#game = game;
    this.#mover = position.turn;
    this.#listener = listener;
    this.cards = new Cards(cardHeightOf(game), (indices) =>
      this.#drawCards(indices.map((index) => this.#shown[index])),
    );
    const ply = `Ply ${line.moves.length + 1}`;
    const mover = position.chance
      ? html("b", {}, "chance")
      : html("b", {}, drawSwatch(game, position.turn), game.players[position.turn]);
    const title = html(
      "div",
      { class: "title" },
      html("h3", {}, html("span", {}, ply), mover, this.#count),
      this.#remark,
      this.#filter,
    );
    this.element = html("div", { class: "level", role: "group", "aria-label": ply }, title, this.cards.element);
    this.#filter.ariaLabel = `Filter the moves of ply ${line.moves.length + 1}`;
    this.#filter.addEventListener("input", () => this.#sift());
    this.#filter.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== "ArrowDown") return;
      event.preventDefault();
      this.cards.focus(0);
    });
  }

  async fetchMoves() {
    try {
      this.#branches = await ask("branches", this.line, {});
    } catch (error) {
      this.#remark.textContent = messageOf(error);
    }
    this.#filter.hidden = this.#branches.length < leastToFilter;
    this.#sift();
    return this.#branches.length > 0;
  }

  /**
   * Says at once that it is solving, but asks only when `turn` comes, and not at all if it has been closed by then.
   * @param {Promise<void>} turn
   */
  async solve(turn) {
    this.#remark.textContent = "solving…";
    await turn;
    if (!this.element.isConnected) return;
    const { values, remark } = await ask("values", this.line, {}).catch((error) => ({
      values: [],
      remark: messageOf(error),
    }));
    this.#values = new Map(values.map((value) => [value.move, value]));
    this.#remark.textContent = remark;
    for (const card of this.element.querySelectorAll("button")) this.#showValue(card);
  }

  /** @param {string | null} move */
  open(move) {
    this.opened = move;
    for (const card of this.element.querySelectorAll("button")) this.#showOpen(card);
    this.cards.foldTo(this.#shown.findIndex(({ name }) => name === move));
  }

  #sift() {
    const text = this.#filter.value.trim().toLowerCase();
    const all = this.#branches;
    this.#shown = all.filter(({ name, written }) => `${name} ${written}`.toLowerCase().includes(text));
    const total = counted(all.length, all[0]?.odds ? "outcome" : "move");
    this.#count.textContent = text === "" ? total : `${this.#shown.length.toLocaleString("en")} of ${total}`;
    this.cards.reset(this.#shown.length);
    this.cards.foldTo(text === "" ? this.#shown.findIndex(({ name }) => name === this.opened) : -1);
  }

  /** @param {Branch[]} branches */
  #drawCards(branches) {
    const names = branches.map(({ name }) => name).filter((name) => !this.#children.has(name));
    const fetched = names.length > 0 ? ask("children", this.line, { names }) : Promise.resolve([]);
    names.forEach((name, index) =>
      this.#children.set(
        name,
        fetched.then((children) => children[index]),
      ),
    );
    return branches.map((branch) => this.#drawCard(branch));
  }

  /** @param {Branch} branch */
  #drawCard({ name, written, odds }) {
    const child = /** @type {Promise<Child>} */ (this.#children.get(name));
    /** @param {unknown} error */
    const failed = (error) => (this.#remark.textContent = messageOf(error));
    const card = button(
      () => child.then((known) => this.#listener.toggled(name, known), failed),
      { class: "card", "data-move": name, title: name },
      html("span", { class: "picture" }),
      html("code", {}, written),
      html("span", {}, ...(odds ? [html("span", { class: "odds" }, odds), " "] : []), html("span", { class: "value" })),
    );
    child.then((known) => this.#fill(card, name, known), failed);
    return card;
  }

  /**
   * @param {HTMLButtonElement} card
   * @param {string} name
   * @param {Child} child
   */
  #fill(card, name, child) {
    const { position, cells, repeats } = child;
    const { result } = position;
    const picture = this.#game.cells.length > 0 ? drawSmallBoard(this.#game, position, cells) : drawSummary(position);
    card.querySelector(".picture")?.replaceChildren(picture);
    if (result) {
      const attributes = { class: `value leaf ${moodOf(result, this.#mover)}`, title: result.sentence };
      card.querySelector(".value")?.replaceWith(html("span", attributes, result.text));
    } else card.ariaExpanded = "false";
    const earlier = repeats === null ? this.#listener.firstPathTo(name, child) : "";
    if (repeats !== null) {
      const title = `The same position as ${repeats === 0 ? "at the start" : `after ply ${repeats}`}`;
      card.append(html("span", { class: "repeat", title }, "repeats"));
    } else if (earlier) card.append(html("span", { class: "repeat", title: `Also reached by ${earlier}` }, "seen"));
    this.#showOpen(card);
    this.#showValue(card);
  }

  /** @param {HTMLButtonElement} card */
  #showOpen(card) {
    const isOpen = card.dataset.move === this.opened;
    card.classList.toggle("open", isOpen);
    if (card.ariaExpanded) card.ariaExpanded = String(isOpen);
  }

  /** @param {HTMLButtonElement} card */
  #showValue(card) {
    const value = this.#values.get(card.dataset.move ?? "");
    if (!value || !card.ariaExpanded) return;
    card
      .querySelector(".value")
      ?.replaceWith(html("span", { class: `value ${value.mood}`, title: value.title }, value.text));
  }
}
