// Draws what the rules mark besides the pieces: lines, sides and stores.

import { svg } from "./dom.js";
import { cellWidth, centreOf } from "./geometry.js";
import { colourOf } from "./pieces.js";

/** @import { Game, Marking } from "./api.js" */

/**
 * A marking on the board, as an SVG path.
 * @param {Game} game
 * @param {Marking} marking
 */
function pathOf(game, marking) {
  const from = centreOf(game, marking.from);
  const to = centreOf(game, marking.to);
  if (marking.kind === "line") return `M${from.x} ${from.y}L${to.x} ${to.y}`;
  if (marking.kind === "store") return `M${from.x - 47} ${from.y - 47}h94v94h-94z`;

  // A side crosses the way to the next place at its middle. A square's corner is a side of no length.
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const isCorner = Math.hypot(dx, dy) > 1.2 * cellWidth;
  const half = isCorner ? 0 : game.hexagons ? 0.29 : 0.44;
  return `M${from.x + dx / 2 - dy * half} ${from.y + dy / 2 + dx * half}l${2 * dy * half} ${-2 * dx * half}`;
}

/**
 * @param {Game} game
 * @param {Marking[]} markings
 * @param {Marking["kind"][]} kinds
 */
export function drawMarkings(game, markings, kinds) {
  const drawn = markings.filter(({ kind }) => kinds.includes(kind));
  // A player's white or black side would vanish against one of the themes.
  const casings = drawn
    .filter(({ kind, owner }) => kind === "side" && owner !== null)
    .map((mark) => svg("path", { class: "casing", d: pathOf(game, mark) }));
  const paths = drawn.map((mark) =>
    svg("path", { class: `${mark.kind} ${colourOf(game, mark.owner)}`, d: pathOf(game, mark) }),
  );
  return svg("g", { class: "markings", "aria-hidden": "true" }, ...casings, ...paths);
}
