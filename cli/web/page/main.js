// Starts the page, and connects its parts.

import { ask, listGames } from "./api.js";
import { load, save, showCurtain, showHistory, showSeats, showSettings } from "./controls.js";
import { byId, html } from "./dom.js";
import { drawFacts } from "./facts.js";
import { Match } from "./match.js";
import { say, Table } from "./table.js";
import { Tree } from "./tree.js";
import { showWords } from "./words.js";

/** @import { Line } from "./api.js" */

const gameMenu = byId("game", HTMLSelectElement);

/** @param {unknown} error */
function failed(error) {
  say(error instanceof Error ? error.message : String(error), "refusal");
}

/**
 * @param {string} game
 * @returns {Line}
 */
function startOf(game) {
  return { game, settings: {}, start: null, moves: [] };
}

/**
 * @param {Match} match
 * @param {Table} table
 * @param {Tree} tree
 */
function show(match, table, tree) {
  gameMenu.value = match.line.game;
  document.title = `${match.view.game.title} · Precept`;
  history.replaceState(null, "", `?${new URLSearchParams({ game: match.line.game })}`);
  showCurtain(match);
  showWords(match.view);
  showSettings(match);
  showSeats(match);
  showHistory(match);
  table.show();
  tree.show(match.line, match.view);
  byId("facts", HTMLElement).replaceChildren(...drawFacts(match.view));
  if (match.view.fault) say(match.view.fault, "refusal");
}

/**
 * @param {Match} match
 * @param {Table} table
 * @param {Tree} tree
 */
function listen(match, table, tree) {
  /** @type {(id: string, type: string, action: () => unknown) => void} */
  const on = (id, type, action) => byId(id, HTMLElement).addEventListener(type, () => match.enqueue(action));
  const file = byId("file", HTMLInputElement);
  const typed = byId("typed", HTMLInputElement);

  gameMenu.addEventListener("change", () => {
    const line = startOf(gameMenu.value);
    match.enqueue(() => match.open(line).finally(() => (gameMenu.value = match.line.game)));
  });
  on("undo", "click", () => match.undo());
  on("redo", "click", () => match.redo());
  on("restart", "click", () => match.restart());
  on("follow", "click", () => match.play(tree.path).then(() => table.focus()));
  on("save", "click", () => save(match));
  on("file", "change", () => file.files?.[0] && load(match, file.files[0]).finally(() => (file.value = "")));
  on("typing", "submit", async () => typed.value && (await table.type(typed.value)) && (typed.value = ""));
  byId("typing", HTMLElement).addEventListener("submit", (event) => event.preventDefault());
  byId("load", HTMLElement).addEventListener("click", () => file.click());
  byId("curtain", HTMLElement).addEventListener("close", () => showCurtain(match));
  // A hint takes a while, and does not hold up the moves behind it.
  on("hint", "click", () => void table.hint().catch(failed));

  byId("history", HTMLElement).addEventListener("keydown", (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (step) match.enqueue(() => match.seek(Math.max(0, match.line.moves.length + step)));
  });
  document.addEventListener("keydown", (event) => {
    const typing = event.target instanceof HTMLInputElement || event.target instanceof HTMLSelectElement;
    if (typing || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "Escape") table.letGo();
    for (const element of document.querySelectorAll("button"))
      if (element.ariaKeyShortcuts === event.key.toUpperCase()) element.click();
  });
}

async function start() {
  const { games, opening } = await listGames();
  gameMenu.replaceChildren(...games.map((name) => html("option", { value: name }, name)));
  const wanted = new URLSearchParams(location.search).get("game") ?? "";
  const line = { ...(games.includes(wanted) && wanted !== opening.game ? startOf(wanted) : opening), seat: 0 };

  const match = new Match(line, await ask("view", line, {}), {
    moved: () => show(match, table, tree),
    thinking: () => table.showTurn(),
    failed,
  });
  const table = new Table(match);
  const tree = new Tree(byId("tree", HTMLElement), {
    opened: (path) => (byId("follow", HTMLElement).hidden = path.length === 0),
    failed,
  });
  listen(match, table, tree);
  show(match, table, tree);
  if (match.seatToMove !== "person") match.reply();
}

start().catch(failed);
