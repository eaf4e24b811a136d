// A position as the rules see it.

import { html } from "./dom.js";

/** @import { LastMove, Position, View } from "./api.js" */

/** A larger number is shown in figures alone. */
const mostPips = 40;

/** More than this would crowd out the board. The panel of facts has them all. */
const mostValuesBeside = 12;

/**
 * Gathers facts that differ only in their last word, so that sixty empty cells take one row and not sixty.
 * @param {string[][]} facts
 */
function gather(facts) {
  /** @type {Map<string, string[]>} */
  const rows = new Map();
  for (const words of facts) {
    const split = Math.max(1, words.length - 1);
    const head = words.slice(0, split).join(" ");
    if (!rows.has(head)) rows.set(head, []);
    rows.get(head)?.push(...words.slice(split));
  }
  return [...rows];
}

/**
 * @param {string} head
 * @param {(Node | string)[]} items
 */
function drawRow(head, items) {
  return html("div", {}, html("dt", {}, head), html("dd", {}, ...items));
}

/**
 * @param {string} kind
 * @param {string[]} texts
 */
function drawWords(kind, texts) {
  return texts.flatMap((text) => [html("span", { class: kind }, text), " "]);
}

/** @param {Position} position */
export function drawFacts(position) {
  const rows = [...gather(position.facts), ...gather(position.values)];
  const held = rows.map(([head, tails]) => drawRow(head, drawWords("word", tails)));
  if (position.unlisted > 0) held.push(drawRow("…", [`and ${position.unlisted.toLocaleString("en")} more`]));
  return held.length > 0 ? html("dl", { class: "held" }, ...held) : html("p", { class: "aside" }, "No fact holds.");
}

/**
 * What the last move deleted and added.
 * @param {LastMove} last
 */
export function drawChanges(last) {
  /** @param {"deleted" | "added"} kind */
  const change = (kind) =>
    drawRow(`${kind} by ${last.name}`, last[kind].length > 0 ? drawWords(kind, last[kind]) : ["nothing"]);
  return html("dl", {}, change("deleted"), change("added"));
}

/**
 * The facts and values that the rules do not draw. Beside a board only the values are listed, since such facts are
 * mostly bookkeeping. With nothing else to see they are drawn large, and if there are none the rules say how to play.
 * @param {View} view
 * @param {boolean} hasNoHoldings
 */
export function drawUndrawn({ game, position }, hasNoHoldings) {
  /** @param {string[]} words */
  const isUndrawn = (words) => !game.drawn.includes(words[0]);
  const values = position.values.filter(isUndrawn);
  if (game.cells.length > 0 || (!hasNoHoldings && position.markings.length > 0)) {
    const texts = values.map((words) => `${words.slice(0, -1).join(" ")}: ${words.at(-1)}`);
    const facts = game.cells.length > 0 ? [] : position.facts.filter(isUndrawn).map((words) => words.join(" "));
    const all = [...facts, ...texts].map((text) => text.replaceAll(/(?<=\w)-/g, " "));
    return all.length > 0 && all.length <= mostValuesBeside ? [html("p", { class: "aside" }, all.join(" · "))] : [];
  }
  const facts = gather(position.facts.filter(isUndrawn)).map(([head, tails]) =>
    drawRow(head, drawWords("token", tails)),
  );
  const numbers = values.map((words) => {
    const value = words[words.length - 1];
    const pips = Number(value) > 0 && Number(value) <= mostPips ? Number(value) : 0;
    const dots = Array.from({ length: pips }, () => html("i", { class: "pip" }));
    return drawRow(words.slice(0, -1).join(" "), [...drawWords("token", [value]), ...dots]);
  });
  if (facts.length + numbers.length > 0) return [html("dl", { class: "boardless" }, ...facts, ...numbers)];
  return hasNoHoldings ? [html("p", { class: "welcome" }, game.about || "Choose a move.")] : [];
}

/**
 * A position with no board in a few words, for the tree.
 * @param {Position} position
 */
export function drawSummary(position) {
  const values = position.values.map((words) => [words[0], words[words.length - 1]]);
  const rows = [...gather(position.facts), ...gather(values)];
  const lines = rows.flatMap(([head, tails]) => [html("small", {}, head), html("span", {}, tails.join(" "))]);
  return html("span", { class: "summary" }, ...lines);
}
