// What part of the map is in view, and the pointers that move it. No update from the table touches this.

import { apart } from "./map-hexes.js";
import { isSecondTap, noteTap } from "./taps.js";

const SLOP = 8; // Pixels that a tap may wander.
const UNNOTICED = 1000; // Milliseconds in which a thumb may come down again unaware that the map has moved.
const CLOSEST = 70; // Pixels a metre.

// `hand` gets what is not a pan or a pinch: tap, its second half `again`, hover, and grab, which may claim a drag.
export function viewOf(svg, hand) {
  let middle = [0, 0], scale = 10, size = [1, 1], framed = null;
  const pointers = new Map();
  let press = null, tapped = null;
  svg.dataset.ownTaps = "";

  function show() {
    const { width, height } = svg.getBoundingClientRect();
    if (!width || !height) return;
    if (framed) {
      const [[x1, y1, x2, y2], least] = framed;
      scale = Math.max(least, Math.min(width / (x2 - x1), height / (y2 - y1)));
      middle = [(x1 + x2) / 2, (y1 + y2) / 2];
    }
    const [w, h] = [width / scale, height / scale];
    middle = middle.map((at, axis) => Math.max(0, Math.min(size[axis], at)));
    svg.setAttribute("viewBox", `${middle[0] - w / 2} ${middle[1] - h / 2} ${w} ${h}`);
    svg.style.setProperty("--px", `${1 / scale}px`);
    svg.classList.toggle("far", scale < 11);
  }

  function pointAt([x, y]) {
    const box = svg.getBoundingClientRect();
    return [middle[0] + (x - box.x - box.width / 2) / scale, middle[1] + (y - box.y - box.height / 2) / scale];
  }

  function zoom(by, about = middle) {
    const farthest = Math.min(svg.clientWidth / size[0], svg.clientHeight / size[1]) * 0.7;
    const next = Math.min(CLOSEST, Math.max(farthest, scale * by));
    middle = middle.map((at, axis) => about[axis] + ((at - about[axis]) * scale) / next);
    [scale, framed] = [next, null];
    show();
  }

  const spot = (event) => [event.clientX, event.clientY];

  // What a tap does may shift the map, and put another hex under the thumb.
  function tap(event) {
    const shifted = tapped && apart(pointAt(tapped.spot), tapped.point) * scale > SLOP;
    if (isSecondTap(event, shifted ? UNNOTICED : undefined)) return hand.again();
    noteTap(event);
    tapped = { spot: spot(event), point: pointAt(spot(event)) };
    hand.tap(tapped.point);
  }

  svg.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    if (event.isPrimary) pointers.clear();
    svg.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, spot(event));
    press?.drag?.end(null);
    press = pointers.size === 1 ? { from: spot(event), drag: hand.grab(pointAt(spot(event))) } : { moved: true };
  });

  svg.addEventListener("pointermove", (event) => {
    const [was, now] = [pointers.get(event.pointerId), spot(event)];
    if (!was || !press) return event.pointerType === "mouse" && hand.hover(pointAt(now));
    if (!(press.moved ||= apart(press.from, now) > SLOP)) return;
    pointers.set(event.pointerId, now);
    if (press.drag) return press.drag.move(pointAt(now));
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    middle = middle.map((at, axis) => at - (now[axis] - was[axis]) / scale / pointers.size);
    if (other) zoom(apart(now, other) / (apart(was, other) || 1), pointAt(now.map((at, axis) => (at + other[axis]) / 2)));
    framed = null;
    show();
  });

  for (const ending of ["pointerup", "pointercancel"]) {
    svg.addEventListener(ending, (event) => {
      if (!pointers.delete(event.pointerId) || pointers.size) return;
      const [{ drag, moved }, point] = [press, ending === "pointerup" ? pointAt(spot(event)) : null];
      press = null;
      drag?.end(moved ? point : null);
      if (point && !moved) tap(event);
    });
  }

  svg.addEventListener("pointerleave", ({ pointerType }) => pointerType === "mouse" && hand.hover(null));
  svg.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      zoom(Math.exp(-event.deltaY * (event.ctrlKey ? 0.01 : event.deltaMode ? 0.04 : 0.0015)), pointAt(spot(event)));
    },
    { passive: false },
  );
  new ResizeObserver(show).observe(svg);

  return {
    zoom,
    resize: (width, height) => (size = [width, height]),
    isLeft: ([x]) => x < middle[0],
    // Until someone pans or zooms, the box stays framed as the window changes.
    frame(box, least = 0) {
      framed = [box, least];
      show();
    },
    reveal(point) {
      const { width, height } = svg.viewBox.baseVal;
      if (Math.abs(point[0] - middle[0]) < width / 2 - 1 && Math.abs(point[1] - middle[1]) < height / 2 - 1) return;
      [middle, framed] = [point, null];
      show();
    },
  };
}
