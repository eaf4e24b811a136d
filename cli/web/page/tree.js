// The tree explorer: one row of children for each node on the open path. A node is fetched only when it is opened,
// so the tree may be infinite.

import { ask, extend } from "./api.js";
import { drawSmallBoard } from "./board.js";
import { button, counted, html, setTabStop } from "./dom.js";
import { drawSummary } from "./facts.js";
import { drawSwatch } from "./pieces.js";

/** @import { Child, Game, Line, Position, Result, Value, View } from "./api.js" */

/**
 * @param {Result} result
 * @param {number} mover
 */
function moodOf({ winner, loser }, mover) {
  if (winner !== null) return winner === mover ? "good" : "bad";
  return loser === mover ? "bad" : "even";
}

/** One node's children. */
class Level {
  /** @type {Map<string, HTMLButtonElement>} */
  cards = new Map();
  /** @type {Map<string, Value>} */
  values = new Map();
  /** @type {string | null} the move that is open */
  opened = null;
  count = html("span");
  row = html("div", { class: "cards" });

  /**
   * @param {Game} game
   * @param {Line} line
   * @param {Position} position
   */
  constructor(game, line, position) {
    this.line = line;
    this.mover = position.turn;
    const ply = `Ply ${line.moves.length + 1}`;
    const mover = html("b", {}, drawSwatch(game, this.mover), position.chance ? "chance" : game.players[this.mover]);
    const title = html("h3", {}, html("span", {}, ply), mover, this.count);
    this.element = html("div", { class: "level", role: "group", "aria-label": ply }, title, this.row);
  }

  /** @param {string | null} move */
  open(move) {
    this.opened = move;
    for (const [name, card] of this.cards) if (card.ariaExpanded) card.ariaExpanded = String(name === move);
    this.element.classList.toggle("passed", move !== null);
    const card = this.cards.get(move ?? "");
    if (card) this.row.scrollLeft = card.offsetLeft - (this.row.clientWidth - card.offsetWidth) / 2;
  }

  showValues() {
    for (const [name, card] of this.cards) {
      const value = this.values.get(name);
      if (!value || !card.ariaExpanded) continue;
      const mood = moodOf(value, this.mover);
      const word = { good: "win", bad: "loss", even: "draw" }[mood];
      const text = mood === "even" || value.plies === null ? word : `${word} in ${value.plies}`;
      card.querySelector(".value")?.replaceWith(html("span", { class: `value ${mood}`, title: value.text }, text));
    }
  }
}

export class Tree {
  /** @type {Level[]} */
  #levels = [];
  /** @type {Map<string, string>} for each position shown, the moves that first led to it */
  #seen = new Map();
  /** One node is solved at a time, so that a quick wanderer does not bury the server in work for closed ones. */
  #solving = Promise.resolve();
  #home;
  #listener;

