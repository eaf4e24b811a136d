// Where cells lie in a drawing. A cell is 100 wide.

/** @import { Cell, Game } from "./api.js" */

export const cellWidth = 100;
const hexagonRowHeight = 86.6;

/**
 * @param {Game} game
 * @param {{row: number, column: number}} cell
 */
export function centreOf(game, cell) {
  const row = game.flipped ? game.rows.length - 1 - cell.row : cell.row;
  const column = game.flipped ? game.columns.length - 1 - cell.column : cell.column;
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
  if (game.graph) return `M${x - 42} ${y}a42 42 0 1 0 84 0a42 42 0 1 0-84 0z`;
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
  const centres = game.cells.map((cell) => centreOf(game, cell));
  // Only hexagons are cropped, since the labels of squares run along the whole rectangle.
  const last = { row: game.rows.length - 1, column: game.columns.length - 1 };
  if (!game.hexagons) centres.push(centreOf(game, { row: 0, column: 0 }), centreOf(game, last));
  const reach = (game.hexagons ? 60 : 56) + margin;
  const [left, top] = [Math.min(...centres.map(({ x }) => x)), Math.min(...centres.map(({ y }) => y))];
  const [right, bottom] = [Math.max(...centres.map(({ x }) => x)), Math.max(...centres.map(({ y }) => y))];
  return `${left - reach} ${top - reach} ${right - left + 2 * reach} ${bottom - top + 2 * reach}`;
}

/**
 * The cell that an arrow key leads to: the nearest that way, keeping to the row or column where holes allow.
 * @param {Game} game
 * @param {Cell} from
 * @param {number} down -1, 0 or 1
 * @param {number} right
 */
export function neighbourOf(game, from, down, right) {
  const way = game.flipped ? -1 : 1;
  /** @param {Cell} cell */
  const ahead = (cell) => way * ((cell.row - from.row) * down + (cell.column - from.column) * right);
  /** @param {Cell} cell */
  const aside = (cell) => Math.abs((cell.row - from.row) * right + (cell.column - from.column) * down);
  /** @param {Cell} cell */
  const cost = (cell) => ahead(cell) + aside(cell) * (down === 0 ? game.columns.length : 0.5);
  return game.cells.filter((cell) => ahead(cell) > 0).sort((a, b) => cost(a) - cost(b))[0] ?? from;
}
