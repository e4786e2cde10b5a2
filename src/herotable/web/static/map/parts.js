// The map's elements. Text goes into them only as text.

/** One that the page is known to have. @template {Element} [T=HTMLElement] @param {string} id */
export const byId = (id) => /** @type {T} */ (/** @type {Element | null} */ (document.getElementById(id)));

/** @param {string} name */
export const part = (name) => byId(`map-${name}`);

export const root = byId("map");
/** @type {SVGSVGElement} */
export const svg = byId("map-svg");
export const role = root.dataset.role;

/** The `data-` attributes of the button that was pressed. @param {Event} event */
export const pressed = ({ target }) => (target instanceof Element && target.closest("button")?.dataset) || {};

/** @param {HTMLFormElement} form */
export const fieldsOf = (form) =>
  new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, String(value)]));

/** @type {<T extends Element>(element: T, attributes: object) => T} */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

/** @type {(tag: string, attributes?: object, ...children: (Node | string | false)[]) => SVGElement} */
export function make(tag, attributes = {}, ...children) {
  const element = set(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes);
  element.append(...children.filter((child) => child !== false));
  return element;
}

/** For a screen reader. @param {string} text */
export function say(text) {
  part("said").textContent = text;
}
