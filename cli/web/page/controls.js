// What surrounds the board: settings, seats, the moves so far, and files.

import { ask } from "./api.js";
import { button, byId, html, setTabStop } from "./dom.js";
import { seatKinds } from "./match.js";
import { drawSwatch } from "./pieces.js";

/** @import { Match } from "./match.js" */

/** Far more than a saved game takes, and less than the server accepts in one request. */
const largestFile = 400_000;

/**
 * Redraws `home` only if `source` has changed, so that a control does not lose the focus while it is being used.
 * @param {HTMLElement} home
 * @param {unknown} source
 * @param {() => Node[]} draw
 */
function redraw(home, source, draw) {
  const stamp = JSON.stringify(source);
  if (home.dataset.stamp !== stamp) home.replaceChildren(...draw());
  home.dataset.stamp = stamp;
}

/** @param {Match} match */
export function showSettings(match) {
  const home = byId("settings", HTMLElement);
  const { settings } = match.view.game;
  redraw(home, [match.line.game, settings.map(({ name }) => name)], () =>
    settings.map(({ name, low, high }) => {
      const input = html("input", { type: "number", name, min: low, max: high, required: "" });
      input.addEventListener("change", () => {
        if (!input.reportValidity()) return;
        const change = { [name]: input.valueAsNumber };
        const line = () => ({ ...match.line, settings: { ...match.line.settings, ...change }, start: null, moves: [] });
        match.enqueue(() => match.open(line()));
      });
      return html("label", {}, name, input);
    }),
  );
  home.querySelectorAll("input").forEach((input, index) => (input.value = String(settings[index].value)));
}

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
  const undone = match.undone.map((name) => (name.startsWith("sealed ") ? "?" : name));
  const buttons = [...match.view.written, ...undone].map((name, index) => {
    const kind = index < played ? "quiet" : "quiet undone";
    const seek = () => match.enqueue(() => match.seek(index + 1));
    return button(seek, { class: kind, "aria-current": String(index + 1 === played) }, name);
  });
  home.replaceChildren(...buttons.map((element) => html("li", {}, element)));
  const current = buttons.at(Math.max(0, played - 1));
  setTabStop(buttons, current);
  if (current) home.scrollLeft = current.offsetLeft - home.clientWidth / 2;
  if (hadFocus) current?.focus();
  byId("undo", HTMLElement).ariaDisabled = String(played === 0 || match.isPrivate);
  byId("redo", HTMLElement).ariaDisabled = String(match.undone.length === 0);
  byId("hint", HTMLElement).ariaDisabled = String(match.view.position.result !== null);
}

/** @param {Match} match */
export async function save(match) {
  const { text } = await ask("save", match.line, {});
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
  await match.open(await ask("load", match.line, { text, name: file.name }));
}
