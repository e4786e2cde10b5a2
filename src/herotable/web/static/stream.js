// Following a table: by its stream where that gets through, and by asking for changes where it does not.

import { get } from "./sending.js";

const FIRST_BEAT = 4000; // Milliseconds. A stream begins with a heartbeat, which a buffering proxy holds back.
const SILENCE = 40_000; // Two missed heartbeats and more: the connection is dead, whatever it says.
const BETWEEN_POLLS = 700;
const BETWEEN_TRIES = 1500;
const LOST = "Out of touch with the table. Trying again…";

/**
 * `onChange` gets the parts that changed, and `onTrouble` what is wrong, or nothing.
 * @param {string} seat The address of the seat's page.
 * @param {(parts: Record<string, string>) => void} onChange
 * @param {(trouble: string) => void} onTrouble
 */
export function follow(seat, onChange, onTrouble = () => {}) {
  /** @type {EventSource | undefined} */
  let stream;
  let timer = 0;
  let attempt = 0;
  /** Where the last poll left off. @type {string | undefined} */
  let cursor;

  function stop() {
    stream?.close();
    clearTimeout(timer);
    return ++attempt;
  }

  /** @param {number} delay @param {() => void} then */
  function after(delay, then) {
    clearTimeout(timer);
    timer = setTimeout(then, delay);
  }

  function connect() {
    stop();
    cursor = undefined;
    stream = new EventSource(`${seat}stream`);
    stream.onmessage = ({ data }) => {
      onTrouble("");
      onChange(JSON.parse(data));
    };
    stream.addEventListener("heartbeat", () => after(SILENCE, poll));
    stream.addEventListener("unseated", () => {
      stop();
      after(500, () => location.reload());
    });
    stream.onerror = () => poll();
    after(FIRST_BEAT, poll);
  }

  // If this gets through where the stream did not, the stream is what is blocked, and polling goes on.
  async function poll() {
    const mine = stop();
    const reply = await get(`${seat}changes?after=${cursor ?? ""}`).catch(() => null);
    const text = await reply?.text().catch(() => "");
    if (mine !== attempt) return;
    if (reply?.status === 404) return location.reload();
    if (!reply?.ok || !text || !reply.headers.has("Herotable-Cursor")) {
      onTrouble(reply?.status === 429 && text ? text : LOST);
      return after(BETWEEN_TRIES, connect);
    }
    cursor = reply.headers.get("Herotable-Cursor") ?? "";
    after(BETWEEN_POLLS, poll);
    onTrouble("");
    if (text !== "{}") onChange(JSON.parse(text));
  }

  // A phone that has slept may hold a dead connection.
  document.addEventListener("visibilitychange", () => document.hidden || connect());
  addEventListener("online", connect);
  addEventListener("pageshow", connect);
  return {
    /** Start afresh. */
    restart: () => (cursor === undefined ? connect() : poll()),
    /** Something has just changed, so a page that polls need not wait. */
    hurry: () => cursor === undefined || poll(),
  };
}
