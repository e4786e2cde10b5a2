// The battle map. The server says where everyone is and what can be reached; this page draws it, and turns
// taps and keys into the table's commands.

import { drawAreas, drawGround, drawLine, drawShapes, drawTokens, handleOf, slide, trace } from "./map-draw.js";
import { apart, beside, centre, nearest, offWall, outlines, placeAt, steps } from "./map-hexes.js";
import { viewOf } from "./map-view.js";
import { warn } from "./page.js";
import { get } from "./sending.js";

const $ = (name) => document.getElementById(`map-${name}`);
const [root, panel] = [document.getElementById("map"), document.getElementById("panel")];
const [svg, card] = [$("svg"), $("card")];
const [gm, watching] = [root.dataset.role === "gm", root.dataset.role === "spectator"];
const PLANNED = `planned ${location.pathname}`; // A move's card outlives a reload.
const THUMB = 14; // Pixels a metre, at which a hex can be tapped.

let scene = null, ground = null;
let tool = "", way = null, chosen = "", held = null, marks = [], cursor = null, reopen = null;

const view = viewOf(svg, { tap, again: tapAgain, hover, grab });
const tokenAt = (place) => scene.tokens.find((token) => token.place === place);
const actor = () => scene.tokens.find((token) => token.id === scene.actor);
const holds = ([x, y]) => x >= 0 && y >= 0 && x <= ground.width && y <= ground.height;
const words = (hexes) => ground.ruler[Math.min(Math.round(hexes), ground.ruler.length - 1)];
const say = (text) => ($("said").textContent = text);
const same = (one, other) => one?.move === other?.move && one?.using === other?.using;
const reaches = (place) => way && (way.half.includes(place) ? "a half move" : way.full.includes(place) && "a full move");
const aiming = () => way && !scene.ways.includes(way);
const going = (place) => ({ actor: scene.actor, move: way.move, using: way.using, "inputs.place": place });
const send = (verb, values) => htmx.ajax("POST", "do", { source: $("said"), swap: "none", values: { do: verb, ...values } });
const ask = (path, query) => get(`map/${path}?${new URLSearchParams(query)}`, { headers: { "HX-Request": "true" } });

// Following the table

let streamed = "", loading = false, stale = false, again;

async function refresh() {
  stale = true;
  if (loading) return;
  loading = true;
  clearTimeout(again);
  try {
    while (stale) {
      stale = false;
      const next = chosen || !streamed ? await (await ask("scene", { actor: chosen })).json() : JSON.parse(streamed);
      if (next?.actor !== chosen || !(next.ways.length || next.aims.length)) chosen = "";
      const fresh = next && next.ground !== scene?.ground ? await (await ask("ground")).json() : ground;
      if (JSON.stringify(next) !== JSON.stringify(scene)) show(fresh && next, fresh);
    }
  } catch (error) {
    if (!(error instanceof TypeError || error instanceof SyntaxError || error instanceof DOMException)) throw error;
    again = setTimeout(refresh, 3000); // The page itself says when the table is out of reach.
  } finally {
    loading = false;
  }
}

function show(next, fresh) {
  const [before, old] = [scene, ground];
  [scene, ground] = [next, next && fresh];
  root.hidden = !scene;
  document.body.toggleAttribute("data-map", Boolean(scene));
  if (!scene) return pick("");
  const unsent = !before && new URLSearchParams(sessionStorage.getItem(PLANNED) ?? "");
  if (ground !== old) drawGround(ground);
  drawAreas(scene.areas);
  drawTokens(scene.tokens, (metres) => (metres % 2 ? `${metres} m` : words(metres / 2)));
  $("list").replaceChildren(...scene.tokens.map((token) => Object.assign(document.createElement("li"), { textContent: about(token) })));
  const kept = before?.actor === scene.actor && scene[before.ways.includes(way) ? "ways" : "aims"].find((one) => same(one, way));
  if (before?.actor !== scene.actor || (way && !kept)) close();
  else reopen?.();
  choose(kept || scene.ways[0]);
  if (["width", "height", "picture"].some((part) => old?.[part] !== ground[part])) {
    view.resize(ground.width, ground.height);
    const cramped = Math.min(svg.clientWidth / ground.width, svg.clientHeight / ground.height) < THUMB * (gm ? 0.7 : 1);
    look(cramped && !watching ? "action" : "all");
  } else if (root.dataset.role === "player" && scene.ways.length && !before.ways.length) {
    view.reveal(centre(actor().place));
  }
  if (unsent?.has("actor") && unsent.get("actor") === scene.actor && !document.querySelector("[data-asked]")) plan(unsent);
}

