// The modes of the map's tools: placing, drawing, measuring and pointing.

import { warn } from "../../page.js";
import { board, holds, prepared, send, thingAt, tokenAt, words } from "../board.js";
import { drawLine, trace } from "../draw.js";
import { apart, centre, nearest, offWall, outline, placeAt, steps } from "../hexes.js";
import { part, say } from "../parts.js";
import { dragging, rest } from "./playing.js";

/** @param {string} name */
const chosen = (name) => /** @type {HTMLInputElement} */ (part(name)).value;

/** @param {Point | null} point */
const showHex = (point) => trace("cursor", outline(point && holds(point) ? [placeAt(point)] : []));

/** Given a fighter, it puts just that one. @type {(only?: Token) => Mode} */
export function placing(only) {
  /** @type {Token | undefined} */
  let held;
  /** @param {Token} [token] */
  function hold(token) {
    held = token;
    drawLine(token && [centre(token.place)], token?.name);
    if (token) say(`${token.name}: now choose a hex.`);
  }
  return {
    name: "placing",
    tool: "put",
    hint: "Tap a fighter, and then a hex.",
    start: () => hold(only),
    tap(point) {
      if (tokenAt(point)) return hold(tokenAt(point));
      if (held) send("place-fighter", { fighter: held.id, place: placeAt(point) });
      if (only) rest();
      else hold();
    },
    hover: showHex,
    grab(point) {
      const token = tokenAt(point);
      return token ? dragging(token, (place) => send("place-fighter", { fighter: token.id, place })) : null;
    },
  };
}

/**
 * What the tools that mark two points share. `done` is given both, and gives back the marks that stay.
 * @param {(point: Point) => Point} snapped
 * @param {(from: Point, to: Point) => string} length
 * @param {(from: Point, to: Point) => Point[]} done
 */
function marking(snapped, length, done = (from, to) => [from, to]) {
  /** @type {Point[]} */
  let marks = [];
  /** @param {Point[]} points */
  function show(points) {
    const said = points.length === 2 ? length(points[0], points[1]) : "";
    drawLine(points, said);
    return said;
  }
  return {
    marks: () => marks,
    /** @param {Point} point */
    tap(point) {
      const [from, to] = [marks.length === 1 && marks[0], snapped(point)];
      marks = !from ? [to] : apart(from, to) ? done(from, to) : [];
      say(show(marks) || (marks.length ? "Marked." : "Ended."));
    },
    /** @param {Point | null} point */
    hover(point) {
      if (point && marks.length === 1) show([marks[0], snapped(point)]);
    },
  };
}

/** @type {(from: Point, to: Point) => string} */
const metres = (from, to) => `${apart(from, to).toFixed(1)} m`;

/** To another wall's end, or else to a whole metre. @param {Point} point */
function toCorner(point) {
  const ends = board.ground.walls.flatMap(({ ends }) => [ends.slice(0, 2), ends.slice(2)]);
  const end = nearest(ends, (one) => apart(one, point));
  return end && apart(end, point) < 0.6 ? end : point.map(Math.round);
}

/** @type {(tool: "wall" | "door" | "cover") => Mode} */
function drawing(tool) {
  const door = tool === "door";
  const { tap, hover, marks } = marking(toCorner, metres, ([x1, y1], [x2, y2]) => {
    const cover = tool === "cover" ? chosen("cover") : "total";
    send("draw-wall", { x1, y1, x2, y2, material: chosen(door ? "door" : "material"), cover, door });
    return door ? [] : [[x2, y2]];
  });
  const hint = door ? "Tap its two ends." : "Tap each corner. Tap the last again to end.";
  // A double tap is one tap, except that it ends a run of walls.
  return { name: "drawing", tool, hint, tap, hover, again: () => !door && marks().length && tap(marks()[0]) };
}

/** @returns {Mode} */
function furnishing() {
  return {
    name: "drawing",
    tool: "thing",
    hint: "Tap where it goes.",
    hover: showHex,
    tap: (point) => holds(point) && send("add-thing", { kind: chosen("thing"), place: placeAt(point) }),
  };
}

/** @returns {Mode} */
function erasing() {
  return {
    name: "drawing",
    tool: "erase",
    hint: "Tap a wall, a door, cover or a thing.",
    tap(point) {
      const thing = thingAt(point);
      if (thing) return send("remove-thing", { thing: thing.name });
      const wall = nearest(board.ground.walls, (one) => offWall(point, one));
      if (wall && offWall(point, wall) < 1.2) send("erase-wall", { wall: wall.number });
      else say("No wall is near.");
    },
  };
}

/** @returns {Mode} */
function measuring() {
  const { tap, hover } = marking(
    (point) => centre(placeAt(point)),
    (from, to) => words(steps(placeAt(from), placeAt(to))),
  );
  return {
    name: "measuring",
    tool: "ruler",
    hint: "Tap two hexes.",
    tap,
    hover(point) {
      showHex(point);
      hover(point);
    },
  };
}

/** @returns {Mode} */
function scaling() {
  const { tap, hover, marks } = marking((point) => point, metres);
  const hint = "Tap the two ends of a known length.";
  part("scale").onsubmit = (event) => {
    event.preventDefault();
    const [from, to] = marks();
    if (!to) return warn(hint);
    send("fit-map", { width: ((board.ground.width * Number(chosen("metres"))) / apart(from, to)).toFixed(2) });
    rest();
  };
  return { name: "measuring", tool: "scale", hint, tap, hover };
}

/** @param {Point} point */
export function pointOut(point) {
  if (!holds(point) || prepared.encounter) return;
  htmx.ajax("POST", "map/point", { source: part("pointer"), swap: "none", values: { place: placeAt(point) } });
}

/** @returns {Mode} */
function pointing() {
  return {
    name: "pointing",
    tool: "point",
    hint: "Tap a place for everyone to see.",
    hover: showHex,
    tap(point) {
      pointOut(point);
      rest();
    },
  };
}

/** By the `data-tool` of their buttons. @type {Record<string, () => Mode>} */
export const TOOLS = {
  point: pointing,
  ruler: measuring,
  put: placing,
  wall: () => drawing("wall"),
  door: () => drawing("door"),
  cover: () => drawing("cover"),
  thing: furnishing,
  erase: erasing,
  scale: scaling,
};
