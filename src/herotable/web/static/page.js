// What every page needs: the CSRF header, alerts, folds that stay as they were left, and dropped files.

const alertBox = document.getElementById("alert");
let alertTimer;

export function warn(message) {
  hush();
  alertBox.showPopover();
  alertBox.textContent = message;
  alertTimer = setTimeout(hush, 9000);
}

function hush() {
  clearTimeout(alertTimer);
  if (alertBox.matches(":popover-open")) alertBox.hidePopover();
}

const folds = new Map();
const foldKey = (fold) => fold.id || fold.dataset.key;

export function refold(root) {
  for (const fold of root.querySelectorAll("details")) fold.open = folds.get(foldKey(fold)) ?? fold.open;
}

document.addEventListener("click", ({ target }) => {
  hush();
  const fold = target.closest("summary")?.parentElement;
  if (fold && foldKey(fold)) folds.set(foldKey(fold), !fold.open);
  if (target.closest("[data-print]")) print();
  if (target.matches("[data-select]")) target.select();
  if (target.matches("[data-copy]")) {
    target.previousElementSibling.select();
    // The clipboard API is not offered over plain HTTP.
    if (document.execCommand("copy")) target.textContent = "Copied";
  }
});

document.addEventListener("htmx:configRequest", ({ detail }) => {
  detail.headers["X-CSRFToken"] = document.cookie.match(/herotable-csrf=(\w+)/)?.[1] ?? "";
});

document.addEventListener("htmx:responseError", ({ detail }) => warn(detail.xhr.responseText));
document.addEventListener("htmx:sendError", ({ detail }) => {
  if (!detail.elt.matches(".odds")) warn("herotable cannot be reached. Check that it is running, then try again.");
});
document.addEventListener("htmx:afterSwap", () => refold(document));

// So that choosing the same file again, once mended, counts as a change.
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.elt.matches("form[hx-trigger=change]")) detail.elt.reset();
});

document.addEventListener("change", ({ target }) => {
  if (target.files) target.form.classList.toggle("has-files", target.files.length > 0);
});

export function takeFiles(files) {
  const input = (document.querySelector("dialog[open]") ?? document.querySelector("main")).querySelector("[data-drop]");
  if (!input) return false;
  input.files = files;
  input.dispatchEvent(new Event("change", { bubbles: true }));
  return true;
}

document.addEventListener("dragover", (event) => event.preventDefault());
document.addEventListener("drop", (event) => {
  const { files } = event.dataTransfer;
  if (!files.length) return;
  event.preventDefault();
  if (!takeFiles(files)) document.dispatchEvent(new CustomEvent("files-dropped", { detail: files }));
});
