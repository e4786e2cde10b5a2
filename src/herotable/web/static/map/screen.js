// The map as a seat's screen: its layout, the table's stream, and the panels that work with the map.

import "./dock.js";
import "./main.js";
import { board, enter, wayAmong } from "./board.js";
import { ping } from "./effects.js";
import { refresh } from "./following.js";
import { aiming } from "./modes/aiming.js";
import { planning, rest } from "./modes/playing.js";
import { TOOLS } from "./modes/tools.js";
import { byId, fieldsOf, part, pressed, role, say, svg } from "./parts.js";

/** @type {HTMLDialogElement} */
const panel = byId("panel");
/** @type {Set<string>} */
const pointedAt = new Set();

/** A screen has one of two layouts. @param {boolean} mapped */
function layOut(mapped) {
  if (document.body.hasAttribute("data-map") === mapped) return;
  document.body.toggleAttribute("data-map", mapped);
  byId("map-layout").setAttribute("media", mapped ? "all" : "not all");
  byId("plain-layout").setAttribute("media", mapped ? "not all" : "all");
}

document.addEventListener("table-update", ({ detail: { battlemap, pointers } }) => {
  if (battlemap) layOut(battlemap !== "null");
  const lines = [...byId("log").querySelectorAll("[data-fresh] [data-blow]")].reverse();
  refresh({ streamed: battlemap, blows: lines.map((line) => JSON.parse(line.getAttribute("data-blow") ?? "")) });
  for (const { key, who, place } of JSON.parse(pointers ?? "[]")) {
    if (pointedAt.has(key)) continue;
    pointedAt.add(key);
    ping(place, who);
    say(`${who} points at ${board.scene.tokens.find((token) => token.place === place)?.name ?? place}.`);
  }
});
if (document.body.dataset.live) refresh(); // The stream's first event came before this script.

/** @type {(form: HTMLFormElement) => void} */
function offerToShow(form) {
  const button = Object.assign(document.createElement("button"), { type: "button", textContent: "Show it on the map" });
  button.onclick = () => {
    panel.close();
    enter(planning(fieldsOf(form)));
  };
  form.append(button);
}

// A place is better pointed at than typed, and a target better tapped than looked for in a list.
document.addEventListener("htmx:afterSwap", ({ detail: { target } }) => {
  if (target.id !== "panel-body" || !document.body.hasAttribute("data-map")) return;
  if (board.mode.name === "aiming" || panel.matches(":not(:modal)")) rest();
  const form = target.querySelector("form");
  if (!form) return;
  const named = Object.fromEntries(fieldsOf(form));
  const { ways, aims, actor } = board.scene;
  const [way, aim] = [ways, aims].map((all) => (named.actor === actor ? wayAmong(all, named) : undefined));
  const blank = form.querySelector('[name="inputs.place"]');
  if (blank?.matches('[type="hidden"]')) return void ((way || aim) && offerToShow(form));
  if (way && !form.querySelector("[data-target]")) {
    panel.close();
    rest(way);
    svg.focus({ preventScroll: true });
  } else if (aim || form.querySelector("[data-target]")) {
    if (aim) blank?.closest("label")?.toggleAttribute("hidden", true);
    enter(aiming(form, aim));
  }
});

panel.addEventListener("close", () => !panel.open && board.mode.name === "aiming" && !board.mode.tool && rest());
panel.addEventListener("click", (event) => {
  const { tool } = pressed(event);
  if (!tool) return;
  panel.close();
  enter(TOOLS[tool]());
});

document.addEventListener("htmx:beforeSend", ({ detail: { elt, xhr } }) => {
  if (elt.id === "map-file") xhr.addEventListener("load", () => xhr.status === 204 && panel.close());
});

/** A map dropped anywhere on the GM's screen would otherwise be taken for a character. @param {DragEvent} event */
async function takeMap(event) {
  const files = event.dataTransfer?.files;
  if (role !== "gm" || panel.open || !/\.(dd2vtt|df2vtt|uvtt|png|jpe?g|webp)$/i.test(files?.[0]?.name ?? "")) return;
  event.preventDefault();
  event.stopPropagation();
  await htmx.ajax("GET", "map/setup", { target: "#panel-body" });
  setTimeout(() => Object.assign(part("chosen"), { files }).dispatchEvent(new Event("change", { bubbles: true })), 100);
}

addEventListener("drop", takeMap, { capture: true });
