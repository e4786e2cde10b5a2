// The map by keyboard, with a cursor that a screen reader describes.

import { about, actor, board, holds, reaches, tokenAt, words } from "./board.js";
import { look } from "./framing.js";
import { apart, beside, boxAround, centre, nearest, offWall, placeAt, steps } from "./hexes.js";
import { rest, swing } from "./modes/playing.js";
import { pointOut } from "./modes/tools.js";
import { part, role, root, say, svg } from "./parts.js";
import { reveal } from "./view.js";

/** @type {Place | undefined} */
let cursor;

/** @type {(from: Point, to: Point) => string} */
function barrier(from, to) {
  const between = [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2];
  const wall = apart(from, to) < 2.1 && board.ground.walls.find((one) => offWall(between, one) < 0.9);
  if (!wall) return "";
  if (wall.door) return `By ${wall.open ? "an open" : "a closed"} door`;
  return wall.cover === "total" ? "By a wall" : "By cover";
}

/** @param {Place} place */
function goTo(place) {
  const [from, to, own] = [centre(cursor ?? place), centre(place), actor()];
  if (!holds(to)) return say("The edge of the map.");
  cursor = place;
  const token = tokenAt(to);
  const chance = token && part("marks").querySelector(`[data-mark="${CSS.escape(token.id)}"] .chance`)?.textContent;
  const ground = [own ? `${words(steps(own.place, place))} from ${own.name}` : place, reaches(board.mode.way, place)];
  const areas = board.scene.areas.filter(({ places }) => places.includes(place)).map(({ name }) => `In ${name}`);
  say([...(token ? [about(token), chance] : ground), barrier(from, to), ...areas].filter(Boolean).join(". "));
  reveal(boxAround([to], 2));
  board.mode.hover?.(to);
}

/** @type {Record<string, string>} */
const VIEWS = { "+": "in", "=": "in", "-": "out", 0: "all" };

root.addEventListener("keydown", (event) => {
  const { key, target, ctrlKey, metaKey, altKey, repeat } = event;
  if (key === "Escape") return rest();
  if (target !== svg || ctrlKey || metaKey || altKey) return;
  const { scene, ground, mode } = board;
  const here = cursor ?? actor()?.place ?? placeAt([ground.width / 2, ground.height / 2]);
  const doors = ground.walls.filter((wall) => wall.door);
  const next = scene.tokens[(scene.tokens.findIndex(({ place }) => place === here) + 1) % scene.tokens.length];
  if (key.startsWith("Arrow")) goTo(beside(here, key));
  else if (key === "Enter" || key === " ") repeat || mode.tap(centre(here));
  else if (key === "n" && next) goTo(next.place);
  else if (key === "p") repeat || pointOut(centre(here));
  else if (key === "o" && role === "gm" && doors.length) swing(nearest(doors, (door) => offWall(centre(here), door)));
  else if (key in VIEWS) look(VIEWS[key]);
  else return;
  event.preventDefault();
});
