// Where names go: beside their tokens, and never over a token or another name. One with no room is left out.

import { centre } from "./hexes.js";
import { role, set } from "./parts.js";
import { pixelsAMetre } from "./view.js";

const PEN = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
PEN.font = "800 100px system-ui, sans-serif";
const SMALLEST = 9; // Pixels, below which a name cannot be read.
const TOKEN = 0.85; // Metres from a token's middle that no name may cover.

/** @type {(a: Box, b: Box) => boolean} */
const overlap = (a, b) => a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];
/** @type {(middle: Point, across: number, down: number) => Box} */
const boxAt = ([x, y], across, down) => [x - across, y - down, x + across, y + down];

/** Whoever acts is named first. A numbered token can best do without. @param {Token} token */
const rank = ({ acting, name }) => (acting ? 0 : / \d+$/.test(name) ? 2 : 1);

/** @param {{token: Token, label: SVGElement}[]} labelled */
export function placeNames(labelled) {
  const pixels = Math.min(role === "spectator" ? innerHeight / 54 : 12, Math.max(SMALLEST, 0.75 * pixelsAMetre()));
  const size = pixels / pixelsAMetre();
  const taken = labelled.map(({ token }) => boxAt(centre(token.place), TOKEN, TOKEN));
  for (const { token, label } of [...labelled].sort((a, b) => rank(a.token) - rank(b.token))) {
    const text = label.children[0];
    const [x, y] = centre(token.place);
    const [across, down] = [(PEN.measureText(text.textContent ?? "").width / 200 + 0.2) * size, 0.62 * size];
    const [below, aside, askew] = [1.05 + down, 1.15 + across, Math.max(0, across - 0.9)];
    const spots = [0, askew, -askew].flatMap((dx) => [below, -below].map((dy) => [dx, dy]));
    spots.splice(2, 0, [aside, 0], [-aside, 0]);
    const boxOf = (/** @type {Point} */ [dx, dy]) => boxAt([x + dx, y + dy], across, down);
    const spot = !token.out && spots.find((one) => !taken.some((box) => overlap(box, boxOf(one))));
    text.classList.toggle("crowded", !spot);
    if (!spot) continue;
    set(text, { x: spot[0], y: spot[1] + 0.35 * size, "font-size": size, "stroke-width": 0.3 * size });
    taken.push(boxOf(spot));
  }
}
