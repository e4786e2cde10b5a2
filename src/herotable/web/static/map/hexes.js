// The grid of `engine/map/hexes.py`, for drawing and pointing.

const ROW = Math.sqrt(3);
const CORNER = 2 / ROW;
const LEFT = 1.5;

/** @param {Place} place */
const axial = (place) => place.split(",").map(Number);

/** @param {Place} place */
export function centre(place) {
  const [q, r] = axial(place);
  return [LEFT + 2 * q + r, CORNER + ROW * r];
}

/** @type {(a: Point, b: Point) => number} */
export const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** @type {<T>(items: T[], distance: (item: T) => number) => T} */
export const nearest = (items, distance) => items.reduce((a, b) => (distance(b) < distance(a) ? b : a), items[0]);

/** @param {Point} point */
export function placeAt([x, y]) {
  const above = Math.floor((y - CORNER) / ROW);
  const places = [above, above + 1].map((r) => `${Math.round((x - LEFT - r) / 2) + 0},${r}`);
  return nearest(places, (place) => apart(centre(place), [x, y]));
}

/** @type {(one: Place, other: Place) => number} */
export function steps(one, other) {
  const [[q, r], [s, t]] = [axial(one), axial(other)];
  return (Math.abs(q - s) + Math.abs(r - t) + Math.abs(q - s + r - t)) / 2;
}

/** Up and down zigzag, so as to keep to a column. @type {(place: Place, key: string) => Place} */
export function beside(place, key) {
  const [q, r] = axial(place);
  const odd = r & 1;
  const ways = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [1 - odd, -1], ArrowDown: [-odd, 1] };
  const [dq, dr] = ways[/** @type {keyof typeof ways} */ (key)];
  return `${q + dq},${r + dr}`;
}

// Each side of a hex, clockwise: the step to the neighbour beyond it, and the corner at which it starts.
const SIDES = [
  [1, -1, 0, -CORNER],
  [1, 0, 1, -CORNER / 2],
  [0, 1, 1, CORNER / 2],
  [-1, 1, 0, CORNER],
  [-1, 0, -1, CORNER / 2],
  [0, -1, -1, -CORNER / 2],
];

/** Whether a region lies on most sides of a place. @type {(region: Place[], place: Place) => boolean} */
export function surrounds(region, place) {
  const [q, r] = axial(place);
  return SIDES.filter(([dq, dr]) => region.includes(`${q + dq},${r + dr}`)).length > 2;
}

/** The edge of a region, as closed loops. @param {Place[]} places */
export function outline(places) {
  const inside = new Set(places);
  /** @type {Map<string, string>} */
  const edges = new Map();
  for (const place of inside) {
    const [[q, r], [x, y]] = [axial(place), centre(place)];
    const corner = (/** @type {number} */ n) =>
      `${x + SIDES[n % 6][2]},${Math.round((y + SIDES[n % 6][3]) * 100) / 100}`;
    SIDES.forEach(([dq, dr], n) => {
      if (!inside.has(`${q + dq},${r + dr}`)) edges.set(corner(n), corner(n + 1));
    });
  }
  let path = "";
  for (const start of edges.keys()) {
    const loop = [];
    for (let at = /** @type {string | undefined} */ (start); at && edges.has(at); ) {
      const next = edges.get(at);
      loop.push(at);
      edges.delete(at);
      at = next;
    }
    path += `M${loop.join("L")}z`;
  }
  return path;
}

/** @param {Point[]} points */
export const through = (points) => (points.length ? `M${points.join("L")}` : "");

/** @type {(points: Point[], margin: number) => Box} */
export function boxAround(points, margin) {
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
  return [Math.min(...xs) - margin, Math.min(...ys) - margin, Math.max(...xs) + margin, Math.max(...ys) + margin];
}

/** @param {Wall} wall */
export const knobOf = ({ ends: [x1, y1, x2, y2] }) => [(x1 + x2) / 2, (y1 + y2) / 2];

/** @type {(point: Point, wall: Wall) => number} */
export function offWall([x, y], { ends: [x1, y1, x2, y2] }) {
  const [dx, dy] = [x2 - x1, y2 - y1];
  const along = Math.max(0, Math.min(1, ((x - x1) * dx + (y - y1) * dy) / (dx * dx + dy * dy || 1)));
  return apart([x, y], [x1 + along * dx, y1 + along * dy]);
}
