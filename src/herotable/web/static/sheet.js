// A fighter's sheet: beside the fight where there is room, else over it. It follows the fight while it is open.

import { get } from "./sending.js";
import { retab } from "./tabs.js";

export const sheet = document.getElementById("sheet");
const body = document.getElementById("sheet-body");
const wide = matchMedia("(min-width: 66rem)");
const hasRoom = () => wide.matches && sheet.parentElement.offsetParent && !document.body.matches(".spectator");
const shown = () => sheet.open && body.querySelector("[data-sheet]")?.dataset.sheet;

let typing = false, quietly = false;

// Draws it afresh, unless that would wipe what someone is typing.
export async function refreshSheet({ sent = false } = {}) {
  mark();
  if (!shown()) return;
  if (!document.querySelector(`.card[data-fighter="${CSS.escape(shown())}"]`)) return sheet.close();
  if (typing && !sent) return;
  const [url, id] = [sheet.dataset.url, shown()];
  const reply = await get(url).catch(() => null);
  const html = reply?.ok && (await reply.text());
  if (!html || shown() !== id || (typing && !sent) || html === body.drawn) return;
  quietly = true;
  htmx.swap(body, html, { swapStyle: "innerHTML" }, { eventInfo: { target: body } });
  body.drawn = html;
  quietly = false;
}

function mark() {
  for (const card of document.querySelectorAll(".card")) card.classList.toggle("chosen", card.dataset.fighter === shown());
}

body.addEventListener("htmx:afterSwap", ({ target, detail }) => {
  if (target !== body) return;
  typing = false;
  retab(body);
  if (quietly) return;
  body.drawn = "";
  sheet.dataset.url = detail.pathInfo.finalRequestPath;
  if (!sheet.open) hasRoom() ? sheet.show() : sheet.showModal();
  sheet.scrollTop = 0;
  document.getElementById("sheet-title").focus();
  mark();
});

sheet.addEventListener("input", () => (typing = true));
sheet.addEventListener("keydown", ({ key }) => key === "Escape" && sheet.close());
sheet.addEventListener("pointerdown", ({ target }) => target === sheet && sheet.matches(":modal") && !typing && sheet.close());
sheet.addEventListener("close", () => {
  if (sheet.open) return;
  body.replaceChildren();
  mark();
});
wide.addEventListener("change", () => typing || sheet.close());
