// What every page needs: the CSRF header, alerts, folds that stay as they were left, and dropped files.

import "./taps.js";
import "./drafts.js";
import "./paste.js";
import { askFirst } from "./consent.js";
import { watchRequests } from "./sending.js";

const alertBox = document.getElementById("alert");
let alertTimer;

export function warn(message) {
  hush();
  // An open dialog covers everything outside it.
  (document.querySelector("#panel[open]") ?? document.querySelector("dialog:modal") ?? document.body).append(alertBox);
  alertBox.hidden = false;
  alertBox.textContent = message;
  alertTimer = setTimeout(hush, 9000);
}

function hush() {
  clearTimeout(alertTimer);
  alertBox.hidden = true;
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
  if (target.closest("[data-back]")) history.back();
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

document.addEventListener("htmx:responseError", ({ detail }) => askFirst(detail) || warn(detail.xhr.responseText));
document.addEventListener("htmx:beforeSend", ({ detail }) => {
  if (detail.target.matches("[data-outcome]")) detail.target.replaceChildren();
});
watchRequests(warn, hush);
document.addEventListener("htmx:afterSwap", () => refold(document));

// So that choosing the same file again, once mended, counts as a change.
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  const form = detail.elt;
  if (!form.matches("form")) return;
  for (const input of form.querySelectorAll("[type=file]")) input.value = "";
  form.classList.remove("has-files");
});

document.addEventListener("change", ({ target }) => {
  if (target.files) target.form.classList.toggle("has-files", target.files.length > 0);
});

export function takeFiles(files) {
  const input = (document.querySelector("#panel[open]") ?? document.querySelector("main")).querySelector("[data-drop]");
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

// A search is kept in the page's address, so that a reload repeats it.
document.addEventListener("input", ({ target: { form } }) => {
  if (form?.matches("[data-in-address]")) history.replaceState(null, "", `${form.action}?${new URLSearchParams(new FormData(form))}`);
});
