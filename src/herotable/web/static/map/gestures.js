// Fingers and the mouse. A pan or a pinch moves the view, and all else goes to the mode.

import { isSecondTap, noteTap } from "../taps.js";
import { board } from "./board.js";
import { apart } from "./hexes.js";
import { pointOut } from "./modes/tools.js";
import { svg } from "./parts.js";
import { pan, pixelsAMetre, pointAt, zoom } from "./view.js";

const SLOP = 8; // Pixels that a tap may wander.
const UNNOTICED = 1000; // Milliseconds in which a thumb may come down again unaware that the map has moved.
const LONG_PRESS = 600;

/** @type {Map<number, number[]>} */
const pointers = new Map();
/** @type {{from: number[], drag?: Drag | null, moved?: boolean, pointed?: boolean, timer?: number} | null} */
let press = null;
/** @type {{spot: number[], point: Point} | null} */
let tapped = null;

/** @param {MouseEvent} event */
const spot = (event) => [event.clientX, event.clientY];

/** What a tap does may shift the map, and put another hex under the thumb. @param {PointerEvent} event */
function tap(event) {
  const shifted = tapped && apart(pointAt(tapped.spot), tapped.point) * pixelsAMetre() > SLOP;
  if (isSecondTap(event, shifted ? UNNOTICED : undefined)) return board.mode.again?.();
  noteTap(event);
  tapped = { spot: spot(event), point: pointAt(spot(event)) };
  board.mode.tap(tapped.point);
}

function hold() {
  if (!press || press.moved) return;
  press.pointed = true;
  pointOut(pointAt(press.from));
}

/** @param {PointerEvent} event */
function down(event) {
  if (event.button) return;
  if (event.isPrimary) pointers.clear();
  svg.setPointerCapture(event.pointerId);
  const from = spot(event);
  pointers.set(event.pointerId, from);
  press?.drag?.end(null);
  clearTimeout(press?.timer);
  if (pointers.size > 1) press = { from, moved: true };
  else
    press = { from, drag: board.mode.grab?.(pointAt(from)), timer: board.mode.tool ? 0 : setTimeout(hold, LONG_PRESS) };
}

/** @param {PointerEvent} event */
function move(event) {
  const [was, now] = [pointers.get(event.pointerId), spot(event)];
  if (!was || !press) return event.pointerType === "mouse" && board.mode.hover?.(pointAt(now));
  press.moved ||= apart(press.from, now) > SLOP;
  if (!press.moved) return;
  pointers.set(event.pointerId, now);
  if (press.drag) return press.drag.move(pointAt(now));
  pan(now.map((at, axis) => (at - was[axis]) / pointers.size));
  const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
  if (other) zoom(apart(now, other) / (apart(was, other) || 1), pointAt(now.map((at, axis) => (at + other[axis]) / 2)));
}

/** @param {PointerEvent} event */
function up(event) {
  if (!pointers.delete(event.pointerId) || pointers.size || !press) return;
  const { drag, moved, pointed, timer } = press;
  const point = event.type === "pointerup" ? pointAt(spot(event)) : null;
  press = null;
  clearTimeout(timer);
  drag?.end(moved ? point : null);
  if (point && !moved && !pointed) tap(event);
}

/** @param {WheelEvent} event */
function wheel(event) {
  event.preventDefault();
  zoom(Math.exp(-event.deltaY * (event.ctrlKey ? 0.01 : event.deltaMode ? 0.04 : 0.0015)), pointAt(spot(event)));
}

svg.addEventListener("pointerdown", down);
svg.addEventListener("pointermove", move);
svg.addEventListener("pointerup", up);
svg.addEventListener("pointercancel", up);
svg.addEventListener("pointerleave", ({ pointerType }) => pointerType === "mouse" && board.mode.hover?.(null));
svg.addEventListener("contextmenu", (event) => press && event.preventDefault()); // A long press is for pointing.
svg.addEventListener("wheel", wheel, { passive: false });
