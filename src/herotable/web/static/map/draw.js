// The ground, and the shapes that lie on it.

import { centre, knobOf, outline, surrounds, through } from "./hexes.js";
import { make, part, set } from "./parts.js";
import { ringTokens } from "./tokens.js";

/** @type {(name: string, d: string) => void} */
export function trace(name, d) {
  if (part(name).getAttribute("d") !== d) part(name).setAttribute("d", d);
}

/** @param {number[]} ends */
const segment = ([x1, y1, x2, y2]) => `M${x1} ${y1}L${x2} ${y2}`;

/** @param {Wall} wall */
function kindOf({ door, open, material, cover, pictured }) {
  if (door) return open ? "door open" : "door shut";
  return `${material} ${cover === "total" ? "high" : pictured ? "low pictured" : "low"}`;
}

/** @param {Thing} thing */
function drawThing({ name, kind, box: [x, y, width, height], colour, broken }) {
  const href = `/static/things.svg#${kind.replaceAll(" ", "-")}`;
  const crack = `M${x} ${y + height * 0.3}l${width * 0.4} ${height * 0.4} ${width * 0.15} ${-height * 0.45}L${x + width} ${y + height * 0.75}`;
  const shape = make("use", { href, x, y, width, height, fill: colour || "#4f8be8" });
  return make("g", { "data-thing": name }, shape, ...(broken ? [make("path", { d: crack })] : []));
}

/** @param {Ground} ground */
export function drawGround({ width, height, picture, picture_box: [x, y, across, down], walls, things, bare }) {
  for (const name of ["floor", "grid", "bounds"]) set(part(name), { width, height });
  part("picture").style.display = picture ? "" : "none";
  const href = `map/picture/${bare ? "bare-" : ""}${picture}`;
  if (picture) set(part("picture"), { href, x, y, width: across, height: down });
  part("things").replaceChildren(...things.map(drawThing));
  part("ground").classList.toggle("drawn", picture.endsWith(".svg"));
  // One path for each kind, however many walls there are.
  const kinds = new Map();
  for (const wall of walls) kinds.set(kindOf(wall), (kinds.get(kindOf(wall)) ?? "") + segment(wall.ends));
  const paths = ["ink", "paint"].flatMap((layer) =>
    [...kinds].map(([kind, d]) => make("path", { d, class: `${layer} ${kind}` })),
  );
  const knobs = walls.filter((wall) => wall.door).map(knobOf);
  part("walls").replaceChildren(...paths, ...knobs.map(([cx, cy]) => make("circle", { cx, cy, r: 0.3 })));
}

/** @param {Scene["areas"]} areas */
export function drawAreas(areas) {
  part("areas").replaceChildren(
    ...areas.map(({ name, kind, places, walls }) => {
      const [x, y] = places.length ? centre(places[places.length >> 1]) : (walls[0] ?? [0, 0]);
      const shapes = [
        make("path", { d: outline(places) }),
        make("path", { d: walls.map(segment).join(""), class: "raised" }),
      ];
      return make("g", { "data-kind": kind }, ...shapes, make("text", { x, y }, name));
    }),
  );
}

/** The outlines of each way of a scene, which every change of mode asks for. @type {WeakMap<Way, string[]>} */
const outlines = new WeakMap();

/** Those who stand in the way leave no holes in it. @type {(way: Way, tokens: Token[]) => string[]} */
function outlinesOf(way, tokens) {
  /** @param {Place[]} region */
  const edge = (region) =>
    outline([...region, ...tokens.map(({ place }) => place).filter((place) => surrounds(region, place))]);
  const half = edge(way.half);
  return [half, way.full.length ? edge([...way.half, ...way.full]) + half : ""];
}

/** @type {(way: Way | undefined, tokens: Token[]) => void} */
export function drawReach(way, tokens) {
  if (way && !outlines.has(way)) outlines.set(way, outlinesOf(way, tokens));
  const [half, full] = (way && outlines.get(way)) ?? ["", ""];
  trace("half", half);
  trace("full", full);
}

/** @param {Foreseen} foreseen @param {Place} [from] */
export function drawShapes({ path = [], area = [], inside = [] } = {}, from = undefined) {
  trace("path", through((from && path.length ? [from, ...path] : path).map(centre)));
  trace("area", outline(area));
  ringTokens(inside);
}

/** @param {Point} point */
export function drawWords([x, y], words = "") {
  set(part("measure"), { x, y: y - 1.3 }).textContent = words;
}

/** @param {Point[]} points */
export function drawLine(points = [], words = "") {
  trace("line", through(points.length === 1 ? [...points, ...points] : points));
  drawWords(points.at(-1) ?? [0, 0], words);
}