function about({ name, side, place, bearing, height, out, hidden }) {
  return [name, side, out && "out", hidden && "hidden", height && `${height} m up`, bearing || `at ${place}`].filter(Boolean).join(", ");
}

function look(how) {
  if (how === "in" || how === "out") return view.zoom(how === "in" ? 1.4 : 1 / 1.4);
  const points = scene.tokens.map(({ place }) => centre(place));
  if (how === "all" || !points.length) return view.frame([-0.5, -0.5, ground.width + 0.5, ground.height + 0.5]);
  const round = (points) => {
    const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
    return [Math.min(...xs) - 4, Math.min(...ys) - 5, Math.max(...xs) + 4, Math.max(...ys) + 5];
  };
  const box = round(points), fits = Math.min(svg.clientWidth / (box[2] - box[0]), svg.clientHeight / (box[3] - box[1]));
  if (fits >= THUMB || gm || !actor()) return view.frame(box);
  // As much of the others as leaves the player's own token in view, at a size for a thumb.
  const [x, y] = centre(actor().place).map((own, axis) => {
    const slack = Math.max(0, [svg.clientWidth, svg.clientHeight][axis] / THUMB / 2 - 4);
    return Math.max(own - slack, Math.min(own + slack, (box[axis] + box[axis + 2]) / 2));
  });
  const [across, down] = [svg.clientWidth / THUMB / 2, svg.clientHeight / THUMB / 2];
  view.frame([x - across, y - down, x + across, y + down], THUMB);
}

// What a tap does: a way of moving, a move to aim, or a tool

const HINTS = {
  ruler: "Tap two hexes.",
  put: "Tap a fighter, and then a hex.",
  wall: "Tap each corner. Tap the last again to end.",
  door: "Tap its two ends.",
  cover: "Tap each corner. Tap the last again to end.",
  erase: "Tap a wall, a door or cover.",
  scale: "Tap the two ends of a known length.",
};

function choose(next) {
  way = next ?? null;
  const shaded = !tool && way;
  trace("half", outlines(shaded ? way.half : []));
  trace("full", outlines(shaded ? way.full : []));
  const all = tool ? [] : [...scene.ways, ...scene.aims], chips = $("ways");
  if (chips.dataset.of !== (chips.dataset.of = JSON.stringify(all.map((one) => one.label)))) {
    chips.replaceChildren(...all.map(({ label }) => Object.assign(document.createElement("button"), { type: "button", textContent: label })));
  }
  all.forEach((one, n) => {
    chips.children[n].setAttribute("aria-pressed", one === way);
    chips.children[n].onclick = () => (close(), choose(one));
  });
  const hint = HINTS[tool] ?? (aiming() ? "Tap where to aim." : "");
  Object.assign($("hint"), { textContent: hint, hidden: !hint });
}

function pick(name) {
  [tool, marks, held] = [name, [], null];
  root.dataset.using = name;
  for (const button of root.querySelectorAll("[data-tool]")) button.setAttribute("aria-pressed", button.dataset.tool === name);
  for (const part of root.querySelectorAll("[data-for]")) part.hidden = !part.dataset.for.split(" ").includes(name);
  $("done").hidden = !name;
  close();
  drawLine();
  if (scene) choose(way);
  if (name) say(HINTS[name]);
}

function tap(point) {
  if (watching) return;
  const place = placeAt(point), token = tokenAt(place);
  if (tool) return use(point, place, token);
  const door = gm && ground.walls.find((wall) => wall.door && apart(handleOf(wall), point) < 0.45);
  if (door) return swing(door);
  if (!holds(centre(place))) return close();
  const planned = !card.hidden && card.querySelector('[name="inputs.place"]');
  if (planned) {
    planned.value = place;
    for (const target of card.querySelectorAll("[data-instead]")) target.remove();
    return reopen();
  }
  if (aiming()) return plan(going(place), point);
  if (token) return inspect(token);
  if (!card.hidden) return close();
  if (reaches(place)) return go(place);
  if (way) plan(going(place), point);
}

