// What the page and the server say to each other. The server keeps nothing: every question carries the whole line.

/**
 * A game, a position to start from, and the moves since.
 * @typedef {object} Line
 * @property {string} game
 * @property {Record<string, number>} settings
 * @property {string | null} start a JSON position, or null for the game's own start
 * @property {string[]} moves those that a seat did not make may be sealed, so that only the server can read them
 * @property {number} [seat] the player who asks; in a game with secrets, the answers hold only what that player sees
 *
 * @typedef {{name: string, value: number, low: number, high: number}} Setting
 * @typedef {{name: string, row: number, column: number}} Cell
 * @typedef {{row: number, column: number}} Place
 * @typedef {{glyph: string, picture: string, owner: number | null}} Glyph
 *
 * What is the same in every position.
 * @typedef {object} Game
 * @property {string} title
 * @property {string} about how to play
 * @property {string[]} players
 * @property {boolean} secrets
 * @property {Setting[]} settings
 * @property {Cell[]} cells none if there is no board
 * @property {string[]} rows
 * @property {string[]} columns
 * @property {boolean} hexagons
 * @property {boolean} stacked a cell's glyph has a character for each level, from the bottom up
 * @property {boolean} graph cells are points that lines join
 * @property {boolean} chequered
 * @property {boolean} numbered moves name cells by their place in `cells`, from 1
 * @property {Glyph[]} legend
 *
 * Something drawn besides the pieces. A side lies between `from` and `to`, and a hand has `count` of `text`.
 * @typedef {object} Marking
 * @property {"line" | "side" | "store" | "hand"} kind
 * @property {number | null} owner
 * @property {Place} from
 * @property {Place} to
 * @property {number} count
 * @property {string} text
 *
 * @typedef {object} Position
 * @property {string} key equal for equal positions, and only for those
 * @property {number} turn
 * @property {boolean} chance whether chance decides next, in that player's turn
 * @property {Result & Ending | null} result null while play goes on
 * @property {string[]} glyphs one for each cell
 * @property {Marking[]} markings
 * @property {string[][]} facts each a name and its arguments
 * @property {string[][]} values each a name, its arguments and its value
 * @property {number} unlisted how many more facts and values there are
 *
 * @typedef {{text: string, winner: number | null, loser: number | null}} Result
 * @typedef {{sentence: string, condition: string}} Ending the rule that gave a result, in words and as it is written
 * @typedef {{name: string, values: (number | null)[]}} Score a value for each player
 * @typedef {Result & {plies: number | null}} Value the result of perfect play, and how far off it is
 * @typedef {{name: string, cells: string[], lands?: string}} Move `lands` tells apart moves with the same cells
 * @typedef {Move & {changed: string[], deleted: string[], added: string[]}} LastMove
 * @typedef {Move & {position: Position, repeats: number | null}} Child `repeats` is the ply at which it first arose
 * @typedef {{move: string, reason?: undefined} | {move?: undefined, reason: string}} Ruling
 *
 * @typedef {object} View
 * @property {Game} game
 * @property {number} [seat] whose view it is, unless it shows everything
 * @property {Position} position
 * @property {(number | null)[]} turns who made each move; null for chance
 * @property {string[]} written each move as players write it
 * @property {Score[]} scores
 * @property {string[]} notices
 * @property {Move[]} moves
 * @property {LastMove | null} last
 * @property {string | null} fault the rules error that keeps the moves from being listed
 *
 * For each question, what it adds to the line and what comes back.
 * @typedef {object} Protocol
 * @property {[object, View]} view
 * @property {[{text: string}, Ruling]} check
 * @property {[{cells: string[]}, Ruling]} point
 * @property {[{cells: string[]}, {prompt: string}]} prompt
 * @property {[{player: string}, {move: string, value: Value | null}]} choose
 * @property {[{first: number}, {total: number, children: Child[]}]} children
 * @property {[object, {values: (Value & {move: string})[]}]} values
 * @property {[object, {text: string}]} save
 * @property {[{text: string, name: string}, Line]} load
 */

/**
 * @param {string} question
 * @param {RequestInit} [request]
 */
async function send(question, request) {
  const response = await fetch(`api/${question}`, request).catch(() => {
    throw new Error("The server does not answer. Is precept serve still running?");
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

/** @returns {Promise<{games: string[], opening: Line}>} `opening` is what the command line asked for */
export function listGames() {
  return send("games");
}

/**
 * @template {keyof Protocol} Question
 * @param {Question} question
 * @param {Line} line
 * @param {Protocol[Question][0]} details
 * @returns {Promise<Protocol[Question][1]>}
 */
export function ask(question, line, details) {
  const body = JSON.stringify({ ...line, ...details });
  return send(question, { method: "POST", headers: { "Content-Type": "application/json" }, body });
}

/**
 * @param {Line} line
 * @param {string[]} moves
 * @returns {Line}
 */
export function extend(line, moves) {
  return { ...line, moves: [...line.moves, ...moves] };
}
