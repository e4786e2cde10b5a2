// All that the map's page knows: the scene and the ground as the server last gave them, and its one mode.

import { get } from "../sending.js";
import { drawLine, drawReach, drawShapes, trace } from "./draw.js";
import { placeAt } from "./hexes.js";
import { part, root, say } from "./parts.js";

/** @type {Scene} */
export const NO_SCENE = { ground: "", tokens: [], areas: [], actor: null, ways: [], aims: [] };

/** @type {{scene: Scene, ground: Ground, mode: Mode}} */
export const board = {
  scene: NO_SCENE,
  ground: { width: 0, height: 0, picture: "", picture_box: [], walls: [], ruler: [], things: [], bare: false },
  mode: { name: "looking", tap() {} },
};

/** @param {Mode} mode */
export function enter(mode) {
  const old = board.mode;
  board.mode = mode;
  old.leave?.();
  trace("cursor", "");
  drawLine();
  drawShapes();
  drawReach(mode.way, board.scene.tokens);
  Object.assign(root.dataset, { mode: mode.name, using: mode.tool ?? "" });
  for (const button of root.querySelectorAll("button")) {
    if (button.dataset.tool) button.setAttribute("aria-pressed", String(button.dataset.tool === mode.tool));
  }
  for (const extra of root.querySelectorAll("[data-for]")) {
    extra.toggleAttribute("hidden", !extra.matches(`[data-for~="${mode.tool}"]`));
  }
  part("done").hidden = !mode.tool;
  Object.assign(part("hint"), { textContent: mode.hint ?? "", hidden: !mode.hint });
  if (mode.hint) say(mode.hint);
  mode.start?.();
}

/** @param {string | null} id */
export const tokenOf = (id) => board.scene.tokens.find((token) => token.id === id);

/** @param {Point} point */
export function tokenAt(point) {
  const place = placeAt(point);
  return board.scene.tokens.find((token) => token.place === place);
}

/** @param {Point} point */
export const thingAt = ([x, y]) =>
  board.ground.things.findLast(
    ({ box: [left, top, width, height] }) => x >= left && x <= left + width && y >= top && y <= top + height,
  );

export const actor = () => tokenOf(board.scene.actor);

/** @param {Point} point */
export const holds = ([x, y]) => x >= 0 && y >= 0 && x <= board.ground.width && y <= board.ground.height;

/** The game's words for a distance. @param {number} hexes */
export const words = (hexes) => board.ground.ruler[Math.min(Math.round(hexes), board.ground.ruler.length - 1)];

/** @type {(ways: Way[], named?: {move?: string, using?: string}) => Way | undefined} */
export const wayAmong = (ways, named) =>
  ways.find(({ move, using }) => move === named?.move && using === (named.using ?? ""));

/** @type {(way: Way | undefined, place: Place) => string} */
export const reaches = (way, place) =>
  way?.half.includes(place) ? "a half move" : way?.full.includes(place) ? "a full move" : "";

/** @param {Token} token */
export function about({ name, side, place, bearing, height, conditions, out, hidden }) {
  const state = [...conditions, out && !conditions.length && "out", hidden && "hidden", height && `${height} m up`];
  return [name, side, ...state, bearing || `at ${place}`].filter(Boolean).join(", ");
}

/** A map that is being prepared names its encounter in every request. @type {Record<string, string>} */
export const prepared = root.dataset.encounter ? { encounter: root.dataset.encounter } : {};

/** @type {(verb: string, values: object) => Promise<void>} */
export function send(verb, values) {
  return htmx.ajax("POST", "do", { source: part("said"), swap: "none", values: { do: verb, ...prepared, ...values } });
}

/** @type {(path: string, query?: Query) => Promise<Response>} */
export function ask(path, query = {}) {
  const fields = new URLSearchParams([...new URLSearchParams(query), ...Object.entries(prepared)]);
  return get(`map/${path}?${fields}`, { headers: { "HX-Request": "true" } });
}

/** For what the page can do without. @type {(path: string, query: Query) => Promise<any>} */
export const askIfAble = (path, query) =>
  ask(path, query)
    .then((reply) => (reply.ok ? reply.json() : null))
    .catch(() => null);