// A double tap is one tap, except that it ends a run of walls.
function tapAgain() {
  if (["wall", "cover"].includes(tool) && marks.length) use(marks[0]);
}

const swing = (door) => send("set-door", { wall: door.number, open: !door.open });

function go(place) {
  hover(null);
  send("act", going(place));
}

function inspect(token) {
  open("token", { id: token.id, actor: scene.actor ?? "" }, centre(token.place));
}

function use(point, place, token) {
  if (tool === "erase") {
    const wall = nearest(ground.walls, (one) => offWall(point, one));
    return wall && offWall(point, wall) < 1.2 ? send("erase-wall", { wall: wall.number }) : say("No wall is near.");
  }
  if (tool === "put") {
    if (token) return hold(token);
    if (held) send("place-fighter", { fighter: held.id, place });
    return held?.once ? pick("") : ((held = null), drawLine());
  }
  const [from, to] = [marks.length === 1 ? marks[0] : null, snapped(point)];
  marks = from && !apart(from, to) ? [] : from ? [from, to] : [to];
  if (marks.length === 2 && tool !== "ruler" && tool !== "scale") {
    const material = $(tool === "door" ? "door" : "material").value, cover = tool === "cover" ? $("cover").value : "total";
    send("draw-wall", { x1: from[0], y1: from[1], x2: to[0], y2: to[1], material, cover, door: tool === "door" });
    marks = tool === "door" ? [] : [to];
  }
  drawLine(marks, length(marks));
  say(length(marks) || (marks.length ? "Marked." : "Ended."));
}

function hold(token, once = false) {
  held = { id: token.id, once };
  drawLine([centre(token.place)], token.name);
  say(`${token.name}: now choose a hex.`);
}

function snapped(point) {
  if (tool === "ruler") return centre(placeAt(point));
  if (tool === "scale") return point;
  const end = nearest(ground.walls.flatMap(({ ends }) => [ends.slice(0, 2), ends.slice(2)]), (one) => apart(one, point));
  return end && apart(end, point) < 0.6 ? end : point.map(Math.round);
}

function length([from, to]) {
  if (!to) return "";
  return tool === "ruler" ? words(steps(placeAt(from), placeAt(to))) : `${apart(from, to).toFixed(1)} m`;
}

let hovered, resting;

function hover(point) {
  const place = point && scene && !watching && holds(point) ? placeAt(point) : null;
  if (tool && place && marks.length === 1) drawLine([marks[0], snapped(point)], length([marks[0], snapped(point)]));
  if (hovered === (hovered = place)) return;
  clearTimeout(resting);
  trace("cursor", outlines(place && ["", "put", "ruler"].includes(tool) ? [place] : []));
  if (tool || !card.hidden) return;
  drawShapes();
  const token = place && tokenAt(place);
  drawLine(token ? [centre(place)] : [], token ? [token.name, token.bearing.replace(/ · to the .*/, "")].filter(Boolean).join(" · ") : "");
  if (token) trace("line", "");
  if (!place || !(aiming() || reaches(place))) return;
  resting = setTimeout(async () => {
    const reply = await ask("preview", going(place)).catch(() => null);
    const shapes = reply?.ok && (await reply.json());
    if (!shapes || hovered !== place || !card.hidden) return;
    drawShapes(shapes, actor()?.place);
    drawLine([centre(place)], shapes.words);
  }, 90);
}

function grab(point) {
  const token = tokenAt(placeAt(point));
  if (!token || !["", "put"].includes(tool) || !(gm || (token.id === scene.actor && way && !aiming()))) return null;
  return {
    move(to) {
      slide(token.id, to, true);
      trace("cursor", outlines([placeAt(to)]));
    },
    end(to) {
      const place = to && placeAt(to), now = scene?.tokens.find(({ id }) => id === token.id);
      if (now) slide(token.id, centre(now.place));
      if (!now || !place || place === now.place) return;
      if (!tool && token.id === scene.actor && reaches(place)) go(place);
      else if (gm) send("place-fighter", { fighter: token.id, place });
      else if (way) plan(going(place), to);
    },
  };
}

