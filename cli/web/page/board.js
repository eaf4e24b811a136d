// The board that is played on, and the small ones in the tree.

import { setTabStop, svg } from "./dom.js";
import { cellWidth, centreOf, isShaded, neighbourOf, outlineOf, transformOf, viewBoxOf } from "./geometry.js";
import { drawMarkings } from "./markings.js";
import { blank, drawPiece, drawPile, legendOf } from "./pieces.js";

/** @import { Cell, Game, Marking, Picture, View } from "./api.js" */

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
  const fromTopLeft = game.flipped ? cells.toReversed() : cells;
  const [left, bottom] = game.flipped ? [game.columns.length - 1, 0] : [0, game.rows.length - 1];
  const rows = game.rows.map((label, row) => {
    const { x, y } = centreOf(game, fromTopLeft.find((cell) => cell.row === row) ?? { row, column: left });
    return svg("text", { x: x - away, y }, label);
  });
  const columns = game.columns.map((label, column) => {
    const { x, y } = centreOf(game, fromTopLeft.findLast((cell) => cell.column === column) ?? { row: bottom, column });
    return svg("text", { x: game.hexagons ? x + away / 2 : x, y: y + away }, label);
  });
  return svg("g", { class: "labels", "font-size": size, "aria-hidden": "true" }, ...rows, ...columns);
}

/**
 * What is on each cell. A pile takes the place of the glyph.
 * @param {Game} game
 * @param {Picture} picture
 */
function contentsOf(game, { glyphs, markings }) {
  const onCells = markings.filter(({ kind }) => kind === "pile" || kind === "note");
  return game.cells.map((cell, index) => {
    const here = onCells.filter(({ from }) => from.row === cell.row && from.column === cell.column);
    const notes = here.flatMap(({ kind, text }) => (kind === "note" ? text : []));
    if (game.numbered) notes.unshift(String(index + 1));
    return { cell, glyph: glyphs[index], pile: here.find(({ kind }) => kind === "pile"), notes };
  });
}

/**
 * @param {Game} game
 * @param {{cell: Cell, glyph: string, pile?: Marking}} contents
 */
function spokenName(game, { cell, glyph, pile }) {
  if (!pile && glyph === blank) return `${cell.name}, empty`;
  const [owner, what] = pile ? [pile.owner, pile.count] : [legendOf(game, glyph).owner, glyph];
  return owner === null ? `${cell.name}, ${what}` : `${cell.name}, ${game.players[owner]} ${what}`;
}

/**
 * @param {Game} game
 * @param {{glyph: string, pile?: Marking}} contents
 */
function drawContents(game, { glyph, pile }) {
  return pile ? drawPile(game, pile) : drawPiece(game, glyph);
}

/**
 * A board to look at, with some cells marked.
 * @param {Game} game
 * @param {Picture} picture
 * @param {string[]} marked
 */
export function drawSmallBoard(game, picture, marked) {
  /** @type {(kind: string, cells: Cell[]) => SVGElement} */
  const tiles = (kind, cells) =>
    svg("path", { class: kind, d: cells.map((cell) => outlineOf(game, centreOf(game, cell))).join("") });
  const pieces = contentsOf(game, picture)
    .filter(({ glyph, pile }) => glyph !== blank || pile)
    .map((contents) => svg("g", { transform: transformOf(game, contents.cell) }, drawContents(game, contents)));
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
    drawMarkings(game, picture.markings, ["line", "side", "store"]),
    ...pieces,
  );
}

/** A board to play on, by pointer or keyboard. */
export class Board {
  /** @type {Map<string, SVGGElement>} */
  #cells = new Map();
  #cursor = "";
  /** @type {string[]} they stay marked while a move is being made */
  #queried = [];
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

  /**
   * @param {Game} game
   * @param {Picture} picture
   * @param {View} view
   */
  show(game, picture, { last, telling, position }) {
    const hadFocus = this.#home.contains(document.activeElement);
    this.#cells = new Map(contentsOf(game, picture).map((on) => [on.cell.name, this.#drawCell(game, on)]));
    const box = viewBoxOf(game, 2 * labelSizeOf(game));
    const kind = game.graph ? "graph board" : "board";
    // Lines pass under the pieces. Between tiles they would be hidden there, so they go on top.
    const under = drawMarkings(game, picture.markings, game.graph ? ["line"] : []);
    const over = drawMarkings(game, picture.markings, game.graph ? ["side", "store"] : ["line", "side", "store"]);
    const attributes = { class: kind, viewBox: box, role: "group", "aria-label": "Board" };
    this.#home.replaceChildren(svg("svg", attributes, drawLabels(game), under, ...this.#cells.values(), over));
    this.mark("last", last?.cells ?? []);
    this.mark("changed", last?.changed ?? []);
    this.mark(position.result ? "decisive" : "noticed", telling);
    this.mark("queried", this.#queried);
    this.#moveCursor(this.#cells.has(this.#cursor) ? this.#cursor : game.cells[0].name, hadFocus);
  }

  /**
   * Gives a class to these cells, and takes it from all others.
   * @param {string} kind one of those in board.css
   * @param {string[]} names
   */
  mark(kind, names) {
    if (kind === "queried") this.#queried = names;
    const marked = new Set(names);
    for (const [name, element] of this.#cells) {
      element.classList.toggle(kind, marked.has(name));
      if (kind === "picked") element.ariaPressed = marked.has(name) ? "true" : null;
      if (kind === "target") element.ariaDescription = marked.has(name) ? "legal" : null;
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
   * @param {ReturnType<typeof contentsOf>[number]} contents
   */
  #drawCell(game, contents) {
    const { cell, glyph, notes } = contents;
    const outline = outlineOf(game);
    const element = svg(
      "g",
      {
        class: glyph === blank ? "cell empty" : "cell",
        transform: transformOf(game, cell),
        role: "button",
        "aria-label": spokenName(game, contents),
        "data-cell": cell.name,
      },
      svg("path", { class: isShaded(game, cell) ? "tile shaded" : "tile", d: outline }),
      svg("path", { class: "wash", d: outline }),
      ...(game.graph ? [svg("circle", { class: "point", r: 11 })] : []),
      drawContents(game, contents),
      ...(notes.length > 0
        ? [svg("text", { class: "note", x: game.hexagons ? -30 : -46, y: -34 }, notes.join(" "))]
        : []),
      svg("circle", { class: "dot", r: 9 }),
      svg("path", { class: "ring", d: outline }),
    );
    element.addEventListener("click", (event) => {
      this.#moveCursor(cell.name, false);
      // The second click of a double click would make the next player's move.
      if (event.detail < 2) this.#onPick(cell.name);
    });
    element.addEventListener("keydown", (event) => {
      const arrow = arrows[event.key];
      if (arrow) this.#moveCursor(neighbourOf(game, cell, ...arrow).name, true);
      else if (event.key !== "Enter" && event.key !== " ") return;
      else if (!event.repeat) this.#onPick(cell.name);
      event.preventDefault();
    });
    return element;
  }
}
