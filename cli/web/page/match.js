// The game in progress: its line, the moves that were undone, and who sits where.

import { ask, extend, pause } from "./api.js";

/** @import { Bookmark } from "./address.js" */
/** @import { Edit, Line, View } from "./api.js" */

export const seatKinds = ["person", "computer", "medium computer", "easy computer", "random"];

/** A reply that comes at once is hard to follow. */
const millisecondsBeforeReply = 350;

/** A new move after Undo drops up to this many undone moves silently. If there are more, the game is put aside. */
const mostMovesDropped = 2;

/**
 * @typedef {object} State
 * @property {Line} line
 * @property {View} view
 * @property {string[]} seats one of seatKinds for each player, where it was chosen
 * @property {string[]} undone the moves that Redo would play, next first
 * @property {string[]} stranded the moves after those, which the rules no longer allow but may allow again
 * @property {string[]} written the moves played and undone, as players write them
 * @property {string[]} remarks what changed rules did to the game
 * @property {boolean} [isPartial] whether changed rules made the game lose its start or a setting
 *
 * @typedef {object} Listener
 * @property {(aside: Bookmark | null) => void} moved `aside` is the game that the new one has taken the place of
 * @property {() => void} thinking
 * @property {(remark: string) => void} remarked
 * @property {(error: unknown) => void} failed
 */

/**
 * @param {string[]} seats
 * @param {number} player
 * @param {boolean} secrets
 */
function kindIn(seats, player, secrets) {
  if (seatKinds.includes(seats[player])) return seats[player];
  return secrets && player > 0 ? "computer" : "person";
}

/**
 * Whose view to ask for, should the game have secrets. With no person seated, the page watches as the referee.
 * @param {string[]} seats
 * @param {number} players
 * @param {number | undefined} wanted
 */
function viewerAmong(seats, players, wanted) {
  const people = [...Array(players).keys()].filter((player) => kindIn(seats, player, true) === "person");
  return people.includes(wanted ?? 0) ? (wanted ?? 0) : people.at(0);
}

/**
 * As much of a game as today's rules allow.
 * @param {Bookmark} bookmark
 * @returns {Promise<State>}
 */
export async function stateAt({ line: whole, at, seats }) {
  const { line: legal, written, players, remarks, dropped } = await ask("mend", whole, {});
  const played = Math.min(at ?? Infinity, legal.moves.length);
  const seat = viewerAmong(seats, players, whole.seat);
  const line = { ...legal, moves: legal.moves.slice(0, played), seat, editing: whole.editing };
  const view = await ask("view", line, {});
  const [undone, stranded] = [legal.moves.slice(played), whole.moves.slice(legal.moves.length)];
  const shown = view.seat === undefined ? written : view.written;
  return { line, view, seats, undone, stranded, written: shown, remarks, isPartial: dropped };
}

export class Match {
  thinking = false;
  /** Counts changes, so that a reply to an older position is dropped. */
  #version = 0;
  #queue = Promise.resolve();
  #listener;

  /**
   * @param {State} state
   * @param {Listener} listener
   */
  constructor(state, listener) {
    this.state = state;
    this.#listener = listener;
  }

  get line() {
    return this.state.line;
  }

  get view() {
    return this.state.view;
  }

  /** @returns {Bookmark} */
  get bookmark() {
    const { line, undone, stranded, seats } = this.state;
    return {
      line: extend(line, [...undone, ...stranded]),
      at: undone.length > 0 ? line.moves.length : null,
      seats: seats.length > 0 ? this.view.game.players.map((_, player) => this.seatOf(player)) : [],
    };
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
    return player === null ? "random" : kindIn(this.state.seats, player, this.view.game.secrets);
  }

