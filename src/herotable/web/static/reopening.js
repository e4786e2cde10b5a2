// A panel or a sheet in which something was typed opens again after a reload, as it was left.

const keyOf = (dialog) => `open ${location.pathname} ${dialog.id}`;
const leftIn = (dialog) => JSON.parse(sessionStorage.getItem(keyOf(dialog)));
const forget = (dialog) => sessionStorage.removeItem(keyOf(dialog));
const isBox = (field) => field.type === "checkbox";

// A form is known by what it commands, since the panel may be laid out otherwise by then.
function nameOf(field) {
  const about = [...field.form.querySelectorAll(':scope > [type="hidden"]:not([name="once"])')].map(({ value }) => value);
  return JSON.stringify([...about, field.name, isBox(field) && field.value]);
}

function keep(dialog, field) {
  if (!field.form || !field.name || field.type === "file") return;
  const typed = { ...leftIn(dialog)?.typed, [nameOf(field)]: isBox(field) ? field.checked : field.value };
  const timely = dialog.querySelector("[data-timely]") !== null;
  sessionStorage.setItem(keyOf(dialog), JSON.stringify({ url: dialog.dataset.url, typed, timely }));
}

async function reopen(dialog) {
  const left = leftIn(dialog);
  // A move's panel is out of date once a question waits. An edit is not.
  if (!left || (left.timely && document.querySelector("[data-asked]"))) return forget(dialog);
  await htmx.ajax("GET", left.url, { target: `#${dialog.id}-body` });
  forget(dialog); // Only now, since another reload may come first.
  for (const field of dialog.querySelectorAll(':is(input, select, textarea)[name]:not([type="hidden"])')) {
    const value = field.form ? left.typed[nameOf(field)] : undefined;
    if (value === undefined || (field.type === "radio" && field.value !== value)) continue;
    if (field.type === "radio") field.checked = true;
    else field[isBox(field) ? "checked" : "value"] = value;
    for (let fold = field; (fold = fold.parentElement.closest("details")); ) fold.open = true;
    document.getElementById(field.closest("[role=tabpanel]")?.getAttribute("aria-labelledby"))?.click();
    for (const kind of ["input", "change"]) field.dispatchEvent(new Event(kind, { bubbles: true }));
  }
}

export function reopenAfterReload(dialog) {
  dialog.addEventListener("input", ({ target }) => keep(dialog, target));
  dialog.addEventListener("close", () => dialog.open || forget(dialog));
  dialog.addEventListener("htmx:afterSwap", ({ target }) => target.id === `${dialog.id}-body` && forget(dialog));
  addEventListener("DOMContentLoaded", () => reopen(dialog));
}
