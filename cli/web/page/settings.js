// The fields for a game's settings.

import { messageOf } from "./api.js";
import { byId, html, redraw } from "./dom.js";

/** @import { Match } from "./match.js" */

const home = byId("settings", HTMLElement);

function fields() {
  return [...home.querySelectorAll("input")];
}

/**
 * @param {HTMLInputElement} field
 * @param {string} sentence empty if nothing is wrong
 */
function complain(field, sentence) {
  field.ariaInvalid = String(sentence !== "");
  byId(`refusal-of-${field.name}`, HTMLElement).textContent = sentence;
}

/**
 * Starts a game with every field that was typed in. One that is refused stays so until it, or another, is changed.
 * @param {Match} match
 * @param {HTMLInputElement} changed
 */
async function apply(match, changed) {
  const typed = fields().filter((field) => field.dataset.typed !== undefined);
  for (const field of fields()) complain(field, "");
  const unreadable = typed.find(
    (field) => !Number.isInteger(field.valueAsNumber) || Math.abs(field.valueAsNumber) > 1e9,
  );
  if (unreadable) return complain(unreadable, `Give a whole number from ${unreadable.min} to ${unreadable.max}.`);
  if (typed.length === 0) return;
  const values = Object.fromEntries(typed.map((field) => [field.name, Number(field.dataset.typed)]));
  try {
    await match.open({
      game: match.line.game,
      settings: { ...match.line.settings, ...values },
      start: null,
      moves: [],
    });
    for (const field of typed) if (Number(field.dataset.typed) === values[field.name]) delete field.dataset.typed;
  } catch (error) {
    const message = messageOf(error);
    complain(fields().find(({ name }) => message.includes(`'${name}'`)) ?? changed, message);
  }
}

/** @param {Match} match */
export function showSettings(match) {
  const { settings } = match.view.game;
  redraw(home, [match.line.game, settings.map(({ name }) => name)], () =>
    settings.map(({ name }) => {
      const field = html("input", { type: "number", name, "aria-describedby": `refusal-of-${name}` });
      field.addEventListener("input", () => (field.dataset.typing = ""));
      field.addEventListener("blur", () => delete field.dataset.typing);
      field.addEventListener("change", () => {
        delete field.dataset.typing;
        field.dataset.typed = field.value;
        match.enqueue(() => apply(match, field));
      });
      const refusal = html("span", { id: `refusal-of-${name}`, class: "refusal", role: "alert" });
      return html("div", {}, html("label", {}, name, field), refusal);
    }),
  );
  fields().forEach((field, index) => {
    const { value, low, high } = settings[index];
    [field.min, field.max] = [String(low), String(high)];
    // Even the same value would drop the selection that Tab has made, and typing would then add to it.
    const isUsers = field.dataset.typing !== undefined || field.dataset.typed !== undefined;
    if (!isUsers && field.value !== String(value)) field.value = String(value);
  });
}
