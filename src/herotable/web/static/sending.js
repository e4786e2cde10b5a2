// One act is on its way at a time, no request waits for ever, and one that got no answer can be sent again.

const SLOW = 4000; // Milliseconds, after which a person is told that the page is waiting.
const PATIENCE = 15_000;
const SLOWEST_UPLOAD = 50; // Bytes a millisecond. A file earns its request more time.
const RESENT_WITHIN = 120_000; // The same act any later is a new one.
const UNANSWERED = `unanswered ${location.pathname}`;
const NO_ANSWER = [0, 502, 504]; // A proxy gives the last two.

/** @param {string} url @param {RequestInit} [options] */
export const get = (url, options) => fetch(url, { signal: AbortSignal.timeout(PATIENCE), ...options });

/** @param {{ verb: string, elt: Element }} request */
const acts = ({ verb, elt }) => verb === "post" && !elt.matches("[data-preview]");
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** What a request asks for, whenever it is sent. @param {HtmxRequest} request */
function meaningOf({ path, formData, headers }) {
  const fields = [...formData].filter(([name]) => !["step", "once"].includes(name));
  const plain = fields.map(([name, value]) => [name, value instanceof File ? [value.name, value.size] : value]);
  return JSON.stringify([path, headers["Herotable-Consent"], plain]);
}

/** @param {(message: string) => void} say @param {() => void} hush Takes the message away. */
export function watchRequests(say, hush) {
  let sending = false;

  document.addEventListener("htmx:confirm", (event) => {
    if (sending && acts(event.detail)) event.preventDefault();
  });
  addEventListener("pageshow", () => (sending = false));

  // The server may have done what it never answered. So the same act goes again under its first key and step.
  addEventListener("htmx:configRequest", ({ detail }) => {
    const bytes = [...detail.formData.values()].reduce(
      (sum, value) => sum + (value instanceof File ? value.size : 0),
      0,
    );
    detail.timeout = PATIENCE + bytes / SLOWEST_UPLOAD;
    if (!acts(detail)) return;
    const lost = JSON.parse(sessionStorage.getItem(UNANSWERED) ?? "null");
    const again = lost?.meaning === meaningOf(detail) && Date.now() - lost.at < RESENT_WITHIN;
    detail.headers["Idempotency-Key"] = again ? lost.key : newKey();
    if (again && lost.step !== null) detail.formData.set("step", lost.step);
  });

  document.addEventListener("htmx:beforeSend", ({ detail: { xhr, requestConfig } }) => {
    if (!acts(requestConfig)) return;
    sending = true;
    let told = false;
    const slow = setTimeout(() => {
      told = true;
      say("Waiting for herotable to answer…");
    }, SLOW);
    // On the request itself, for the stream may redraw its button away first.
    xhr.addEventListener("loadend", () => {
      clearTimeout(slow);
      sending = Boolean(xhr.getResponseHeader("HX-Redirect"));
      if (sending) setTimeout(() => (sending = false), PATIENCE); // The next page may never come.
      if (NO_ANSWER.includes(xhr.status)) {
        const { headers, formData } = requestConfig;
        const lost = {
          meaning: meaningOf(requestConfig),
          key: headers["Idempotency-Key"],
          step: formData.get("step"),
          at: Date.now(),
        };
        sessionStorage.setItem(UNANSWERED, JSON.stringify(lost));
        return say("herotable did not answer. Check that it is running, then try again: nothing will be done twice.");
      }
      sessionStorage.removeItem(UNANSWERED);
      if (xhr.getResponseHeader("Herotable-Repeated"))
        say("That had arrived the first time, so it was not done again.");
      else if (told && xhr.status < 400) hush();
    });
  });

  for (const failure of /** @type {const} */ (["htmx:sendError", "htmx:timeout"])) {
    document.addEventListener(failure, ({ detail }) => {
      if (!detail.elt.matches(".odds")) say("herotable cannot be reached. Check that it is running, then try again.");
    });
  }
}
