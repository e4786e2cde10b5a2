// A seat's screen: it follows the table's stream, names its step in each request, and opens panels.

import "./attention.js";
import { forgetGone, setValue } from "./drafts.js";
import "./folds.js";
import "./odds.js";
import { refold, takeFiles } from "./page.js";
import { patch } from "./patching.js";
import { reopenAfterReload } from "./reopening.js";
import { refreshSheet, sheet } from "./sheet.js";
import { follow } from "./stream.js";

const $ = (id) => document.getElementById(id);
const panel = $("panel");

let step = $("status").dataset.step;

// Following the table

const drawn = new Map();
const following = follow("", update, (trouble) => Object.assign($("offline"), { textContent: trouble, hidden: !trouble }));

function update({ step: newStep = step, log, ...regions }) {
  const before = glance();
  const focused = document.activeElement;
  const people = drawn.get("listeners") ?? regions.listeners;
  for (const [name, html] of Object.entries(regions)) {
    if (!$(name) || drawn.get(name) === html) continue;
    drawn.set(name, html);
    redraw($(name), html, name !== "question" || html.includes(`data-asked="${before.asked}"`));
  }
  for (const line of $("log").querySelectorAll("[data-fresh]")) delete line.dataset.fresh;
  const news = log === undefined ? [] : relist(log.split(" ").filter(Boolean), regions);
  if (people !== drawn.get("listeners") && panel.querySelector("[data-people]")) renew(panel.dataset.url);
  forgetGone("roll "); // A later roll may be asked for in the same words.
  step = newStep;
  document.body.dataset.live = step;
  settle();
  refreshSheet();
  document.dispatchEvent(new CustomEvent("table-update", { detail: { ...regions, step } }));
  react(before, glance(), focused, news);
}

function redraw(region, html, keepTyping) {
  const fields = region.matches("select") ? [region] : region.querySelectorAll("input[id], select[id]");
  const typed = keepTyping ? [...fields].map((field) => [field.id, field.value, field.selectedOptions?.[0]?.text]) : [];
  const hasOdds = html.includes("data-of=");
  if (region.matches("#roster, #fighters, #mine, #status, #tools, #moves") && !hasOdds) patch(region, html);
  else region.innerHTML = html;
  for (const [id, value, label] of typed) if ($(id)) setValue($(id), value, label?.replace(/( \(gone\))?$/, " (gone)"));
  refold(region);
  htmx.process(region);

}

// The log comes as the names of its lines, with the HTML of the new ones. Gives what those say, oldest first.
function relist(names, sent) {
  const old = [...$("log").children];
  const html = (name) => sent[name] ?? $("log").querySelector(`[data-line="${name}"]`).innerHTML;
  const fresh = [];
  const items = [...names].reverse().map((name) => {
    const at = old.findLastIndex((item) => item.dataset.line === name);
    if (at >= 0) return old.splice(at, 1)[0];
    const item = Object.assign(document.createElement("li"), { innerHTML: html(name) });
    Object.assign(item.dataset, { line: name, fresh: "" });
    fresh.push(item.querySelector(".said").dataset.said);
    return item;
  });
  for (const item of old) item.remove();
  // Only what is out of place moves, so a line that someone is reading keeps its focus.
  items.reverse().forEach((item, n) => {
    const here = $("log").children[n] ?? null;
    if (here !== item) $("log").insertBefore(item, here);
  });
  return fresh.slice(-5);
}

function glance() {
  return {
    asked: document.querySelector("[data-asked]")?.dataset.asked,
    page: document.querySelector("[data-page]")?.dataset.page,
    acting: document.querySelector(".menu.acting h2")?.textContent,
  };
}

// Tells a screen reader what is new, and keeps the keyboard where the play is.
function react(before, now, focused, news) {
  const turnOver = before.acting && !now.acting && !focused.closest("#chat");
  if (now.page !== before.page || turnOver) scrollTo(0, 0);
  const asking = now.asked && now.asked !== before.asked;
  const call = asking ? $("asked").textContent : now.acting !== before.acting && now.acting;
  if (news.length || call) $("spoken").textContent = [...news, call || ""].join(" ");
  if (asking && panel.querySelector("[data-timely]")) panel.close();
  if (asking && sheet.matches(":modal") && !focused.matches("input, select")) sheet.close();
  if (panel.open || sheet.matches(":modal") || focused.closest("#chat, #sheet :is(input, select)")) return;
  if (asking) {
    $("asked").focus({ preventScroll: true });
    $("question").scrollIntoView({ block: "nearest" });
    if (document.body.matches(".player")) navigator.vibrate?.(80);
  } else if (!focused.isConnected) {
    ($(focused.id) ?? lead())?.focus({ preventScroll: true });
  }
}

const lead = () => $("asked") ?? document.querySelector(".menu.acting h2") ?? $("page-title");

// Commands. Until the screen shows what one did, the buttons wait: they belong to the step before.

let awaited = 0, patience;
const ownSteps = (text) => Number(text.split(".")[1]);
const isCommand = ({ verb, path }) => verb === "post" && ["do", "house-rules", "revoke"].includes(path);

