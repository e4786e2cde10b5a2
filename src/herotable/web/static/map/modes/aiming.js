// Aiming. A move's form stands beside the map, and a tap on a token presses that target's button in it.

import { actor, askIfAble, board, enter, holds, send, tokenAt, tokenOf } from "../board.js";
import { boxAround, centre, placeAt } from "../hexes.js";
import { byId, fieldsOf, say } from "../parts.js";
import { markedAt, markTokens } from "../tokens.js";
import { reveal } from "../view.js";
import { going, planning, previewing, rest } from "./playing.js";

const LEGIBLE = 13; // Pixels a metre, at which a chance can still be read.

/** An area that reaches nobody is not on the menu, so it has no form. @type {(way: Way) => Mode} */
export function aimingAtGround(way) {
  return {
    name: "aiming",
    tool: "aim",
    hint: `${way.label}: tap where to aim.`,
    tap: (point) => holds(point) && enter(planning(going(way, placeAt(point)))),
    hover: previewing((place) => going(way, place)),
  };
}

/** With a `way`, the move can be aimed at a place too. @type {(form: HTMLFormElement, way?: Way) => Mode} */
export function aiming(form, way) {
  /** @type {Record<string, string>} */
  let chances = {};
  let asked = 0;
  let marked = "";
  /** The area that the mouse has laid on the map. @type {(Foreseen & {place: Place}) | undefined} */
  let laid;

  /** @param {string} id */
  const entryFor = (id) => /** @type {HTMLElement | null} */ (form.querySelector(`[data-target="${CSS.escape(id)}"]`));
  const targets = () =>
    board.scene.tokens.filter(({ id }) => entryFor(id)?.matches(":not([data-unlikely]), :has(:checked)"));
  /** @param {Record<string, string>} more */
  const filled = (more) =>
    new URLSearchParams([...fieldsOf(form)].filter(([name]) => !(name in more)).concat(Object.entries(more)));

  function mark() {
    const marks = targets().map(({ id }) => {
      const entry = /** @type {HTMLElement} */ (entryFor(id));
      const distance = entry.dataset.distance ?? "";
      return /** @type {const} */ ([
        id,
        {
          chance: chances[id] ?? "",
          distance,
          barred: "barred" in entry.dataset,
          picked: entry.matches(":has(:checked)"),
        },
      ]);
    });
    const now = JSON.stringify([marks, board.scene.tokens]);
    if (now !== marked) markTokens(new Map(marks));
    marked = now;
  }

  async function update() {
    laid = undefined;
    mark();
    const anyIsKnown = form.querySelector(".odds") || targets().some(({ health }) => health !== null);
    if (!anyIsKnown && !Object.keys(chances).length) return;
    const mine = ++asked;
    const given = await askIfAble("chances", fieldsOf(form));
    if (mine !== asked || board.mode !== mode) return;
    chances = given ?? {};
    mark();
  }

  /** An area that is already in view needs no card, if it catches only foes and any who is under the mouse. @param {Place} place */
  function isPlain(place) {
    if (laid?.place !== place || laid.refusal || !laid.inside?.length) return false;
    const [caught, under] = [laid.inside.map(tokenOf), tokenAt(centre(place))];
    return caught.every((one) => one?.colour !== actor()?.colour) && (!under || caught.includes(under));
  }

  /** @param {Point} point */
  function tap(point) {
    const place = placeAt(point);
    if (isPlain(place)) {
      send("act", Object.fromEntries(filled({ "inputs.place": place })));
      return rest();
    }
    const token = markedAt(point) ?? tokenAt(point);
    const entry = token && entryFor(token.id);
    if (!entry)
      return way && holds(point) ? enter(planning(filled({ "inputs.place": place }))) : say("No target is there.");
    // A friend, or one whom the rules refuse, gets a card first. It says why, and guards against a slip.
    if (entry.matches("[data-barred], button[data-unlikely]")) enter(planning(filled({ targets: token.id })));
    else entry.click();
  }

  /** A move that takes a place is shown before it is let go. @param {MouseEvent} event */
  function planFirst(event) {
    const id = event.target instanceof Element && event.target.closest("button.target")?.getAttribute("data-target");
    if (!id || !form.querySelector('[name="inputs.place"]')) return;
    event.preventDefault();
    event.stopPropagation();
    enter(planning(filled({ targets: id, ...JSON.parse(entryFor(id)?.getAttribute("hx-vals") ?? "{}") })));
  }

  /** @type {Mode} */
  const mode = {
    name: "aiming",
    hint: way ? "Tap where to aim." : "Tap a target.",
    start() {
      form.addEventListener("click", planFirst, { capture: true });
      form.addEventListener("change", update);
      form.addEventListener("htmx:afterSettle", mark);
      const points = [actor() ?? [], targets()].flat().map(({ place }) => centre(place));
      if (points.length) reveal(boxAround(points, 2), LEGIBLE);
      update();
    },
    tap,
    hover: previewing(
      (place) => Boolean(way) && filled({ "inputs.place": place }),
      (seen) => {
        laid = seen;
      },
    ),
    update,
    leave() {
      form.removeEventListener("htmx:afterSettle", mark);
      markTokens();
      /** @type {HTMLDialogElement} */
      const panel = byId("panel");
      if (panel.contains(form)) panel.close();
    },
  };
  return mode;
}
