// What the rules themselves tell a player: how to play, notices, scores, and why the game has ended.

import { byId, html } from "./dom.js";

/** @import { Game, Score, View } from "./api.js" */

/**
 * @param {Game} game
 * @param {Score} score
 */
function drawScore({ players }, { name, values }) {
  const each = values.map((value, player) => `${players.length > 1 ? `${players[player]} ` : ""}${value ?? "none"}`);
  return html("span", { class: "score" }, `${name}: ${each.join(", ")}`);
}

/** @param {View} view */
export function showWords({ game, position, notices, scores }) {
  byId("about", HTMLElement).replaceChildren(html("strong", {}, game.title), " ", game.about);
  const sentences = position.result?.sentence ? [position.result.sentence] : notices;
  byId("standing", HTMLElement).replaceChildren(
    ...sentences.map((text) => html("strong", { class: "notice" }, text)),
    ...scores.map((score) => drawScore(game, score)),
  );
}
