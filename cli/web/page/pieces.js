// Draws a glyph of the legend, about the origin of a cell that is 100 wide.

import { svg } from "./dom.js";

/** @import { Game, Marking } from "./api.js" */

/** The glyph of an empty cell. */
export const blank = ".";

const namedColours = ["white", "black", "red", "yellow", "blue", "green"];
const seatColours = 4;

/** Letters that look better drawn than typeset. */
const strokes = new Map([
  ["X", "M-23-23 23 23M23-23-23 23"],
  ["O", "M-27 0a27 27 0 1 0 54 0a27 27 0 1 0-54 0"],
]);

/**
 * A player who is named after a colour plays that colour. Others get one by their seat.
 * @param {Game} game
 * @param {number | null} player
 */
export function colourOf(game, player) {
  if (player === null) return "nobody";
  const name = game.players[player];
  return namedColours.includes(name) ? name : `seat-${player % seatColours}`;
}

/**
 * @param {Game} game
 * @param {string} glyph
 */
export function legendOf(game, glyph) {
  const top = game.stacked ? [...glyph].at(-1) : glyph;
  return game.legend.find((entry) => entry.glyph === top) ?? { glyph, picture: "", owner: null };
}

/**
 * @param {string} text
 * @param {string} kind
 */
function lettering(text, kind) {
  // The selector asks for the plain form of a symbol that is also an emoji.
  const shown = /^[\p{L}\p{N}+~-]+$/u.test(text) ? text : `${text}\uFE0E`;
  return svg("text", { class: text.length > 2 ? `${kind} long` : kind }, shown);
}

/**
 * @param {Game} game
 * @param {string} glyph
 * @returns {SVGElement[]}
 */
function shapesOf(game, glyph) {
  const { picture, owner } = legendOf(game, glyph);
  const unpictured = game.legend.filter((entry) => entry.owner === owner && !entry.picture && entry.glyph !== blank);
  const disc = svg("circle", { class: "disc", r: 37 });
  // A picture that is writing needs something to be written on, and its glyph for those who cannot read it.
  if (/\p{L}/u.test(picture))
    return [
      svg("circle", { class: "disc", r: 44 }),
      lettering(picture, "script"),
      lettering(glyph.toUpperCase(), "gloss"),
    ];
  if (picture && owner !== null && unpictured.length > 0) return [disc, lettering(picture, "emblem")];
  if (picture) return [lettering(picture, "figure")];

  const stroke = strokes.get(glyph);
  if (stroke && !namedColours.includes(colourOf(game, owner))) return [svg("path", { class: "stroke", d: stroke })];
  // A letter is only needed to tell one owner's pieces apart.
  if (unpictured.length === 1 && unpictured[0].glyph === glyph) return [disc];
  const tile = svg("rect", { class: "disc", x: -40, y: -40, width: 80, height: 80, rx: 12 });
  return [owner === null ? tile : disc, lettering(glyph, "letter")];
}

/**
 * A stack seen from the side, a slab for each level. Each carries its picture, if it has one.
 * @param {Game} game
 * @param {string[]} levels
 */
function drawStack(game, levels) {
  const height = Math.min(24, 88 / levels.length);
  const slabs = levels.map((glyph, level) => {
    const { owner, picture } = legendOf(game, glyph);
    const y = (levels.length / 2 - level - 0.5) * height;
    const slab = svg("rect", { class: "disc", x: -36, y: y - height / 2, width: 72, height, rx: height / 3 });
    const emblem = svg("text", { class: "badge", y, "font-size": height }, picture);
    return svg("g", { class: colourOf(game, owner) }, ...(glyph === blank ? [] : [slab, emblem]));
  });
  return svg("g", { class: "piece" }, ...slabs);
}

/**
 * @param {Game} game
 * @param {string} glyph
 */
export function drawPiece(game, glyph) {
  if (game.stacked) return drawStack(game, [...glyph]);
  const colour = colourOf(game, legendOf(game, glyph).owner);
  return svg("g", { class: `piece ${colour}` }, ...(glyph === blank ? [] : shapesOf(game, glyph)));
}

/**
 * @param {Game} game
 * @param {Marking} pile
 */
export function drawPile(game, { owner, count }) {
  const depths = [12, 6, 0].slice(-Math.min(count, 3));
  const discs = depths.map((depth) => svg("circle", { class: "disc", r: 31, cx: depth, cy: 12 - depth / 2 }));
  const number = svg("text", { class: "letter", y: 12 }, String(count));
  return svg("g", { class: `piece ${colourOf(game, owner)}` }, ...discs, number);
}

/**
 * A piece to set in a line of text.
 * @param {Game} game
 * @param {string} glyph
 */
export function drawIcon(game, glyph) {
  return svg("svg", { class: "icon", viewBox: "-45 -45 90 90", "aria-hidden": "true" }, drawPiece(game, glyph));
}

/**
 * A dot in a player's colour.
 * @param {Game} game
 * @param {number} player
 */
export function drawSwatch(game, player) {
  const disc = svg("circle", { class: `disc ${colourOf(game, player)}`, r: 37 });
  return svg("svg", { class: "swatch", viewBox: "-45 -45 90 90", "aria-hidden": "true" }, disc);
}
