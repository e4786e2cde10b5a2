// Searching the characters that can be added.

/** @param {string} text */
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

document.addEventListener("input", ({ target }) => {
  if (!(target instanceof HTMLInputElement) || target.id !== "roster-search") return;
  const words = plain(target.value).split(/\s+/).filter(Boolean);
  for (const one of target.form?.querySelectorAll(".roster button") ?? []) {
    const text = plain(`${one.querySelector("b")?.textContent} ${one.querySelector("small")?.textContent}`);
    one.toggleAttribute("hidden", !words.every((word) => text.includes(word)));
  }
  const found = target.form?.querySelector(".roster button:not([hidden])");
  document.getElementById("roster-none")?.toggleAttribute("hidden", Boolean(found));
});