  /**
   * @param {HTMLElement} home
   * @param {{opened: (path: string[]) => void, failed: (error: unknown) => void}} listener
   */
  constructor(home, listener) {
    this.#home = home;
    this.#listener = listener;
    home.addEventListener("keydown", (event) => this.#onKey(event));
  }

  /** The moves from the root to the deepest open node. */
  get path() {
    return this.#levels.flatMap((level) => level.opened ?? []);
  }

  /**
   * Starts again from the position on the board.
   * @param {Line} line
   * @param {View} view
   */
  show(line, { game, position, seat }) {
    this.#levels = [];
    this.#seen.clear();
    this.#home.replaceChildren();
    /** @param {string} text */
    const remark = (text) => this.#home.append(html("p", { class: "aside" }, text));
    if (position.result) remark("The game is over: this node is a leaf.");
    else if (seat !== undefined) remark("The tree would give away secrets. It is shown when no person has a seat.");
    else this.#grow(game, line, position);
    this.#listener.opened([]);
  }

  /**
   * @param {Game} game
   * @param {Line} line
   * @param {Position} position
   */
  async #grow(game, line, position) {
    const level = new Level(game, line, position);
    this.#levels.push(level);
    this.#home.append(level.element);
    try {
      await this.#fetchCards(game, level);
      if (this.#levels.includes(level))
        this.#home.scrollTo({ top: level.element.offsetTop - this.#home.clientHeight / 2 });
      this.#solving = this.#solving.then(() => this.#fetchValues(level)).catch(this.#listener.failed);
    } catch (error) {
      if (this.#levels.includes(level)) this.#listener.failed(error);
    }
  }

  /** @param {Level} level */
  async #fetchValues(level) {
    if (!this.#levels.includes(level)) return;
    const { values } = await ask("values", level.line, {});
    level.values = new Map(values.map((value) => [value.move, value]));
    level.showValues();
    if (values.length === 0) level.count.append(", not solved");
  }

  /**
   * Adds the next page of children to a level, and returns the first of them.
   * @param {Game} game
   * @param {Level} level
   */
  async #fetchCards(game, level) {
    const { total, children } = await ask("children", level.line, { first: level.cards.size });
    if (!this.#levels.includes(level)) return undefined;
    if (level.cards.size === 0) level.count.textContent = counted(total, "move");
    for (const child of children) level.cards.set(child.name, this.#drawCard(game, level, child));
    const cards = [...level.cards.values()];
    const more = async () => (await this.#fetchCards(game, level))?.focus();
    if (cards.length < total) {
      const label = `${(total - cards.length).toLocaleString("en")} more`;
      const card = button(() => more().catch(this.#listener.failed), { class: "card more" }, label);
      card.addEventListener("click", () => (card.disabled = true));
      cards.push(card);
    }
    level.row.replaceChildren(...cards);
    setTabStop(cards, cards[0]);
    level.showValues();
    return level.cards.get(children[0]?.name);
  }

  /**
   * @param {Level} level
   * @param {Child} child
   */
  #drawRepetition(level, { name, position, repeats }) {
    if (repeats !== null) {
      const title = repeats === 0 ? "The same position as at the start" : `The same position as after ply ${repeats}`;
      return [html("span", { class: "repeat", title }, "repeats")];
    }
    const path = [...level.line.moves.slice(this.#levels[0].line.moves.length), name].join(" ");
    const first = this.#seen.get(position.key) ?? path;
    this.#seen.set(position.key, first);
    return first === path ? [] : [html("span", { class: "repeat", title: `Also reached by ${first}` }, "seen")];
  }

  /**
   * @param {Game} game
   * @param {Level} level
   * @param {Child} child
   */
  #drawCard(game, level, child) {
    const { name, cells, position } = child;
    const { result } = position;
    const card = button(
      () => this.#toggle(game, level, child),
      { class: "card", "data-move": name },
      game.cells.length > 0 ? drawSmallBoard(game, position, cells) : drawSummary(position),
      html("code", {}, name),
      html("span", { class: `value ${result ? `leaf ${moodOf(result, level.mover)}` : ""}` }, result?.text ?? ""),
      ...this.#drawRepetition(level, child),
    );
    if (!result) card.ariaExpanded = "false";
    return card;
  }

  /**
   * @param {Game} game
   * @param {Level} level
   * @param {Child} child
   */
  #toggle(game, level, { name, position }) {
    for (const deeper of this.#levels.splice(this.#levels.indexOf(level) + 1)) deeper.element.remove();
    level.open(level.opened === name ? null : name);
    for (const [other, card] of level.cards) card.classList.toggle("open", other === level.opened);
    if (level.opened !== null && !position.result) this.#grow(game, extend(level.line, [name]), position);
    this.#listener.opened(this.path);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const depth = this.#levels.findIndex((level) => level.row.contains(document.activeElement));
    if (depth < 0) return;
    /** @param {Level | undefined} level */
    const entryOf = (level) => level?.cards.get(level.opened ?? "") ?? level?.row.firstElementChild;
    const next = {
      ArrowLeft: document.activeElement?.previousElementSibling,
      ArrowRight: document.activeElement?.nextElementSibling,
      ArrowUp: entryOf(this.#levels[depth - 1]),
      ArrowDown: entryOf(this.#levels[depth + 1]),
    }[event.key];
    if (!(next instanceof HTMLButtonElement)) return;
    event.preventDefault();
    setTabStop([...(next.parentElement?.querySelectorAll("button") ?? [])], next);
    next.focus();
  }
}
