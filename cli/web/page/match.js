// The game in progress: its line, the moves that were undone, and who sits where.

import { ask, extend } from "./api.js";

/** @import { Line, View } from "./api.js" */

export const seatKinds = ["person", "computer", "random"];

/** A reply that comes at once is hard to follow. */
const millisecondsBeforeReply = 350;

export class Match {
  /** @type {string[]} the moves that Redo would play, next first */
  undone = [];
  /** @type {string[]} one of seatKinds for each player */
  seats = [];
  thinking = false;
  /** The person who last had the screen, which matters in a game with secrets. */
  #viewer = 0;
  /** Counts changes, so that a reply to an older position is dropped. */
  #version = 0;
  #queue = Promise.resolve();
  #listener;

  /**
   * @param {Line} line
   * @param {View} view
   * @param {{moved: () => void, thinking: () => void, failed: (error: unknown) => void}} listener
   */
  constructor(line, view, listener) {
    this.line = line;
    this.view = view;
    this.#listener = listener;
  }

  /**
   * Runs an action once those before it are done, so that quick clicks act in order and each on the right position.
   * @param {() => unknown} action
   */
  enqueue(action) {
    this.#queue = this.#queue.then(action).then(() => {}, this.#listener.failed);
  }

  /** @param {number | null} player null for chance, which the server rolls as it does a random seat */
  seatOf(player) {
    if (player === null) return "random";
    return this.seats[player] ?? (this.view.game.secrets && player > 0 ? "computer" : "person");
  }

  /** Whether the page shows one seat's view. Then no move can be taken back, since it may have shown a secret. */
  get isPrivate() {
    return this.view.seat !== undefined;
  }

  /** Another person, who is to move and needs the screen; otherwise null. */
  get awaitedViewer() {
    const { turn, result } = this.view.position;
    return this.isPrivate && !result && this.seatToMove === "person" && turn !== this.view.seat ? turn : null;
  }

  /** @param {number} player */
  showTo(player) {
    this.#viewer = player;
    return this.open(this.line);
  }

  get seatToMove() {
    const { chance, turn } = this.view.position;
    return this.seatOf(chance ? null : turn);
  }

  /**
   * @param {number} player
   * @param {string} kind
   */
  async seat(player, kind) {
    this.seats[player] = kind;
    if (this.view.game.secrets) await this.#go(this.line, []);
    this.reply();
  }

  /** @param {Line} line */
  async open(line) {
    await this.#go(line, []);
    this.reply();
  }

  restart() {
    return this.open({ ...this.line, moves: [] });
  }

  /** @param {string[]} moves */
  play(moves) {
    return this.open(extend(this.line, moves));
  }

  /**
   * Goes back or forward through the moves. Nobody replies, or the computer would play on over the player's head.
   * @param {number} plies how many are then played
   */
  async seek(plies) {
    if (this.isPrivate) return;
    const all = [...this.line.moves, ...this.undone];
    await this.#go({ ...this.line, moves: all.slice(0, plies) }, all.slice(plies));
  }

  /** Takes back a person's last move, and the replies to it. */
  async undo() {
    const { turns } = this.view;
    const own = turns.findLastIndex((player) => this.seatOf(player) === "person");
    if (turns.length > 0) await this.seek(own >= 0 ? own : turns.length - 1);
  }

  /** Plays again a move that was undone, and the replies to it. */
  async redo() {
    while (this.undone.length > 0) {
      await this.seek(this.line.moves.length + 1);
      const nobodyWaits = this.view.game.players.every((_, player) => this.seatOf(player) !== "person");
      if (nobodyWaits || this.seatToMove === "person") break;
    }
    if (this.undone.length === 0) this.reply();
  }

  /**
   * A line that the server refuses changes nothing.
   * @param {Line} line
   * @param {string[]} undone
   */
  async #go(line, undone) {
    // New settings may leave fewer players, so a seat that was shown may be gone.
    const isNewGame = line.game !== this.line.game || (this.isPrivate && line.settings !== this.line.settings);
    const seated = { ...line, seat: isNewGame ? 0 : this.#seatToShow() };
    this.view = await ask("view", seated, {});
    if (isNewGame) this.seats = [];
    this.#viewer = seated.seat ?? 0;
    this.line = seated;
    this.undone = undone;
    this.thinking = false;
    this.#version += 1;
    this.#listener.moved();
  }

  /** Whose view to ask for. With no person seated, the page watches as the referee. */
  #seatToShow() {
    const people = [...this.view.game.players.keys()].filter((player) => this.seatOf(player) === "person");
    return people.includes(this.#viewer) ? this.#viewer : people.at(0);
  }

  /** Asks the server for the next move, unless it is a person's. */
  async reply() {
    const version = (this.#version += 1);
    const player = this.seatToMove;
    this.thinking = player !== "person" && !this.view.position.result;
    this.#listener.thinking();
    if (!this.thinking) return;
    try {
      const pause = new Promise((resume) => setTimeout(resume, millisecondsBeforeReply));
      const [{ move }] = await Promise.all([ask("choose", this.line, { player }), pause]);
      this.enqueue(() => version === this.#version && this.play([move]));
    } catch (error) {
      if (version !== this.#version) return;
      this.thinking = false;
      this.#listener.thinking();
      this.#listener.failed(error);
    }
  }
}
