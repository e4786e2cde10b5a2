// The tokens. Each is kept from step to step, so that it glides, and so that one in the hand stays there.

import { centre } from "./hexes.js";
import { placeNames } from "./names.js";
import { make, part, set, svg } from "./parts.js";

// As in `token.html`. Each side has a shape as well as a colour.
const COLOURS = ["blue", "red", "green", "purple"];
const SHAPES = [
  "M20 1.5a18.5 18.5 0 1 0 .01 0z",
  "M20 .5 38 5v16c0 10-9 16-18 18.5C11 37 2 31 2 21V5z",
  "M10 2h20l10 18-10 18H10L0 20z",
  "M9 2h22l7 7v22l-7 7H9l-7-7V9z",
];
/** The conditions that a token acts out, in any game's words. */
const STATES = {
  prone: /prone/i,
  stunned: /stunned/i,
  bound: /entangled|grabbed|grappled|restrained/i,
  flying: /airborne|flying/i,
};

/** @type {Map<string, {token: Token, body: SVGElement, label: SVGElement, looks: string}>} */
const drawn = new Map();

/** @param {string} name */
function initials(name) {
  const words = name.split(/\s+/).filter((word) => /^[\p{L}\p{N}]/u.test(word));
  const last = [...(words.at(-1) ?? name)];
  if (words.length < 2) return last.slice(0, 2).join("");
  return ([...words[0]][0] + last.slice(0, /^\d+$/.test(last.join("")) ? 2 : 1).join("")).toUpperCase();
}

/** @param {Token} token */
function statesOf({ conditions, height, out, hidden, acting }) {
  const shown = Object.entries(STATES).filter(([, said]) => conditions.some((condition) => said.test(condition)));
  const plain = Object.entries({ flying: height, out, hidden, acting }).filter(([, holds]) => holds);
  return new Set([...shown, ...plain].map(([state]) => state));
}

/** @type {(token: Token, states: Set<string>) => SVGElement} */
function face({ name, colour, portrait, figure, facing, health, out }, states) {
  const href = portrait ? `map/picture/${portrait}` : figure && `/figures/${figure}.svg`;
  const number = href && name.match(/ (\d{1,2})$/)?.[1];
  /** @param {string} state */
  const sign = (state) => states.has(state) && make("use", { href: `#map-${state}` });
  const likeness = href
    ? [
        make("circle", { class: "backdrop", cx: 20, cy: 20, r: 14.5 }),
        make("image", { href, x: 5.5, y: 5.5, width: 29, height: 29 }),
      ]
    : [make("text", { x: 20, y: 25.5 }, initials(name))];
  const piece = make(
    "g",
    { class: "piece" },
    states.has("acting") && make("circle", { class: "turn", cx: 20, cy: 20, r: 23 }),
    !out && make("path", { class: "facing", d: "M38 15l6 5-6 5z", transform: `rotate(${60 * facing} 20 20)` }),
    sign("flying"),
    make("path", { class: "badge", d: SHAPES[colour] }),
    make("g", { class: "likeness" }, ...likeness),
    ...(out ? [sign("out")] : ["bound", "prone", "stunned"].map(sign)),
    health !== null && !out && make("path", { class: "gauge", d: "M9 37h22" }),
    !!health && !out && make("path", { class: health > 0.4 ? "well" : "low", d: `M9 37h${22 * health}` }),
    !!number &&
      make("g", { class: "number" }, make("circle", { cx: 34, cy: 8, r: 7 }), make("text", { x: 34, y: 11.5 }, number)),
  );
  const shadow = make("ellipse", { class: "shadow", cx: 21, cy: 23, rx: 19, ry: 19 });
  return make(
    "g",
    { transform: "scale(.05) translate(-20 -20)", style: `--side: var(--${COLOURS[colour]})` },
    shadow,
    piece,
  );
}

/** @type {(id: string, to: Point, held?: boolean) => void} */
export function slide(id, [x, y], held = false) {
  const its = drawn.get(id);
  for (const element of its ? [its.body, its.label] : []) {
    element.style.transform = `translate(${x}px, ${y}px)`;
    element.classList.toggle("held", held);
  }
}

/** @type {(tokens: Token[], ruler: (metres: number) => string) => void} */
export function drawTokens(tokens, ruler) {
  for (const [id, { body, label }] of drawn) {
    if (tokens.some((token) => token.id === id)) continue;
    body.remove();
    label.remove();
    drawn.delete(id);
  }
  for (const token of tokens) {
    const { id, place, bearing: _, ...looks } = token;
    const its = drawn.get(id) ?? {
      token,
      body: part("tokens").appendChild(make("g")),
      label: part("names").appendChild(make("g")),
      looks: "",
    };
    drawn.set(id, Object.assign(its, { token }));
    if (its.body.dataset.place !== place && !its.body.matches(".held")) slide(id, centre(place));
    set(its.body, { "data-token": id, "data-place": place });
    if (its.looks === JSON.stringify(looks)) continue;
    its.looks = JSON.stringify(looks);
    const states = statesOf(token);
    for (const element of [its.body, its.label]) element.dataset.state = [...states].join(" ");
    its.body.replaceChildren(face(token, states));
    const name = token.name.length > 16 ? `${token.name.slice(0, 15)}…` : token.name;
    its.label.replaceChildren(make("text", {}, token.height ? `${name} ▲${ruler(token.height)}` : name));
  }
  placeNames([...drawn.values()]);
}

svg.addEventListener("zoomed", () => placeNames([...drawn.values()]));

/** @param {string} id */
export const bodyOf = (id) => drawn.get(id)?.body;

/** Rings those who stand in an area. @param {string[]} ids */
export function ringTokens(ids) {
  for (const [id, { body }] of drawn) body.classList.toggle("inside", ids.includes(id));
}

/** Gives each target its chance and distance. With no marks, nothing is being aimed. @param {Map<string, Mark>} marks */
export function markTokens(marks = new Map()) {
  const plates = [...drawn].flatMap(([id, { token, body }]) => {
    const mark = marks.get(id);
    body.classList.toggle("aside", marks.size > 0 && !token.acting && (!mark || mark.barred));
    if (!mark) return [];
    const lines = [mark.picked ? "✓" : mark.chance, mark.distance].filter(Boolean);
    const plate = make(
      "g",
      { class: "plate" },
      make("rect", { x: -17, y: 0, width: 34, height: 3 + 10.5 * lines.length, rx: 4 }),
      ...lines.map((line, n) =>
        make("text", { y: 10.5 + 10 * n, class: line === mark.distance ? "distance" : "chance" }, line),
      ),
    );
    const [x, y] = centre(token.place);
    const kind = mark.picked ? "picked" : mark.barred ? "barred" : "";
    return make("g", { "data-mark": id, class: kind, transform: `translate(${x} ${y + 0.5})` }, plate);
  });
  part("names").classList.toggle("aiming", marks.size > 0);
  part("marks").replaceChildren(...plates);
}

/** A mark hangs below its token, over other hexes. Gives whose is on top at a point. @param {Point} point */
export function markedAt([x, y]) {
  const spot = new DOMPoint(x, y).matrixTransform(svg.getScreenCTM() ?? undefined);
  const mark = [...part("marks").children].findLast((one) => {
    const { left, right, top, bottom } = one.getBoundingClientRect();
    return left <= spot.x && spot.x <= right && top <= spot.y && spot.y <= bottom;
  });
  return drawn.get(mark?.getAttribute("data-mark") ?? "")?.token;
}
