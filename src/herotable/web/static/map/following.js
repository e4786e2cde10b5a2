// Keeping the map as the server has it. The scene comes by the table's stream, and the ground is fetched.

import { about, actor, ask, board, enter, NO_SCENE, prepared, words } from "./board.js";
import { drawAreas, drawGround } from "./draw.js";
import { replay } from "./effects.js";
import { look } from "./framing.js";
import { boxAround, centre } from "./hexes.js";
import { PLANNED, planning, rest } from "./modes/playing.js";
import { part, role, root } from "./parts.js";
import { drawTokens } from "./tokens.js";
import { glanceAt, resize, reveal } from "./view.js";

const RETRY = 3000;

/** What is still to be shown. `actor` is one who steps in, whose scene is not the streamed one. */
const wanted = { streamed: "", actor: "", blows: /** @type {Blow[]} */ ([]), stale: false, loading: false };

/** @param {{streamed?: string, actor?: string, blows?: Blow[]}} news */
export async function refresh({ streamed = wanted.streamed, actor = wanted.actor, blows = [] } = {}) {
  Object.assign(wanted, { streamed, actor, blows: [...wanted.blows, ...blows], stale: true });
  if (wanted.loading) return;
  wanted.loading = true;
  try {
    while (wanted.stale) await load();
  } catch (error) {
    if (!(error instanceof TypeError || error instanceof SyntaxError || error instanceof DOMException)) throw error;
    setTimeout(refresh, RETRY); // The page itself says when the table is out of reach.
  } finally {
    wanted.loading = false;
  }
}

async function load() {
  const { streamed, actor } = wanted;
  wanted.stale = false;
  /** @type {Scene} */
  const scene = (actor || !streamed ? await (await ask("scene", { actor })).json() : JSON.parse(streamed)) ?? NO_SCENE;
  if (actor && (scene.actor !== actor || !(scene.ways.length || scene.aims.length))) wanted.actor = "";
  const isNew = scene.ground && scene.ground !== board.scene.ground;
  const ground = isNew ? await (await ask("ground")).json() : board.ground;
  const before = board.scene;
  if (JSON.stringify(scene) !== JSON.stringify(before)) show(ground ? scene : NO_SCENE, ground ?? board.ground);
  showWhatIsAsked();
  replay(isNew ? [] : before.tokens, wanted.blows.splice(0));
}

/** @type {(scene: Scene, ground: Ground) => void} */
function show(scene, ground) {
  const { scene: before, ground: old } = board;
  const unsent = new URLSearchParams(before === NO_SCENE ? (sessionStorage.getItem(PLANNED) ?? "") : "");
  Object.assign(board, { scene, ground });
  root.hidden = scene === NO_SCENE;
  if (ground !== old) drawGround(ground);
  drawAreas(scene.areas);
  drawTokens(scene.tokens, (metres) => (metres % 2 ? `${metres} m` : words(metres / 2)));
  part("list").replaceChildren(
    ...scene.tokens.map((token) => Object.assign(document.createElement("li"), { textContent: about(token) })),
  );
  if (root.hidden) return rest();
  keepInView(before, old);
  const atWork = board.mode.tool && board.mode.name !== "aiming";
  const sameTurn = before.actor === scene.actor && before.ways.length > 0 === scene.ways.length > 0;
  if (unsent.has("actor") && unsent.get("actor") === scene.actor && !document.querySelector("[data-asked]"))
    enter(planning(unsent));
  else if (atWork || (sameTurn && before !== NO_SCENE)) board.mode.update?.();
  else rest(before.actor === scene.actor ? board.mode.way : scene.ways[0]);
}

/** From an area that this screen was asked about. @type {(() => void) | undefined} */
let lookBack;

function showWhatIsAsked() {
  const incoming = document.querySelector("[data-asked]") && board.scene.areas.find(({ kind }) => kind === "incoming");
  if (!incoming) {
    lookBack?.();
    lookBack = undefined;
  }
  if (incoming?.places.length) lookBack ??= glanceAt(boxAround(incoming.places.map(centre), 1.5));
}

/** The view changes by itself only for a new map, or to bring in what must be seen. @type {(before: Scene, old: Ground) => void} */
function keepInView(before, old) {
  const { scene, ground } = board;
  const [own, standing] = [actor(), scene.tokens.filter((token) => !token.out).map(({ place }) => centre(place))];
  if (
    before === NO_SCENE ||
    old.width !== ground.width ||
    old.height !== ground.height ||
    old.picture !== ground.picture
  ) {
    resize(ground);
    look(prepared.encounter ? "all" : "action");
  } else if (role === "spectator" && standing.length) {
    reveal(boxAround(standing, 3), 0);
  } else if (own && scene.ways.length && (!before.ways.length || before.actor !== scene.actor)) {
    reveal(boxAround([centre(own.place)], 1));
  }
}
