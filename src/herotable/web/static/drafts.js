// What is typed into a form marked `data-draft` outlives a reload or a redraw, until the form is sent.
// A draft stays in its tab, so no other user of the device finds it.

const keyOf = (form) => `draft ${location.pathname} ${form.dataset.draft}`;
const draftOf = (form) => JSON.parse(sessionStorage.getItem(keyOf(form)));

function keep(form) {
  if (form?.dataset.draft) sessionStorage.setItem(keyOf(form), JSON.stringify([...new FormData(form)]));
}

function forget(form) {
  if (form?.dataset.draft) sessionStorage.removeItem(keyOf(form));
}

// Drops the drafts of this kind whose forms have left the page.
export function forgetGone(kind) {
  const shown = [...document.querySelectorAll("form[data-draft]")].map(keyOf);
  const ofKind = Object.keys(sessionStorage).filter((key) => key.startsWith(keyOf({ dataset: { draft: kind } })));
  for (const key of ofKind) if (!shown.includes(key)) sessionStorage.removeItem(key);
}

// A choice that has left its list stays chosen, so that the server refuses it and nothing goes astray.
export function setValue(field, value, label = "No longer here") {
  field.value = value;
  if (field.matches("select") && field.value !== value) field.add(new Option(label, value, false, true));
}

function restore(root) {
  for (const form of root.querySelectorAll("form[data-draft]:not([data-rows])")) {
    const fields = [...form.elements];
    for (const [name, value] of draftOf(form) ?? []) {
      const at = fields.findIndex((field) => field.name === name); // Several may share a name.
      const [field] = at < 0 ? [] : fields.splice(at, 1);
      if (!field || field.type === "hidden" || field.value === value) continue;
      setValue(field, value);
      field.closest("details")?.setAttribute("open", "");
    }
  }
}

document.addEventListener("input", ({ target }) => keep(target.form));
document.addEventListener("htmx:afterSwap", ({ detail: { target } }) => {
  if (target.matches("form[data-rows]")) keep(target);
  else restore(target);
});
document.addEventListener("htmx:beforeSend", ({ detail: { elt, xhr } }) => {
  xhr.addEventListener("load", () => {
    if (xhr.status === 204 || xhr.getResponseHeader("HX-Redirect")) forget(elt);
  });
});
document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-discard]")) forget(target.closest("form"));
});

restore(document);

// A form whose rows come and go is drawn again by the server, from its draft.
addEventListener("DOMContentLoaded", () => {
  const form = document.querySelector("form[data-rows]");
  const draft = form && draftOf(form);
  if (!draft) return;
  const values = new FormData();
  for (const [name, value] of [...draft, ["edit", "restore"]]) values.append(name, value);
  form.inert = true; // Anything done to the blank form would take the draft's place.
  htmx.ajax("POST", form.getAttribute("hx-post"), { target: form, values }).finally(() => (form.inert = false));
});
