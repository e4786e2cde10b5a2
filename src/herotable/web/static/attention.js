// A tab in the background says in its title that the table waits for you, and can chime.

const CALL = "▶ Your turn · ";
const WAITING_FOR_YOU = "[data-asked], .menu.acting, [data-your-roll]";
const NOTES = [660, 880]; // Hertz.

/** @type {AudioContext | undefined} */
let speaker;
let called = false;

const chimes = () => localStorage.getItem("chime") === "on";

// A browser lets a page make sound only once it has been touched.
function wakeSpeaker() {
  if (!chimes()) return;
  speaker ??= new AudioContext();
  speaker.resume();
}

function chime() {
  if (!speaker || !chimes()) return;
  for (const [n, frequency] of NOTES.entries()) {
    const start = speaker.currentTime + n * 0.15;
    const [note, loudness] = [new OscillatorNode(speaker, { frequency }), new GainNode(speaker)];
    loudness.gain.setValueAtTime(0.2, start).exponentialRampToValueAtTime(0.001, start + 0.5);
    note.connect(loudness).connect(speaker.destination);
    note.start(start);
    note.stop(start + 0.5);
  }
}

/** @param {boolean} news Whether the table has changed, and not only the tab. */
function retitle(news) {
  const was = called;
  called = !document.hasFocus() && document.querySelector(WAITING_FOR_YOU) !== null;
  document.title = (called ? CALL : "") + document.title.replace(CALL, "");
  if (news && called && !was) chime();
}

document.addEventListener("table-update", () => retitle(true));
for (const kind of ["focus", "blur"]) addEventListener(kind, () => retitle(false));
document.addEventListener("click", wakeSpeaker);

document.addEventListener("htmx:afterSwap", () => {
  const box = document.getElementById("chime");
  if (!(box instanceof HTMLInputElement)) return;
  box.checked = chimes();
  box.onchange = () => {
    localStorage.setItem("chime", box.checked ? "on" : "off");
    wakeSpeaker();
    chime();
  };
});
