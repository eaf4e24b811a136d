// A position as the rules see it.

import { html } from "./dom.js";

/** @import { Position, View } from "./api.js" */

/** A larger number is shown in figures alone. */
const mostPips = 40;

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

/**
 * The position's facts, after what the last move deleted and added.
 * @param {View} view
 */
export function drawFacts({ position, last }) {
  const rows = [...gather(position.facts), ...gather(position.values)];
  const held = rows.map(([head, tails]) => drawRow(head, drawWords("word", tails)));
  if (position.unlisted > 0) held.push(drawRow("…", [`and ${position.unlisted.toLocaleString("en")} more`]));
  const all =
    held.length > 0 ? html("dl", { class: "held" }, ...held) : html("p", { class: "aside" }, "No fact holds.");
  if (!last) return [all];
  /** @param {"deleted" | "added"} kind */
  const change = (kind) =>
    drawRow(`${kind} by ${last.name}`, last[kind].length > 0 ? drawWords(kind, last[kind]) : ["nothing"]);
  return [html("dl", { class: "changes" }, change("deleted"), change("added")), all];
}

/**
 * What stands in for the board in a game that has none.
 * @param {Position} position
 */
export function drawWithoutBoard(position) {
  const facts = gather(position.facts).map(([head, tails]) => drawRow(head, drawWords("token", tails)));
  const values = position.values.map((words) => {
    const value = words[words.length - 1];
    const pips = Number(value) > 0 && Number(value) <= mostPips ? Number(value) : 0;
    const dots = Array.from({ length: pips }, () => html("i", { class: "pip" }));
    return drawRow(words.slice(0, -1).join(" "), [...drawWords("token", [value]), ...dots]);
  });
  if (facts.length + values.length === 0) return html("p", { class: "boardless aside" }, "No fact holds yet.");
  return html("dl", { class: "boardless" }, ...facts, ...values);
}

/**
 * The same in a few words, for the tree.
 * @param {Position} position
 */
export function drawSummary(position) {
  const values = position.values.map((words) => [words[0], words[words.length - 1]]);
  const rows = [...gather(position.facts), ...gather(values)];
  const lines = rows.flatMap(([head, tails]) => [html("small", {}, head), html("span", {}, tails.join(" "))]);
  return html("span", { class: "summary" }, ...lines);
}
