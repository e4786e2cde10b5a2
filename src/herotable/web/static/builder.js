// The builder's taps and keystrokes go to the server one at a time, in order, and each reply is the whole screen.

import { refold } from "./page.js";

/** @typedef {{ use?: string, value?: string, at?: string }} Edit */

const form = /** @type {HTMLFormElement} */ (document.getElementById("builder"));
// As a preview, an edit is not dropped for following closely on another, as an act would be.
const sender = document.body.appendChild(document.createElement("div"));
sender.dataset.preview = "";

/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

/** @type {(Edit | "save")[]} */
const queue = [];

/** @param {Edit | "save"} edit */
async function send(edit) {
  if (queue.push(edit) > 1) return;
  form.ariaBusy = "true";
  for (let next = queue[0]; next; queue.shift(), next = queue[0]) {
    if (next === "save") htmx.trigger(form, "save");
    else await post(next);
  }
  form.ariaBusy = null;
}

/** @param {Edit} edit */
function post(edit) {
  const values = { ...Object.fromEntries(new FormData(form)), ...edit };
  const options = { source: sender, target: sender, swap: "none", values };
  return htmx.ajax("POST", location.href, options).catch(() => {}); // The page has said what went wrong.
}

/** @param {Edit} edit */
function sendLatest(edit) {
  const last = queue.length > 1 && queue.at(-1);
  if (last && last !== "save" && last.use === edit.use && !["up", "down"].includes(last.value ?? "")) queue.pop();
  send(edit);
}

document.addEventListener("htmx:afterRequest", ({ detail: { elt, xhr } }) => {
  if (elt !== sender || xhr.status !== 200) return;
  const [was, work] = [field("at").value, field("work").value];
  const fresh = document.createElement("div");
  fresh.innerHTML = xhr.responseText;
  refold(fresh);
  const at = /** @type {HTMLInputElement} */ (fresh.querySelector("[name=at]")).value;
  if (at === was && Boolean(fresh.querySelector("nav")) === Boolean(form.querySelector("nav"))) redraw(fresh);
  else turnTo(fresh, at, work);
  field("work").dispatchEvent(new Event("input", { bubbles: true })); // So that it is kept as a draft.
});

/**
 * The control in use stays, with its ancestors, so that a phone's keyboard stays open and no tap is lost.
 * @param {HTMLElement} fresh
 */
function redraw(fresh) {
  const search = form.querySelector("#search");
  const kept = document.activeElement;
  const twin = kept?.id && form.contains(kept) ? fresh.querySelector(`#${kept.id}`) : null;
  if (search && search !== kept) fresh.querySelector("#search")?.replaceWith(search);
  if (!(kept && twin)) form.replaceChildren(...fresh.childNodes);
  else if (kept instanceof HTMLButtonElement) kept.replaceChildren(...twin.childNodes);
  for (let [old, now] = [kept, twin]; old?.parentElement && now?.parentElement && old !== form; ) {
    const [parent, freshParent] = [old.parentElement, now.parentElement];
    const siblings = [...freshParent.childNodes];
    for (const other of [...parent.childNodes]) if (other !== old) other.remove();
    old.before(...siblings.slice(0, siblings.indexOf(now)));
    old.after(...siblings.slice(siblings.indexOf(now) + 1));
    [old, now] = [parent, freshParent];
  }
  filter();
}

/** @type {Map<string, number>} */
const scrolled = new Map();

/**
 * Each screen has a place in the browser's history, so that Back goes back. One that was left by buying does not.
 * @param {HTMLElement} fresh
 * @param {string} at
 * @param {string} workBefore
 */
function turnTo(fresh, at, workBefore) {
  if (field("at").value !== at) scrolled.set(field("at").value, scrollY);
  form.replaceChildren(...fresh.childNodes);
  /** @type {string[]} */
  const trail = history.state ?? [""];
  const back = trail.indexOf(at) + 1 - trail.length;
  if (trail.includes(at)) back && history.go(back);
  else if (field("work").value === workBefore) history.pushState([...trail, at], "");
  else history.replaceState([...trail.slice(0, -1), at], "");
  document.getElementById("screen-title")?.focus({ preventScroll: true });
  scrollTo(0, trail.includes(at) ? (scrolled.get(at) ?? 0) : 0);
  // What was bought from a list, and has no screen of its own, is at the end of this one.
  const bought = trail.includes(at) && field("work").value.length > workBefore.length;
  if (bought) [...form.querySelectorAll(".group:has(header)")].at(-1)?.scrollIntoView({ block: "nearest" });
}

history.scrollRestoration = "manual";
addEventListener("popstate", ({ state }) => {
  const at = state?.at(-1) ?? "";
  if (at !== field("at").value) send({ at });
});

/** @param {string} text */
const plain = (text) => text.toLowerCase().replace(/[^\p{L}\p{N} ]/gu, "");

function filter() {
  const [search, unfound] = [form.querySelector("#search"), document.getElementById("unfound")];
  if (!(search instanceof HTMLInputElement && unfound)) return;
  const words = plain(search.value).split(" ");
  for (const row of form.querySelectorAll("li")) {
    const text = plain(`${row.textContent} ${row.dataset.keywords ?? ""}`);
    row.hidden = row.closest(".group") !== null && !words.every((word) => text.includes(word));
  }
  unfound.hidden = form.querySelector(".group li:not([hidden])") !== null;
}

form.addEventListener("submit", (event) => event.preventDefault());

form.addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("button");
  if (!button) return;
  const { use, go, save } = button.dataset;
  button.focus({ preventScroll: true }); // Safari leaves it in the last field, which would then not be redrawn.
  if (use) send({ use, value: button.value });
  else if (go !== undefined) send({ at: go });
  else if (save !== undefined) send("save");
});

form.addEventListener("input", ({ target }) => {
  if (!(target instanceof HTMLInputElement || target instanceof HTMLSelectElement)) return;
  const { use } = target.dataset;
  const value = target instanceof HTMLInputElement && target.type === "checkbox" ? target.checked : target.value;
  if (target.id === "search") filter();
  else if (use && (target.validity.valid || target.validity.rangeOverflow)) sendLatest({ use, value: `${value}` });
});
