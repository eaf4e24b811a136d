// Turns cells that are picked one by one into a move. A move's cells come from its notation, so this knows no rule.

/** @import { Move } from "./api.js" */

/**
 * The moves that begin with these cells.
 * @param {Move[]} moves
 * @param {string[]} picked
 */
export function movesThrough(moves, picked) {
  return moves.filter((move) => picked.every((cell, index) => move.cells[index] === cell));
}

/**
 * The cells that may be picked next.
 * @param {Move[]} moves
 * @param {string[]} picked
 */
export function targetsAfter(moves, picked) {
  return [...new Set(movesThrough(moves, picked).flatMap((move) => move.cells[picked.length] ?? []))];
}

/**
 * The moves that need no further cell: a pass, any move in a game with no board, or the kinds of a promotion.
 * @param {Move[]} moves
 * @param {string[]} picked
 */
export function movesEndingAt(moves, picked) {
  return movesThrough(moves, picked).filter((move) => move.cells.length === picked.length);
}

/**
 * What is picked once `cell` is. It goes on from the cells so far if it can; otherwise it lets go of the last one,
 * or begins another move. Failing all that, it is what the player seems to have meant, which no legal move begins with.
 * @param {Move[]} moves
 * @param {string[]} picked
 * @param {string} cell
 */
export function pick(moves, picked, cell) {
  const longer = [...picked, cell];
  if (movesThrough(moves, longer).length > 0) return longer;
  if (picked.at(-1) === cell) return picked.slice(0, -1);
  return movesThrough(moves, [cell]).length > 0 ? [cell] : longer;
}
