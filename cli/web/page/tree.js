// The tree explorer: one level of children for each node on the open path. A node is fetched only when it is opened,
// so the tree may be infinite.

import { extend } from "./api.js";
import { html } from "./dom.js";
import { Level } from "./level.js";

/** @import { Child, Game, Line, Position, View } from "./api.js" */

export class Tree {
  /** @type {Level[]} */
  #levels = [];
  /** @type {Map<string, string>} for each position shown, the moves that first led to it */
  #seen = new Map();
  /** One node is solved at a time, so that a quick wanderer does not bury the server in work for closed ones. */
  #solving = Promise.resolve();
  #home;
  #opened;

  /**
   * @param {HTMLElement} home
   * @param {(path: string[]) => void} opened
   */
  constructor(home, opened) {
    this.#home = home;
    this.#opened = opened;
  }

  /** The moves from the root to the deepest open node. */
  get path() {
    return this.#levels.flatMap((level) => level.opened ?? []);
  }

  /**
   * Starts again from the position on the board.
   * @param {Game} game
   * @param {Line} line
   * @param {View} view
   */
  show(game, line, { position, seat }) {
    // The panel itself keeps the focus until there is a card to take it.
    if (this.#home.contains(document.activeElement)) this.#home.focus({ preventScroll: true });
    this.#levels = [];
    this.#seen.clear();
    this.#home.replaceChildren();
    /** @param {string} text */
    const remark = (text) => this.#home.append(html("p", { class: "aside" }, text));
    if (line.editing) remark("The tree is shown once the position is set up.");
    else if (position.result) remark("The game is over: this node is a leaf.");
    else if (seat !== undefined) remark("The tree would give away secrets. It is shown when no person has a seat.");
    else this.#grow(game, line, position);
    this.#opened([]);
  }

  /**
   * @param {Game} game
   * @param {Line} line
   * @param {Position} position
   */
  async #grow(game, line, position) {
    const depth = this.#levels.length;
    const path = this.path;
    /** @type {Level} */
    const level = new Level(game, line, position, {
      toggled: (name, child) => this.#toggle(game, level, name, child),
      firstPathTo: (name, child) => (this.#levels.includes(level) ? this.#earlierPath([...path, name], child) : ""),
    });
    level.cards.onLeave = (way) => this.#levels[depth + way]?.cards.focus();
    this.#levels.push(level);
    this.#home.append(level.element);
    if (!(await level.fetchMoves()) || !this.#levels.includes(level)) return;
    if (document.activeElement === this.#home) level.cards.focus();
    this.#home.scrollTo({ top: this.#levels[Math.max(0, depth - 1)].element.offsetTop });
    this.#solving = level.solve(this.#solving);
  }

  /**
   * Another way to a child's position that was shown first, or nothing.
   * @param {string[]} path
   * @param {Child} child
   */
  #earlierPath(path, { position }) {
    const first = this.#seen.get(position.key) ?? path.join(" ");
    this.#seen.set(position.key, first);
    return first === path.join(" ") ? "" : first;
  }

  /**
   * @param {Game} game
   * @param {Level} level
   * @param {string} name
   * @param {Child} child
   */
  #toggle(game, level, name, { position }) {
    if (!this.#levels.includes(level)) return;
    for (const deeper of this.#levels.splice(this.#levels.indexOf(level) + 1)) deeper.element.remove();
    level.open(level.opened === name ? null : name);
    if (level.opened !== null && !position.result) this.#grow(game, extend(level.line, [name]), position);
    this.#opened(this.path);
  }
}