  get seatToMove() {
    const { chance, turn } = this.view.position;
    return this.seatOf(chance ? null : turn);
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
  async showTo(player) {
    await this.#go({ line: { ...this.line, seat: player } });
    this.reply();
  }

  /**
   * @param {number} player
   * @param {string} kind
   */
  async seat(player, kind) {
    const seats = this.view.game.players.map((_, each) => (each === player ? kind : this.seatOf(each)));
    const seat = viewerAmong(seats, seats.length, this.line.seat);
    await this.#go({ line: { ...this.line, seat }, seats });
    this.reply();
  }

  /**
   * Changes to another game, and puts this one aside.
   * @param {Line} line
   */
  async open(line) {
    // New settings may leave fewer players, so a seat that was shown may be gone.
    const keepsSeats = line.game === this.line.game && !(this.isPrivate && line.settings !== this.line.settings);
    const seated = keepsSeats ? { line: { ...line, seat: this.line.seat } } : { line: { ...line, seat: 0 }, seats: [] };
    await this.#go({ ...seated, undone: [], stranded: [], remarks: [] }, this.#worthKeeping());
    this.reply();
  }

  restart() {
    return this.open({ ...this.line, moves: [] });
  }

  /**
   * Shows a game again, under the rules as they now are.
   * @param {Bookmark} bookmark
   * @param {boolean} [putsAside] whether the game that is shown would otherwise be lost
   */
  async restore(bookmark, putsAside = false) {
    const state = await stateAt(bookmark);
    // Moves that the rules refuse stay in the address, but a start or a setting would not.
    this.#show(state, putsAside ? this.#worthKeeping() : state.isPartial ? bookmark : null);
    this.resume();
  }

  /**
   * Plays a person's move. With secrets it is sealed first, or another person could read it in the address.
   * @param {string} name
   */
  async playOwn(name) {
    return this.play([this.isPrivate ? (await ask("seal", this.line, { text: name })).move : name]);
  }

  /** @param {string[]} moves */
  async play(moves) {
    const { undone, stranded } = this.state;
    const line = extend(this.line, moves);
    if (moves.every((move, index) => move === undone[index]))
      await this.#go({ line, undone: undone.slice(moves.length) });
    else {
      const aside = undone.length > mostMovesDropped || stranded.length > 0 ? this.bookmark : null;
      await this.#go({ line, undone: [], stranded: [], remarks: [] }, aside);
    }
    this.reply();
  }

  /**
   * Changes the position on the board, which becomes the start of a new game. Nobody moves until the editing ends.
   * @param {Edit} edit
   */
  async edit(edit) {
    const { start } = await ask("edit", this.line, edit);
    /** @type {Line} */
    const line = { ...this.line, start, moves: [], editing: true };
    await this.#go({ line, undone: [], stranded: [], remarks: [] }, this.line.editing ? null : this.#worthKeeping());
  }

  /** The server refuses this unless the position is valid. */
  async endEditing() {
    await this.#go({ line: { ...this.line, editing: undefined } });
    this.reply();
  }

  /**
   * Goes back or forward through the moves. Nobody replies, or the computer would play on over the player's head.
   * @param {number} plies how many are then played
   */
  async seek(plies) {
    if (this.isPrivate) return;
    const all = [...this.line.moves, ...this.state.undone];
    await this.#go({ line: { ...this.line, moves: all.slice(0, plies) }, undone: all.slice(plies) });
  }

  /** Takes back a person's last move, and the replies to it. */
  async undo() {
    const { turns } = this.view;
    const own = turns.findLastIndex((player) => this.seatOf(player) === "person");
    if (turns.length > 0) await this.seek(own >= 0 ? own : turns.length - 1);
  }

  /** Plays again a move that was undone, and the replies to it. */
  async redo() {
    while (this.state.undone.length > 0 && !this.isPrivate) {
      await this.seek(this.line.moves.length + 1);
      const nobodyWaits = this.view.game.players.every((_, player) => this.seatOf(player) !== "person");
      if (nobodyWaits || this.seatToMove === "person") break;
    }
    if (this.state.undone.length === 0 && !this.thinking) this.reply();
  }

  /** Lets the computer go on, unless its move would take the place of others. */
  resume() {
    if (this.state.undone.length + this.state.stranded.length === 0) this.reply();
  }

  /** Asks the server for the next move, unless it is a person's. */
  async reply() {
    const version = (this.#version += 1);
    const player = this.seatToMove;
    this.thinking = player !== "person" && !this.view.position.result && !this.line.editing;
    if (!this.thinking) return;
    this.#listener.thinking();
    try {
      const [{ move, remark }] = await Promise.all([
        ask("choose", this.line, { player }),
        pause(millisecondsBeforeReply),
      ]);
      this.enqueue(
        () => version === this.#version && this.play([move]).then(() => remark && this.#listener.remarked(remark)),
      );
    } catch (error) {
      if (version !== this.#version) return;
      this.thinking = false;
      this.#listener.thinking();
      this.#listener.failed(error);
    }
  }

  #worthKeeping() {
    const { bookmark } = this;
    const hasMoves =
      this.view.turns.some((player) => player !== null) || bookmark.line.moves.length > this.line.moves.length;
    return hasMoves || this.line.start !== null ? bookmark : null;
  }

  /**
   * A line that the server refuses changes nothing.
   * @param {Partial<State> & {line: Line}} changes
   * @param {Bookmark | null} [aside]
   */
  async #go(changes, aside = null) {
    const view = await ask("view", changes.line, {});
    const state = { ...this.state, ...changes, view };
    const later = this.state.written.slice(view.written.length, view.written.length + state.undone.length);
    this.#show({ ...state, written: [...view.written, ...(view.seat === undefined ? later : [])] }, aside);
  }

  /**
   * @param {State} state
   * @param {Bookmark | null} aside
   */
  #show(state, aside) {
    this.state = state;
    this.thinking = false;
    this.#version += 1;
    this.#listener.moved(aside);
  }
}
