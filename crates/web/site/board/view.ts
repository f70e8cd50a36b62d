/** A position as the screen needs it. */

import { Cell, type Direction, Game, type Square } from "../../package/index.js";

export interface View {
  width: number;
  height: number;
  /** `Cell` flags, row by row. */
  cells: Uint8Array;
  facing?: Direction;
}

/** Something drawn over a square. Each kind has a shape of its own. */
export interface Mark {
  square: Square;
  kind: "fault" | "target" | "held" | "cursor" | "spare" | "ghost" | "area" | Direction;
  /** The opposite corner of an `area`. */
  to?: Square;
}

const MAX_LINKED_MOVES = 200_000;

export const STEPS: Record<Direction, Square> = { l: [0, -1], u: [-1, 0], r: [0, 1], d: [1, 0] };

export function viewOf(game: Game): View {
  const facing = game.moves.at(-1)?.toLowerCase() as Direction | undefined;
  return { width: game.width, height: game.height, cells: game.cells, facing };
}

/** The start of a board. Throws if it is not a level. */
export function viewOfBoard(board: string): View {
  const game = new Game(board);
  const view = viewOf(game);
  game.rules.free();
  return view;
}

export function cellAt({ width, height, cells }: View, [row, column]: Square): number {
  const isInside = row >= 0 && row < height && column >= 0 && column < width;
  return isInside ? (cells[row * width + column] ?? 0) : 0;
}

export function squareOf({ width }: View, index: number): Square {
  return [Math.floor(index / width), index % width];
}

export function workerOf(view: View): Square | undefined {
  const index = view.cells.findIndex((cell) => (cell & Cell.Worker) !== 0);
  return index < 0 ? undefined : squareOf(view, index);
}

/** Marks where another position has a box, and the one shown has none. */
export function ghosts(other: View, shown: View): Mark[] {
  const isGhost = (index: number) => other.cells[index]! & ~shown.cells[index]! & Cell.Box;
  const indices = [...shown.cells.keys()].filter(isGhost);
  return marks(
    "ghost",
    indices.map((index) => squareOf(shown, index)),
  );
}

export function isSame(a: Square | undefined, b: Square | undefined): boolean {
  return a?.[0] === b?.[0] && a?.[1] === b?.[1];
}

export function marks(kind: Mark["kind"], squares: Square[] | null | undefined): Mark[] {
  return (squares ?? []).map((square) => ({ square, kind }));
}

/** How many boxes there are, and how many of them are on goals. */
export function boxCount({ cells }: View): { boxes: number; placed: number } {
  const boxes = cells.filter((cell) => cell & Cell.Box);
  return { boxes: boxes.length, placed: boxes.filter((cell) => cell & Cell.Goal).length };
}

/** Makes moves from a link or storage, if they are legal LURD and not too many to show. */
export function tryPlay(game: Game, moves: string, most = MAX_LINKED_MOVES): boolean {
  try {
    if (!game.play(moves)) return false;
  } catch {
    return false;
  }
  // Run lengths can pack millions of moves into a short link.
  if (game.moves.length <= most) return true;
  game.restart();
  return false;
}
