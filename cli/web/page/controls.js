// What surrounds the board: seats, the moves so far, and files.

import { ask, extend } from "./api.js";
import { button, byId, html, redraw, setTabStop } from "./dom.js";
import { seatKinds } from "./match.js";
import { drawSwatch } from "./pieces.js";

/** @import { Match } from "./match.js" */

/** Far more than a saved game takes, and less than the server accepts in one request. */
const largestFile = 400_000;

/** @param {Match} match */
export function showSeats(match) {
  const { game } = match.view;
  const home = byId("seats", HTMLElement);
  redraw(home, [match.line.game, game.players], () =>
    game.players.map((name, player) => {
      const options = seatKinds.map((kind) => html("option", {}, kind));
      const select = html("select", { "aria-label": `Who plays ${name}` }, ...options);
      select.addEventListener("change", () => match.enqueue(() => match.seat(player, select.value)));
      return html("label", {}, drawSwatch(game, player), name, select);
    }),
  );
  home.querySelectorAll("select").forEach((select, player) => (select.value = match.seatOf(player)));
}

/**
 * Hides the page while the screen passes from one person to another, in a game with secrets.
 * @param {Match} match
 */
export function showCurtain(match) {
  const curtain = byId("curtain", HTMLDialogElement);
  const player = match.awaitedViewer;
  if (player === null) return curtain.close();
  const name = match.view.game.players[player];
  const show = button(() => match.enqueue(() => match.showTo(player)), { class: "primary" }, `I am ${name}`);
  curtain.replaceChildren(html("h2", {}, `Pass the screen to ${name}`), show);
  if (!curtain.open) curtain.showModal();
}

/** @param {Match} match */
export function showHistory(match) {
  const home = byId("history", HTMLElement);
  const played = match.line.moves.length;
  const hadFocus = home.contains(document.activeElement);
  const { written, stranded } = match.state;
  const buttons = written.map((name, index) => {
    const kind = index < played ? "quiet" : "quiet undone";
    const seek = () => match.enqueue(() => match.seek(index + 1));
    return button(seek, { class: kind, "aria-current": String(index + 1 === played) }, name);
  });
  const illegal = stranded.map((name) =>
    html("s", { title: "Not legal under these rules" }, name.includes(" ") ? "?" : name),
  );
  home.replaceChildren(...[...buttons, ...illegal].map((element) => html("li", {}, element)));
  const current = buttons.at(Math.max(0, played - 1));
  setTabStop(buttons, current);
  if (current) home.scrollLeft = current.offsetLeft - home.clientWidth / 2;
  if (hadFocus) (current ?? byId("status", HTMLElement)).focus();
  byId("redo", HTMLElement).ariaDisabled = String(match.state.undone.length === 0);
  byId("hint", HTMLElement).ariaDisabled = String(match.view.position.result !== null);
}

/**
 * Saves every move, those that were undone too.
 * @param {Match} match
 */
export async function save(match) {
  const { text } = await ask("save", extend(match.line, match.state.undone), {});
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  html("a", { href, download: `${match.line.game}.json` }).click();
  URL.revokeObjectURL(href);
}

/**
 * @param {Match} match
 * @param {File} file
 */
export async function load(match, file) {
  if (file.size > largestFile) throw new Error(`${file.name} is too large to be a position.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  // Windows may save JSON as UTF-16, which shows in the first two bytes with a byte order mark or without.
  const littleEndian = bytes[0] === 0xff || bytes[1] === 0;
  const bigEndian = bytes[0] === 0xfe || bytes[0] === 0;
  const text = new TextDecoder(littleEndian ? "utf-16le" : bigEndian ? "utf-16be" : "utf-8").decode(bytes);
  await match.open(
    await ask("load", { ...match.line, editing: undefined, start: null, moves: [] }, { text, name: file.name }),
  );
}
