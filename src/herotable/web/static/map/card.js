// The card that tells of a tapped fighter, or of a move before it is made. The server draws it.

import { warn } from "../page.js";
import { actor, ask } from "./board.js";
import { drawShapes } from "./draw.js";
import { part, svg } from "./parts.js";

export const card = part("card");
let latest = 0;
let shown = "";

/**
 * With `again`, only a plan's verdict changes, so that what is being typed in it stays.
 * Gives whether it worked, or nothing if a later request has overtaken it.
 * @type {(path: string, query: Query, again?: boolean) => Promise<boolean | undefined>}
 */
export async function openCard(path, query, again = false) {
  const mine = ++latest;
  const reply = await ask(path, query).catch(() => null);
  const html = await reply?.text();
  if (mine !== latest) return;
  if (!reply?.ok || !html) {
    if (!again) warn(html ?? "herotable cannot be reached.");
    return false;
  }
  const fresh = Object.assign(document.createElement("div"), { innerHTML: html });
  const verdict = fresh.querySelector("[data-verdict]");
  drawShapes(JSON.parse(fresh.querySelector("[data-shapes]")?.getAttribute("data-shapes") ?? "{}"), actor()?.place);
  if (again && verdict) card.querySelector("[data-verdict]")?.replaceWith(verdict);
  else if (!again || html !== shown) card.replaceChildren(...fresh.childNodes);
  [shown, card.hidden] = [html, false];
  htmx.process(card);
  if (!again) {
    fill(new URLSearchParams(query));
    part("card-title").focus({ preventScroll: true });
  }
  return true;
}

// A fold's buttons are made only when it opens, so that the card shows sooner.
card.addEventListener(
  "toggle",
  ({ target }) => {
    const waiting = target instanceof HTMLDetailsElement && target.open && target.querySelector("template");
    if (!waiting) return;
    waiting.replaceWith(waiting.content);
    htmx.process(target);
  },
  { capture: true },
);

/** The modifiers that were set before the card opened. @param {URLSearchParams} query */
function fill(query) {
  for (const field of card.querySelectorAll('[name^="inputs."]:not([type="hidden"])')) {
    const input = /** @type {HTMLInputElement} */ (field);
    const value = query.getAll(input.name).at(-1);
    if (value === undefined) continue;
    if (input.type === "checkbox") input.checked = value === "true";
    else if (input.type === "radio") input.checked = value === input.value;
    else input.value = value;
  }
}

export function closeCard() {
  latest++;
  if (card.contains(document.activeElement)) svg.focus({ preventScroll: true });
  card.hidden = true;
}
