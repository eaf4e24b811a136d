// The board that is played on, and the small ones in the tree.

import { setTabStop, svg } from "./dom.js";
import { cellWidth, centreOf, isShaded, neighbourOf, outlineOf, transformOf, viewBoxOf } from "./geometry.js";
import { drawMarkings } from "./markings.js";
import { blank, drawPiece, legendOf } from "./pieces.js";

/** @import { Cell, Game, Position, View } from "./api.js" */

/** @type {Record<string, [number, number] | undefined>} */
const arrows = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * Labels keep their size on the screen, however many cells there are.
 * @param {Game} game
 */
function labelSizeOf(game) {
  const across = game.columns.length + (game.hexagons ? game.rows.length / 2 : 0);
  return Math.min(52, 2.6 * Math.max(across, game.rows.length));
}

/** @param {Game} game */
function drawLabels(game) {
  const size = labelSizeOf(game);
  const away = cellWidth / 2 + size;
  // Hexagons are labelled beside the cells at the ends of their rows and columns, which need not fill the rectangle.
  const cells = game.hexagons ? game.cells : [];
  const rows = game.rows.map((label, row) => {
    const { x, y } = centreOf(game, cells.find((cell) => cell.row === row) ?? { row, column: 0 });
    return svg("text", { x: x - away, y }, label);
  });
  const columns = game.columns.map((label, column) => {
    const lowest = cells.findLast((cell) => cell.column === column) ?? { row: game.rows.length - 1, column };
    const { x, y } = centreOf(game, lowest);
    return svg("text", { x: game.hexagons ? x + away / 2 : x, y: y + away }, label);
  });
  return svg("g", { class: "labels", "font-size": size, "aria-hidden": "true" }, ...rows, ...columns);
}

/**
 * @param {Game} game
 * @param {Cell} cell
 * @param {string} glyph
 */
function spokenName(game, cell, glyph) {
  const { owner } = legendOf(game, glyph);
  if (glyph === blank) return `${cell.name}, empty`;
  return owner === null ? `${cell.name}, ${glyph}` : `${cell.name}, ${game.players[owner]} ${glyph}`;
}

/**
 * A board to look at, with some cells marked.
 * @param {Game} game
 * @param {Position} position
 * @param {string[]} marked
 */
export function drawSmallBoard(game, { glyphs, markings }, marked) {
  /** @type {(kind: string, cells: Cell[]) => SVGElement} */
  const tiles = (kind, cells) =>
    svg("path", { class: kind, d: cells.map((cell) => outlineOf(game, centreOf(game, cell))).join("") });
  const pieces = game.cells.flatMap((cell, index) =>
    glyphs[index] === blank ? [] : svg("g", { transform: transformOf(game, cell) }, drawPiece(game, glyphs[index])),
  );
  return svg(
    "svg",
    { class: game.graph ? "small graph board" : "small board", viewBox: viewBoxOf(game, 0), "aria-hidden": "true" },
    tiles("tile", game.cells),
    tiles(
      "tile shaded",
      game.cells.filter((cell) => isShaded(game, cell)),
    ),
    tiles(
      "wash",
      game.cells.filter((cell) => marked.includes(cell.name)),
    ),
    drawMarkings(game, markings, ["line", "side", "store"]),
    ...pieces,
  );
}

/** A board to play on, by pointer or keyboard. */
export class Board {
  /** @type {Map<string, SVGGElement>} */
  #cells = new Map();
  #cursor = "";
  #home;
  #onPick;

  /**
   * @param {HTMLElement} home
   * @param {(cell: string) => void} onPick
   */
  constructor(home, onPick) {
    this.#home = home;
    this.#onPick = onPick;
  }

  /** @param {View} view */
  show({ game, position, last }) {
    const hadFocus = this.#home.contains(document.activeElement);
    this.#cells = new Map(game.cells.map((cell, i) => [cell.name, this.#drawCell(game, cell, position.glyphs[i])]));
    const box = viewBoxOf(game, 2 * labelSizeOf(game));
    const kind = game.graph ? "graph board" : "board";
    // Lines pass under the pieces. Between tiles they would be hidden there, so they go on top.
    const under = drawMarkings(game, position.markings, game.graph ? ["line"] : []);
    const over = drawMarkings(game, position.markings, game.graph ? ["side", "store"] : ["line", "side", "store"]);
    const attributes = { class: kind, viewBox: box, role: "group", "aria-label": "Board" };
    this.#home.replaceChildren(svg("svg", attributes, drawLabels(game), under, ...this.#cells.values(), over));
    this.mark("last", last?.cells ?? []);
    this.mark("changed", last?.changed ?? []);
    this.#moveCursor(this.#cells.has(this.#cursor) ? this.#cursor : game.cells[0].name, hadFocus);
  }

  /**
   * Gives a class to these cells, and takes it from all others.
   * @param {"last" | "changed" | "target" | "picked" | "hinted" | "refused"} kind
   * @param {string[]} names
   */
  mark(kind, names) {
    for (const [name, element] of this.#cells) {
      element.classList.toggle(kind, names.includes(name));
      if (kind === "picked") element.ariaPressed = names.includes(name) ? "true" : null;
      if (kind === "target") element.ariaDescription = names.includes(name) ? "legal" : null;
    }
  }

  focus() {
    this.#moveCursor(this.#cursor, true);
  }

  /**
   * @param {string} name
   * @param {boolean} focus
   */
  #moveCursor(name, focus) {
    this.#cursor = name;
    setTabStop([...this.#cells.values()], this.#cells.get(name));
    if (focus) this.#cells.get(name)?.focus({ preventScroll: true });
  }

  /**
   * @param {Game} game
   * @param {Cell} cell
   * @param {string} glyph
   */
  #drawCell(game, cell, glyph) {
    const outline = outlineOf(game);
    const element = svg(
      "g",
      {
        class: glyph === blank ? "cell empty" : "cell",
        transform: transformOf(game, cell),
        role: "button",
        "aria-label": spokenName(game, cell, glyph),
        "data-cell": cell.name,
      },
      svg("path", { class: isShaded(game, cell) ? "tile shaded" : "tile", d: outline }),
      svg("path", { class: "wash", d: outline }),
      ...(game.graph ? [svg("circle", { class: "point", r: 11 })] : []),
      ...(game.numbered
        ? [svg("text", { class: "number", x: -36, y: -38 }, String(game.cells.indexOf(cell) + 1))]
        : []),
      drawPiece(game, glyph),
      svg("circle", { class: "dot", r: 9 }),
      svg("path", { class: "ring", d: outline }),
    );
    element.addEventListener("click", () => {
      this.#moveCursor(cell.name, false);
      this.#onPick(cell.name);
    });
    element.addEventListener("keydown", (event) => {
      const arrow = arrows[event.key];
      if (arrow) this.#moveCursor(neighbourOf(game, cell, ...arrow).name, true);
      else if (event.key === "Enter" || event.key === " ") this.#onPick(cell.name);
      else return;
      event.preventDefault();
    });
    return element;
  }
}
