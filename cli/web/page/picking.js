// Turns what is picked one by one into a move. A move's picks come from its notation, so this knows no rule.

/** @import { Move } from "./api.js" */

/**
 * The moves that begin with these picks.
 * @param {Move[]} moves
 * @param {string[]} picked
 */
export function movesThrough(moves, picked) {
  return moves.filter((move) => picked.every((each, index) => move.picks[index] === each));
}

/**
 * What may be picked next.
 * @param {Move[]} moves
 * @param {string[]} picked
 */
export function targetsAfter(moves, picked) {
  return [...new Set(movesThrough(moves, picked).flatMap((move) => move.picks[picked.length] ?? []))];
}

/**
 * The moves that need no further pick: a pass, any move in a game with no board, or the kinds of a promotion.
 * @param {Move[]} moves
 * @param {string[]} picked
 */
export function movesEndingAt(moves, picked) {
  return movesThrough(moves, picked).filter((move) => move.picks.length === picked.length);
}

/**
 * The picks after a click on `next`. The click continues the move if it can, and a click on the last pick takes that
 * back. Otherwise it begins another move, but only if that needs more picks and the board is still unchanged, since a
 * stray click must never make a move. Failing all that it is added to the picks, so that the server can say why not.
 * @param {Move[]} moves
 * @param {string[]} picked
 * @param {string} next
 * @param {boolean} isUnderWay whether the picks so far have changed the board
 */
export function pick(moves, picked, next, isUnderWay) {
  const longer = [...picked, next];
  if (movesThrough(moves, longer).length > 0) return longer;
  if (picked.at(-1) === next) return picked.slice(0, -1);
  const others = movesThrough(moves, [next]);
  return !isUnderWay && others.some((move) => move.picks.length > 1) ? [next] : longer;
}
