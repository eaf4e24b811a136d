// Every element is made here, and text only ever becomes a text node: nothing from a rules file is read as markup.

/** @typedef {Record<string, string | number>} Attributes */

/**
 * @template {Element} Made
 * @param {Made} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {(Node | string)[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {() => unknown} action
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function button(action, attributes, ...children) {
  const element = html("button", attributes, ...children);
  element.addEventListener("click", action);
  return element;
}

/**
 * @template {HTMLElement} Found
 * @param {string} id
 * @param {new () => Found} type
 */
export function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`The page has no ${type.name} #${id}`);
  return element;
}

/**
 * Makes `chosen` the one element of its group that Tab stops at; arrow keys reach the others.
 * @param {(HTMLElement | SVGElement)[]} group
 * @param {HTMLElement | SVGElement | undefined} chosen
 */
export function setTabStop(group, chosen) {
  for (const element of group) element.tabIndex = element === chosen ? 0 : -1;
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * A button that ignores the second click of a double click, which would make the next player's move.
 * @param {() => unknown} action
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function moveButton(action, attributes, ...children) {
  const element = html("button", attributes, ...children);
  element.addEventListener("click", (event) => event.detail < 2 && action());
  return element;
}

/**
 * Replaces what is in `home`. If the focus was there, it goes to the button in the same place, or the last.
 * @param {HTMLElement} home
 * @param {Node[]} children
 * @param {() => void} focusElsewhere for when no button is left
 */
export function replaceKeepingFocus(home, children, focusElsewhere) {
  const controls = () => [...home.querySelectorAll("button")];
  const place = controls().findIndex((control) => control === document.activeElement);
  home.replaceChildren(...children);
  if (place < 0) return;
  const heir = controls()[place] ?? controls().at(-1);
  if (heir) heir.focus({ preventScroll: true });
  else focusElsewhere();
}

/**
 * Redraws `home` only if `source` has changed, so that a control does not lose the focus while it is being used.
 * @param {HTMLElement} home
 * @param {unknown} source
 * @param {() => Node[]} draw
 */
export function redraw(home, source, draw) {
  const stamp = JSON.stringify(source);
  if (home.dataset.stamp !== stamp) home.replaceChildren(...draw());
  home.dataset.stamp = stamp;
}
