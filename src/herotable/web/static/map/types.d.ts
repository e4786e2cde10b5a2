// What `tables/seeing/map.py` sends, and what the map's modules share.

/** Metres from the top left. */
type Point = number[];
/** A hex, as "q,r". */
type Place = string;
/** Left, top, right and bottom, in metres. */
type Box = number[];
type Query = string | URLSearchParams | Record<string, string>;

interface Wall {
  number: number;
  ends: number[];
  material: string;
  cover: string;
  door: boolean;
  open: boolean;
  pictured: boolean;
}

interface Ground {
  width: number;
  height: number;
  picture: string;
  picture_box: number[];
  walls: Wall[];
  ruler: string[];
  things: Thing[];
  bare: boolean;
}

interface Thing {
  name: string;
  kind: string;
  /** Left, top, width and height. */
  box: number[];
  colour: string;
  broken: boolean;
}

interface Token {
  id: string;
  name: string;
  side: string;
  place: Place;
  height: number;
  facing: number;
  portrait: string;
  figure: string;
  colour: number;
  out: boolean;
  acting: boolean;
  hidden: boolean;
  health: number | null;
  conditions: string[];
  bearing: string;
}

interface Way {
  move: string;
  using: string;
  label: string;
  half: Place[];
  full: Place[];
  on_menu: boolean;
}

interface Scene {
  ground: string;
  tokens: Token[];
  areas: { name: string; kind: string; places: Place[]; walls: number[][] }[];
  actor: string | null;
  ways: Way[];
  aims: Way[];
}

interface Foreseen {
  path?: Place[];
  area?: Place[];
  inside?: string[];
  words?: string;
  refusal?: string | null;
}

/** What a token wears while it can be aimed at. */
interface Mark {
  chance: string;
  distance: string;
  barred: boolean;
  picked: boolean;
}

interface Drag {
  move(to: Point): void;
  /** With no point, the drag came to nothing. */
  end(to: Point | null): void;
}

/** What the pointer does on the map. The page is in exactly one mode at a time. */
interface Mode {
  name: "looking" | "moving" | "inspecting" | "planning" | "aiming" | "placing" | "drawing" | "measuring" | "pointing";
  /** The tool's button that shows as pressed. */
  tool?: string;
  /** The move whose reach is shaded. */
  way?: Way;
  hint?: string;
  tap(point: Point): void;
  /** The second half of a double tap. */
  again?(): void;
  hover?(point: Point | null): void;
  grab?(point: Point): Drag | null;
  start?(): void;
  /** The scene has changed, and it is still the same fighter's. */
  update?(): void;
  leave?(): void;
}

/** An action in the log: whose it was, and what befell each fighter whom it names. */
interface Blow {
  actor: string;
  rows: [id: string, sentences: string[], missed: boolean][];
}
