// Preparing an encounter's map. It follows the table only for its step, and to say when the GM is wanted there.

import { enter } from "./map/board.js";
import { refresh } from "./map/following.js";
import { TOOLS } from "./map/modes/tools.js";
import { byId, pressed } from "./map/parts.js";
import { reopenAfterReload } from "./reopening.js";
import { follow } from "./stream.js";

/** @type {HTMLDialogElement} */
const panel = byId("panel");
let step = byId("board").dataset.step ?? "";

/** The reply and the stream race each other. @param {string | null | undefined} reached */
function reach(reached) {
  if (!reached || Number(reached.split(".")[1]) <= Number(step.split(".")[1])) return;
  step = reached;
  refresh();
}

follow(
  "",
  (news) => {
    if (news.question !== undefined) byId("called").hidden = !news.question.includes("data-asked");
    reach(news.step);
    if (news.step) document.body.dataset.live = news.step;
  },
  (trouble) => Object.assign(byId("offline"), { textContent: trouble, hidden: !trouble }),
);

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.path === "do") detail.parameters.step = step;
});

document.addEventListener("htmx:beforeSend", ({ detail: { elt, xhr } }) => {
  xhr.addEventListener("load", () => {
    reach(xhr.getResponseHeader("Herotable-Step"));
    if (xhr.status !== 204) return;
    if (elt.matches(".bought")) location.reload();
    if (!panel.contains(elt)) return;
    // Closing it first forgets what was typed.
    panel.addEventListener("close", () => location.reload());
    panel.close();
  });
});

document.addEventListener("htmx:afterSwap", ({ detail }) => {
  if (detail.target.id !== "panel-body") return;
  panel.dataset.url = detail.xhr.responseURL;
  if (!panel.open) panel.showModal();
});
reopenAfterReload(panel);

panel.addEventListener("click", (event) => {
  const { tool } = pressed(event);
  if (!tool) return;
  panel.close();
  enter(TOOLS[tool]());
});
