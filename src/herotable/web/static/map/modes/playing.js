// The modes of plain play: looking, moving, inspecting a fighter, and planning a move.

import { actor, askIfAble, board, enter, holds, reaches, send, thingAt, tokenAt, tokenOf, wayAmong } from "../board.js";
import { card, closeCard, openCard } from "../card.js";
import { drawShapes, drawWords, trace } from "../draw.js";
import { apart, centre, knobOf, outline, placeAt } from "../hexes.js";
import { fieldsOf, part, role } from "../parts.js";
import { bodyOf, slide } from "../tokens.js";

export const PLANNED = `planned ${location.pathname}`; // A move's card outlives a reload.
const RESTING = 90; // Milliseconds that the mouse rests on a hex before the server is asked about it.
const GLIDE = 350;

/** @param {number} milliseconds */
const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

/** Goes back to the mode that the scene calls for, with the way of moving last chosen. @param {Way} [wanted] */
export function rest(wanted = board.mode.way) {
  const { ways, aims } = board.scene;
  const way = wayAmong(ways, wanted) ?? ways[0];
  enter(way ? moving(way) : looking());
  const chips = [...ways, ...aims.filter((aim) => !aim.on_menu)].map((one) => {
    const chip = Object.assign(document.createElement("button"), { type: "button", textContent: one.label });
    Object.assign(chip.dataset, { move: one.move, using: one.using });
    return chip;
  });
  const row = part("ways");
  if (row.textContent !== chips.map((chip) => chip.textContent).join("")) row.replaceChildren(...chips);
  [...row.children].forEach((chip, n) => {
    chip.setAttribute("aria-pressed", String(ways[n] === way && n < ways.length));
  });
}

/** @type {(way: Way, place: Place) => Record<string, string>} */
export const going = ({ move, using }, place) => ({
  actor: board.scene.actor ?? "",
  move,
  using,
  "inputs.place": place,
});

/**
 * A token sets off before the server has answered, and goes back if the move comes to nothing.
 * @type {(token: Token | undefined, place: Place, request: Promise<void>) => Promise<void>}
 */
async function setOff(token, place, request) {
  if (!token) return;
  slide(token.id, centre(place));
  await request.catch(() => {}); // The page has said what went wrong.
  do await pause(GLIDE);
  while ("busy" in document.body.dataset);
  const now = tokenOf(token.id);
  if (now && !bodyOf(now.id)?.matches(".held")) slide(now.id, centre(now.place));
}

/** @param {Wall} door */
export const swing = (door) => send("set-door", { wall: door.number, open: !door.open });

/**
 * A mode's `hover`: it names the fighter under the mouse, and previews the action that `actionAt` gives.
 * `shown` hears of each preview as it is drawn, and of none as it goes.
 * @type {(actionAt: (place: Place) => Query | false, shown?: (seen?: Foreseen & {place: Place}) => void) => Mode["hover"]}
 */
export function previewing(actionAt, shown) {
  /** @type {Place | null} */
  let hovered = null;
  return async (point) => {
    const [place, mode] = [point && holds(point) ? placeAt(point) : null, board.mode];
    if (place === hovered) return;
    hovered = place;
    shown?.();
    trace("cursor", outline(place ? [place] : []));
    drawShapes();
    const token = place && tokenAt(centre(place));
    const told = token ? [token.name, ...token.conditions, token.bearing.replace(/ · to the .*/, "")] : [];
    drawWords(centre(place ?? "0,0"), told.filter(Boolean).join(" · "));
    const action = place && actionAt(place);
    if (!action) return;
    const stillThere = () => hovered === place && board.mode === mode;
    await pause(RESTING);
    const foreseen = stillThere() && (await askIfAble("preview", action));
    if (!foreseen || !stillThere()) return;
    drawShapes(foreseen, actor()?.place);
    drawWords(centre(place), foreseen.words);
    shown?.({ ...foreseen, place });
  };
}

/** @type {(token: Token, drop: (place: Place) => void) => Drag} */
export function dragging({ id }, drop) {
  return {
    move(to) {
      slide(id, to, true);
      trace("cursor", outline([placeAt(to)]));
    },
    end(to) {
      const now = tokenOf(id);
      if (now) slide(id, centre(now.place));
      if (now && to && placeAt(to) !== now.place) drop(placeAt(to));
    },
  };
}

