// The playing area: the board, the choice of moves under it, and what the page has to say about a move.

import { ask, traffic } from "./api.js";
import { Board } from "./board.js";
import { byId, counted, html, replaceKeepingFocus } from "./dom.js";
import { allowDragging } from "./dragging.js";
import { drawUndrawn } from "./facts.js";
import { drawHoldings } from "./holdings.js";
import { drawChoices, drawMoves, drawSteps } from "./offers.js";
import { movesEndingAt, movesThrough, pick, targetsAfter } from "./picking.js";
import { legendOf } from "./pieces.js";
import { say, showStatus } from "./words.js";

/** @import { BegunMove, Picture, Ruling, View } from "./api.js" */
/** @import { Match } from "./match.js" */

/** More buttons than this help nobody; the rest can be typed. */
const mostOffers = 400;

/**
 * @param {View} view
 * @param {string} cell
 */
function isMoversPiece({ game, position, moves }, cell) {
  const glyph = position.glyphs[game.cells.findIndex(({ name }) => name === cell)];
  return legendOf(game, glyph).owner === position.turn && moves.some((move) => move.picks.length > 1);
}

export class Table {
  isFlipped = false;
  /** @type {string[]} the picks of the move being made */
  #picked = [];
  /** @type {BegunMove | null} what they have settled */
  #begun = null;
  /** @type {string | null} the piece that was picked up from a hand */
  #held = null;
  /** The picture that is on the board, so that the same one is not drawn again under a pointer. */
  #drawn = "";
  #home = byId("board", HTMLElement);
  #offers = byId("offers", HTMLElement);
  #match;

  /**
   * @param {Match} match
   * @param {(cell: string) => unknown} edit takes the clicks while a position is being set up
   */
  constructor(match, edit) {
    this.#match = match;
    this.board = new Board(this.#home, (cell) => this.#act(() => (match.line.editing ? edit(cell) : this.#pick(cell))));
    allowDragging(this.#home, {
      lifted: (cell) => this.#act(() => this.#picked.at(-1) !== cell && this.#pick(cell)),
      dropped: (from, to) => this.#act(() => this.#picked.at(-1) === from && this.#pick(to)),
    });
  }

  get isPicking() {
    return this.#picked.length > 0 || this.#held !== null;
  }

  /** The game, as it is to be drawn. */
  get game() {
    return { ...this.#match.view.game, flipped: this.isFlipped };
  }

  show() {
    const names = this.#match.view.moves.slice(0, mostOffers).map((move) => html("option", { value: move.name }));
    byId("names", HTMLElement).replaceChildren(...names);
    this.#drawn = "";
    this.showTurn();
  }

  showTurn() {
    const { view, thinking, line, seatToMove } = this.#match;
    showStatus(view, line.editing ? "is to move first" : thinking ? "is thinking" : "to move", thinking);
    this.letGo();
    if (!view.position.result && !thinking && !line.editing && seatToMove !== "person")
      say("Paused. Redo, or make this move yourself.");
  }

  focus() {
    if (this.#match.view.game.cells.length > 0) this.board.focus();
    else (this.#offers.querySelector("button") ?? byId("status", HTMLElement)).focus({ preventScroll: true });
  }

  letGo() {
    this.#held = null;
    this.#setPicked([], null);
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
    if (view.moves.length === 0 || line.editing) return;
    say("Thinking…");
    const { move, written, value, remark } = await ask("choose", line, { player: "computer" });
    if (line !== this.#match.line) return;
    this.letGo();
    this.board.mark("hinted", view.moves.find(({ name }) => name === move)?.picks ?? []);
    say(value ? `Try ${written}. With perfect play: ${value}.` : `Try ${written}. ${remark}`);
  }

  /**
   * Queues an action unless the server is away, since clicks that piled up would all be played when it came back.
   * @param {() => unknown} action
   */
  #act(action) {
    if (!traffic.isCut) this.#match.enqueue(action);
  }

  #mayMove() {
    const { thinking, view, line } = this.#match;
    const { chance, turn } = view.position;
    if (thinking) say(chance ? "Wait for chance." : `Wait for ${view.game.players[turn]} to move.`, "refusal");
    if (line.editing) say("Finish setting up first.", "refusal");
    return !thinking && !line.editing;
  }

  /** The moves that can be picked now. */
  get #moves() {
    const { thinking, line, view } = this.#match;
    return thinking || line.editing
      ? []
      : view.moves.filter(({ lands }) => this.#held === null || lands === this.#held);
  }

  /** @param {Ruling} ruling */
  async #obey(ruling) {
    if (ruling.move === undefined) say(ruling.reason, "refusal");
    else await this.#match.playOwn(ruling.move);
    return ruling.move !== undefined;
  }

  /** @param {string} glyph */
  #hold(glyph) {
    this.#held = this.#held === glyph ? null : glyph;
    this.#setPicked([], null);
  }

