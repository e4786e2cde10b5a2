// The battle map. The server says where everyone is and what can be reached; these modules draw it, and turn
// taps and keys into the table's commands. This one hands the page's buttons to the modes.

import "./gestures.js";
import "./keys.js";
import { board, enter, prepared, tokenOf, wayAmong } from "./board.js";
import { card } from "./card.js";
import { refresh } from "./following.js";
import { look } from "./framing.js";
import { aimingAtGround } from "./modes/aiming.js";
import { planning, rest } from "./modes/playing.js";
import { placing, TOOLS } from "./modes/tools.js";
import { pressed, root } from "./parts.js";

root.addEventListener("click", (event) => {
  const { tool, view, move, using, plan, put, actor, close } = pressed(event);
  const [way, aim] = [board.scene.ways, board.scene.aims].map((ways) => wayAmong(ways, { move, using }));
  if (view) look(view);
  else if (tool && tool !== board.mode.tool) enter(TOOLS[tool]());
  else if (aim) enter(aimingAtGround(aim));
  else if (plan) enter(planning(plan));
  else if (put) enter(placing(tokenOf(put)));
  else if (actor) refresh({ actor });
  else if (tool || way || close !== undefined) rest(way);
});

card.addEventListener("change", () => board.mode.name === "planning" && board.mode.update?.());

// On the request itself, for the stream may redraw the button away before the reply comes.
document.addEventListener("htmx:beforeSend", ({ detail: { elt, xhr, requestConfig } }) => {
  if (requestConfig.verb !== "post") return;
  const mode = card.contains(elt) && board.mode;
  xhr.addEventListener("load", () => {
    if (xhr.status !== 204) return;
    if (board.mode === mode) rest();
    if (prepared.encounter) refresh();
  });
});

if (prepared.encounter) refresh();
