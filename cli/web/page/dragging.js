// Lets a piece be dragged from one cell to another, which is the same as clicking the two.

/** A pointer that moves less than this, in pixels, has clicked. */
const leastDrag = 6;

/** @param {Element | null} element */
function cellUnder(element) {
  const cell = element?.closest(".cell");
  return cell instanceof SVGGElement ? cell : null;
}

/**
 * @param {HTMLElement} home holds the board, in which the cells to drag from have the class `movable`
 * @param {{lifted: (cell: string) => void, dropped: (from: string, to: string) => void}} listener
 */
export function allowDragging(home, listener) {
  /** @type {{from: string, x: number, y: number, ghost: SVGElement | null} | null} */
  let drag = null;
  let hasJustDropped = false;

  home.addEventListener("pointerdown", (event) => {
    const cell = cellUnder(/** @type {Element} */ (event.target));
    hasJustDropped = false;
    if (event.button !== 0 || !event.isPrimary || !cell?.classList.contains("movable")) return;
    drag = { from: cell.dataset.cell ?? "", x: event.clientX, y: event.clientY, ghost: null };
  });

  // Chromium ignores touch-action inside an SVG, and would scroll the page.
  home.addEventListener("touchmove", (event) => drag && event.preventDefault(), { passive: false });

  document.addEventListener("pointermove", ({ clientX, clientY }) => {
    const board = home.querySelector("svg");
    if (!drag || !board || (!drag.ghost && Math.hypot(clientX - drag.x, clientY - drag.y) < leastDrag)) return;
    if (!drag.ghost) {
      const piece = board.querySelector(`[data-cell="${drag.from}"] .piece`);
      if (!piece) return;
      drag.ghost = /** @type {SVGElement} */ (piece.cloneNode(true));
      drag.ghost.classList.add("dragged");
      listener.lifted(drag.from);
    }
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(board.getScreenCTM()?.inverse());
    drag.ghost.setAttribute("transform", `translate(${x} ${y})`);
    board.append(drag.ghost);
  });

  /** @param {PointerEvent} event */
  const end = ({ type, clientX, clientY }) => {
    const ended = drag;
    drag = null;
    if (!ended?.ghost) return;
    ended.ghost.remove();
    hasJustDropped = true;
    const to = cellUnder(document.elementFromPoint(clientX, clientY))?.dataset.cell;
    if (type === "pointerup" && to && to !== ended.from) listener.dropped(ended.from, to);
  };
  document.addEventListener("pointerup", end);
  document.addEventListener("pointercancel", end);

  // A drag that ends where it began is followed by a click, which would put the piece down again.
  home.addEventListener("click", (event) => hasJustDropped && event.stopPropagation(), { capture: true });
}
