// Builds elements. Strings only ever become text nodes, so users' text stays text.

/** @typedef {Node | string | number | false | null | undefined | Children} Child */
/** @typedef {Child[]} Children */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/**
 * @param {Children} children
 * @returns {(Node | string)[]}
 */
function flatten(children) {
  return children.flatMap((child) => {
    if (Array.isArray(child)) return flatten(child);
    if (child === false || child === null || child === undefined || child === '') return [];
    return [typeof child === 'number' ? String(child) : child];
  });
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Children} children
 */
function dress(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') element.addEventListener(name.slice('on'.length), value);
    else if (value === null || value === undefined) continue;
    else if (typeof value !== 'boolean' || name.startsWith('aria-')) element.setAttribute(name, String(value));
    else element.toggleAttribute(name, value);
  }
  element.append(...flatten(children));
  return element;
}

/**
 * Makes an HTML element. A function under `onclick` and the like becomes a listener.
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} [attributes]
 * @param {Children} children
 */
export function h(tag, attributes = {}, ...children) {
  return dress(document.createElement(tag), attributes, children);
}

/**
 * Makes an SVG element.
 * @template {keyof SVGElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} [attributes]
 * @param {Children} children
 */
export function svg(tag, attributes = {}, ...children) {
  return dress(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

/**
 * Replaces an element's content. Keyboard focus inside it passes to the
 * control with the same words, or else to the element itself.
 * @param {HTMLElement} element
 * @param {Children} children
 */
export function fill(element, ...children) {
  const focused = element.contains(document.activeElement) ? document.activeElement : null;
  element.replaceChildren(...flatten(children));
  if (!focused || focused === document.activeElement) return;
  const words = (/** @type {Element} */ control) => control.getAttribute('aria-label') ?? control.textContent;
  const twin = [...element.querySelectorAll(`${focused.tagName}:not(:disabled)`)].find((other) => words(other) === words(focused));
  const heir = twin instanceof HTMLElement ? twin : element;
  if (heir === element) element.tabIndex = -1;
  heir.focus({ preventScroll: true });
}

/**
 * Finds an element of index.html.
 * @param {string} id
 */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

/**
 * Joins the class names that apply.
 * @param {(string | false | null | undefined)[]} names
 */
export function classes(...names) {
  return names.filter(Boolean).join(' ');
}
