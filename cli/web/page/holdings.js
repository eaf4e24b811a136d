// Draws what lies beside the board: hands, cards and dice.

import { html, moveButton, svg } from "./dom.js";
import { drawIcon, drawSwatch } from "./pieces.js";

/** @import { Game, LastMove, Marking, View } from "./api.js" */

/** For each face of a die, its pips among nine places that are counted row by row. */
const pips = [[], [4], [0, 8], [0, 4, 8], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** @param {number} face 0 if it is hidden */
function drawDie(face) {
  const dots = (pips[face] ?? []).map((at) =>
    svg("circle", { cx: (at % 3) * 24 - 24, cy: Math.floor(at / 3) * 24 - 24, r: 8 }),
  );
  const text = face === 0 ? "?" : String(face);
  return svg(
    "svg",
    { class: "die", viewBox: "-50 -50 100 100", role: "img", "aria-label": `die: ${face === 0 ? "hidden" : face}` },
    svg("rect", { x: -46, y: -46, width: 92, height: 92, rx: 18 }),
    ...(dots.length > 0 ? dots : [svg("text", {}, text)]),
  );
}

/**
 * A card that a move is named after plays that move, and a piece in hand that a move puts down can be picked up.
 * @param {View} view
 * @param {Marking} marking
 * @param {{play: (name: string) => void, hold: (glyph: string) => void}} actions
 */
function drawHeld({ game, moves, position }, { kind, count, text, owner }, { play, hold }) {
  const isMovers = owner === position.turn;
  if (kind === "die") return drawDie(count);
  if (kind === "card") {
    const attributes = { class: `playing-card${text ? "" : " down"}${text.length > 3 ? " long" : ""}` };
    if (isMovers && moves.some(({ name }) => name === text)) return moveButton(() => play(text), attributes, text);
    return html("span", { ...attributes, role: "img", "aria-label": `card: ${text || "face down"}` }, text);
  }
  const label = { "aria-label": `${count} ${text}` };
  if (!game.legend.some(({ glyph }) => glyph === text)) return html("span", label, `${count} ${text}`);
  const content = [`${count}`, drawIcon(game, text)];
  if (!isMovers || !moves.some(({ lands }) => lands === text)) return html("span", label, ...content);
  return moveButton(() => hold(text), { ...label, "data-held": text }, ...content);
}

/**
 * @param {Game} game
 * @param {number | null} owner
 * @param {string} title
 * @param {Element[]} items
 */
function drawRow(game, owner, title, items) {
  const heading =
    owner === null ? [title] : [drawSwatch(game, owner), `${game.players[owner]}${title && `'s ${title}`}`];
  return html("div", { class: "hand" }, html("span", { class: "holder" }, ...heading), ...items);
}

/**
 * What chance has just done. An outcome that is called `die`, `dice` or `roll` is drawn as dice.
 * @param {Game} game
 * @param {LastMove} last
 */
function drawOutcome(game, { name, outcome: [action, ...faces] = [], odds }) {
  const isDice = /^(die|dice|roll)$/.test(action) && faces.length > 0 && faces.every((face) => /^[1-6]$/.test(face));
  const items = isDice ? faces.map((face) => drawDie(Number(face))) : [html("b", {}, name)];
  return drawRow(game, null, action.replaceAll("-", " "), [...items, html("span", { class: "aside" }, `odds ${odds}`)]);
}

/**
 * A row for each player and each rule that draws something of theirs.
 * @param {View} view
 * @param {Marking[]} markings
 * @param {Parameters<typeof drawHeld>[2]} actions
 */
export function drawHoldings(view, markings, actions) {
  const { game, last } = view;
  const held = markings.filter(({ kind }) => ["hand", "card", "die"].includes(kind));
  const rows = [...new Set(held.map(({ rule }) => rule))].flatMap((rule) =>
    [null, ...game.players.keys()].flatMap((owner) => {
      const items = held.filter((marking) => marking.rule === rule && marking.owner === owner);
      if (items.length === 0) return [];
      const title = items[0].kind === "hand" ? "" : rule.replaceAll("-", " ");
      return drawRow(
        game,
        owner,
        title,
        items.map((marking) => drawHeld(view, marking, actions)),
      );
    }),
  );
  return last?.outcome && held.every(({ kind }) => kind === "hand") ? [...rows, drawOutcome(game, last)] : rows;
}