function settle() {
  if (ownSteps(step) < awaited) return;
  clearTimeout(patience);
  delete document.body.dataset.busy;
}

document.addEventListener("htmx:configRequest", (event) => {
  if (!isCommand(event.detail)) return;
  if ("busy" in document.body.dataset) event.preventDefault();
  event.detail.parameters.step = step;
});

function waitFor(steps) {
  awaited = steps;
  document.body.dataset.busy = "";
}

document.addEventListener("htmx:beforeSend", ({ detail: { xhr, requestConfig } }) => {
  const command = isCommand(requestConfig);
  if (command) waitFor(Infinity);
  // On the request itself, for the stream may redraw the button away before the reply comes.
  xhr.addEventListener("loadend", () => {
    const reached = ownSteps(xhr.getResponseHeader("Herotable-Step") ?? "0.0");
    // Another request may take a step too, as one that prepares a handout does.
    if (!command && reached <= Math.max(ownSteps(step), awaited)) return;
    waitFor(reached);
    clearTimeout(patience);
    patience = setTimeout(following.restart, 3000);
    following.hurry();
    settle();
  });
});

document.addEventListener("htmx:beforeSend", ({ detail }) => {
  const { elt, xhr, requestConfig } = detail;
  if (requestConfig.verb !== "post" || !(isCommand(requestConfig) || requestConfig.path === "reissue")) return;
  const [inPanel, inSheet, stays] = [panel.contains(elt), sheet.contains(elt), elt.closest("[data-stay]")];
  const next = elt.closest("[data-then]")?.dataset.then ?? (inPanel && stays && panel.dataset.url);
  xhr.addEventListener("loadend", () => {
    if (!xhr.status || (xhr.status === 409 && !xhr.getResponseHeader("Herotable-Choices"))) following.restart();
    if (xhr.status !== 204) return;
    if (elt.id === "chat") elt.elements.text.value = "";
    if (next) renew(next);
    else if (inPanel) panel.close();
    if (sheet.matches(":modal") && !stays) sheet.close();
    else if (inSheet) refreshSheet({ sent: true });
  });
});

// Panels

const open = (url) => htmx.ajax("GET", url, { target: "#panel-body" });
[sheet, panel].forEach(reopenAfterReload);

// Replaces what the panel shows. A late reply must not bring back a panel that has been left meanwhile.
let renewing;

function renew(url) {
  renewing = panel.dataset.url;
  htmx.ajax("GET", url, { source: panel, target: "#panel-body" });
}

panel.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.requestConfig.elt === panel) detail.shouldSwap &&= panel.open && panel.dataset.url === renewing;
});

document.addEventListener("htmx:afterSwap", ({ detail }) => {
  if (detail.target.id !== "panel-body") return;
  const url = detail.pathInfo.finalRequestPath;
  const beside = panel.querySelector("[data-beside-map]") !== null; // It leaves the map free to be tapped.
  if (panel.open && panel.matches(":modal") === beside) panel.close();
  if (beside && sheet.open) sheet.close();
  if (!panel.open) beside ? panel.show() : panel.showModal();
  if (url !== panel.dataset.url || beside) panel.scrollTop = 0;
  panel.dataset.url = url;
  if (!panel.contains(document.activeElement)) panel.querySelector("[autofocus], button").focus();
});

panel.addEventListener("keydown", ({ key }) => key === "Escape" && panel.matches(":not(:modal)") && panel.close());
panel.addEventListener("pointerdown", ({ target }) => {
  if (target === panel && panel.matches(":modal") && panel.querySelector("[data-timely]")) panel.close();
});

panel.addEventListener("close", () => {
  if (panel.open) return;
  $("panel-body").replaceChildren();
  if (!document.activeElement.closest("main *, header")) lead()?.focus({ preventScroll: true });
});

addEventListener("DOMContentLoaded", () => {
  if (location.hash !== "#new-links") return;
  history.replaceState(null, "", location.pathname);
  open("seats?imported");
});

document.addEventListener("files-dropped", async ({ detail: files }) => {
  if (document.body.matches(".spectator")) return;
  await open("add");
  takeFiles(files);
});

// Typed dice

document.addEventListener("click", ({ target }) => {
  const face = target.closest("[data-face]")?.dataset.face;
  if (face === undefined) return;
  const faces = $("faces").value.split(/[\s,]+/).filter(Boolean);
  $("faces").value = (face ? [...faces, face] : faces.slice(0, -1)).join(" ");
  $("faces").dispatchEvent(new Event("input", { bubbles: true }));
});

addEventListener("keydown", ({ key, ctrlKey, metaKey, shiftKey, target, repeat }) => {
  if (repeat || key?.toLowerCase() !== "z" || !(ctrlKey || metaKey) || document.querySelector("dialog:modal") || target.matches("input, textarea")) return;
  document.querySelector(`.tool[aria-label="${shiftKey ? "Redo" : "Undo"}"]`)?.click();
});
