// Shows where a condition that a designer types holds, in every position until it is cleared.

import { ask, messageOf } from "./api.js";
import { byId, counted } from "./dom.js";

/** @import { Board } from "./board.js" */
/** @import { Protocol } from "./api.js" */
/** @import { Match } from "./match.js" */

/** @param {Protocol["evaluate"][1]} evaluation */
function inWords({ variables, bindings, total }) {
  if (total === 0) return "It does not hold.";
  if (variables.length === 0) return "It holds.";
  const listed = bindings.map((values) => values.join(" ")).join(", ");
  const more = total > bindings.length ? ", …" : "";
  return `It holds in ${counted(total, "way")}. ${variables.join(" ")}: ${listed}${more}`;
}

export class Query {
  #field = byId("condition", HTMLInputElement);
  #text = "";
  /** Counts questions, so that the answer to an older one is dropped. */
  #asked = 0;
  #match;
  #board;

  /**
   * @param {Match} match
   * @param {Board} board
   */
  constructor(match, board) {
    this.#match = match;
    this.#board = board;
    byId("asking", HTMLElement).addEventListener("submit", (event) => {
      event.preventDefault();
      this.#ask(this.#field.value.trim());
    });
    this.#field.addEventListener("input", () => this.#field.value === "" && this.#ask(""));
  }

  /** @param {boolean} isSameGame */
  show(isSameGame) {
    if (!isSameGame) this.#field.value = "";
    this.#ask(isSameGame ? this.#text : "");
  }

  /** @param {string} text */
  async #ask(text) {
    const number = (this.#asked += 1);
    this.#text = text;
    this.#board.mark("queried", []);
    const [sentence, cells, kind] = await this.#evaluate(text);
    if (number !== this.#asked) return;
    this.#board.mark("queried", cells);
    Object.assign(byId("answer", HTMLElement), { textContent: sentence, className: kind });
  }

  /**
   * @param {string} text
   * @returns {Promise<[string, string[], string]>} what to say, the cells to mark, and the class to say it in
   */
  async #evaluate(text) {
    if (text === "") return ["", [], ""];
    try {
      const evaluation = await ask("evaluate", this.#match.line, { text });
      return [inWords(evaluation), evaluation.cells, ""];
    } catch (error) {
      return [messageOf(error), [], "mistakes"];
    }
  }
}
