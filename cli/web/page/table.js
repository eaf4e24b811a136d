// The playing area: the board, the choice of moves under it, and what the page has to say about a move.

import { ask } from "./api.js";
import { Board } from "./board.js";
import { button, byId, counted, html } from "./dom.js";
import { drawWithoutBoard } from "./facts.js";
import { drawHands } from "./markings.js";
import { movesEndingAt, movesThrough, pick, targetsAfter } from "./picking.js";
import { drawIcon, drawSwatch, legendOf } from "./pieces.js";

/** @import { Move, Ruling, View } from "./api.js" */
/** @import { Match } from "./match.js" */

/** More buttons than this help nobody; the rest can be typed. */
const mostOffers = 400;

/**
 * @param {string} text
 * @param {"note" | "prompt" | "refusal"} [kind]
 */
export function say(text, kind = "note") {
  const message = byId("message", HTMLElement);
  message.textContent = text;
  message.className = kind;
}

/**
 * @param {View} view
 * @param {string} cell
 */
function isMoversPiece({ game, position, moves }, cell) {
  const glyph = position.glyphs[game.cells.findIndex(({ name }) => name === cell)];
  return legendOf(game, glyph).owner === position.turn && moves.some((move) => move.cells.length > 1);
}

export class Table {
  /** @type {string[]} the cells of the move being made */
  #picked = [];
  #home = byId("board", HTMLElement);
  #offers = byId("offers", HTMLElement);
  #board = new Board(this.#home, (cell) => this.#match.enqueue(() => this.#pick(cell)));
  #match;

  /** @param {Match} match */
  constructor(match) {
    this.#match = match;
  }

  show() {
    const { view } = this.#match;
    if (view.game.cells.length > 0) this.#board.show(view);
    else this.#home.replaceChildren(drawWithoutBoard(view.position));
    byId("hands", HTMLElement).replaceChildren(...drawHands(view.game, view.position.markings));
    const names = view.moves.slice(0, mostOffers).map((move) => html("option", { value: move.name }));
    byId("names", HTMLElement).replaceChildren(...names);
    this.showTurn();
  }

  showTurn() {
    const { view, thinking } = this.#match;
    const { turn, chance, result } = view.position;
    const player = result ? result.winner : turn;
    const doing = chance ? "waits for chance" : thinking ? "is thinking" : "to move";
    const text = result?.text ?? `${view.game.players[turn]} ${doing}`;
    const status = byId("status", HTMLElement);
    status.replaceChildren(...(player === null ? [] : [drawSwatch(view.game, player)]), html("span", {}, text));
    status.classList.toggle("thinking", thinking);
    byId("restart", HTMLElement).classList.toggle("primary", result !== null);
    this.letGo();
    if (!result && !thinking && this.#match.seatToMove !== "person") say("Paused. Redo, or make this move yourself.");
  }

  focus() {
    if (this.#match.view.game.cells.length > 0) this.#board.focus();
    else this.#offers.querySelector("button")?.focus();
  }

  letGo() {
    this.#setPicked([]);
  }

  /**
   * Plays a move that was typed, and returns whether it was legal.
   * @param {string} text
   */
  async type(text) {
    return this.#mayMove() && this.#obey(await ask("check", this.#match.line, { text }));
  }

  async hint() {
    const { line, view } = this.#match;
    if (view.position.result || (this.#match.isPrivate && view.moves.length === 0)) return;
    say("Thinking…");
    const { move, value } = await ask("choose", line, { player: "computer" });
    if (line !== this.#match.line) return;
    this.letGo();
    this.#board.mark("hinted", view.moves.find(({ name }) => name === move)?.cells ?? []);
    say(value ? `Try ${move}. With perfect play: ${value.text}.` : `Try ${move}.`);
  }

  #mayMove() {
    const { thinking, view } = this.#match;
    const { chance, turn } = view.position;
    if (thinking) say(chance ? "Wait for chance." : `Wait for ${view.game.players[turn]} to move.`, "refusal");
    return !thinking;
  }

  /** @param {Ruling} ruling */
  async #obey(ruling) {
    if (ruling.move === undefined) say(ruling.reason, "refusal");
    else await this.#match.play([ruling.move]);
    return ruling.move !== undefined;
  }

  /** @param {string} cell */
  async #pick(cell) {
    if (!this.#mayMove()) return;
    const { line, view } = this.#match;
    const cells = pick(view.moves, this.#picked, cell);
    const moves = movesThrough(view.moves, cells);
    if (moves.length === 0) {
      // A piece that cannot move may still be picked up, so that the player can try a move and learn what is wrong.
      this.#setPicked(cells.length === 1 && isMoversPiece(view, cell) ? cells : this.#picked);
      if (!(await this.#obey(await ask("point", line, { cells })))) this.#board.mark("refused", [cell]);
    } else if (cells.length > 0 && moves.length === 1 && moves[0].cells.length === cells.length) {
      await this.#match.play([moves[0].name]);
    } else {
      this.#setPicked(cells);
      if (this.#offers.classList.contains("over")) this.#offers.querySelector("button")?.focus();
      if (cells.length > 0) await this.#prompt(cells);
    }
  }

  /**
   * Says what the rules ask for next, unless the player has let go meanwhile.
   * @param {string[]} cells
   */
  async #prompt(cells) {
    const { prompt } = await ask("prompt", this.#match.line, { cells });
    if (prompt && this.#picked === cells) say(prompt, "prompt");
  }

  /** @param {string[]} cells */
  #setPicked(cells) {
    const moves = this.#match.thinking ? [] : this.#match.view.moves;
    const targets = targetsAfter(moves, cells);
    this.#picked = cells;
    this.#board.mark("picked", cells);
    this.#board.mark("target", targets);
    this.#board.mark("hinted", []);
    this.#board.mark("refused", []);
    this.#home.classList.toggle("picking", cells.length > 0);
    // The choice may cover the board only when no cell is left to pick.
    this.#offers.classList.toggle("over", this.#match.view.game.cells.length > 0 && targets.length === 0);
    this.#showOffers(movesEndingAt(moves, cells));
  }

  /** @param {Move[]} moves */
  #showOffers(moves) {
    const { game } = this.#match.view;
    const hadFocus = this.#offers.contains(document.activeElement);
    const buttons = moves.slice(0, mostOffers).map(({ name, lands }) => {
      const play = () => this.#match.enqueue(() => this.type(name));
      return button(play, { "data-move": name }, ...(lands ? [drawIcon(game, lands)] : []), name);
    });
    this.#offers.replaceChildren(...buttons);
    if (hadFocus && buttons.length > 0) buttons[0].focus();
    else if (hadFocus) this.#board.focus();

    if (moves.length > buttons.length) say(`${counted(moves.length - buttons.length, "more move")} can be typed.`);
    else say(this.#picked.length > 0 && moves.length > 0 ? "Choose the move." : "");
  }
}