// The card that opens over the map

let opening = 0;
const plan = (query, point) => open("plan", query, point);

// With `again`, only the card's verdict changes, so that what is being typed in it stays.
async function open(path, query, point, again = false) {
  const mine = ++opening, reply = await ask(path, query).catch(() => null), html = await reply?.text();
  if (mine !== opening) return;
  if (!reply?.ok) return again ? path === "token" && close() : warn(html ?? "herotable cannot be reached.");
  const fresh = Object.assign(document.createElement("div"), { innerHTML: html });
  const shapes = JSON.parse(fresh.querySelector("[data-shapes]")?.dataset.shapes ?? "{}");
  if (again && path === "plan") card.querySelector("[data-verdict]").replaceWith(fresh.querySelector("[data-verdict]"));
  else if (!again || html !== card.dataset.html) card.replaceChildren(...fresh.childNodes);
  card.dataset.html = html;
  card.hidden = false;
  htmx.process(card);
  drawLine();
  drawShapes(shapes, actor()?.place);
  reopen = () => open(path, path === "plan" ? new FormData(card.querySelector("form")) : query, point, true);
  if (!again) fill(query);
  if (path === "plan") sessionStorage.setItem(PLANNED, new URLSearchParams(new FormData(card.querySelector("form"))));
  else sessionStorage.removeItem(PLANNED);
  if (again) return;
  const named = Object.fromEntries(new URLSearchParams(query));
  const its = "inputs.place" in named && [...scene.ways, ...scene.aims].find((one) => same(one, named));
  if (its) choose(its);
  if (point) card.classList.toggle("left", !view.isLeft(point));
  $("card-title").focus({ preventScroll: true });
}

// The modifiers that were set before the card opened.
function fill(query) {
  for (const field of card.querySelectorAll('[name^="inputs."]:not([type="hidden"])')) {
    const value = new URLSearchParams(query).getAll(field.name).at(-1);
    if (value !== undefined) field[field.type === "checkbox" ? "checked" : "value"] = field.type === "checkbox" ? value === "true" : value;
  }
}

function close() {
  opening++;
  sessionStorage.removeItem(PLANNED);
  if (card.contains(document.activeElement)) svg.focus({ preventScroll: true });
  [card.hidden, reopen] = [true, null];
  drawShapes();
}

card.addEventListener("change", () => card.querySelector("[data-shapes]") && reopen?.());
card.addEventListener("click", ({ target }) => {
  const { plan: planned, put, actor: other, close: closing } = target.closest("button")?.dataset ?? {};
  if (planned) plan(planned);
  if (other) (chosen = other), refresh();
  if (put) pick("put"), hold(scene.tokens.find(({ id }) => id === put), true);
  if (closing !== undefined) close();
});

document.addEventListener("htmx:beforeSend", ({ detail: { elt, xhr, requestConfig } }) => {
  const [inCard, uploading] = [card.contains(elt), elt.id === "map-file"];
  if (requestConfig.verb !== "post" || !(inCard || uploading)) return;
  xhr.addEventListener("load", () => {
    if (xhr.status !== 204) return;
    if (uploading) return panel.close();
    close();
    if (scene && aiming()) choose(scene.ways[0]);
  });
});

