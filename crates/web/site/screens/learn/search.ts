/**
 * Breadth-first search, over steps or over pushes, which keeps every state in the order found.
 *
 * The solver's searches of these names cannot be watched, as they keep no order, and its push
 * search spots more dead ends. These two differ in nothing but what a move is.
 */

import { Cell, type Direction } from "../../../package/index.js";
import { STEPS, type View } from "../../board/view.js";

/** What one move of a search is. */
export type Unit = "step" | "push";

/** Where the boxes are. Squares are indices into a view's cells. */
export interface Layout {
  boxes: number[];
  /** Layouts are numbered from 1 as they are met. */
  number: number;
}

export interface State {
  layout: Layout;
  worker: number;
  /** The moves from the start, and the last of them. */
  depth: number;
  move?: Direction;
  pushed: boolean;
  /** How many layouts had been met by then. */
  layouts: number;
}

/** A search from start to finish. If it is solved, the last state is the goal. */
export interface Run {
  states: State[];
  ending: "solved" | "unsolvable" | "limit";
}

const MOST_STATES = 500_000;
/** A state of a large board takes more time and memory, so states times squares are limited too. */
const MOST_SQUARES = 60_000_000;
/** The search runs on the page's thread, and lets go of it this often. */
const SLICE_MS = 10;

/** Searches from the position of `start`. */
export async function search(start: View, unit: Unit, signal: AbortSignal): Promise<Run> {
  const floor = new Floor(start);
  const size = start.cells.length;
  const limit = Math.min(MOST_STATES, MOST_SQUARES / size);
  const [states, seen, layouts] = [[] as State[], new Set<number>(), new Map<string, Layout>()];

  const layoutOf = (boxes: number[]) => {
    const key = boxes.sort((a, b) => a - b).join();
    if (!layouts.has(key)) layouts.set(key, { boxes, number: layouts.size + 1 });
    return layouts.get(key)!;
  };
  /** Keeps a state if it is new, and says whether it is the goal. */
  const visit = (
    layout: Layout,
    worker: number,
    depth: number,
    move?: Direction,
    pushed = false,
  ) => {
    // To push search, the worker is anywhere that it can walk to. The first such square names them all.
    const place =
      unit === "step" ? worker : floor.reach(layout, worker).reduce((a, b) => Math.min(a, b));
    const key = layout.number * size + place;
    if (seen.has(key)) return false;
    seen.add(key);
    states.push({ layout, worker, depth, move, pushed, layouts: layouts.size });
    return layout.boxes.every((box) => start.cells[box]! & Cell.Goal);
  };

  const first = layoutOf(floor.squaresWith(Cell.Box));
  if (visit(first, floor.squaresWith(Cell.Worker)[0]!, 0)) return { states, ending: "solved" };
  if (!first.boxes.every((box) => floor.live.has(box))) return { states, ending: "unsolvable" };

  let pause = performance.now() + SLICE_MS;
  // The list is also the queue: the loop goes on to the states that it adds.
  for (const [index, { layout, worker, depth }] of states.entries()) {
    const { boxes } = layout;
    for (const from of unit === "step" ? [worker] : floor.reach(layout, worker)) {
      for (const [move, offset] of floor.moves) {
        const [to, beyond] = [from + offset, from + 2 * offset];
        if (!boxes.includes(to)) {
          if (unit === "step" && floor.has(to)) visit(layout, to, depth + 1, move);
        } else if (floor.has(beyond) && floor.live.has(beyond) && !boxes.includes(beyond)) {
          const after = layoutOf(boxes.map((box) => (box === to ? beyond : box)));
          if (visit(after, to, depth + 1, move, true)) return { states, ending: "solved" };
        }
      }
    }
    if (states.length >= limit) return { states, ending: "limit" };
    if ((unit === "push" || index % 256 === 0) && performance.now() > pause) {
      await new Promise((resolve) => setTimeout(resolve));
      signal.throwIfAborted();
      pause = performance.now() + SLICE_MS;
    }
  }
  return { states, ending: "unsolvable" };
}

/** What no move changes. */
export class Floor {
  /** Each direction, with what it adds to a square. */
  readonly moves: [Direction, number][];
  /** The squares from which a box alone on the board could be pushed to a goal. */
  readonly live: Set<number>;
  readonly #cells: Uint8Array;
  readonly #open: Uint8Array;

  constructor({ cells, width }: View) {
    this.#cells = cells;
    this.#open = new Uint8Array(cells.length);
    this.moves = Object.entries(STEPS).map(([move, [down, across]]) => [
      move as Direction,
      down * width + across,
    ]);
    this.live = new Set(this.squaresWith(Cell.Goal));
    for (const square of this.live) {
      for (const [, offset] of this.moves) {
        if (this.has(square + offset) && this.has(square + 2 * offset))
          this.live.add(square + offset);
      }
    }
  }

  has(square: number): boolean {
    return ((this.#cells[square] ?? 0) & Cell.Floor) !== 0;
  }

  squaresWith(flag: number): number[] {
    return [...this.#cells.keys()].filter((square) => this.#cells[square]! & flag);
  }

  /** The squares that the worker can walk to, nearest first. */
  reach({ boxes }: Layout, worker: number): number[] {
    const [open, squares] = [this.#open, [worker]];
    open.set(this.#cells);
    for (const box of boxes) open[box] = 0;
    open[worker] = 0;
    for (const square of squares) {
      for (const [, offset] of this.moves) {
        if (!(open[square + offset]! & Cell.Floor)) continue;
        open[square + offset] = 0;
        squares.push(square + offset);
      }
    }
    return squares;
  }
}
