// The scene: a roll or a handout gets the player's attention, and the GM's form starts afresh once it is sent.

const isTyping = () => document.activeElement?.matches("input, select, textarea");

// The styles could ask with :has(), but then every change to the page would restyle every card.
document.addEventListener("table-update", () => {
  document.body.toggleAttribute("data-staged", document.querySelector(".vista") !== null);
});

/** @type {Set<string | undefined>} */
let asked = new Set();

document.addEventListener("table-update", () => {
  const buttons = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-your-roll]"))];
  const fresh = buttons.find((button) => !asked.has(button.dataset.yourRoll));
  asked = new Set(buttons.map((button) => button.dataset.yourRoll));
  if (!fresh) return;
  navigator.vibrate?.(80);
  if (isTyping()) return;
  /** @type {HTMLDialogElement | null} */ (document.querySelector("#sheet:modal"))?.close();
  fresh.closest("section")?.scrollIntoView({ block: "nearest" });
});

/** @type {Element | null} */
let heldUp = null;

// A handout covers a player's screen, so the keyboard goes to it.
document.addEventListener("table-update", () => {
  const button = /** @type {HTMLElement | null} */ (document.querySelector(".held-up button"));
  if (button !== heldUp && !isTyping()) button?.focus();
  heldUp = button;
});

document.addEventListener("click", ({ target }) => {
  const form = target instanceof Element && target.closest("[data-everyone]")?.closest("form");
  if (!form) return;
  for (const box of form.querySelectorAll("input")) if (box.name === "targets") box.checked = false;
});

// "In secret" stays on until the GM turns it off: a roll that was meant to be secret cannot be unasked.
const SECRET = `secret rolls ${location.pathname}`;

function recallSecrecy() {
  for (const box of document.querySelectorAll(".asking [name=secret]")) {
    if (box instanceof HTMLInputElement) box.checked = sessionStorage.getItem(SECRET) === "true";
  }
}

document.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement && target.matches(".asking [name=secret]"))) return;
  sessionStorage.setItem(SECRET, String(target.checked));
  recallSecrecy();
});
document.addEventListener("table-update", recallSecrecy);
document.addEventListener("htmx:afterSwap", recallSecrecy);

document.addEventListener("htmx:afterRequest", ({ detail: { elt, xhr } }) => {
  if (!(elt instanceof HTMLFormElement && elt.matches(".asking") && xhr.status === 204)) return;
  elt.reset();
  recallSecrecy();
});