  /** @param {string} next a cell, or the text of a step */
  async #pick(next) {
    if (!this.#mayMove()) return;
    const { line, view } = this.#match;
    if (movesThrough(this.#moves, [next]).length === 0) this.#held = null;
    const isUnderWay = this.#begun?.glyphs.some((glyph, cell) => glyph !== view.position.glyphs[cell]) ?? false;
    const picks = pick(this.#moves, this.#picked, next, isUnderWay);
    const moves = movesThrough(this.#moves, picks);
    if (picks.length === 0) return this.letGo();
    if (moves.length === 1 && moves[0].picks.length === picks.length) return this.#match.playOwn(moves[0].name);
    if (moves.length > 0) {
      this.#setPicked(picks, await ask("begin", line, { picks }));
      if (this.#offers.classList.contains("over")) this.#offers.querySelector("button")?.focus();
      return;
    }
    // A piece that cannot move may still be picked up, so that the player can try a move and learn what is wrong.
    this.#setPicked(picks.length === 1 && isMoversPiece(view, next) ? picks : this.#picked, this.#begun);
    const ruling = await ask("point", line, { picks });
    if (!(await this.#obey(ruling))) this.board.mark("refused", [next]);
  }

  /** @param {Picture} picture */
  #draw({ glyphs, markings }) {
    const { view } = this.#match;
    const stamp = JSON.stringify([glyphs, markings]);
    if (stamp === this.#drawn) return;
    this.#drawn = stamp;
    if (view.game.cells.length > 0) this.board.show(this.game, { glyphs, markings }, view);
    else this.#home.replaceChildren();
    const holdings = drawHoldings(view, markings, {
      play: (name) => this.#act(() => this.type(name)),
      hold: (glyph) => this.#act(() => this.#mayMove() && this.#hold(glyph)),
    });
    const beside = [...holdings, ...drawUndrawn(view, holdings.length === 0)];
    replaceKeepingFocus(byId("hands", HTMLElement), beside, () => this.focus());
    byId("table", HTMLElement).classList.toggle("without-board", view.game.cells.length === 0);
  }

  /**
   * @param {string[]} picked
   * @param {BegunMove | null} begun
   */
  #setPicked(picked, begun) {
    const { game, position } = this.#match.view;
    const targets = targetsAfter(this.#moves, picked);
    this.#picked = picked;
    this.#begun = begun;
    this.#draw(begun ?? position);
    this.board.mark("picked", picked);
    this.board.mark("target", targets);
    this.board.mark("hinted", []);
    this.board.mark("refused", []);
    const starts = this.#moves.flatMap(({ picks }) => (picks.length > 1 ? picks[0] : []));
    this.board.mark("movable", picked.length > 0 ? [...picked.slice(-1), ...starts] : starts);
    this.#home.classList.toggle("picking", this.isPicking);
    for (const piece of document.querySelectorAll("[data-held]"))
      piece.ariaPressed = String(piece.getAttribute("data-held") === this.#held);
    // A choice may cover the board only when no cell is left to pick.
    this.#offers.classList.toggle("over", picked.length > 0 && game.cells.length > 0 && targets.length === 0);
    this.#showOffers(targets.filter((target) => !game.cells.some(({ name }) => name === target)));
  }

  /** @param {string[]} steps */
  #showOffers(steps) {
    const all = movesEndingAt(this.#moves, this.#picked);
    const moves = all.slice(0, mostOffers);
    /** @param {string} name */
    const play = (name) => this.#act(() => this.type(name));
    const buttons = [
      ...drawSteps(steps.slice(0, mostOffers), (step) => this.#act(() => this.#pick(step))),
      ...(this.#picked.length > 0
        ? drawChoices(this.game, moves, this.#begun?.choices ?? [], play)
        : drawMoves(moves, play)),
    ];
    replaceKeepingFocus(this.#offers, buttons, () => this.focus());
    byId("undo", HTMLElement).ariaDisabled = String(
      !this.isPicking && (this.#match.line.moves.length === 0 || this.#match.isPrivate),
    );

    if (all.length > moves.length) say(`${counted(all.length - moves.length, "more move")} can be typed.`);
    else if (this.#picked.length > 0 && moves.length > 0) say("Choose the move.", "prompt");
    else say(this.#begun?.prompt ?? "", "prompt");
  }
}
