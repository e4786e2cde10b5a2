// A page is drawn before its scripts have all arrived. What is done to it meanwhile waits for them.
//
// This alone must run before anything is drawn, so it is not a module, and the block keeps its names to itself.
{
  const NEEDS_SCRIPTS = "button, summary, [data-discard]"; // Any other link works as it is.
  const starting = new AbortController();
  /** @type {{ control: HTMLElement, event: MouseEvent }[]} */
  const taps = [];
  /** @type {Event[]} */
  const typing = [];

  /** @param {Event} event */
  const hold = (event) => {
    if (event instanceof MouseEvent) {
      const control = event.target instanceof Element && event.target.closest(NEEDS_SCRIPTS);
      if (!(control instanceof HTMLElement)) return;
      taps.push({ control, event });
    } else typing.push(event);
    event.preventDefault();
    event.stopImmediatePropagation();
  };

  const release = async () => {
    starting.abort();
    for (const event of typing) event.target?.dispatchEvent(new Event(event.type, event));
    // Only one tap counts, since any later one was made without seeing what it did.
    const { isSecondTap, noteTap } = await import("./taps.js");
    const tap = taps.find(({ event }) => !isSecondTap(event));
    if (!tap || tap.control.closest("[inert]")) return;
    noteTap(tap.event);
    tap.control.click();
  };

  for (const type of ["click", "input", "change", "submit"]) {
    addEventListener(type, hold, { capture: true, signal: starting.signal });
  }
  addEventListener("DOMContentLoaded", () => setTimeout(release)); // After the other scripts have heard it too.
}
