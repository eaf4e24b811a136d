// The buttons for what cannot be clicked on the board: moves with no cell, steps, and choices such as a promotion.

import { drawSmallBoard } from "./board.js";
import { html, moveButton } from "./dom.js";
import { drawIcon } from "./pieces.js";

/** @import { Choice, Game, Move } from "./api.js" */

/** @type {Record<string, string | undefined>} */
const arrows = { north: "↑", east: "→", south: "↓", west: "←" };

/**
 * Moves that differ only in their last argument share a heading, such as `take heap 2 amount`.
 * @param {Move[]} moves
 * @param {(name: string) => void} play
 */
export function drawMoves(moves, play) {
  /** @type {Map<string, HTMLElement[]>} */
  const groups = new Map();
  for (const { name, words = [] } of moves) {
    const heading = words.slice(0, -1).join(" ").replace(/ +/g, " ").replaceAll("-", " ");
    const text = words.length > 1 ? words[words.length - 1] : name;
    const label = Object.hasOwn(arrows, text) ? `${arrows[text]} ${text}` : text;
    if (!groups.has(heading)) groups.set(heading, []);
    groups.get(heading)?.push(moveButton(() => play(name), { "data-move": name, title: name }, label));
  }
  return [...groups].map(([heading, buttons]) =>
    html("div", { role: "group", "aria-label": heading }, ...(heading ? [html("span", {}, heading)] : []), ...buttons),
  );
}

/**
 * @param {string[]} steps
 * @param {(step: string) => void} pick
 */
export function drawSteps(steps, pick) {
  // What joins a step to the one before it says nothing on a button.
  return steps.map((step) => moveButton(() => pick(step), { "data-step": step }, step.replace(/^\W(?=\w)/, "")));
}

/**
 * Each choice shows the piece that it leaves on the last cell or, where that does not tell them apart, the whole board.
 * @param {Game} game
 * @param {Move[]} moves
 * @param {Choice[]} pictures for some of them
 * @param {(name: string) => void} play
 */
export function drawChoices(game, moves, pictures, play) {
  const last = game.cells.findIndex(({ name }) => name === moves[0]?.picks.at(-1));
  const differInPiece = new Set(pictures.map(({ glyphs }) => glyphs[last])).size === pictures.length;
  return moves.map(({ name, picks }) => {
    const choice = pictures.find((each) => each.name === name);
    if (!choice || last < 0) return moveButton(() => play(name), { "data-move": name }, name);
    const picture = differInPiece ? drawIcon(game, choice.glyphs[last]) : drawSmallBoard(game, choice, picks);
    return moveButton(() => play(name), { "data-move": name }, picture, choice.written);
  });
}
