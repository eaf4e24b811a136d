// A scrolling grid of cards that draws only the rows in view, so that thousands cost no more than a few.

import { html } from "./dom.js";

/** In pixels. panels.css gives a card the same width. */
const cardWidth = 100;
const gap = 6;
const mostRowsInView = 3.3;

export class Cards {
  /** @type {(way: number) => void} called with -1 or 1 when an arrow key leads out of the grid, up or down */
  onLeave = () => {};
  #sheet = html("div");
  element = html("div", { class: "cards", tabindex: -1 }, this.#sheet);
  /** @type {Map<number, HTMLElement>} */
  #drawn = new Map();
  #count = 0;
  /** The card that Tab stops at. It stays drawn when it is out of view, since it may have the focus. */
  #cursor = 0;
  #isFolded = false;
  #pitch;
  #draw;

  /**
   * @param {number} cardHeight
   * @param {(indices: number[]) => HTMLElement[]} draw
   */
  constructor(cardHeight, draw) {
    this.#pitch = cardHeight + gap;
    this.#draw = draw;
    this.element.addEventListener("scroll", () => this.#layOut());
    this.element.addEventListener("keydown", (event) => this.#onKey(event));
    new ResizeObserver(() => requestAnimationFrame(() => this.#layOut())).observe(this.element);
  }

  /** @param {number} count */
  reset(count) {
    [this.#count, this.#cursor] = [count, 0];
    this.#drawn.clear();
    this.#sheet.replaceChildren();
    this.element.scrollTop = 0;
    this.#layOut();
  }

  /**
   * Shows only the row of one card, or with -1 several rows again.
   * @param {number} index
   */
  foldTo(index) {
    this.#isFolded = index >= 0;
    if (index >= 0) this.#cursor = index;
    this.#reveal();
  }

  focus(index = this.#cursor) {
    this.#cursor = Math.max(0, Math.min(index, this.#count - 1));
    this.#reveal();
    (this.#drawn.get(this.#cursor) ?? this.element).focus();
  }

  get #columns() {
    return Math.max(1, Math.floor(this.element.clientWidth / (cardWidth + gap)));
  }

  #reveal() {
    this.#layOut();
    const top = Math.floor(this.#cursor / this.#columns) * this.#pitch;
    const lowest = top + this.#pitch - this.element.clientHeight;
    this.element.scrollTop = Math.min(top, Math.max(this.element.scrollTop, lowest));
    this.#layOut();
  }

  #layOut() {
    const columns = this.#columns;
    const rows = Math.ceil(this.#count / columns);
    this.#sheet.style.height = `${rows * this.#pitch}px`;
    this.element.style.height = `${Math.min(rows, this.#isFolded ? 1 : mostRowsInView) * this.#pitch}px`;
    const { scrollTop, clientHeight } = this.element;
    const first = Math.max(0, Math.floor(scrollTop / this.#pitch) - 1) * columns;
    const end = Math.min(this.#count, (Math.ceil((scrollTop + clientHeight) / this.#pitch) + 1) * columns);
    const wanted = new Set(Array.from({ length: Math.max(0, end - first) }, (_, offset) => first + offset));
    if (this.#count > 0) wanted.add(this.#cursor);

    for (const [index, card] of this.#drawn) {
      if (wanted.has(index) || card === document.activeElement) continue;
      card.remove();
      this.#drawn.delete(index);
    }
    const missing = [...wanted].filter((index) => !this.#drawn.has(index));
    this.#draw(missing).forEach((card, place) => {
      card.addEventListener("focus", () => (this.#cursor = missing[place]));
      this.#drawn.set(missing[place], card);
      this.#sheet.append(card);
    });
    for (const [index, card] of this.#drawn) {
      card.tabIndex = index === this.#cursor ? 0 : -1;
      card.style.left = `${(index % columns) * (cardWidth + gap) + gap / 2}px`;
      card.style.top = `${Math.floor(index / columns) * this.#pitch + gap / 2}px`;
      card.style.height = `${this.#pitch - gap}px`;
    }
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const [columns, at] = [this.#columns, this.#cursor];
    const page = Math.floor(mostRowsInView) * columns;
    const next = {
      ArrowLeft: at - 1,
      ArrowRight: at + 1,
      ArrowUp: at - columns,
      ArrowDown: at + columns,
      PageUp: at - page,
      PageDown: at + page,
      Home: 0,
      End: this.#count - 1,
    }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    const isOnLastRow = Math.floor(at / columns) === Math.floor((this.#count - 1) / columns);
    if (event.key === "ArrowUp" && (this.#isFolded || next < 0)) this.onLeave(-1);
    else if (event.key === "ArrowDown" && (this.#isFolded || isOnLastRow)) this.onLeave(1);
    else this.focus(next);
  }
}
