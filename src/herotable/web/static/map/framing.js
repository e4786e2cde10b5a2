// The views that the buttons and keys ask for.

import { actor, board } from "./board.js";
import { boxAround, centre } from "./hexes.js";
import { role } from "./parts.js";
import { filling, frame, zoom } from "./view.js";

const THUMB = 15; // Pixels a metre, at which a hex can be tapped.
const HANDSOME = 24; // And at which a figure looks its best.

/** @param {string} how `in`, `out`, `all`, or else the fighters. */
export function look(how) {
  if (how === "in" || how === "out") return zoom(how === "in" ? 1.4 : 1 / 1.4);
  const points = board.scene.tokens.map(({ place }) => centre(place));
  if (how === "all" || !points.length) return frame([0, 0, board.ground.width, board.ground.height], { most: 0 });
  const own = role === "player" && actor();
  const most = Math.max(filling(), role === "spectator" ? innerHeight / 28 : HANDSOME);
  frame(boxAround(points, 3.5), own ? { least: THUMB, most, keep: centre(own.place) } : { most });
}
