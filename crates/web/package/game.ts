/** The rules of play. They need no solver, and run on the caller's thread. */

import * as wasm from "../generated/rules.js";
import { compile, once } from "./platform.js";
import type { Square } from "./types.js";

/** Loads the rules, once. */
export const loadRules = once(async (): Promise<void> => {
  await wasm.default({
    module_or_path: await compile("rules", new URL("./rules.wasm", import.meta.url)),
  });
});

/** The flags of one square in {@link Game.cells}. `Floor` is the area that the worker is in. */
export const Cell = { Wall: 1, Goal: 2, Box: 4, Worker: 8, Floor: 16 } as const;

/** Left, up, right or down. */
export type Direction = "l" | "u" | "r" | "d";

/** What moved in one step, made or taken back. */
export interface Change {
  /** The way that the step goes when it is made. In an undo, things move against it. */
  direction: Direction;
  worker: { from: Square; to: Square };
  /** The box that moved, with its index in {@link Game.boxes}, or null. */
  box: { index: number; from: Square; to: Square } | null;
}

/** @internal */
export function squaresIn(numbers: Uint16Array): Square[] {
  const square = (_: unknown, index: number) => [...numbers.subarray(2 * index, 2 * index + 2)];
  return Array.from({ length: numbers.length / 2 }, square) as Square[];
}

/** WebAssembly would take `Infinity` for 0. */
function steps(count: number): number {
  return Math.min(Math.max(count, 0), 2 ** 31);
}

/** A level in play. */
export class Game {
  /** @internal */
  readonly rules: wasm.Game;
  /** The level as it starts, in XSB. */
  readonly level: string;
  readonly width: number;
  readonly height: number;

  /** Starts on a bare XSB board. Rejects, with the cause, if it is not a level. */
  static async start(board: string): Promise<Game> {
    await loadRules();
    return new Game(board);
  }

  /** As {@link Game.start}, once that has loaded the rules. */
  constructor(board: string) {
    if (typeof board !== "string") throw new TypeError(`expected text, not ${typeof board}`);
    this.rules = new wasm.Game(board);
    this.level = this.rules.board();
    this.width = this.rules.width();
    this.height = this.rules.height();
  }

  /** Every square, row by row, as {@link Cell} flags. */
  get cells(): Uint8Array {
    return this.rules.cells();
  }

  /** The position, in XSB. */
  get board(): string {
    return this.rules.board();
  }

  /** Where the worker is. */
  get worker(): Square {
    return squaresIn(this.rules.worker())[0]!;
  }

  /** Where the boxes are. Each keeps its index as it moves. */
  get boxes(): Square[] {
    return squaresIn(this.rules.boxes());
  }

  /** What moved in each step of the last `play`, `undo`, `redo` or `restart`, in order. */
  get changes(): Change[] {
    return JSON.parse(this.rules.changes()) as Change[];
  }

  /** Whether there is a move to take back. */
  get canUndo(): boolean {
    return this.moves !== "";
  }

  /** Whether a move was taken back, and none has been played since. */
  get canRedo(): boolean {
    return this.rules.can_redo();
  }

  /** The moves made, in LURD, with the pushes in capitals. */
  get moves(): string {
    return this.rules.moves();
  }

  /** How many of the moves are pushes. */
  get pushes(): number {
    return this.rules.pushes();
  }

  /** Whether every box is on a goal. */
  get solved(): boolean {
    return this.rules.is_solved();
  }

  /** Makes all of the moves, or none if one is blocked, and says which. Throws if they are not LURD. */
  play(moves: string): boolean {
    return this.rules.play(moves);
  }

  /** Takes back some moves. */
  undo(count = 1): void {
    this.rules.undo(steps(count));
  }

  /** Makes again some of the moves that were taken back. */
  redo(count = 1): void {
    this.rules.redo(steps(count));
  }

  /** Takes back every move. They can be redone. */
  restart(): void {
    this.undo(Infinity);
  }

  /** The shortest walk to a square, if there is one. It is not played. */
  walkTo(to: Square): string | null {
    return this.rules.walk_to(...to) ?? null;
  }

  /** The moves that take one box to a square in the fewest pushes, if any do. They are not played. */
  dragBox(from: Square, to: Square): string | null {
    return this.rules.drag_box(...from, ...to) ?? null;
  }

  /** The squares that one box can be taken to. */
  dragTargets(from: Square): Square[] {
    return squaresIn(this.rules.drag_targets(...from));
  }

  /** Moves that finish the game, if the boxes stand as they do somewhere along `solution`. */
  follow(solution: string): string | null {
    return this.rules.follow(solution) ?? null;
  }
}
