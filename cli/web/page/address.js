// Keeps the game in the page's address, so that it outlasts a reload, Back and Forward reach it, and it can be shared.
// All but the game's name is in the fragment, which is not sent to the server and so has no limit there.

/** @import { Line } from "./api.js" */

/**
 * All that the page needs to show a game again.
 * @typedef {object} Bookmark
 * @property {Line} line with every move, those that were undone too
 * @property {number | null} at how many of them are played, or null for all
 * @property {string[]} seats
 */

/** @param {Bookmark} bookmark */
export function addressOf({ line, at, seats }) {
  const fragment = new URLSearchParams();
  for (const [name, value] of Object.entries(line.settings)) fragment.append("set", `${name}:${value}`);
  if (seats.length > 0) fragment.set("seats", seats.join("."));
  if (line.seat) fragment.set("as", String(line.seat));
  if (line.editing) fragment.set("editing", "");
  if (line.start !== null) fragment.set("start", JSON.stringify(JSON.parse(line.start)));
  if (at !== null) fragment.set("at", String(at));
  for (const move of line.moves) fragment.append("m", move);
  return `?${new URLSearchParams({ game: line.game })}${fragment.size > 0 ? `#${fragment}` : "#"}`;
}

/** @returns {Bookmark | null} null if the address names no game */
export function bookmarkInAddress() {
  const game = new URLSearchParams(location.search).get("game");
  if (game === null) return null;
  const fragment = new URLSearchParams(location.hash.slice(1));
  /** @param {string} key */
  const count = (key) => (/^\d{1,9}$/.test(fragment.get(key) ?? "") ? Number(fragment.get(key)) : null);
  const settings = fragment.getAll("set").map((pair) => pair.split(":"));
  /** @type {Line} */
  const line = {
    game,
    settings: Object.fromEntries(settings.map(([name, value]) => [name, Number(value)])),
    start: fragment.get("start"),
    moves: fragment.getAll("m"),
    seat: count("as") ?? 0,
    editing: fragment.has("editing") || undefined,
  };
  return { line, at: count("at"), seats: fragment.get("seats")?.split(".") ?? [] };
}
