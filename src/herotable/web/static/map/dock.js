// On an upright phone the moves and the log are a sheet under the map, which a thumb pulls up over it.

import { byId, svg } from "./parts.js";

const [dock, grip] = [byId("dock"), byId("grip")];
const PULL = 24; // Pixels that make a pull of a tap.

/** @param {boolean} up */
function raise(up) {
  grip.setAttribute("aria-expanded", String(up));
  if (!up) dock.scrollTop = 0;
}

grip.addEventListener("pointerdown", (down) => {
  const [height, pulling] = [dock.offsetHeight, new AbortController()];
  const { signal } = pulling;
  grip.setPointerCapture(down.pointerId);
  /** @param {PointerEvent} event */
  function letGo({ type, clientY }) {
    pulling.abort();
    dock.style.height = "";
    const pulled = down.clientY - clientY;
    if (type === "pointerup")
      raise(Math.abs(pulled) < PULL ? grip.getAttribute("aria-expanded") !== "true" : pulled > 0);
  }
  grip.addEventListener(
    "pointermove",
    ({ clientY }) => dock.style.setProperty("height", `${height + down.clientY - clientY}px`),
    { signal },
  );
  grip.addEventListener("pointerup", letGo, { signal });
  grip.addEventListener("pointercancel", letGo, { signal });
});
grip.addEventListener("click", ({ detail }) => detail === 0 && raise(grip.getAttribute("aria-expanded") !== "true"));

// Whatever is done next is best seen on the map.
svg.addEventListener("pointerdown", () => raise(false));
document.addEventListener("htmx:beforeSend", ({ detail: { elt } }) => elt.matches("#moves button") && raise(false));
document.addEventListener("table-update", ({ detail }) => {
  if (!document.activeElement?.closest("#chat") && detail.question) raise(false);
});
