// A second tap is never a second act.
//
// What a tap does is often on screen before the thumb comes down again, with another button under it. So a
// tap that is both soon after the last and close to it is dropped. A tap anywhere else counts at once.

const SOON = 400; // Milliseconds
const CLOSE = 32; // Pixels
const KEY = "last-tap"; // Kept in the tab, because the first tap may have opened another page.

/** @param {MouseEvent} event */
const tapOf = ({ type, detail, clientX, clientY, timeStamp }) => ({
  at: Date.now() - (performance.now() - timeStamp), // When it came down, however long it has waited.
  x: clientX,
  y: clientY,
  byKey: type === "click" && !detail,
});

/** @param {MouseEvent} event */
export const noteTap = (event) => sessionStorage.setItem(KEY, JSON.stringify(tapOf(event)));

/** @param {MouseEvent} event */
export function isSecondTap(event, soon = SOON) {
  const [tap, last] = [tapOf(event), JSON.parse(sessionStorage.getItem(KEY) ?? "null")];
  const near = last?.byKey === tap.byKey && (tap.byKey || Math.hypot(tap.x - last.x, tap.y - last.y) < CLOSE);
  return near && Math.abs(tap.at - last.at) < soon;
}

/** @type {(event: Event, selector: string) => boolean} */
const isIn = ({ target }, selector) => target instanceof Element && target.closest(selector) !== null;

// What reads taps from the pointer, as the map does, is marked `data-own-taps` and calls those two itself.
addEventListener(
  "click",
  (event) => {
    if (!event.isTrusted || isIn(event, "[data-own-taps], [data-face]")) return; // Dice do come up alike.
    if (isSecondTap(event)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else if (isIn(event, "button, a")) {
      noteTap(event);
    }
  },
  { capture: true },
);

// On the keyboard, any other key is a move to somewhere else, and a key held down is one press.
addEventListener(
  "keydown",
  (event) => {
    if (!["Enter", " "].includes(event.key)) sessionStorage.removeItem(KEY);
    else if (event.repeat && isIn(event, "button, a")) event.preventDefault();
  },
  { capture: true },
);
