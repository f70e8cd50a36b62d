/** What `readPicture` finds, and how to correct it. */

const SYMBOLS = {
  wall: "#",
  floor: " ",
  goal: ".",
  box: "$",
  "box-on-goal": "*",
  worker: "@",
  "worker-on-goal": "+",
  outside: " ",
};

/** What a square holds. */
export type SquareName = keyof typeof SYMBOLS;

/** Rows of red, green, blue and alpha, as in `ImageData`. */
export interface Pixels {
  data: Uint8Array | Uint8ClampedArray;
  width: number;
  height: number;
}

/** A reason not to trust a reading. */
export type Doubt =
  | { kind: "workers"; workers: number }
  | { kind: "unequal"; boxes: number; goals: number }
  | { kind: "unsolvable" | "ambiguous" | "unclear" };

/** A board as it was read. Squares are numbered row by row from 0, and places are in pixels. */
export interface Reading {
  left: number;
  top: number;
  tile_width: number;
  tile_height: number;
  columns: number;
  squares: SquareName[];
  /** For each square, a number that it shares with those that look the same. */
  groups: number[];
  /** Why the reading is unsure. If there are any, show it to a person before it is used. */
  doubts: Doubt[];
  /** The squares that are most likely to be wrong. */
  doubtful: number[];
}

/** The board of a reading, in XSB. */
export function boardOf({ squares, columns }: Reading): string {
  const rows = Array.from({ length: squares.length / columns }, (_, row) =>
    squares.slice(row * columns, (row + 1) * columns).map((name) => SYMBOLS[name]),
  );
  return rows.map((row) => row.join("").trimEnd() + "\n").join("");
}

/** The reading with `name` for `square` and for all that look like it. */
export function renameGroup(reading: Reading, square: number, name: SquareName): Reading {
  return named(reading, name, (other) => reading.groups[other] === reading.groups[square]);
}

/** The reading with `name` for `square` alone. */
export function correct(reading: Reading, square: number, name: SquareName): Reading {
  return named(reading, name, (other) => other === square);
}

function named(reading: Reading, name: SquareName, isChosen: (square: number) => boolean): Reading {
  if (!Object.hasOwn(SYMBOLS, name)) throw new RangeError(`${name} is not the name of a square`);
  return {
    ...reading,
    squares: reading.squares.map((old, square) => (isChosen(square) ? name : old)),
    doubtful: reading.doubtful.filter((square) => !isChosen(square)),
  };
}
