// What a player is told: whose turn it is, how to play, notices, scores, and why the game has ended.

import { byId, html } from "./dom.js";
import { drawSwatch } from "./pieces.js";

/** @import { Game, Score, View } from "./api.js" */

/**
 * @param {string} text
 * @param {"note" | "prompt" | "refusal"} [kind]
 */
export function say(text, kind = "note") {
  const message = byId("message", HTMLElement);
  message.textContent = text;
  message.className = kind;
}

/**
 * @param {View} view
 * @param {string} doing what the player whose turn it is does, unless chance is due
 * @param {boolean} thinking
 */
export function showStatus({ game, position }, doing, thinking) {
  const { turn, chance, result } = position;
  const player = result ? result.winner : turn;
  const text = result?.text ?? `${game.players[turn]} ${chance ? "waits for chance" : doing}`;
  const status = byId("status", HTMLElement);
  status.replaceChildren(...(player === null ? [] : [drawSwatch(game, player)]), html("span", {}, text));
  status.classList.toggle("thinking", thinking);
  byId("restart", HTMLElement).classList.toggle("primary", result !== null);
}

/**
 * @param {Game} game
 * @param {Score} score
 */
function drawScore({ players }, { name, values }) {
  const each = values.map((value, player) => `${players.length > 1 ? `${players[player]} ` : ""}${value ?? "none"}`);
  return html("span", { class: "score" }, `${name.replaceAll("-", " ")}: ${each.join(", ")}`);
}

/** @param {View} view */
export function showWords({ game, position, notices, scores }) {
  byId("about", HTMLElement).replaceChildren(html("strong", {}, game.title), " ", game.about);
  const ending = position.result?.sentence || position.result?.condition;
  const sentences = ending ? [ending] : notices;
  byId("standing", HTMLElement).replaceChildren(
    ...sentences.map((text) => html("strong", { class: "notice" }, text)),
    ...scores.map((score) => drawScore(game, score)),
  );
}
