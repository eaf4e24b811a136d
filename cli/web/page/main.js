// Starts the page, and connects its parts.

import { addressOf, bookmarkInAddress } from "./address.js";
import { listGames, messageOf, startOf, traffic } from "./api.js";
import { Banners, showTraffic } from "./banners.js";
import { load, save, showCurtain, showHistory, showSeats } from "./controls.js";
import { byId, html } from "./dom.js";
import { drawChanges, drawFacts } from "./facts.js";
import { Match, stateAt } from "./match.js";
import { Query } from "./query.js";
import { Rules } from "./rules.js";
import { showSettings } from "./settings.js";
import { Setup } from "./setup.js";
import { Table } from "./table.js";
import { Tree } from "./tree.js";
import { say, showWords } from "./words.js";

/** @import { Bookmark } from "./address.js" */
/** @import { Watched } from "./api.js" */
/** @import { State } from "./match.js" */

const gameMenu = byId("game", HTMLSelectElement);

/** @param {unknown} error */
function failed(error) {
  say(messageOf(error), "refusal");
}

class Page {
  #shownGame = "";

  /**
   * @param {State} state
   * @param {Watched | null} watched
   */
  constructor(state, watched) {
    const listener = { moved: this.show.bind(this), thinking: () => this.table.showTurn(), remarked: say, failed };
    /** @type {Match} */
    this.match = new Match(state, listener);
    this.setup = new Setup(this.match);
    /** @type {Table} */
    this.table = new Table(this.match, (cell) => this.setup.put(cell));
    this.tree = new Tree(byId("tree", HTMLElement), (path) => (byId("follow", HTMLElement).hidden = path.length === 0));
    this.query = new Query(this.match, this.table.board);
    this.banners = new Banners(this.match, () => this.table.focus());
    this.rules = watched && new Rules(this.match, watched);
  }

  /** @param {Bookmark | null} aside a game that this one takes the place of, which Back is to return to */
  show(aside) {
    const { match, table } = this;
    const { line, view } = match;
    const isSameGame = line.game === this.#shownGame;
    this.#shownGame = line.game;
    if (!isSameGame) table.isFlipped = false;
    history[aside ? "pushState" : "replaceState"](null, "", addressOf(match.bookmark));
    gameMenu.value = line.game;
    document.title = `${view.game.title} · Precept`;
    byId("flip", HTMLElement).hidden = view.game.cells.length === 0;
    showCurtain(match);
    showWords(view);
    showSettings(match);
    showSeats(match);
    showHistory(match);
    table.show();
    this.setup.show();
    this.tree.show(table.game, line, view);
    this.query.show(isSameGame);
    this.banners.show(aside);
    this.rules?.show();
    byId("changes", HTMLElement).replaceChildren(...(view.last ? [drawChanges(view.last)] : []));
    byId("facts", HTMLElement).replaceChildren(drawFacts(view.position));
    if (view.fault) say(view.fault, "refusal");
  }

  listen() {
    const { match, table, tree } = this;
    /** @type {(id: string, type: string, action: () => unknown) => void} */
    const on = (id, type, action) => byId(id, HTMLElement).addEventListener(type, () => match.enqueue(action));
    const file = byId("file", HTMLInputElement);
    const typed = byId("typed", HTMLInputElement);

    gameMenu.addEventListener("change", () => {
      const line = startOf(gameMenu.value);
      match.enqueue(() => match.open(line).finally(() => (gameMenu.value = match.line.game)));
    });
    on("undo", "click", () => (table.isPicking ? table.letGo() : match.undo()));
    on("redo", "click", () => match.redo());
    on("restart", "click", () => match.restart());
    on("flip", "click", () => {
      table.isFlipped = !table.isFlipped;
      this.show(null);
    });
    on("follow", "click", () => match.play(tree.path).then(() => table.focus()));
    on("save", "click", () => save(match));
    on("file", "change", () => file.files?.[0] && load(match, file.files[0]).finally(() => (file.value = "")));
    on("typing", "submit", async () => typed.value && (await table.type(typed.value)) && (typed.value = ""));
    byId("typing", HTMLElement).addEventListener("submit", (event) => event.preventDefault());
    byId("load", HTMLElement).addEventListener("click", () => file.click());
    byId("curtain", HTMLElement).addEventListener("close", () => showCurtain(match));
    // A hint takes a while, and does not hold up the moves behind it.
    on("hint", "click", () => void table.hint().catch(failed));

    addEventListener("popstate", () => {
      const bookmark = bookmarkInAddress();
      if (bookmark) match.enqueue(() => match.restore(bookmark));
    });
    byId("history", HTMLElement).addEventListener("keydown", (event) => {
      const step = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity }[event.key];
      if (!step) return;
      event.preventDefault();
      match.enqueue(() => match.seek(Math.max(0, match.line.moves.length + step)));
    });
    document.addEventListener("keydown", (event) => this.#onKey(event));
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const isTyping = event.target instanceof HTMLInputElement && event.target.type !== "checkbox";
    if (isTyping || event.ctrlKey || event.metaKey || event.altKey || byId("curtain", HTMLDialogElement).open) return;
    if (event.key === "Escape") this.table.letGo();
    for (const element of document.querySelectorAll("button")) {
      if (element.ariaKeyShortcuts !== event.key.toUpperCase()) continue;
      // A menu that has the focus would take the key for the first letter of an option.
      event.preventDefault();
      element.click();
    }
  }
}

async function start() {
  traffic.changed = showTraffic;
  const { games, opening, watched } = await listGames();
  gameMenu.replaceChildren(...games.map((name) => html("option", { value: name }, name)));
  const linked = bookmarkInAddress();
  const standard = { line: opening, at: null, seats: [] };
  const wanted = linked && (linked.line.game !== opening.game || location.href.includes("#")) ? linked : standard;
  const state = await stateAt(wanted).catch(async (error) => {
    // The link stays behind Back, since another server may be able to open it.
    history.pushState(null, "", "?");
    return { ...(await stateAt(standard)), remarks: [`The link cannot be opened: ${messageOf(error)}`] };
  });
  const page = new Page(state, watched);
  page.listen();
  page.show(state.isPartial ? wanted : null);
  page.match.resume();
  page.rules?.watch();
}

start().catch(failed);