// A move's own panel has a blank for the place, which is better pointed at than typed.
document.addEventListener("htmx:afterSwap", ({ detail }) => {
  const blank = scene && detail.target.id === "panel-body" && panel.querySelector('[name="inputs.place"]');
  if (!blank) return;
  const { form } = blank, { actor: who, move, using } = Object.fromEntries(new FormData(form));
  const wanted = who === scene.actor && [...scene.ways, ...scene.aims].find((one) => same(one, { move, using }));
  if (!wanted) return;
  const hinted = blank.type === "hidden";
  const button = Object.assign(document.createElement("button"), { type: "button", textContent: hinted ? "Show it on the map" : "Choose a place on the map" });
  button.onclick = () => {
    panel.close();
    pick("");
    choose(wanted);
    root.scrollIntoView({ block: "nearest" });
    svg.focus({ preventScroll: true });
    if (hinted) plan(new FormData(form));
  };
  if (hinted) return form.append(button);
  blank.closest("label")?.remove();
  form.prepend(button);
  // An area aimed at a fighter is shown before it is let go, too.
  for (const target of form.querySelectorAll('button[name="targets"]')) {
    target.onclick = (event) => {
      event.preventDefault();
      const query = new FormData(form, target);
      button.onclick();
      plan(query);
    };
  }
  if (!panel.querySelector('[name="targets"]')) setTimeout(button.onclick);
});

// Buttons and keys

document.addEventListener("click", ({ target }) => {
  const { tool: name, view: how } = target.closest("#map button, #panel button")?.dataset ?? {};
  if (name && panel.contains(target)) panel.close();
  if (name) pick(name === tool ? "" : name);
  if (how && root.contains(target)) look(how);
});
$("done").addEventListener("click", () => pick(""));
$("scale")?.addEventListener("submit", (event) => {
  event.preventDefault();
  if (marks.length < 2) return warn(HINTS.scale);
  send("fit-map", { width: ((ground.width * event.target.elements.metres.value) / apart(...marks)).toFixed(2) });
  pick("");
});

function point(place) {
  if (!holds(centre(place))) return say("The edge of the map.");
  const from = cursor ? centre(cursor) : centre(place), to = centre((cursor = place)), token = tokenAt(place);
  const between = [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2];
  const wall = apart(from, to) < 2.1 && ground.walls.find((one) => offWall(between, one) < 0.9);
  const barrier = wall && (wall.door ? `By ${wall.open ? "an open" : "a closed"} door` : wall.cover === "total" ? "By a wall" : "By cover");
  const away = actor() && `${words(steps(actor().place, place))} from ${actor().name}`;
  const areas = scene.areas.filter(({ places }) => places.includes(place)).map(({ name }) => `In ${name}`);
  say([token ? about(token) : away || place, !token && reaches(place), barrier, ...areas].filter(Boolean).join(". "));
  view.reveal(to);
  hover(to);
}

root.addEventListener("keydown", (event) => {
  const { key, target, ctrlKey, metaKey, altKey } = event;
  if (key === "Escape") return tool ? pick("") : (close(), choose(scene.ways[0]));
  if (target !== svg || ctrlKey || metaKey || altKey) return;
  const here = cursor ?? actor()?.place ?? placeAt([ground.width / 2, ground.height / 2]);
  const how = { "+": "in", "=": "in", "-": "out", 0: "all" }[key];
  const doors = ground.walls.filter((wall) => wall.door);
  if (key.startsWith("Arrow")) point(beside(here, key));
  else if (key === "Enter" || key === " ") event.repeat || tap(centre(here));
  else if (key === "n" && scene.tokens.length) point(scene.tokens[(scene.tokens.indexOf(tokenAt(here)) + 1) % scene.tokens.length].place);
  else if (key === "o" && gm && doors.length) swing(nearest(doors, (door) => offWall(centre(here), door)));
  else if (how) look(how);
  else return;
  event.preventDefault();
});

// A map dropped anywhere on the GM's screen, which would otherwise be taken for a character.
addEventListener(
  "drop",
  async (event) => {
    const { files } = event.dataTransfer;
    if (!gm || panel.open || !/\.(dd2vtt|df2vtt|uvtt|png|jpe?g|webp)$/i.test(files[0]?.name ?? "")) return;
    event.preventDefault();
    event.stopPropagation();
    await htmx.ajax("GET", "map/setup", { target: "#panel-body" });
    setTimeout(() => Object.assign($("chosen"), { files }).dispatchEvent(new Event("change", { bubbles: true })), 100);
  },
  { capture: true },
);

document.addEventListener("table-update", ({ detail }) => {
  streamed = detail.battlemap ?? streamed;
  refresh();
});
if (document.body.dataset.live) refresh(); // The stream's first event came before this script.
