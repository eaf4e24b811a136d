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
