// What is shown for a moment: a blow, a move, knockback, and someone pointing.
// For those who ask for less motion, each only fades.

import { tokenOf } from "./board.js";
import { centre, through } from "./hexes.js";
import { make, part } from "./parts.js";
import { bodyOf } from "./tokens.js";

const calm = matchMedia("(prefers-reduced-motion: reduce)");
const BEAT = 450; // Milliseconds between the blows of one step.
const MOST_BLOWS = 8;
const FLIGHT = 200;
const LONGEST_CRY = 20;
const BURST = "M0-1.6 .4-.7 1.3-1.2 .9-.3 1.7.2.8.5 1 1.4.2.9-.3 1.7-.5.8-1.5 1-.9.2-1.6-.5-.7-.6-.9-1.4-.3-.8z";

/** @type {(element: SVGElement, duration: number, delay?: number, motion?: Keyframe[]) => void} */
function flash(element, duration, delay = 0, motion = []) {
  element.style.opacity = "0";
  part("effects").append(element);
  const fading = element.animate({ opacity: [1, 1, 0], offset: [0, 0.7, 1] }, { duration, delay });
  fading.onfinish = () => element.remove();
  if (!calm.matches)
    element.firstElementChild?.animate(motion, { duration, delay, easing: "cubic-bezier(.1,.9,.2,1)" });
}

/** @type {(point: Point, kind: string, child: SVGElement) => SVGElement} */
const at = ([x, y], kind, child) => make("g", { class: kind, transform: `translate(${x} ${y})` }, child);

/** The shortest way to say what befell someone: an outcry if there is one, else a number. @param {string[]} sentences */
function cry(sentences) {
  const short = sentences.filter((sentence) => sentence.length <= LONGEST_CRY);
  return (
    short.findLast((one) => one.endsWith("!")) ??
    short.findLast((one) => /\d/.test(one)) ??
    short[0] ??
    ""
  ).replace(/\.$/, "");
}

/** @type {(from: Point, to: Point, sentences: string[], missed: boolean, delay: number) => void} */
function strike(from, to, sentences, missed, delay) {
  const streak = make("path", { d: through([from, to]), pathLength: 1 });
  flash(make("g", { class: missed ? "streak missed" : "streak" }, streak), 3 * FLIGHT, delay, [
    { strokeDashoffset: 1 },
    { strokeDashoffset: 0 },
  ]);
  if (!missed) flash(at(to, "burst", make("path", { d: BURST })), 500, delay + FLIGHT, [{ scale: 0.2 }, { scale: 1 }]);
  const words = make("text", { y: -1.4 }, cry(sentences));
  flash(at(to, missed ? "cry missed" : "cry", words), 1600, delay + FLIGHT, [
    { translate: "0 1px" },
    { translate: "0 0" },
  ]);
}

/**
 * Acts out one step, from its new lines of the log. Only those who have tokens take part.
 * @param {Token[]} before
 * @param {Blow[]} blows
 */
export function replay(before, blows) {
  /** @type {Map<string, number>} */
  const struck = new Map();
  blows.slice(-MOST_BLOWS).forEach(({ actor, rows }, n) => {
    const from = tokenOf(actor);
    for (const [id, sentences, missed] of rows) {
      const target = before.find((token) => token.id === id);
      if (!from || !target || !tokenOf(id) || id === actor) continue;
      strike(centre(from.place), centre(target.place), sentences, missed, n * BEAT);
      if (!missed) struck.set(id, n * BEAT + FLIGHT);
    }
  });
  for (const { id, place } of before) {
    const [now, body, delay] = [tokenOf(id), bodyOf(id), struck.get(id)];
    if (!now || !body || now.place === place) continue;
    const trail = make("path", {
      class: delay ? "trail knocked" : "trail",
      d: through([centre(place), centre(now.place)]),
    });
    flash(trail, 1400, delay);
    if (!delay || calm.matches) continue;
    // Knockback waits for its blow, and tumbles.
    const [from, to] = [place, now.place].map((one) => `translate(${centre(one).join("px, ")}px)`);
    for (const gliding of body.getAnimations()) gliding.cancel();
    body.animate(
      { transform: [`${from} rotate(0)`, `${to} rotate(1turn)`] },
      { duration: 450, delay, fill: "backwards", easing: "ease-out" },
    );
  }
}

/** @type {(place: Place, who: string) => void} */
export function ping(place, who) {
  for (const delay of [0, 500, 1000])
    flash(at(centre(place), "ping", make("circle", { r: 1.6 })), 1500, delay, [{ scale: 2.5 }, { scale: 0.6 }]);
  flash(at(centre(place), "cry pointer", make("text", { y: -2 }, who)), 3000);
}
