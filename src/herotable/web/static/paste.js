// Correcting a line of a pasted write-up from its preview. The box above always holds the whole text.

/** @param {Element} box @param {string} selector */
const field = (box, selector) => /** @type {HTMLTextAreaElement} */ (box.querySelector(selector));

/** @param {Element} box */
const whole = (box) => field(box, "[name=write_up]");

/** The preview's own copy, which has any line breaks that the paste had lost. @param {Element} box */
const previewed = (box) => field(box, "[data-text]").value;

/** @param {Element} line @returns {[number, number]} Where it starts in the text, and how many lines it has. */
function span(line) {
  const first = Number(line.getAttribute("data-first"));
  return [first, Number(line.getAttribute("data-last")) - first + 1];
}

/** @param {Element} box @param {Element | null} line */
function open(box, line) {
  box.querySelector(".correction")?.remove();
  const template = box.querySelector("template");
  if (!line || !template) return;
  line.after(template.content.cloneNode(true));
  const correction = field(box, ".correction textarea");
  correction.value = previewed(box)
    .split("\n")
    .splice(...span(line))
    .join("\n");
  correction.focus();
}

/** The box follows each keystroke, so that tapping Add loses nothing. @param {Element} box */
function follow(box) {
  const line = box.querySelector(".correction")?.previousElementSibling;
  if (!line) return;
  const lines = previewed(box).split("\n");
  lines.splice(...span(line), field(box, ".correction textarea").value);
  whole(box).value = lines.join("\n");
  whole(box).dataset.corrected = "";
}

/** @param {Element} box */
function readAgain(box) {
  delete whole(box).dataset.corrected;
  whole(box).dispatchEvent(new Event("input", { bubbles: true }));
}

/** @param {Event} event */
function inABox({ target }) {
  const box = target instanceof Element ? target.closest("[data-paste]") : null;
  return box && target instanceof Element ? { box, target } : null;
}

document.addEventListener("click", (event) => {
  const { box, target } = inABox(event) ?? {};
  if (!box || !target) return;
  const line = target.matches("[data-next-doubt]")
    ? box.querySelector(".doubtful > button")
    : target.closest("[data-first]");
  if (target.matches("[data-correct]") || (line && "corrected" in whole(box).dataset)) readAgain(box);
  else if (line) open(box, line);
});

document.addEventListener(
  "input",
  (event) => {
    const { box, target } = inABox(event) ?? {};
    if (box && target?.closest(".correction")) {
      event.stopPropagation(); // A new preview would take the field away in mid-word.
      follow(box);
    } else box?.querySelector(".pasted-lines")?.setAttribute("inert", "");
  },
  true,
);

document.addEventListener("keydown", (event) => {
  const { box, target } = inABox(event) ?? {};
  if (!box || !target?.closest(".correction") || event.key !== "Enter" || event.shiftKey) return;
  event.preventDefault();
  readAgain(box);
});