/** Opens a door, or inspects a fighter or a thing. Gives whether there was one. @param {Point} point */
function tapSomething(point) {
  const door = role === "gm" && board.ground.walls.find((wall) => wall.door && apart(knobOf(wall), point) < 0.45);
  const token = role !== "spectator" && tokenAt(point);
  const thing = role !== "spectator" && thingAt(point);
  if (door) swing(door);
  else if (token) enter(inspecting(token.place, "token", () => ({ id: token.id })));
  else if (thing) enter(inspecting(placeAt(point), "thing", (way) => asking(thing, way, placeAt(point))));
  return Boolean(door || token || thing);
}

/** A thing's card also offers to go there. @type {(thing: Thing, way: Way | undefined, place: Place) => object} */
const asking = ({ name }, way, place) => ({ name, ...(way && reaches(way, place) ? going(way, place) : {}) });

/** @returns {Mode} */
function looking() {
  return {
    name: "looking",
    tap: tapSomething,
    hover: previewing(() => false),
    grab(point) {
      const token = role === "gm" && tokenAt(point);
      return token ? dragging(token, (place) => send("place-fighter", { fighter: token.id, place })) : null;
    },
    update: () => rest(),
  };
}

/** @type {(way: Way) => Mode} */
function moving(way) {
  /** A place out of reach gets a card, which says why. @param {Place} place */
  function go(place) {
    board.mode.hover?.(null);
    if (reaches(way, place)) setOff(actor(), place, send("act", going(way, place)));
    else enter(planning(going(way, place)));
  }
  return {
    name: "moving",
    way,
    tap(point) {
      if (!tapSomething(point) && holds(centre(placeAt(point)))) go(placeAt(point));
    },
    hover: previewing((place) => Boolean(reaches(way, place)) && going(way, place)),
    grab(point) {
      const token = tokenAt(point);
      if (!token || token !== actor()) return looking().grab?.(point) ?? null;
      return dragging(token, (place) =>
        role === "gm" && !reaches(way, place) ? send("place-fighter", { fighter: token.id, place }) : go(place),
      );
    },
    update: () => rest(),
  };
}

/** @type {(place: Place, path: string, query: (way: Way | undefined) => object) => Mode} */
function inspecting(place, path, query) {
  const way = wayAmong(board.scene.ways, board.mode.way);
  /** @param {boolean} again */
  async function show(again) {
    const asked = { ...query(wayAmong(board.scene.ways, way)), actor: board.scene.actor ?? "" };
    if ((await openCard(path, asked, again)) === false) rest();
  }
  return {
    name: "inspecting",
    way,
    start() {
      trace("cursor", outline([place]));
      show(false);
    },
    tap: (point) => tapSomething(point) || rest(),
    grab: looking().grab,
    update: () => show(true),
    leave: closeCard,
  };
}

/** A move to look at before it is made. If it takes a place, each tap gives it another. @type {(query: Query) => Mode} */
export function planning(query) {
  /** @param {boolean} again */
  async function show(again) {
    const filled = () => fieldsOf(/** @type {HTMLFormElement} */ (card.querySelector("form")));
    if (again && card.hidden) return;
    if (again) sessionStorage.setItem(PLANNED, String(filled())); // A reload may come before the reply.
    const opened = await openCard("plan", again ? filled() : query, again);
    if (opened) sessionStorage.setItem(PLANNED, String(filled()));
    else if (opened === false && !again) rest();
  }
  return {
    name: "planning",
    way: wayAmong(board.scene.ways, Object.fromEntries(new URLSearchParams(query))),
    start: () => show(false),
    tap(point) {
      const blank = card.querySelector('[name="inputs.place"]');
      if (card.hidden) return;
      if (!blank || !holds(point)) return void (tapSomething(point) || rest());
      blank.setAttribute("value", placeAt(point));
      for (const target of card.querySelectorAll("[data-instead]")) target.remove();
      show(true);
    },
    update: () => show(true),
    leave() {
      sessionStorage.removeItem(PLANNED);
      closeCard();
    },
  };
}
