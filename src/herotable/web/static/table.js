// A seat's screen: it follows the table's stream, names its step in each request, and opens panels.

import { refold, takeFiles } from "./page.js";

const $ = (id) => document.getElementById(id);
const panel = $("panel");
const SILENCE = 40_000; // Two missed heartbeats and more: the connection is dead, whatever it says.

let step = $("status").dataset.step;

// Following the table

let stream, watchdog;
const drawn = new Map();

function connect() {
  disconnect();
  stream = new EventSource("stream");
  stream.onmessage = ({ data }) => {
    alive();
    update(JSON.parse(data));
  };
  stream.addEventListener("heartbeat", alive);
  stream.addEventListener("unseated", () => setTimeout(() => location.reload(), 500));
  stream.onerror = () => {
    $("offline").hidden = false;
    if (stream.readyState === EventSource.CLOSED) {
      clearTimeout(watchdog);
      watchdog = setTimeout(recover, 3000);
    }
  };
  watchdog = setTimeout(connect, SILENCE);
}

async function recover() {
  const page = await fetch("./", { method: "HEAD" }).catch(() => null);
  if (page?.status === 404) location.reload();
  else connect();
}

function disconnect() {
  stream?.close();
  clearTimeout(watchdog);
}

function alive() {
  $("offline").hidden = true;
  clearTimeout(watchdog);
  watchdog = setTimeout(connect, SILENCE);
}

// Browsers allow few connections to one host, so a tab out of sight gives its own up.
document.addEventListener("visibilitychange", () => (document.hidden ? disconnect() : connect()));
addEventListener("online", connect);
addEventListener("pageshow", connect);

function update({ step: newStep = step, log, ...regions }) {
  const before = glance();
  const focused = document.activeElement;
  for (const [name, html] of Object.entries(regions)) {
    if (!$(name) || drawn.get(name) === html) continue;
    drawn.set(name, html);
    redraw($(name), html, name !== "question" || html.includes(`data-asked="${before.asked}"`));
  }
  const news = log === undefined ? [] : relist(log.split(" ").filter(Boolean), regions);
  step = newStep;
  document.body.dataset.live = step;
  settle();
  react(before, glance(), focused, news);
}

function redraw(region, html, keepTyping) {
  const fields = region.matches("select") ? [region] : region.querySelectorAll("input[id], select[id]");
  const typed = keepTyping ? [...fields].map((field) => [field.id, field.value]) : [];
  region.innerHTML = html;
  for (const [id, value] of typed) if ($(id)) $(id).value = value;
  refold(region);
  htmx.process(region);
  const acting = region.querySelector(".order [aria-current]");
  if (acting) acting.parentElement.scrollLeft = acting.offsetLeft - acting.parentElement.offsetLeft - 60;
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
    item.dataset.line = name;
    fresh.push(item.querySelector(".said").textContent);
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
  if (panel.open || focused.closest("#chat")) return;
  if (asking) {
    $("asked").focus({ preventScroll: true });
    $("question").scrollIntoView({ block: "nearest" });
    if (document.body.matches(".player")) navigator.vibrate?.(80);
  } else if (!focused.isConnected) {
    ($(focused.id) ?? lead())?.focus({ preventScroll: true });
  }
}

const lead = () => $("asked") ?? document.querySelector(".menu.acting h2") ?? $("page-title");

// Commands. Until the screen shows what one did, the buttons wait: a double tap must not be a second move.

let awaited = 0, patience;
const ownSteps = (text) => Number(text.split(".")[1]);
const isCommand = ({ verb, path }) => verb === "post" && ["do", "house-rules"].includes(path);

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

document.addEventListener("htmx:beforeSend", ({ detail }) => {
  const { elt, xhr, requestConfig } = detail;
  const command = isCommand(requestConfig);
  if (requestConfig.verb !== "post" || !(command || requestConfig.path === "reissue")) return;
  const next = elt.dataset.then ?? (elt.closest("[data-stay]") && panel.dataset.url);
  const inPanel = panel.contains(elt);
  if (command) {
    document.body.dataset.busy = "";
    awaited = Infinity;
  }
  // On the request itself, for the stream may redraw the button away before the reply comes.
  xhr.addEventListener("loadend", () => {
    const reached = xhr.getResponseHeader("Herotable-Step");
    awaited = reached ? ownSteps(reached) : 0;
    clearTimeout(patience);
    patience = setTimeout(connect, 3000);
    settle();
    if (xhr.status === 409) connect();
    if (xhr.status !== 204) return;
    if (elt.id === "chat") elt.elements.text.value = "";
    if (next) open(next);
    else if (inPanel) panel.close();
  });
});

// Panels

const open = (url) => htmx.ajax("GET", url, { target: "#panel-body" });

document.addEventListener("htmx:afterSwap", ({ detail }) => {
  const { like } = detail.target.dataset;
  if (like) for (const twin of panel.querySelectorAll(`[data-like="${like}"]`)) twin.textContent = detail.target.textContent;
  if (detail.target.id !== "panel-body") return;
  const url = detail.pathInfo.finalRequestPath;
  if (!panel.open) panel.showModal();
  if (url !== panel.dataset.url) panel.scrollTop = 0;
  panel.dataset.url = url;
  if (!panel.contains(document.activeElement)) panel.querySelector("[autofocus], button").focus();
});

panel.addEventListener("pointerdown", ({ target }) => {
  if (target === panel && panel.querySelector("[data-timely]")) panel.close();
});

panel.addEventListener("close", () => {
  if (panel.open) return;
  $("panel-body").replaceChildren();
  if (!document.activeElement.closest("main *, header")) lead()?.focus({ preventScroll: true });
});

document.addEventListener("files-dropped", async ({ detail: files }) => {
  if (document.body.matches(".spectator")) return;
  await open("add?party=true");
  takeFiles(files);
});

// Typed dice

document.addEventListener("click", ({ target }) => {
  const face = target.closest("[data-face]")?.dataset.face;
  if (face === undefined) return;
  const faces = $("faces").value.split(/[\s,]+/).filter(Boolean);
  $("faces").value = (face ? [...faces, face] : faces.slice(0, -1)).join(" ");
});

addEventListener("keydown", ({ key, ctrlKey, metaKey, shiftKey, target }) => {
  if (key.toLowerCase() !== "z" || !(ctrlKey || metaKey) || panel.open || target.matches("input, textarea")) return;
  document.querySelector(`.tool[aria-label="${shiftKey ? "Redo" : "Undo"}"]`)?.click();
});
