// A fold of a menu comes empty, since few are opened. Its moves are fetched while it is open.

import { get } from "./sending.js";

const RETRY = 2000;

/** What each open fold last held, by its id. @type {Map<string, string>} */
let held = new Map();
/** The latest request for each fold's moves. The reply to any other is out of date. @type {WeakMap<Element, object>} */
const requests = new WeakMap();

/** Until the reply comes, the moves are `aria-busy`, and take no taps. @param {HTMLDetailsElement} fold */
async function fill(fold) {
  const [moves, request] = [/** @type {Element} */ (fold.lastElementChild), {}];
  const isWanted = () => fold.isConnected && requests.get(fold) === request;
  const isStandIn = !requests.has(fold);
  if (isStandIn) moves.innerHTML = held.get(fold.id) ?? ""; // So that a redrawn fold keeps its height.
  requests.set(fold, request);
  moves.ariaBusy = "true";
  let html = await fetched(fold);
  while (html === undefined && isWanted()) {
    await new Promise((wake) => setTimeout(wake, RETRY));
    html = await fetched(fold);
  }
  if (html === undefined || !isWanted()) return;
  if (html !== held.get(fold.id)) {
    const focused = moves.querySelector(":focus")?.id;
    moves.innerHTML = html;
    if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  }
  held.set(fold.id, html);
  htmx.process(moves);
  moves.ariaBusy = null;
}

/** @param {HTMLDetailsElement} fold */
const fetched = (fold) =>
  get(fold.dataset.fetch ?? "")
    .then((reply) => (reply.ok ? reply.text() : undefined))
    .catch(() => undefined);

document.addEventListener(
  "toggle",
  ({ target: fold }) => {
    if (!(fold instanceof HTMLDetailsElement && fold.dataset.fetch && fold.isConnected)) return;
    if (fold.open) return void (requests.has(fold) || fill(fold));
    requests.delete(fold);
    held.delete(fold.id);
    Object.assign(fold.lastElementChild ?? {}, { innerHTML: "", ariaBusy: "true" });
  },
  { capture: true },
);

document.addEventListener("table-update", () => {
  const open = [.../** @type {NodeListOf<HTMLDetailsElement>} */ (document.querySelectorAll("[data-fetch][open]"))];
  held = new Map([...held].filter(([id]) => open.some((fold) => fold.id === id)));
  open.forEach(fill);
});
