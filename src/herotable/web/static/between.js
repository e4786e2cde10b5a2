// The page between stories draws itself again whenever its table changes.

import { get } from "./sending.js";
import { follow } from "./stream.js";

const shown = document.querySelector("main");

follow(document.getElementById("table").href, async () => {
  const reply = await get(location.href);
  if (reply.redirected || !reply.ok) return location.assign(reply.url);
  const main = new DOMParser().parseFromString(await reply.text(), "text/html").querySelector("main");
  const step = (page) => page.querySelector("[name=step]")?.value;
  if (main.textContent === shown.textContent && step(main) === step(shown)) return;
  shown.replaceChildren(...main.childNodes);
  htmx.process(shown);
});
