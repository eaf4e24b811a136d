// What the page and the server say to each other. The server keeps nothing: every question carries the whole line.

/**
 * A game, a position to start from, and the moves since.
 * @typedef {object} Line
 * @property {string} game
 * @property {Record<string, number>} settings
 * @property {string | null} start a JSON position, or null for the game's own start
 * @property {string[]} moves in a game with secrets they are sealed, so that only the server can read them
 * @property {number} [seat] the player who asks; in a game with secrets, the answers hold only what that player sees
 * @property {true} [editing] the start is being set up, and need not be valid yet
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
 * @property {string[]} drawn the predicates and functions that the board, a marking or a score shows
 * @property {boolean} valued a glyph may be a function's value, which the legend does not list
 * @property {Glyph[]} legend
 * @property {boolean} [flipped] set by the page while the board is turned round
 *
 * Something drawn besides the pieces. A side lies between `from` and `to`, and a hand has `count` of `text`.
 * @typedef {object} Marking
 * @property {"line" | "side" | "store" | "hand" | "pile" | "note" | "card" | "die"} kind
 * @property {number | null} owner
 * @property {Place} from
 * @property {Place} to
 * @property {number} count
 * @property {string} text
 * @property {string} rule the name of the rule that draws it
 *
 * @typedef {{glyphs: string[], markings: Marking[]}} Picture a glyph for each cell, and what else is drawn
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
 * @typedef {{move: string, mood: string, text: string, title: string}} Value what a move is worth to who makes it
 *
 * @typedef {object} Move
 * @property {string} name
 * @property {string[]} picks the cells to click, or failing those the texts of its steps
 * @property {string[]} [words] without picks: its action, and each argument's name and value
 * @property {string} [lands] the glyph that it leaves on its one cell, if anybody has a hand
 *
 * @typedef {object} LastMove
 * @property {string} name as players write it
 * @property {string[]} cells
 * @property {string[]} changed cells
 * @property {string[]} deleted
 * @property {string[]} added
 * @property {string} [odds] if chance made it
 * @property {string[]} [outcome] the same: its action and arguments
 *
 * @typedef {Picture & {name: string, written: string}} Choice a move that needs no further pick, and where it leads
 * @typedef {Picture & {prompt: string, choices: Choice[]}} BegunMove
 * @typedef {{name: string, written: string, odds: string | null}} Branch
 * @typedef {{cells: string[], position: Position, repeats: number | null}} Child `repeats` is the ply that it arose at
 * @typedef {{game: string, file: string, version: string, mistakes: string}} Watched the file that is served
 * @typedef {{mistake: boolean, place: string, message: string, moves: string[] | null}} Finding
 * @typedef {{cell?: string, fact?: string[], text?: string, turn?: string}} Edit `text` is a glyph, value or truth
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
 * @property {string[]} telling the cells that ended the game, or that a notice is about
 * @property {string[]} invalid the validity conditions that fail
 * @property {Move[]} moves
 * @property {LastMove | null} last
 * @property {string | null} fault the rules error that keeps the moves from being listed
 *
 * For each question, what it adds to the line and what comes back.
 * @typedef {object} Protocol
 * @property {[object, View]} view
 * @property {[{text: string}, Ruling]} check
 * @property {[{picks: string[]}, Ruling]} point
 * @property {[{picks: string[]}, BegunMove]} begin
 * @property {[{player: string}, {move: string, written?: string, remark?: string, value?: string | null}]} choose
 * @property {[{text: string}, {move: string}]} seal
 * @property {[object, Branch[]]} branches
 * @property {[{names: string[]}, Child[]]} children
 * @property {[object, {values: Value[], remark: string}]} values
 * @property {[object, {line: Line, written: string[], players: number, remarks: string[], dropped: boolean}]} mend
 * @property {[Edit, Line]} edit
 * @property {[{text: string}, {variables: string[], bindings: string[][], total: number, cells: string[]}]} evaluate
 * @property {[object, {findings: Finding[], positions: number, exhaustive: boolean}]} lint
 * @property {[object, {text: string}]} save
 * @property {[{text: string, name: string}, Line]} load
 */

const millisecondsBetweenTries = 500;

/** These take their time in the background, and say so where their answers will appear. */
const slowQuestions = ["games", "choose", "values", "lint"];

/** How the requests stand. `changed` hears of every change. */
export const traffic = { waiting: 0, isCut: false, changed: () => {} };

/** @param {Partial<typeof traffic>} change */
function report(change) {
  Object.assign(traffic, change).changed();
}

/**
 * No question changes anything on the server, so one that gets no answer is asked again until it does.
 * @param {string} question
 * @param {RequestInit} [request]
 */
async function send(question, request) {
  const weight = slowQuestions.includes(question) ? 0 : 1;
  report({ waiting: traffic.waiting + weight });
  for (;;) {
    const response = await fetch(`api/${question}`, request).catch(() => null);
    const text = await response?.text().catch(() => undefined);
    if (response && text !== undefined) {
      report({ waiting: traffic.waiting - weight, isCut: false });
      if (response.ok) return JSON.parse(text);
      throw new Error(text.startsWith("{") ? JSON.parse(text).error : `The server answers ${response.status}.`);
    }
    report({ isCut: true });
    await pause(millisecondsBetweenTries);
  }
}

/** @param {number} milliseconds */
export function pause(milliseconds) {
  return new Promise((resume) => setTimeout(resume, milliseconds));
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/** @returns {Promise<{games: string[], opening: Line, watched: Watched | null}>} `opening` is the command line's */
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

/**
 * @param {string} game
 * @returns {Line}
 */
export function startOf(game) {
  return { game, settings: {}, start: null, moves: [] };
}
