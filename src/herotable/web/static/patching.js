// Bringing a region up to date. What has not changed stays as it is, so the browser need not lay it out again.

/** @type {(a: Node, b: Node) => boolean} */
const isSameShell = (a, b) => a.cloneNode(false).isEqualNode(b.cloneNode(false));

/** @type {(live: Node, fresh: Node) => void} */
function patchChildren(live, fresh) {
  const old = [...live.childNodes];
  for (const wanted of [...fresh.childNodes]) {
    const at = wanted instanceof Element ? old.findIndex((node) => node.isEqualNode(wanted)) : -1;
    if (at >= 0) {
      for (const gone of old.splice(0, at + 1).slice(0, -1)) gone.remove();
    } else if (old.length && isSameShell(old[0], wanted)) {
      patchChildren(/** @type {Node} */ (old.shift()), wanted);
    } else {
      live.insertBefore(wanted, old[0] ?? null);
      if (old[0]?.nodeName === wanted.nodeName) old.shift()?.remove();
    }
  }
  for (const gone of old) gone.remove();
}

/** Only for a region whose content is all the server's: nothing typed, or fetched later. @type {(region: Element, html: string) => void} */
export function patch(region, html) {
  patchChildren(region, Object.assign(document.createElement("template"), { innerHTML: html }).content);
}
