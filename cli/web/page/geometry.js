// Where cells lie in a drawing. A cell is 100 wide.

/** @import { Cell, Game } from "./api.js" */

export const cellWidth = 100;
const hexagonRowHeight = 86.6;

/**
 * @param {Game} game
 * @param {{row: number, column: number}} cell
 */
export function centreOf(game, { row, column }) {
  if (game.hexagons) return { x: (column + row / 2) * cellWidth, y: row * hexagonRowHeight };
  return { x: column * cellWidth, y: row * cellWidth };
}

/**
 * @param {Game} game
 * @param {{row: number, column: number}} cell
 */
export function transformOf(game, cell) {
  const { x, y } = centreOf(game, cell);
  return `translate(${x} ${y})`;
}

/**
 * A cell's outline, as an SVG path.
 * @param {Game} game
 * @param {{x: number, y: number}} [centre]
 */
export function outlineOf(game, { x, y } = { x: 0, y: 0 }) {
  if (game.hexagons) return `M${x} ${y - 54}l47 27v54l-47 27-47-27v-54z`;
  if (game.chequered) return `M${x - 50} ${y - 50}h100v100h-100z`;
  return `M${x - 41} ${y - 48}h82q7 0 7 7v82q0 7-7 7h-82q-7 0-7-7v-82q0-7 7-7z`;
}

/**
 * @param {Game} game
 * @param {Cell} cell
 */
export function isShaded(game, cell) {
  return game.chequered && (game.rows.length - cell.row + cell.column) % 2 === 1;
}

/**
 * The box around every cell, with `margin` more on each side.
 * @param {Game} game
 * @param {number} margin
 */
export function viewBoxOf(game, margin) {
  const last = centreOf(game, { row: game.rows.length - 1, column: game.columns.length - 1 });
  const reach = (game.hexagons ? 56 : 50) + margin;
  return `${-reach} ${-reach} ${last.x + 2 * reach} ${last.y + 2 * reach}`;
}

/**
 * The cell that an arrow key leads to: the nearest that way, keeping to the row or column where holes allow.
 * @param {Game} game
 * @param {Cell} from
 * @param {number} down -1, 0 or 1
 * @param {number} right
 */
export function neighbourOf(game, from, down, right) {
  /** @param {Cell} cell */
  const ahead = (cell) => (cell.row - from.row) * down + (cell.column - from.column) * right;
  /** @param {Cell} cell */
  const aside = (cell) => Math.abs((cell.row - from.row) * right + (cell.column - from.column) * down);
  /** @param {Cell} cell */
  const cost = (cell) => ahead(cell) + aside(cell) * (down === 0 ? game.columns.length : 0.5);
  return game.cells.filter((cell) => ahead(cell) > 0).sort((a, b) => cost(a) - cost(b))[0] ?? from;
}
