// What part of the map is in view.

import { part, svg } from "./parts.js";

const CLOSEST = 70; // Pixels a metre.
const TOOLS = 36; // Pixels along the top and the bottom that buttons may cover.

let middle = [0, 0];
let scale = 10;
let size = [1, 1];
let pixels = [0, 0];
/** Until someone pans or zooms, this frames the view again as the window changes. @type {(() => void) | null} */
let framing = null;

/** @type {(least: number, value: number, most: number) => number} */
const clamp = (least, value, most) => Math.max(least, Math.min(most, value));

function show() {
  if (!pixels[0] || !pixels[1]) return;
  const [w, h] = pixels.map((length) => length / scale);
  middle = middle.map((at, axis) => clamp(0, at, size[axis]));
  for (const layer of [svg, part("ground")])
    layer.setAttribute("viewBox", `${middle[0] - w / 2} ${middle[1] - h / 2} ${w} ${h}`);
  const pixel = `${1 / scale}px`;
  if (svg.style.getPropertyValue("--px") === pixel) return;
  svg.style.setProperty("--px", pixel);
  svg.dispatchEvent(new Event("zoomed"));
}

function measure() {
  const { width, height } = svg.getBoundingClientRect();
  pixels = [width, height];
}

new ResizeObserver(() => {
  measure();
  (framing ?? show)();
}).observe(svg);

export const pixelsAMetre = () => scale;

/** The least scale at which the map fills its box. */
export const filling = () => Math.max(pixels[0] / size[0], pixels[1] / size[1]);

/** @param {Ground} ground */
export function resize({ width, height }) {
  size = [width, height];
  measure();
}

/** Where a spot of the window is on the map. @param {number[]} spot */
export function pointAt([x, y]) {
  const box = svg.getBoundingClientRect();
  return [middle[0] + (x - box.x - box.width / 2) / scale, middle[1] + (y - box.y - box.height / 2) / scale];
}

const clear = () => [pixels[0], pixels[1] - 2 * TOOLS];

/** @param {Box} box */
const scaleFor = ([x1, y1, x2, y2]) => Math.min(clear()[0] / (x2 - x1), clear()[1] / (y2 - y1));

/** @param {number} by */
export function zoom(by, about = middle) {
  const next = clamp(scaleFor([0, 0, ...size]) * 0.7, scale * by, CLOSEST);
  middle = middle.map((at, axis) => about[axis] + ((at - about[axis]) * scale) / next);
  [scale, framing] = [next, null];
  show();
}

/** @param {number[]} by Pixels. */
export function pan(by) {
  [middle, framing] = [middle.map((at, axis) => at - by[axis] / scale), null];
  show();
}

/**
 * Shows as much of `box` as the limits on the scale allow, and nothing needless that is off the map.
 * @param {Box} box
 * @param {{least?: number, most?: number, keep?: Point}} limits `keep` stays in view, whatever else does not.
 */
export function frame(box, { least = 0, most = CLOSEST, keep } = {}) {
  framing = () => {
    scale =
      Math.max(
        clamp(least, scaleFor(box), most),
        Math.min(CLOSEST, scaleFor([-0.5, -0.5, size[0] + 0.5, size[1] + 0.5])),
      ) || scale;
    middle = size.map((length, axis) => {
      const half = pixels[axis] / scale / 2;
      const wanted = (box[axis] + box[axis + 2]) / 2;
      const slack = Math.max(0, half - 4);
      const near = keep ? clamp(keep[axis] - slack, wanted, keep[axis] + slack) : wanted;
      return 2 * half >= length ? length / 2 : clamp(half, near, length - half);
    });
    show();
  };
  framing();
}

/** Brings `box` into view by the least change, if it is not there already. @param {Box} box */
export function reveal(box, least = scale) {
  const next = clamp(Math.min(least, scale), scaleFor(box), scale);
  const moved = middle.map((at, axis) => {
    const half = clear()[axis] / next / 2;
    const [low, high] = [box[axis + 2] - half, box[axis] + half];
    return low > high ? (low + high) / 2 : clamp(low, at, high);
  });
  if (next === scale && moved.every((at, axis) => at === middle[axis])) return;
  [middle, scale] = [moved, next];
  show();
}

/** Reveals `box` for a while. Gives the way back, which does nothing once someone has moved the view. @param {Box} box */
export function glanceAt(box) {
  const before = { middle, scale };
  reveal(box, 0);
  const glance = svg.getAttribute("viewBox");
  return () => {
    if (svg.getAttribute("viewBox") !== glance) return;
    ({ middle, scale } = before);
    show();
  };
}
